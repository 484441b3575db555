#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/mdp/policies.hpp"

namespace qproof::checks::optimality {

void nothing_earns_more(Trial& trial) {
  for (const auto& mdp : distinct_models(trial, 30)) {
    const auto star = solve_exactly(mdp);
    for (const Policy& policy : stationary_policies(mdp)) {
      const auto earned = evaluate(mdp, policy);
      trial.instance("{}, policy {}", mdp, policy);
      for (Pair i = 0; i < mdp.pairs(); ++i) trial.at_most(earned[i], star[i]);
    }
    for (Pair i = 0; i < mdp.pairs(); ++i) {
      trial.instance("{}, a policy with memory from pair {}", mdp, i);
      trial.at_most(WhimsicalPolicy(mdp, star, i, trial.rng).expected_return, star[i]);
    }
  }
}

// Every policy that is greedy for guide(mdp) earns Q*.
void greedy_attains(Trial& trial, Table<Rational> (*guide)(const Mdp<Rational>&)) {
  for (const auto& mdp : distinct_models(trial, 30)) {
    for (const Policy& policy : greedy_policies(mdp, guide(mdp))) {
      trial.instance("{}, policy {}", mdp, policy);
      trial.equal(distance(evaluate(mdp, policy), solve_exactly(mdp)), 0);
    }
  }
}

Table<Rational> next_reward(const Mdp<Rational>& mdp) { return mean_rewards(mdp); }

void tabulate(Check& check) {
  const auto machine = examples::machine();
  auto& table = check.table("policies");
  table.push_back({"When good", "When worn", "Return from good", "Return from worn"});
  for (const Policy& policy : stationary_policies(machine)) {
    const auto earned = evaluate(machine, policy);
    const auto cell = [&](State s) {
      return fmt::format("{} ({:.2f})", earned[policy[s]],
                         static_cast<double>(earned[policy[s]]));
    };
    table.push_back({machine.action_name(policy[0]), machine.action_name(policy[1]),
                     cell(0), cell(1)});
  }
}

QPROOF_CHECK("optimality") {
  check.exact("no stationary policy, and no random one with memory, earns more than Q*",
              nothing_earns_more);
  check.exact("every stationary policy greedy for Q* earns Q*", greedy_attains,
              &solve_exactly);
  check.twin("greedy for the next reward", greedy_attains, &next_reward);
  tabulate(check);
}

}  // namespace qproof::checks::optimality
