// The model and the setup that the options describe.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "front/state_lists.hpp"
#include "front/subcommand.hpp"
#include "model/platform.hpp"
#include "qproof/model.hpp"
#include "qproof/rational.hpp"
#include "qproof/setup.hpp"

namespace qproof::front {

namespace option {
inline constexpr Option model{"MODEL", "FILE",
                              "A model file: CSV, TSV, Gymnasium's JSON or Storm's DRN",
                              Occurs::once};
}  // namespace option

// What every subcommand that reads a model takes beside its file.
inline std::vector<Option> model_options() {
  return {option::gamma,    option::minimize, option::reach,
          option::terminal, option::reward,   option::normalize};
}

inline std::vector<Option> setup_options(Occurs step = Occurs::once) {
  return {{option::step.name, option::step.value, option::step.help, step},
          option::explore,
          option::softmax,
          option::start,
          option::horizon,
          option::ties,
          option::truncation,
          option::rule};
}

// What the user asked for, where the library only maximises rewards.
struct Objective {
  bool minimize = false;
  std::vector<State> targets{};  // Of --reach, in increasing order. They have no actions.

  // A chance is no cost, even if it is to be small.
  bool is_cost() const { return minimize && targets.empty(); }

  // An entry of Q or a return in the user's terms. It also turns the user's into ours.
  template <Field T>
  T shown(const T& x) const {
    return minimize ? T(T(0) - x) : x;
  }

  // The value v of state s in the user's terms.
  template <Field T>
  T value(State s, const T& v) const {
    return std::ranges::binary_search(targets, s) ? T(1) : shown(v);
  }
};

template <Field T>
struct Problem {
  Mdp<T> mdp;  // To be maximised, with 0 ≤ γ ≤ 1.
  // Those of --start, or else the file's. Empty if neither names any.
  std::vector<State> start;
  Objective objective{};
  std::vector<T> start_weights{};          // Of `start`, if the file gives both.
  std::optional<std::uint64_t> horizon{};  // The file's.
  Labels labels{};                         // The file's.
  // Reads `mdp` again without rounding, with the same states and pairs. It holds the
  // bytes of the file, so it is set only where the sign of a loop can matter: doubles at
  // γ = 1.
  std::function<Mdp<Rational>()> exactly{};
};

double discount_of(const Arguments& arguments);

// Reads the model at `path`, applies the options and tells the host its notices.
template <Field T>
Problem<T> load(const std::string& path, const Arguments& arguments, Host& host,
                std::size_t most_bytes = largest_file);

// The setup without its start, so that a slip in a schedule is reported before a large
// file is read.
Setup setup_of(const Arguments& arguments);

// The same with these schedules, for ε-greedy choices.
Setup setup_of(const Arguments& arguments, Schedule step, Schedule explore);

// Gives the setup the start of the problem, and its horizon unless the setup has one.
void set_episodes(Setup& setup, const Problem<double>& problem);

}  // namespace qproof::front
