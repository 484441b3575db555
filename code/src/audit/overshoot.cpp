// How long the step sizes stay above 1.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include "qproof/pace.hpp"

namespace qproof {

std::optional<Overshoot> overshoot(const Schedule& step) {
  double largest = 0;
  const auto above = [&](std::uint64_t count) {
    const auto n = static_cast<double>(count);
    const double alpha = step({n, n, n});
    if (!(alpha > 1) || std::isinf(alpha)) return false;
    largest = std::max(largest, alpha);
    return true;
  };
  const auto after = [](std::uint64_t n) { return n + 1 + n / 64; };
  constexpr std::uint64_t end = 1'000'000'000'000'000;
  std::uint64_t last = 0;
  for (std::uint64_t n = 1; n < end; n = after(n)) {
    if (above(n)) last = n;
  }
  if (last == 0) return std::nullopt;
  if (after(last) >= end)
    return Overshoot{largest, std::numeric_limits<double>::infinity()};
  for (std::uint64_t beyond = after(last); beyond > last + 1;) {
    const std::uint64_t middle = std::midpoint(last, beyond);
    (above(middle) ? last : beyond) = middle;
  }
  return Overshoot{largest, static_cast<double>(last)};
}

}  // namespace qproof
