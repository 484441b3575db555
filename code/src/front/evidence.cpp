// A sentence for each Reason. It claims of the user's model only what the witness shows.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "front/phrases.hpp"
#include "front/verdict_words.hpp"
#include "qproof/text.hpp"

namespace qproof::front {
namespace {

// The schedule as typed, and what it comes to if that is not plain.
std::string describe(const char* noun, const Schedule& typed, const Schedule& as_run) {
  std::vector<std::string> remarks;
  const auto term = asymptotics(as_run).leading_term;
  if (term && term != typed.text()) remarks.push_back("~ " + *term);
  if (typed.uses(Variable::k) && !as_run.uses(Variable::k)) {
    remarks.emplace_back("no episode ends, so k stays at 1");
  }
  return fmt::format(
      "the {} {}{}", noun, typed.text(),
      remarks.empty() ? "" : fmt::format(" ({})", fmt::join(remarks, "; ")));
}

class Sentences {
 public:
  Sentences(const Judged& judged, const Judgement& judgement)
      : judged_(judged),
        judgement_(judgement),
        witness_(judgement.witness),
        fails_(judgement.status == Status::fails) {}

  std::string evidence() const {
    switch (judgement_.hypothesis) {
      case Hypothesis::discount:
        return discount();
      case Hypothesis::rewards:
        return "there are finitely many outcomes, so rewards are bounded";
      case Hypothesis::reach:
        return reach();
      case Hypothesis::exploration:
        return exploration();
      case Hypothesis::step_range:
      case Hypothesis::step_sum:
        return steps();
      case Hypothesis::noise:
        return noise();
      default:
        return target();
    }
  }

 private:
  using enum Reason;

  std::string state(State s) const { return "state " + quote(judged_.mdp.state_name(s)); }

  std::string loop() const {
    return fmt::format("playing {} never ends", plays(judged_.mdp, witness_.loop, 6));
  }

  std::string moves() const {
    return fmt::format("{} move{}", witness_.count, witness_.count == 1 ? "" : "s");
  }

  std::string discount() const {
    const char* reward = judged_.costs ? "cost" : "reward";
    switch (judgement_.reason) {
      case discounted:
        return fmt::format("gamma = {} is below 1", judged_.mdp.gamma);
      case shortest_path:
        return "gamma = 1 on a shortest-path model: some policy ends, and never ending "
               "loses";
      case cannot_end:
        return fmt::format("gamma = 1, and from {} no policy surely ends the episode",
                           state(witness_.state));
      case loop_gains:
        return fmt::format("gamma = 1, and {} and has a {} mean {}", loop(),
                           judged_.costs ? "negative" : "positive", reward);
      case loop_is_free:
        return fmt::format("gamma = 1, and {} and has the mean {} 0", loop(), reward);
      case loop_oscillates:
        return fmt::format("gamma = 1, and {} and its {}s cancel", loop(), reward);
      case loop_sign_unknown:
        return fmt::format("gamma = 1, and rounding hides the sign of a loop's mean {}",
                           reward);
      default:
        return fmt::format("gamma = {} is not from 0 to 1", judged_.mdp.gamma);
    }
  }

  std::string reach() const {
    const std::uint64_t horizon = judged_.setup.horizon.value_or(0);
    const auto& worst = judged_.verdict.worst_start;
    const std::string furthest =
        witness_.count == 0
            ? "every reachable state is a start state"
            : fmt::format("{}, the furthest, is {} from {}", state(witness_.state),
                          moves(),
                          worst ? "the worst start, " + state(*worst) : "a start");
    switch (judgement_.reason) {
      case connected:
        return fmt::format("every reachable state leads to every other{}",
                           judged_.verdict.episodes_end ? ", restarts included" : "");
      case trap:
        return fmt::format(
            "{} is {}: from there the learner never reaches {}", state(witness_.state),
            witness_.count == 1 ? "a trap"
                                : fmt::format("in a trap of {} states", witness_.count),
            state(witness_.other));
      case within_limit:
        return fmt::format("{}; the time limit is {}", furthest, horizon);
      case within_limit_by_size:
        return fmt::format("every state is within {} of any start; the time limit is {}",
                           moves(), horizon);
      default:
        return fmt::format("{}, so episodes cut after {} never update it", furthest,
                           horizon);
    }
  }

