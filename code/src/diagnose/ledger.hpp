// Numbers the states and pairs that a log names, and keeps its table.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/name_table.hpp"
#include "qproof/findings.hpp"
#include "qproof/model.hpp"
#include "qproof/records.hpp"

namespace qproof::diagnosis {

// A row of the log, with numbers for names and rewards for costs.
struct Step {
  std::uint64_t row = 0;
  State state = 0;
  Pair pair = 0;
  Rounded reward{};
  State next = cemetery;  // That only if the row names none.
  bool terminated = false;
  std::optional<bool> truncated{};
  std::optional<Rounded> alpha{};
  std::optional<Rounded> q{};

  std::uint64_t episode = 0;        // From 1.
  std::uint64_t age = 0;            // Its number within the episode, from 1.
  bool cut = false;                 // The episode ends here without terminating.
  std::optional<Pair> following{};  // The pair played next in the episode.
};

// The whole number that a name is, also if it has passed through floating point.
std::optional<std::uint32_t> index_named(std::string_view name);

// The states and pairs of the model, if there is one, keep their numbers.
class Ledger {
 public:
  struct Entry {
    State state;
    std::uint32_t action;
    Rounded q;
    std::uint64_t visits = 0;
  };

  Ledger(const Model<double>* model, double initial);

  State state(std::string_view name);
  // Refuses a pair that the model lacks, unless the model ends episodes in that state.
  Pair pair(State s, std::string_view action);
  std::optional<Pair> find_in_model(std::string_view state_name, std::string_view action);

  Entry& operator[](Pair i) { return entries_[i]; }
  const Entry& operator[](Pair i) const { return entries_[i]; }
  const Model<double>* model() const { return model_; }
  State states() const { return states_.size(); }
  Pair pairs() const { return static_cast<Pair>(entries_.size()); }
  std::uint32_t actions() const { return actions_.size(); }
  const std::vector<Pair>& pairs_of(State s) const { return pairs_of_[s]; }
  bool has_model_actions(State s) const {
    return model_ != nullptr && s < model_->states() && !model_->pairs_of(s).empty();
  }
  std::string state_name(State s) const { return s == cemetery ? "" : states_.name(s); }
  const std::string& action_name(Pair i) const {
    return actions_.name(entries_[i].action);
  }

  // The largest entry of s as written, or −∞ if it has none.
  double largest(State s) const;

  // The finding, with the names of pair i.
  Finding at(Pair i, Finding finding) const;

 private:
  Pair add(State s, std::uint32_t action);

  const Model<double>* model_;
  double initial_;
  NameTable states_;
  NameTable actions_;
  std::vector<Entry> entries_;
  std::vector<std::vector<Pair>> pairs_of_;
  boost::unordered_flat_map<std::pair<State, std::uint32_t>, Pair> numbers_;
};

}  // namespace qproof::diagnosis
