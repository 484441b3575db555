#include <algorithm>

#include "model/reachable_part.hpp"
#include "qproof/bellman.hpp"
#include "qproof/pace.hpp"

namespace qproof {

ActionGap smallest_gap(const Model<double>& model, const Solution& solution) {
  ActionGap smallest{.error_bound = 2 * solution.error_bound};
  for (State s = 0; s < model.states(); ++s) {
    if (model.pairs_of(s).size() < 2) continue;
    const double best = value(model, solution.q, s);
    const auto tied = greedy(model, solution, s);
    smallest.ties += tied.size() - 1;
    for (const Pair i : model.pairs_of(s)) {
      const double gap = best - solution.q[i];
      if ((smallest.pair && gap >= smallest.gap) || std::ranges::binary_search(tied, i))
        continue;
      smallest.pair = i;
      smallest.gap = gap;
    }
  }
  return smallest;
}

std::optional<ActionGap> smallest_gap(const Mdp<double>& mdp,
                                      std::span<const State> states,
                                      const Progress& progress) try {
  const auto has_choice = [&](State s) { return mdp.pairs_of(s).size() > 1; };
  if (std::ranges::none_of(states, has_choice)) return ActionGap{};
  const ReachablePart part(mdp, states);
  const Optimum optimum = optimise(part.mdp, {.progress = progress});
  if (!is_accurate(optimum)) return std::nullopt;
  ActionGap gap = smallest_gap(part.mdp, optimum);
  if (gap.pair) gap.pair = part.in_whole(*gap.pair);
  return gap;
} catch (const BadInput&) {
  return std::nullopt;  // The solver refuses this model.
}

}  // namespace qproof
