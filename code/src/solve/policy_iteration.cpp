#include "solve/policy_iteration.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "solve/evaluation.hpp"
#include "solve/policy_system.hpp"

namespace qproof::solver {
namespace {

// In a sweep each state waits for the one before it. So the block is cut into stretches
// that are swept side by side: a slice of the system holds one state of each.
std::vector<std::uint32_t> places(State size) {
  const State stretch = (size + PolicySystem::lanes - 1) / PolicySystem::lanes;
  std::vector<std::uint32_t> place(size);
  for (State index = 0; index < size; ++index) {
    place[index] =
        index < stretch ? index * PolicySystem::lanes : place[index - stretch] + 1;
  }
  return place;
}

std::vector<std::size_t> widths(const SparseMdp& mdp, const Block& block,
                                const std::vector<std::uint32_t>& places) {
  std::vector<std::size_t> widest(std::ranges::max(places) + 1);
  for (State index = 0; index < block.size(); ++index) {
    std::size_t& width = widest[places[index]];
    for (const Pair i : mdp.pairs_of(block.states[index]))
      width = std::max(width, mdp.width(i));
  }
  return widest;
}

class PolicyIteration {
 public:
  PolicyIteration(const SparseMdp& mdp, const Iteration& task, Values& v)
      : mdp_(mdp),
        task_(task),
        v_(v),
        policy_(task.block.size(), std::numeric_limits<Pair>::max()),
        places_(places(task.block.size())),
        system_(widths(mdp, task.block, places_)),
        evaluation_(system_, task.effort),
        residuals_(Vector::Zero(system_.size())),
        changes_(residuals_) {
    for (const State s : task.block.states) {
      const Pair first = mdp.first_pair[s];
      const Pair last = mdp.first_pair[s + 1];
      pass_work_ += 2 * static_cast<double>(last - first + mdp.first_move[last] -
                                            mdp.first_move[first]);
    }
  }

  void run(Values& swept) {
    Patience patience(task_.block.size());
    double first_residual = 0;
    bool settled = false;
    for (std::size_t rounds = 0;; ++rounds) {
      // Where news travels slowly, each choice sees the gains of the states before it.
      const bool slow = rounds >= 10 || !evaluation_.mixes_fast();
      const Round round = improve(slow && !settled ? &swept : nullptr);
      settled = round.switches == 0;
      if (!evaluation_.follows_flow()) patience.observe(round);
      if (task_.goal.met(round) || patience.exhausted() || task_.effort.exhausted())
        return;
      const double goal = task_.goal.residual(round.largest_value);
      first_residual = std::max(first_residual, round.residual);
      task_.report(std::log(first_residual / round.residual) /
                   std::log(std::clamp(first_residual / goal, 2.0, 1 / roundoff)));
      // No value can then move by more than a few times the largest.
      if (task_.damped) {
        const double scale = std::max(round.largest_value, 4 * round.residual);
        system_.damp(std::max(round.residual / scale / 4, least_damping));
      }
      // A policy deserves accuracy as it settles, and never more than the goal needs.
      const double unsettled = static_cast<double>(round.switches) / task_.block.size();
      // Without a discount accuracy is dear, and a few switches can still change much.
      const bool dear = task_.damped && !settled && !evaluation_.mixes_fast();
      const double deserved =
          std::min(patience.loosest_reduction(), std::max(unsettled, dear ? 0.1 : 0));
      const double needed = std::min(0.1, goal / round.residual / 8);
      evaluate(std::max({deserved, needed, 1e-10}));
      const bool accurate = needed >= 1e-10 && !evaluation_.follows_flow();
      if (task_.checked_after && settled && accurate) return;
    }
  }

 private:
  // Makes the policy greedy in one sweep, which is Gauss-Seidel's if it has `swept`.
  Round improve(Values* swept) {
    const SparseMdp& mdp = mdp_;
    const auto states = task_.block.states;
    const bool gauss_seidel = swept != nullptr;
    Values& seen = gauss_seidel ? *swept : v_;
    if (gauss_seidel) {
      for (const State s : states) seen[s] = v_[s];
    }
    backwards_ = gauss_seidel && !backwards_;
    Round round;
    for (State k = 0; k < states.size(); ++k) {
      const State index = backwards_ ? task_.block.size() - 1 - k : k;
      const State s = states[index];
      if (mdp.pairs_of(s).empty()) continue;
      const double own = v_[s];
      const auto [choice, best] = mdp.best_pair(seen, s, own);
      if (choice != policy_[index]) {
        choose(index, choice);
        ++round.switches;
      }
      const double residual = gauss_seidel ? mdp.advantage(v_, choice, own) : best;
      residuals_[places_[index]] = residual;
      changes_[places_[index]] = best;
      if (gauss_seidel) seen[s] += best;
      round.residual = std::max(round.residual, std::abs(best));
      round.largest_value = std::max(round.largest_value, std::abs(own));
    }
    task_.effort.spend(pass_work_);
    return round;
  }

  void choose(State index, Pair i) {
    policy_[index] = i;
    PolicySystem::Row row = system_.rewrite(places_[index]);
    for (const auto move : mdp_.moves_of(i)) {
      const State successor = task_.block.index(mdp_.next[move]);
      if (successor < task_.block.size()) row.add(places_[successor], mdp_.weight[move]);
    }
  }

  // Moves the values towards those of the policy.
  void evaluate(double reduction) {
    // At unit size the squares in a Krylov method neither overflow nor vanish.
    const double size = residuals_.lpNorm<Eigen::Infinity>();
    if (!std::isnormal(size)) return;
    residuals_ *= 1 / size;
    changes_ *= 1 / size;
    evaluation_.solve(residuals_, changes_, reduction);
    for (State index = 0; index < task_.block.size(); ++index) {
      double& value = v_[task_.block.states[index]];
      value = std::min(value + size * changes_[places_[index]], task_.ceiling);
    }
  }

  const SparseMdp& mdp_;
  const Iteration& task_;
  Values& v_;
  std::vector<Pair> policy_;
  std::vector<std::uint32_t> places_;  // Of each state of the block, in the system.
  bool backwards_ = false;
  double pass_work_ = 0;
  PolicySystem system_;
  Evaluation evaluation_;
  Vector residuals_;
  Vector changes_;
};

}  // namespace

void iterate(const SparseMdp& mdp, const Iteration& task, Values& v, Values& swept) {
  PolicyIteration(mdp, task, v).run(swept);
}

}  // namespace qproof::solver
