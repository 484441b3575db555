// The reachable states as a model of their own: trajectory-is-process.
#pragma once

#include <algorithm>
#include <optional>
#include <ranges>
#include <span>

#include "qproof/graph.hpp"

namespace qproof {

// The whole model and the states must outlive it.
class ReachablePart {
  std::optional<Mdp<double>> copy_;

 public:
  ReachablePart(const Model<double>& whole, double gamma, std::span<const State> states)
      : copy_({submodel(whole, states), gamma}),
        mdp(*copy_),
        whole(whole),
        states(states) {}

  // Makes no copy if `states` are all the states, in order.
  ReachablePart(const Mdp<double>& whole, std::span<const State> states)
      : mdp(std::ranges::equal(states, std::views::iota(State{0}, whole.states()))
                ? whole
                : copy_.emplace(Mdp<double>{submodel(whole, states), whole.gamma})),
        whole(whole),
        states(states) {}

  ReachablePart(const ReachablePart&) = delete;

  // The number that pair `i` of the part has in the whole.
  Pair in_whole(Pair i) const {
    const State s = mdp.state_of(i);
    return whole.pairs_of(states[s]).front() + (i - mdp.pairs_of(s).front());
  }

  const Mdp<double>& mdp;
  const Model<double>& whole;
  std::span<const State> states;
};

}  // namespace qproof
