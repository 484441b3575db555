#include <utility>

#include "audit/hypotheses.hpp"

namespace qproof::auditing {
namespace {

// Where no episode can end, k stays at 1.
Setup as_run(Setup setup, const GraphFacts& graph) {
  if (setup.horizon || graph.ends) return setup;
  setup.step = setup.step.frozen(Variable::k);
  setup.explore = setup.explore.frozen(Variable::k);
  return setup;
}

// A constant rate may be infinite, as 1/log(k) is while k stays at 1. It is clamped.
Asymptotics rate_asymptotics(const Schedule& rate) {
  Asymptotics found = asymptotics(rate);
  const bool constant = !found.index && !found.mixed;
  if (constant && found.floor == Status::undecided &&
      prove_range(rate, Range::positive).status == Status::holds) {
    return asymptotics(Schedule("1"));
  }
  return found;
}

}  // namespace

Facts::Facts(double gamma, const GraphFacts& graph, Setup typed)
    : gamma(gamma),
      graph(graph),
      setup(as_run(std::move(typed), graph)),
      step_nonnegative(require_step(setup.step)),
      rate_defined(require_rate(setup.explore, explore_setting(setup))),
      steps(asymptotics(setup.step)),
      rates(rate_asymptotics(setup.explore)),
      rate_positive(graph.bounded || !setup.explore.uses(Variable::k)
                        ? RangeProof{Status::holds}
                        : prove_range(setup.explore, Range::positive)) {}

bool Facts::constant_floor() const {
  return graph.choices == 0 ||
         (rates.floor == Status::holds && rate_positive.status == Status::holds);
}

}  // namespace qproof::auditing
