// The policy's chain is solved one strongly connected component at a time, last first.
#include "qproof/policy_value.hpp"

#include <boost/sort/spreadsort/integer_sort.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "qproof/bellman.hpp"
#include "qproof/solve.hpp"
#include "solve/move_graph.hpp"

namespace qproof {
namespace {

using solver::Mask;

constexpr std::size_t most_eliminated = 256;
constexpr double infinity = std::numeric_limits<double>::infinity();
// What can happen must keep a chance when it is shared among ties.
constexpr double least_chance = std::numeric_limits<double>::denorm_min();

// A mean that is only the rounding of its terms is 0, so that a fair loop is not lost.
Table<double> clean_mean_rewards(const Model<double>& model) {
  Table<double> means = mean_rewards(model);
  for (Pair i = 0; i < model.pairs(); ++i) {
    double size = 0;
    for (const auto& outcome : model.outcomes(i)) {
      size += outcome.probability * std::abs(outcome.reward);
    }
    const auto roundings = static_cast<double>(model.outcomes(i).size() + 2);
    if (std::abs(means[i]) <= roundings * 0x1p-53 * size) means[i] = 0;
  }
  return means;
}

Mask greedy_pairs(const Model<double>& model, std::span<const double> q, Ties ties) {
  Mask played(model.pairs());
  for (State s = 0; s < model.states(); ++s) {
    const auto pairs = model.pairs_of(s);
    if (pairs.empty()) continue;
    const Pair first = std::ranges::max(pairs, {}, [&](Pair i) { return q[i]; });
    played[first] = true;
    if (ties == Ties::first) continue;
    for (Pair i = first + 1; i <= pairs.back(); ++i) {
      if (q[i] == q[first]) played[i] = true;
    }
  }
  return played;
}

class Chain {
 public:
  Chain(const Mdp<double>& mdp, const Table<double>& rewards, const Mask& played)
      : mdp_(mdp),
        rewards_(rewards),
        played_(played),
        values_(mdp.states()),
        index_(mdp.states(), outside) {}

  double value(State s) const { return values_[s]; }

  // Every other state that these lead to must have its value.
  void solve(std::span<State> states) {
    // The model's order is that of its memory, and usually of its geometry.
    if (states.size() > most_eliminated)
      boost::sort::spreadsort::integer_sort(states.begin(), states.end());
    for (State k = 0; k < states.size(); ++k) index_[states[k]] = k;
    if (const auto common = list_equations(states)) {
      for (const State s : states) values_[s] = *common;
    } else if (states.size() > most_eliminated) {
      iterate(states);
    } else if (!eliminate(states, weights_)) {
      // Against a drift, the chance of crossing a long chain underflows a double.
      std::vector<long double> wide;
      eliminate(states, wide);
    }
    for (const State s : states) index_[s] = outside;
  }

 private:
  static constexpr State outside = cemetery;

  // v = earned + γ Σ chance·v[to], where the chances and that of leaving sum to 1.
  struct Equation {
    double earned = 0;
    double leaving = 0;
    std::size_t last_term = 0;
  };
  struct Term {
    State to;
    double chance;
  };

  // Gives the value of all the states, if that needs no solving.
  std::optional<double> list_equations(std::span<const State> states) {
    equations_.clear();
    terms_.clear();
    latest_term_.assign(states.size(), 0);
    bool ends = mdp_.gamma < 1;
    bool pays = false;
    for (const State s : states) {
      const auto is_played = [&](Pair i) { return played_[i]; };
      const auto count = std::ranges::count_if(mdp_.pairs_of(s), is_played);
      Equation equation{.leaving = count == 0 ? 1.0 : 0.0};
      for (const Pair i : mdp_.pairs_of(s) | std::views::filter(is_played)) {
        add_pair(equation, i, 1 / static_cast<double>(count));
        pays |= rewards_[i] != 0;
      }
      if (!std::isfinite(equation.earned)) return equation.earned;
      ends |= equation.leaving > 0;
      equation.last_term = terms_.size();
      equations_.push_back(equation);
    }
    if (ends) return std::nullopt;
    return pays ? -infinity : 0;
  }

  void add_pair(Equation& equation, Pair i, double share) {
    equation.earned += share * rewards_[i];
    for (const auto& [probability, reward, next] : mdp_.outcomes(i)) {
      const double chance = std::max(share * probability, least_chance);
      if (next != cemetery && index_[next] != outside) {
        add_term(index_[next], chance);
        continue;
      }
      equation.leaving += chance;
      if (next != cemetery) equation.earned += mdp_.gamma * chance * values_[next];
    }
  }

  // Actions that tie often lead to the same few states, so their terms are merged.
  void add_term(State to, double chance) {
    std::size_t& place = latest_term_[to];
    if (place > (equations_.empty() ? 0 : equations_.back().last_term)) {
      terms_[place - 1].chance += chance;
      return;
    }
    terms_.push_back({to, chance});
    place = terms_.size();
  }

