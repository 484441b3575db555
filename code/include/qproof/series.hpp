/// \file
/// What can be proved of a schedule at every index: its sign, and whether its series
/// converge. See \lemma{step-size-conditions}.
///
/// The expression is read as real arithmetic on the decimals as typed. No answer rests on
/// a rounded value, on a sample of indices or on a partial sum, and what cannot be proved
/// is undecided.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "qproof/error.hpp"
#include "qproof/schedule.hpp"

namespace qproof {

/// Whether a condition has been proved, refuted, or neither.
enum class Status {
  holds,      ///< Proved.
  fails,      ///< Refuted.
  undecided,  ///< Neither.
};

/// The fate of a series of nonnegative terms.
enum class Series {
  diverges,   ///< Its terms are eventually above a multiple of
              ///< \f$1/(n\log n\log\log n)\f$.
  converges,  ///< Its sum is finite.
  undecided,  ///< Neither has been proved.
};

/// The word for `status` in reports.
std::string_view word_for(Status status);

/// The word for `series` in reports.
std::string_view word_for(Series series);

/// The letter of `variable`.
std::string_view word_for(Variable variable);

/// How a schedule behaves as its index grows. Negative values count as 0.
struct Asymptotics {
  /// The variable that occurs, if exactly one does.
  std::optional<Variable> index{};
  /// Whether several occur. The series are then undecided, and `floor` and `at_most_one`
  /// speak of all values, not only the late ones.
  bool mixed = false;
  /// The sum of the values.
  Series sum = Series::undecided;
  /// The sum of their squares.
  Series sum_of_squares = Series::undecided;
  /// Whether they are \f$O(n^{-\omega})\f$ for some \f$\omega > 0\f$. See
  /// \lemma{slow-steps}.
  Status power_decay = Status::undecided;
  /// Whether they stay above a positive constant from some index on.
  Status floor = Status::undecided;
  /// Whether they are at most 1 from some index on.
  Status at_most_one = Status::undecided;
  /// The leading term in rounded numbers, such as `60/n`, if it is known. It is for
  /// reading only: no answer rests on it.
  std::optional<std::string> leading_term{};
};

/// Finds the asymptotics of `schedule` on the scale
/// \f$\rho^n n^a (\log n)^b (\log\log n)^c\f$.
Asymptotics asymptotics(const Schedule& schedule);

/// The fate of \f$\sum_m a_m \varepsilon_m^L\f$, with each schedule clamped to
/// \f$[0, 1]\f$ and read in its own variable. If it diverges, it does so for some
/// nonincreasing sequences that are eventually below the two. See
/// \lemma{weighted-visits}.
Series weighted_sum(const Schedule& step, const Schedule& rate, std::uint32_t reach);

/// A condition on each value of a schedule.
enum class Range {
  defined,      ///< It is a number, or an infinity, which clamping turns into a number.
  nonnegative,  ///< It is finite and at least 0.
  positive,     ///< It is above 0, perhaps infinite.
};

/// A value of a schedule that breaks a condition.
struct Violation {
  /// What is wrong with it.
  enum class Kind {
    undefined,     ///< There is none, as for 0/0.
    infinite,      ///< It is infinite.
    negative,      ///< It is below 0.
    zero,          ///< It is 0.
    not_positive,  ///< It is one of the last two.
  };
  Kind kind;  ///< What is wrong.
  /// Where, whatever the other counts are. Infinity stands for all large counts.
  std::map<Variable, double> counts{};
  /// The value, rounded, if there is just one.
  std::optional<double> value{};
};

/// Whether a condition holds at every index.
struct RangeProof {
  Status status;  ///< The answer.
  /// The violation in words, such as `negative (-2e-05) at k = 50001`.
  std::string witness{};
  std::optional<Violation> violation{};  ///< Present just when the condition fails.
};

/// Proves or refutes that all values of `schedule` lie in `range`, by interval arithmetic
/// on blocks of indices, of which the last is infinite. A schedule in several variables
/// is refuted only at counts that come together in every run.
RangeProof prove_range(const Schedule& schedule, Range range);

/// Whether `step` has been proved finite and nonnegative at every index.
/// \throws BadInput with an index at which it is not.
Status require_step(const Schedule& step);

/// Whether the exploration rate `rate` has been proved to have a value at every index.
/// With `Setting::softmax` it is a temperature.
/// \throws BadInput with an index at which it has none.
Status require_rate(const Schedule& rate, Setting setting = Setting::explore);

/// The conditions of Robbins and Monro on a schedule of steps.
struct StepReport {
  Asymptotics tail;      ///< The two series.
  Status nonnegative;    ///< Whether every step is finite and at least 0.
  Status robbins_monro;  ///< All three together.
};

/// Judges `step` as a sequence in whichever variable occurs.
/// \throws BadInput if a step is negative or not finite.
StepReport judge_steps(const Schedule& step);

}  // namespace qproof
