#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/mdp/policies.hpp"

namespace qproof::checks::greedy_loss {

// Two actions that loop and pay 0 and −2. With a tie between them both bounds are
// attained.
Mdp<Rational> two_loops() {
  Mdp<Rational> mdp{examples::loop(0), Rational(1, 2)};
  mdp.add_action("waste", {{1, -2, 0}});
  return mdp;
}

// The most misleading table at distance ε: best actions are underrated, others overrated.
Table<Rational> mislead(Table<Rational> star, const Table<Rational>& gaps,
                        const Rational& epsilon) {
  for (Pair i = 0; i < star.size(); ++i) star[i] += gaps[i] > 0 ? epsilon : -epsilon;
  return star;
}

// The loss is at most c·ε/(1 − γ), and it is 0 if ε < share·Δmin.
void loses_little(Trial& trial, const Rational& c, const Rational& share) {
  auto mdps = distinct_models(trial, 30);
  mdps.insert(mdps.begin(), two_loops());
  for (const auto& mdp : mdps) {
    const auto star = solve_exactly(mdp);
    const auto gaps = action_gaps(mdp, star);
    Rational least = norm(gaps);
    for (const Rational& gap : gaps) least = gap > 0 ? std::min(least, gap) : least;

    for (const int percent : {49, 50, 100, 400}) {
      const Rational epsilon = least * percent / 100;
      for (const Policy& policy : greedy_policies(mdp, mislead(star, gaps, epsilon))) {
        const auto earned = evaluate(mdp, policy);
        trial.instance("{}, ε = {}, policy {}", mdp, epsilon, policy);
        for (State s = 0; s < mdp.states(); ++s) {
          const Rational loss = value(mdp, star, s) - earned[policy[s]];
          trial.at_most(Rational(0), loss);
          trial.at_most(loss, c * epsilon / (1 - mdp.gamma));
          if (epsilon < share * least) trial.equal(loss, 0);
        }
      }
    }
  }
}

QPROOF_CHECK("greedy-loss") {
  check.exact(
      "misleading Q-functions lose at most 2ε/(1 − γ), and nothing below half a gap",
      loses_little, Rational(2), Rational(1, 2));
  check.twin("a constant below 2", loses_little, Rational(199, 100), Rational(1, 2));
  check.twin("optimal at half a gap", loses_little, Rational(2), Rational(51, 100));
}

}  // namespace qproof::checks::greedy_loss
