// The evidence and the remedy of each finding.
#include <fmt/format.h>

#include <stdexcept>
#include <variant>

#include "front/diagnose_report.hpp"
#include "front/phrases.hpp"
#include "qproof/text.hpp"

namespace qproof::front {
namespace {

// With the fewest digits, from six, that tell x from the other number.
std::string apart(double x, double other) {
  int digits = 6;
  const auto text = [&](double y) { return fmt::format("{:.{}g}", y + 0.0, digits); };
  while (digits < 17 && x != other && text(x) == text(other)) ++digits;
  return text(x);
}

struct Evidence {
  const Finding& finding;
  const Program& program;

  std::string pair() const { return pair_phrase(finding.state, finding.action); }

  std::string explanation(const WrongUpdate& update) const {
    switch (finding.fault) {
      case Fault::truncation_as_terminal:
        return "The episode is cut there without terminating, and each such row fits the "
               "reward alone as its target";
      case Fault::bootstraps_past_terminal:
        return "The episode terminates there, yet the target adds a value of the next "
               "state";
      case Fault::wrong_discount:
        return fmt::format("The rows fit the discount {}, and not {}",
                           update.discount.value_or(0), program.gamma);
      case Fault::on_policy_target:
        return "The rows fit the entry of the action that is played next, as in SARSA";
      default:
        return "No other discount, target or rule at an episode's end fits all the rows";
    }
  }

  std::string operator()(const WrongUpdate& update) const {
    const double expected = update.expected.value_or(update.before);
    const std::string should =
        update.expected
            ? fmt::format("Q-learning gives {}", apart(expected, update.after))
            : fmt::format("Q-learning moves it towards {:.6g}", update.target);
    return fmt::format("{} goes from {} to {}, where {}{}. {}", pair(),
                       apart(update.before, update.after), apart(update.after, expected),
                       should, update.nearest ? " at the nearest" : "",
                       explanation(update));
  }

  std::string operator()(const HiddenTimeLimit& limit) const {
    return fmt::format(
        "the log says that {} terminates, where the model goes on. Each such episode has "
        "{} updates and none has more, so the flag is also set at a time limit",
        pair(), limit.length);
  }

  std::string operator()(const WrongSample& sample) const {
    const std::string outcome = fmt::format(
        "{} {} {} and {}", pair(), program.minimize ? "costs" : "pays", sample.reward,
        sample.terminated ? "terminates" : "leads to " + quote(sample.next_state));
    if (sample.probability == 0) return outcome + ", which the model does not allow";
    return fmt::format(
        "{} for {} of its first {} visits, where the model has the probability {:.4g}. "
        "The chance of a false alarm is at most {:g}, for the whole log",
        outcome, sample.seen, sample.visits, sample.probability, diagnosis_false_alarm);
  }

  std::string operator()(const TiedChoices& choices) const {
    return fmt::format(
        "ties go to the first action. It takes {} of the {} choices in states that no "
        "reward has reached, and by the last row none has reached a start state. The "
        "chance of a false alarm is at most {:g}",
        choices.first, choices.all, diagnosis_false_alarm);
  }

  std::string operator()(const IdlePairs& pairs) const {
    return fmt::format("of the {} pairs that can be reached, {} {}, such as {}",
                       pairs.reachable, pairs.idle,
                       finding.row ? "had no update"
                                   : "wrongly kept the initial value, for want of an "
                                     "update or of a reward",
                       pair());
  }

  std::string operator()(const StepTrend& trend) const {
    if (finding.fault == Fault::steps_stall) {
      return fmt::format(
          "the step size of {} falls from {:.3g} to {:.3g} in {} visits. That is far "
          "faster than 1/n, and steps that go on so have a finite sum",
          pair(), trend.first, trend.last, trend.visits);
    }
    return fmt::format(
        "the outcome of {} is random, and its step size has not fallen in the last {} of "
        "its {} visits. It is {:.3g}",
        pair(), trend.steady, trend.visits, trend.last);
  }

  std::string operator()(std::monostate) const {
    if (finding.fault == Fault::no_reward_seen) {
      return finding.row
                 ? "every reward up to this last row is 0, so there was nothing to learn"
                 : "every entry of the table still has the initial value";
    }
    return fmt::format(
        fmt::runtime(finding.fault == Fault::steps_stall
                         ? "the step sizes {} have a finite sum"
                         : "outcomes are random, and the step sizes {} stay "
                           "above a positive constant"),
        program.step ? program.step->text() : "");
  }
};

}  // namespace

std::string evidence_for(const Finding& finding, const Program& program) {
  return (finding.row ? fmt::format("row {}: ", *finding.row) : "") +
         std::visit(Evidence{finding, program}, finding.evidence);
}

std::string remedy_for(const Finding& finding, const Program& program) {
  const char* best = program.minimize ? "min" : "max";
  switch (finding.fault) {
    case Fault::truncation_as_terminal:
      return "Drop the next state's value only if terminated, and not if truncated. Log "
             "the two flags apart";
    case Fault::bootstraps_past_terminal:
      return "If terminated, take the reward alone as the target";
    case Fault::wrong_discount:
      return fmt::format(
          "Discount by {} in the target, or give the program's discount as --gamma",
          program.gamma);
    case Fault::on_policy_target:
      return fmt::format(
          "Take the {} over the next state's actions. If SARSA is meant, let exploration "
          "fade, and check that with qproof audit --rule sarsa",
          best);
    case Fault::update_mismatch:
      return fmt::format(
          "{}Update by Q[s, a] += alpha * (r + gamma * Q[s2].{}() * (not terminated) - "
          "Q[s, a]). Log every update in order, with the reward and step size that it "
          "used and the entry after it",
          program.step
              ? "First see that --step is the program's, with each count from 1. "
              : "",
          best);
    case Fault::samples_differ_from_model:
      return "Export the model from the environment that the program runs, with the same "
             "options and wrappers. Learn from each sample once, and log them all";
    case Fault::first_index_ties:
      return fmt::format(
          "Break ties at random: rng.choice(numpy.flatnonzero(Q[s] == Q[s].{0}())) in "
          "place of arg{0}",
          best);
    case Fault::no_reward_seen:
      return "Explore more and for longer, break ties at random, and check that the time "
             "limit leaves room to reach a reward";
    case Fault::unvisited_pairs:
      return "Run for longer, with ε above a positive constant or from more start states";
    case Fault::steps_stall:
    case Fault::steps_do_not_decay:
      return "Use a step size such as 1/n^0.6, where n counts the visits of the pair";
  }
  throw std::logic_error("a fault of no kind");
}

}  // namespace qproof::front
