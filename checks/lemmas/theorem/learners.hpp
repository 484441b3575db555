// Learners whose pairs and steps are fixed in advance, so that thresholds can be too.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "harness/figure.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/envelope.hpp"
#include "qproof/bellman.hpp"

namespace qproof::checks {

struct FixedLearner {
  Pair (*pair)(std::uint64_t t, Pair pairs);
  double (*step)(double n, double t);  // At the n-th visit to a pair, made at time t.

  // Calls move(t, pair, step) for each t < steps, and returns the visit counts.
  Table<double> run(Pair pairs, std::uint64_t steps, auto move) const {
    Table<double> visits(pairs);
    for (std::uint64_t t = 0; t < steps; ++t) {
      const Pair i = pair(t, pairs);
      move(t, i, step(++visits[i], static_cast<double>(t)));
    }
    return visits;
  }
};

inline Pair pairs_in_turn(std::uint64_t t, Pair pairs) {
  return static_cast<Pair>(t) % pairs;
}

inline Pair last_pair_never(std::uint64_t t, Pair pairs) {
  return pairs_in_turn(t, pairs - 1);
}

inline Pair last_pair_at_squares(std::uint64_t t, Pair pairs) {
  const auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(t + 1)));
  return root * root == t + 1 ? pairs - 1 : last_pair_never(t, pairs);
}

inline double one_over_visits(double n, double /*t*/) { return 1 / n; }

// Two arms that pay 1 with probability 1/2 and 3/4, or else 0, and end the episode.
inline Mdp<double> two_coins() {
  Mdp<double> mdp{{}, 0.9};
  mdp.add_state("s");
  mdp.add_action("worse", {{0.5, 1, cemetery}, {0.5, 0, cemetery}});
  mdp.add_action("better", {{0.75, 1, cemetery}, {0.25, 0, cemetery}});
  return mdp;
}

// A million steps on the machine from Q₀ = 0, observed at the same times in every run.
class MachineRuns {
 public:
  static constexpr std::uint64_t steps = 1'000'000;
  const std::vector<std::uint64_t> times = log_spaced(steps);

  // ‖Q_t − Q*‖ in one run.
  std::vector<double> errors(const FixedLearner& learner, Rng& rng) const {
    Table<double> q(mdp_.pairs());
    return observe(
        learner,
        [&](Pair i, double alpha) { update(mdp_, q, i, sample(mdp_, i, rng), alpha); },
        [&] { return distance(q, star_); });
  }

  // The bound of q-envelope, which a run exceeds with probability at most δ.
  std::vector<double> envelope(const FixedLearner& learner, double delta) const {
    std::vector<FilterRadius> radii;
    // The ranges of r + γV*(s′): only running the machine is random.
    for (const double range : {16.0 / 7, 0.0, 64.0 / 7, 0.0}) {
      radii.emplace_back(range, delta / steps);
    }
    ErrorEnvelope<double> bound{star_, Table<double>(mdp_.pairs())};
    return observe(
        learner,
        [&](Pair i, double alpha) {
          bound.step(i, alpha, mdp_.gamma, radii[i].after(alpha));
        },
        [&] { return bound.width(); });
  }

 private:
  std::vector<double> observe(const FixedLearner& learner, auto move, auto read) const {
    std::vector<double> readings;
    learner.run(mdp_.pairs(), times.back(), [&](std::uint64_t t, Pair i, double alpha) {
      move(i, alpha);
      if (t + 1 == times[readings.size()]) readings.push_back(read());
    });
    return readings;
  }

  Mdp<double> mdp_ = convert_mdp<double>(examples::machine());
  Table<double> star_ = machine_solution<double>();
};

}  // namespace qproof::checks
