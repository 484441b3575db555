#include "solve/ascent.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

#include "qproof/table.hpp"
#include "solve/shaped.hpp"

namespace qproof::solver {
namespace {

// The changes d that take some values to those of a policy, by Gaussian elimination.
class PolicyChanges {
 public:
  explicit PolicyChanges(const SparseMdp& mdp)
      : mdp_(mdp), rows_(mdp.states()), places_(mdp.states()) {}

  // Adds them to v, unless the rows fill in.
  bool apply(const std::vector<Pair>& policy, Values& v, Effort& effort) {
    load(policy, v);
    // Cheap states go first (Markowitz's rule), in passes that keep to the model's order.
    std::vector<State> left = all_states(mdp_.states());
    std::vector<State> order;
    for (std::size_t limit = 1; !left.empty(); limit += 1 + limit / 4) {
      for (const State s : left) {
        if (rows_[s].terms.size() * rows_[s].in_use > limit) continue;
        eliminate(s);
        order.push_back(s);
        if (steps_ > most_steps * mdp_.states()) return false;
      }
      std::erase_if(left, [&](State s) { return rows_[s].eliminated; });
    }
    effort.spend(4 * static_cast<double>(steps_) + 500.0 * mdp_.states());
    for (const State s : std::views::reverse(order)) {
      for (const auto& [t, weight] : rows_[s].terms)
        rows_[s].gain += weight * rows_[t].gain;
      v[s] += rows_[s].gain;
    }
    return true;
  }

 private:
  // For each state. A grid takes some hundreds.
  static constexpr std::size_t most_steps = 4000;
  // Smaller terms are most of the fill. The next round mends what they would have added.
  static constexpr double least_weight = 1e-12;

  struct Term {
    State state;
    double weight;
  };
  // (leak + Σ weight)·d = gain + Σ weight·d[state]. With no term for the state itself,
  // nothing is subtracted, so a long episode costs no digits.
  struct Row {
    double gain = 0;
    double leak = 1;
    std::vector<Term> terms;
    std::vector<State> users;  // The rows with a term for this state.
    std::size_t in_use = 0;    // How many of them are not yet eliminated.
    bool eliminated = false;
  };

  void load(const std::vector<Pair>& policy, const Values& v) {
    steps_ = 0;
    for (Row& row : rows_) {
      row.terms.clear();
      row.users.clear();
      row.in_use = 0;
      row.eliminated = false;
    }
    for (State s = 0; s < mdp_.states(); ++s) {
      if (mdp_.pairs_of(s).empty()) continue;
      rows_[s].gain = mdp_.advantage(v, policy[s], v[s]);
      rows_[s].leak = std::max(mdp_.leak[policy[s]], least_damping);
      for (const auto move : mdp_.moves_of(policy[s]))
        add(s, mdp_.next[move], mdp_.weight[move]);
    }
  }

  void add(State s, State t, double weight) {
    std::vector<Term>& terms = rows_[s].terms;
    if (places_[t] < terms.size() && terms[places_[t]].state == t) {
      terms[places_[t]].weight += weight;
    } else if (t != s && weight > least_weight) {
      places_[t] = static_cast<State>(terms.size());
      terms.push_back({t, weight});
      rows_[t].users.push_back(s);
      ++rows_[t].in_use;
    }
  }

  void eliminate(State s) {
    Row& pivot = rows_[s];
    pivot.eliminated = true;
    double total = pivot.leak;
    for (const Term& term : pivot.terms) total += term.weight;
    pivot.gain /= total;
    pivot.leak /= total;
    for (Term& term : pivot.terms) {
      term.weight /= total;
      --rows_[term.state].in_use;
    }
    for (const State user : pivot.users) {
      Row& row = rows_[user];
      if (row.eliminated) continue;
      for (State k = 0; k < row.terms.size(); ++k) places_[row.terms[k].state] = k;
      const double share = row.terms[places_[s]].weight;
      places_[row.terms.back().state] = places_[s];
      row.terms[places_[s]] = row.terms.back();
      row.terms.pop_back();
      row.gain += share * pivot.gain;
      row.leak += share * pivot.leak;
      for (const auto& [t, weight] : pivot.terms) add(user, t, share * weight);
      steps_ += row.terms.size() + pivot.terms.size();
    }
  }

  const SparseMdp& mdp_;
  std::vector<Row> rows_;
  std::vector<State> places_;  // Of each state among the terms of the row at hand.
  std::size_t steps_ = 0;
};

// A Gauss-Seidel sweep of value iteration. Returns the largest change.
double sweep(const SparseMdp& mdp, bool backwards, Values& v, std::vector<Pair>& policy) {
  double largest = 0;
  for (State k = 0; k < mdp.states(); ++k) {
    const State s = backwards ? mdp.states() - 1 - k : k;
    if (mdp.pairs_of(s).empty()) continue;
    const auto [choice, best] = mdp.best_pair(v, s, v[s]);
    policy[s] = choice;
    v[s] += best;
    largest = std::max(largest, std::abs(best));
  }
  return largest;
}

}  // namespace

double toll(const Values& v) { return std::max(32 * roundoff * norm(v), 1e-290); }

std::optional<Values> ascend(const Model<double>& model, Values v, Effort& effort) {
  // They carry a better choice across many states, for less than one evaluation costs.
  constexpr int sweeps = 32;
  SparseMdp mdp(model, 1);
  const std::vector<double> rewards = mdp.reward;
  PolicyChanges changes(mdp);
  std::vector<Pair> policy(mdp.states());
  std::ranges::replace_if(v, [](double value) { return !std::isfinite(value); }, 0.0);
  while (!effort.exhausted()) {
    const double paid = toll(v);
    for (Pair i = 0; i < mdp.pairs(); ++i) {
      // The certificate will allow for this rounding.
      const double doubt = 2 * shaped(model, 1, v, i).error;
      mdp.reward[i] = rewards[i] + until_leaving(model, i, -doubt) - paid;
    }
    for (int k = 0; k < sweeps; ++k) {
      const double change = sweep(mdp, k % 2 == 0, v, policy);
      effort.spend(3 * static_cast<double>(mdp.next.size() + mdp.pairs()));
      if (k == 0 && change <= paid / 2) return v;
      if (change <= paid / 4) break;
    }
    if (!changes.apply(policy, v, effort)) return std::nullopt;
  }
  return v;
}

}  // namespace qproof::solver