  std::span<const Term> terms_of(std::size_t k) const {
    return {terms_.data() + (k == 0 ? 0 : equations_[k - 1].last_term),
            terms_.data() + equations_[k].last_term};
  }

  // Gaussian elimination in which no weight is found by subtracting, so that long
  // episodes cost no accuracy. Says whether it kept well within the range of a double.
  template <class Real>
  bool eliminate(std::span<const State> states, std::vector<Real>& weights) {
    // A row has these two numbers, and then a weight for each state.
    enum : std::size_t { earned, leaving, first };
    const std::size_t size = states.size();
    weights.assign(size * (first + size), 0);
    const auto row = [&](std::size_t k) { return weights.data() + k * (first + size); };
    for (std::size_t k = 0; k < size; ++k) {
      row(k)[earned] = equations_[k].earned;
      row(k)[leaving] = 1 - mdp_.gamma + mdp_.gamma * equations_[k].leaving;
      for (const auto [to, chance] : terms_of(k))
        row(k)[first + to] += mdp_.gamma * chance;
    }
    bool in_range = true;
    for (std::size_t k = size; k-- > 0;) {
      const std::size_t own = first + k;
      const Real away = std::accumulate(row(k) + leaving, row(k) + own, Real{0});
      in_range &= away > 1e-100;
      for (std::size_t j = 0; j < own; ++j) row(k)[j] /= away;
      for (std::size_t i = 0; i < k; ++i) {
        const Real weight = row(i)[own];
        if (weight == 0) continue;
        for (std::size_t j = 0; j < own; ++j) row(i)[j] += weight * row(k)[j];
      }
    }
    for (std::size_t k = 0; k < size; ++k) {
      Real v = row(k)[earned];
      for (std::size_t j = 0; j < k; ++j) v += row(k)[first + j] * row(j)[earned];
      row(k)[earned] = v;
      values_[states[k]] = static_cast<double>(v);
      in_range &= std::isfinite(v);
    }
    return in_range;
  }

  // The equations are a model with one action in each state.
  void iterate(std::span<const State> states) {
    Mdp<double> chain{{}, mdp_.gamma};
    chain.reserve(states.size(), states.size(), terms_.size() + states.size());
    std::vector<Outcome<double>> law;
    for (std::size_t k = 0; k < states.size(); ++k) {
      const auto [earned, leaving, last_term] = equations_[k];
      law.clear();
      for (const auto [to, chance] : terms_of(k)) law.push_back({chance, earned, to});
      if (leaving > 0) law.push_back({leaving, earned, cemetery});
      // Merging many ties rounds more than a law of so few outcomes may be off.
      double mass = 0;
      for (const auto& outcome : law) mass += outcome.probability;
      for (auto& outcome : law) outcome.probability /= mass;
      chain.add_state("");
      chain.add_action("", law);
    }
    const Optimum solved = optimise(chain);
    for (std::size_t k = 0; k < states.size(); ++k) {
      values_[states[k]] = std::isfinite(solved.error_bound) ? solved.q[k] : std::nan("");
    }
  }

  const Mdp<double>& mdp_;
  const Table<double>& rewards_;
  const Mask& played_;
  std::vector<double> values_;
  std::vector<State> index_;  // In the component that is being solved.
  std::vector<Equation> equations_;
  std::vector<Term> terms_;
  std::vector<std::size_t> latest_term_;  // For each state, counted from 1.
  std::vector<double> weights_;
};

}  // namespace

PolicyValue::PolicyValue(const Mdp<double>& mdp, std::vector<State> start,
                         std::vector<double> weights)
    : mdp_(&mdp),
      start_(std::move(start)),
      weights_(std::move(weights)),
      rewards_(clean_mean_rewards(mdp)) {
  if (weights_.empty()) {
    weights_.assign(start_.size(), 1 / static_cast<double>(start_.size()));
  }
  if (start_.empty() || std::ranges::max(start_) >= mdp.states() ||
      weights_.size() != start_.size() || !(std::ranges::min(weights_) > 0)) {
    throw BadInput(
        "the start must list states of the model, each with a positive weight");
  }
  Mask ends;
  skeleton_ = std::make_shared<const solver::Skeleton>(solver::skeleton_of(mdp, ends));
}

double PolicyValue::operator()(std::span<const double> q, Ties ties) const {
  if (q.size() != mdp_->pairs()) throw BadInput("the table needs an entry for each pair");
  const Mask played = greedy_pairs(*mdp_, q, ties);
  solver::Components components = strong_components(*skeleton_, start_, played);
  Chain chain(*mdp_, rewards_, played);
  for (State c = 0; c < components.size(); ++c) chain.solve(components[c]);
  double mean = 0;
  for (std::size_t k = 0; k < start_.size(); ++k) {
    mean += weights_[k] * chain.value(start_[k]);
  }
  return mean;
}

double PolicyValue::mean_value(const Table<double>& q) const {
  double mean = 0;
  for (std::size_t k = 0; k < start_.size(); ++k) {
    mean += weights_[k] * value(*mdp_, q, start_[k]);
  }
  return mean;
}

}  // namespace qproof
