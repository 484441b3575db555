#include <boost/math/distributions/binomial.hpp>

#include <array>

#include "harness/check.hpp"
#include "lemmas/shared/bracket.hpp"
#include "lemmas/theorem/doors.hpp"
#include "lemmas/theorem/learners.hpp"

namespace qproof::checks::q_learning_convergence {

constexpr int runs = 4;

double robbins_monro(double n, double /*t*/) { return 10 / (9 + n); }

// Their sum s is below 0.65, so ‖Q‖ ≤ s(3 + γ‖Q‖) keeps ‖Q‖ below 4.1 and the error
// above 5.
double summable(double n, double /*t*/) { return 1 / ((n + 1) * (n + 1)); }

// At square times these sum to less than 0.53, which an entry then cannot pass.
double global_clock(double /*n*/, double t) { return 1 / (t + 10); }

constexpr FixedLearner in_turn{pairs_in_turn, robbins_monro};
constexpr FixedLearner at_squares{last_pair_at_squares, robbins_monro};

// The errors of `learner` stay below the envelope of `planned`, which becomes small.
void converges(Trial& trial, const FixedLearner& planned, const FixedLearner& learner) {
  const MachineRuns machine;
  const auto envelope = machine.envelope(planned, trial.false_alarm() / runs);
  trial.below(envelope.back(), envelope.front() / 6);
  for (int run = 0; run < runs; ++run) {
    const auto errors = machine.errors(learner, trial.rng);
    for (std::size_t k = 0; k < errors.size(); ++k) {
      trial.instance("run {} on the machine, after {} updates", run, machine.times[k]);
      trial.at_most(errors[k], envelope[k] + machine_rounding);
    }
  }
}

// With steps 1/n on two coins, an entry times its visits counts the heads. Summed over
// the runs, that is binomial with the parameter Q*.
void has_the_exact_law(Trial& trial, double (*step)(double, double)) {
  constexpr int repeats = 200;
  const auto coins = two_coins();
  const Table<double> star{0.5, 0.75};
  Table<double> sum(coins.pairs());
  Table<double> visits;
  for (int run = 0; run < repeats; ++run) {
    Table<double> q(coins.pairs());
    visits = FixedLearner{last_pair_at_squares, step}.run(
        coins.pairs(), 2500, [&](std::uint64_t /*t*/, Pair i, double alpha) {
          update(coins, q, i, sample(coins, i, trial.rng), alpha);
        });
    for (Pair i = 0; i < coins.pairs(); ++i) sum[i] += q[i];
  }
  const double tail = trial.false_alarm() / (2 * coins.pairs());
  for (Pair i = 0; i < coins.pairs(); ++i) {
    const boost::math::binomial law(repeats * visits[i], star[i]);
    const double heads = std::round(sum[i] * visits[i]);
    trial.instance("pair {}, whose mean entry is {}", i, sum[i] / repeats);
    trial.at_most(quantile(law, tail), heads);
    trial.at_most(heads, quantile(complement(law, tail)));
  }
}

// The errors after 200 visits have means above −0.2 and standard deviations below 0.5. A
// discount of 0.808 raises an entry by 4, and the test allows the average 0.22.
void has_the_normal_law(Trial& trial, double gamma) {
  constexpr std::size_t visits = 200;
  std::array<std::vector<double>, 4> errors;
  for (int run = 0; run < 100; ++run) {
    doors::Learner learner(gamma);
    while (std::ranges::min(learner.visits) < visits) {
      const Pair door = learner.play_episode(trial.rng);
      if (learner.visits[door] != visits) continue;
      for (const Pair i : {door, door + 2})
        errors[i].push_back(learner.q[i] - doors::star[i]);
    }
  }
  for (const Pair door : {0U, 1U}) {
    trial.instance("the errors behind door {}", door);
    const auto laws = doors::error_laws(door, visits).back();
    laws.door.test(trial, errors[door], trial.false_alarm() / 4);
    laws.room.test(trial, errors[door + 2], trial.false_alarm() / 4);
  }
}

void learns_the_machine(Trial& trial, double gamma) {
  const Setup setup{Schedule("10/(9+n)"), Schedule("0.5"), {0}};
  stays_in_the_bracket(trial, examples::machine(), setup, 1'000'000, gamma);
}

void draw(Check& check, const char* title, const FixedLearner& learner) {
  const MachineRuns machine;
  auto& panel = check.figure("ensembles")
                    .panel({.title = title,
                            .x = "updates",
                            .y = "$\\|Q_t - Q^*\\|$",
                            .log_x = true,
                            .log_y = true,
                            .y_range = {1e-3, 300}});
  const auto plot = [&](DataSeries& series, const std::vector<double>& values) {
    for (std::size_t k = 0; k < values.size(); ++k)
      series.add(machine.times[k], values[k]);
  };
  for (int run = 0; run < runs; ++run) {
    plot(panel.path(run == 0 ? "runs" : ""), machine.errors(learner, check.rng));
  }
  plot(panel.bound("envelope"), machine.envelope(learner, false_alarm_share / runs));
}

QPROOF_CHECK("q-learning-convergence") {
  check.statistical(
      "at sampled times, the machine's error is below an envelope that falls sixfold",
      converges, in_turn, in_turn);
  check.statistical("the same when repair is played only at square times", converges,
                    at_squares, at_squares);
  check.statistical(
      "two coins, one tossed only at square times, have their binomial laws",
      has_the_exact_law, &one_over_visits);
  check.statistical(
      "with normal rewards and γ = 0.8, an ε-greedy learner's errors have their exact "
      "law",
      has_the_normal_law, 0.8);
  check.statistical(
      "the library's ε-greedy learner stays in a bracket that closes on the machine's Q*",
      learns_the_machine, 0.8);
  check.twin("normal rewards, with γ 1% too large", has_the_normal_law, 0.808);
  check.twin("the machine, with γ 1% too small", learns_the_machine, 0.792);
  check.twin("a pair that is never played", converges, in_turn,
             FixedLearner{last_pair_never, robbins_monro});
  check.twin("summable step sizes", converges, in_turn,
             FixedLearner{pairs_in_turn, summable});
  check.twin("the rare pair's step sizes counted by time", has_the_exact_law,
             &global_clock);
  draw(check, "pairs in turn", in_turn);
  draw(check, "repair at square times", at_squares);
}

}  // namespace qproof::checks::q_learning_convergence
