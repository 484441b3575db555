#include "front/loop_refusal.hpp"

#include <fmt/format.h>

#include "front/phrases.hpp"

namespace qproof::front {

BadInput refusal(const Model<double>& model, const Objective& objective,
                 const Loop& loop) {
  const char* fault =
      "has rewards that cancel on average, so its total neither settles nor falls";
  if (loop.kind == Loop::Kind::gaining) {
    fault = objective.minimize ? "lowers the cost without limit" : "gains without limit";
  }
  return BadInput(fmt::format(
      "without a discount this model has no best total: the loop that plays {} {}. End "
      "it with --terminal, or change its rewards. A --gamma below 1 gives finite values, "
      "but answers another question",
      plays(model, loop.pairs, 10), fault));
}

}  // namespace qproof::front
