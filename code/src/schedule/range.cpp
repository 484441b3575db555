// Proofs that every value of a schedule lies in a range: one expansion covers all indices
// from some X on, and bisection covers those before.
#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "qproof/error.hpp"
#include "qproof/series.hpp"
#include "schedule/formula.hpp"
#include "schedule/witness.hpp"

namespace qproof {
namespace {

using namespace analysis;
using Kind = Violation::Kind;

constexpr std::array tail_starts{0x1p4,  0x1p8,  0x1p12,  0x1p16,  0x1p24,
                                 0x1p32, 0x1p64, 0x1p128, 0x1p1000};

// Bisection gives up after this many operations, some tenths of a second.
constexpr std::size_t most_operations = 300'000;

RangeProof refuted(Violation violation) {
  return {Status::fails, describe(violation), std::move(violation)};
}

class Prover {
 public:
  Prover(const Schedule& schedule, Range range)
      : schedule_(schedule), formula_(schedule), range_(range) {}

  RangeProof prove() const {
    RangeProof first = at(1);
    if (first.status == Status::fails || formula_.variables().empty()) return first;
    const RangeProof proof = formula_.variables().size() == 1 ? one_variable() : mixed();
    return proof.status == Status::undecided ? probe() : proof;
  }

  bool holds_at_first() const { return at(1).status == Status::holds; }

 private:
  Status judge(const Real& values) const {
    if (range_ == Range::defined) return Status::holds;
    const bool strict = range_ == Range::positive;
    if (strict ? values.positive() : values.nonnegative()) return Status::holds;
    if (strict ? values.nonpositive() : values.negative()) return Status::fails;
    return Status::undecided;
  }

  // The answer for all n and k in `others` and all t in `times`. A violation still lacks
  // its counts.
  RangeProof on(const Real& others, const Real& times) const try {
    const Extended values = formula_.extended(others, times, others);
    if (values.infinite()) {
      if (range_ == Range::defined || (range_ == Range::positive && values.sign() > 0)) {
        return {Status::holds};
      }
      return refuted({Kind::infinite, {}, values.sign() * infinity});
    }
    const Real& x = values.finite();
    if (const Status status = judge(x); status != Status::fails) return {status};
    if (x.is(0)) return refuted({Kind::zero, {}, 0});
    if (!x.negative()) return refuted({Kind::not_positive});
    // A wide enclosure has no one value to show.
    if (x.lower() < x.upper() * (1 + 1e-6)) return refuted({Kind::negative});
    return refuted({Kind::negative, {}, std::midpoint(x.lower(), x.upper())});
  } catch (const Undefined&) {
    return refuted({Kind::undefined});
  } catch (const Unsure&) {
    return {Status::undecided};
  }

  static RangeProof placed(RangeProof proof, std::map<Variable, double> counts) {
    if (!proof.violation) return proof;
    proof.violation->counts = std::move(counts);
    return refuted(*proof.violation);
  }

  Status on_block(double low, double high) const {
    const Real block(low, high);
    return on(block, block).status;
  }

  // With every count at x.
  RangeProof at(double x) const {
    const Real point(x, x);
    return placed(on(point, point), counts_used(schedule_, {x, x, x}));
  }

  // At update t, whatever n and k are by then. Neither exceeds t.
  RangeProof at_time(double t) const {
    return placed(on({1, t}, {t, t}), {{Variable::t, t}});
  }

  Status on_tail(const Tail& tail) const try {
    const Expansion f = formula_(tail).expansion();
    const Status sign = judge(f.leading().coefficient);
    return sign != Status::undecided || judge(f.range()) != Status::holds ? sign
                                                                          : Status::holds;
  } catch (const Unsure&) {
    return Status::undecided;
  }

  // From left to right, so that a witness is the first there is.
  RangeProof up_to(double last) const {
    Status status = Status::holds;
    std::vector<std::pair<double, double>> blocks{{1, last}};
    for (std::size_t work = 0; !blocks.empty(); work += formula_.size()) {
      if (work > most_operations) return {Status::undecided};
      const auto [low, high] = blocks.back();
      blocks.pop_back();
      const Status block = low < high ? on_block(low, high) : Status::undecided;
      if (block == Status::holds) continue;
      if (block == Status::fails || low == high) {
        RangeProof point = at(low);
        if (point.status == Status::fails) return point;
        if (point.status != Status::holds || low < high) status = Status::undecided;
        continue;
      }
      const double middle = std::floor(high > 4 * low ? std::sqrt(low) * std::sqrt(high)
                                                      : low + (high - low) / 2);
      // Beyond 2^53 the doubles skip integers, so the halves share an end.
      const double next = middle < 0x1p53 ? middle + 1 : middle;
      if (next == low || middle == high) {
        status = Status::undecided;
        continue;
      }
      blocks.emplace_back(next, high);
      blocks.emplace_back(low, middle);
    }
    return {status};
  }

  RangeProof one_variable() const {
    for (const double start : tail_starts) {
      if (on_tail(Tail(start)) == Status::holds) return up_to(start);
    }
    RangeProof before = up_to(tail_starts.back());
    if (before.status == Status::fails) return before;
    if (on_tail(Tail::far()) != Status::fails) return {Status::undecided};
    return refuted({range_ == Range::positive ? Kind::not_positive : Kind::negative,
                    {{formula_.variables().front(), infinity}}});
  }

  RangeProof mixed() const {
    return {on_block(1, infinity) == Status::holds ? Status::holds : Status::undecided};
  }

  // With no proof either way, a few counts may still refute. Which values of several
  // counts come together depends on the model, but every t comes.
  RangeProof probe() const {
    for (const double x : {2.0, 3.0, 10.0, 100.0, 1e4, 1e6, 1e9, 1e15}) {
      RangeProof point = formula_.variables().size() == 1 ? at(x) : at_time(x);
      if (point.status == Status::fails) return point;
    }
    return {Status::undecided};
  }

  const Schedule& schedule_;
  Formula formula_;
  Range range_;
};

// A schedule that is sound in real arithmetic may still be unable to make one update.
[[noreturn]] void refuse_first_value(std::string_view role, const Schedule& schedule) {
  throw BadInput(fmt::format(
      "the {} '{}' starts at {} in floating point, so it cannot be run. Simplify it, so "
      "that no part overflows or cancels",
      role, schedule.text(), schedule({})));
}

}  // namespace

RangeProof prove_range(const Schedule& schedule, Range range) {
  return Prover(schedule, range).prove();
}

Status require_step(const Schedule& step) {
  const RangeProof proof = prove_range(step, Range::nonnegative);
  if (proof.violation) throw bad_step(step, *proof.violation);
  if (!std::isfinite(step({})) || step({}) < 0) refuse_first_value("step size", step);
  return proof.status;
}

Status require_rate(const Schedule& rate, Setting setting) {
  const RangeProof proof = prove_range(rate, Range::defined);
  if (proof.violation) throw bad_rate(rate, *proof.violation, setting);
  // Rounding can turn a pole's sign, and the learner would then never explore.
  const bool turned = rate({}) < 0 && Prover(rate, Range::positive).holds_at_first();
  if (std::isnan(rate({})) || turned) refuse_first_value(rate_noun(setting), rate);
  return proof.status;
}

}  // namespace qproof