  std::string exploration() const {
    const bool softmax = judged_.setup.exploration_rule == ExplorationRule::softmax;
    const std::string rate =
        describe(softmax ? "temperature" : "rate", judged_.setup.explore,
                 judged_.verdict.setup.explore);
    switch (judgement_.reason) {
      case no_choice:
        return "each state has only one action";
      case rate_floor:
        return rate + " has a positive floor";
      case rate_sum_by_visits:
        return rate + " has an infinite sum over the visits of each state";
      case rate_power_diverges:
        return fmt::format(
            "each pair is within {}, and {} has an infinite sum even to the power {}",
            moves(), rate, witness_.count);
      case rate_power_converges:
        return fmt::format(
            "some pair takes {} to reach and play, and {} has a finite sum to the power "
            "{}",
            moves(), rate, witness_.count);
      case rate_power_unknown:
        return fmt::format(
            "{} could not be shown to have a floor, or an infinite sum to the power {}",
            rate, witness_.count);
      case rate_summable:
        return rate + " has a finite sum, so exploration can stop for good";
      case rate_vanishes:
        return fmt::format(
            "{} {}, and with no time limit it must be positive in every episode", rate,
            fails_ && witness_.range ? "is " + witness_.range->witness : "may reach 0");
      case temperature_no_floor:
        return rate +
               (fails_ ? " tends to 0" : " could not be shown to have a positive floor");
      case softmax_unbounded:
        return "with step sizes in k and no time limit, Q could not be shown to stay "
               "bounded";
      default:
        return rate + " could not be shown to have a value at every index";
    }
  }

  std::string steps() const {
    const std::string step =
        describe("step size", judged_.setup.step, judged_.verdict.setup.step);
    switch (judgement_.reason) {
      case step_in_range:
        return "every step size is finite and at least 0";
      case step_range_unknown:
        return step + " could not be shown to be finite and at least 0 at every index";
      case step_floor:
        return step + " has a positive floor";
      case step_sum_by_visits:
        return step + " has an infinite sum over the visits of each pair";
      case step_share_by_floor:
        return step + " has an infinite sum, and the floor gives each pair a share of it";
      case step_share_by_power:
        return fmt::format("{} has an infinite sum even times the rate to the power {}",
                           step, witness_.count);
      case step_share_finite:
        return fmt::format(
            "{} runs on while a pair waits, and times the rate to the power {} it has a "
            "finite sum",
            step, witness_.count);
      case step_share_unknown:
        return step +
               " runs on while a pair waits, and each pair's share could not be shown to "
               "be infinite";
      case step_summable:
        return step + " has a finite sum";
      case step_mixed:
        return step + " mixes variables, so its sum could not be decided";
      default:
        return step + " has no leading term known well enough to decide its sum";
    }
  }

  std::string noise() const {
    const auto random = [&] {
      return pair_phrase(judged_.mdp, witness_.pair) +
             (judged_.mdp.rounded_alike(witness_.pair) ? " may have a random reward"
                                                       : " has several outcomes");
    };
    switch (judgement_.reason) {
      case square_summable:
        return "the squares of the step sizes have a finite sum";
      case power_decay:
        return "the step sizes decay like a power, which is enough for bounded rewards";
      case noiseless:
        return "each pair has one outcome, and the step sizes end up at most 1";
      case steps_above_one:
        return fmt::format("each pair has one outcome, but the step sizes {} above 1",
                           fails_ ? "end up" : "may stay");
      case steps_steady:
        return random() + ", and the step sizes do not tend to 0";
      case steps_slow:
        return random() +
               (fails_ ? ", and the step sizes decay more slowly than any power"
                       : ", and the step sizes could not be shown to decay like a power");
      default:
        return fmt::format("SARSA needs a finite sum of squares, which the step sizes {}",
                           fails_ ? "do not have" : "could not be shown to have");
    }
  }

  std::string target() const {
    switch (judgement_.reason) {
      case max_target:
        return judged_.verdict.episodes_end || judged_.setup.horizon
                   ? "the target is r + gamma max Q, and r alone only at a terminal state"
                   : "the target is r + gamma max Q";
      case never_cut:
        return "the target is r + gamma max Q, since no time limit cuts an episode short";
      case cut_as_terminal:
        return "the time limit can cut an episode short, and its last target is then r "
               "alone";
      case greedy_in_the_limit:
        return "the rate tends to 0, so SARSA's next action is greedy in the limit";
      case keeps_exploring:
        return fails_
                   ? "SARSA's next action keeps a chance of not being greedy"
                   : "SARSA's next action could not be shown to be greedy in the limit";
      default:
        return "SARSA's theorem needs gamma below 1";
    }
  }

  const Judged& judged_;
  const Judgement& judgement_;
  const Witness& witness_;
  bool fails_;
};

}  // namespace

std::string evidence(const Judged& judged, const Judgement& judgement) {
  return Sentences(judged, judgement).evidence();
}

}  // namespace qproof::front
