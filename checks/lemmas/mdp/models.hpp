// Models and tables for the checks that concern a decision process.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/effort.hpp"
#include "harness/instances.hpp"
#include "harness/trial.hpp"
#include "qproof/examples.hpp"

namespace qproof::checks {

// Q* of the machine, as the book derives it without the library.
template <Field T>
Table<T> machine_solution() {
  return {T(65) / 7, T(59) / 7, T(34) / 7, T(45) / 7};
}

// From either state a fair coin pays 1 and leads up, or pays −1 and leads down.
inline Mdp<Rational> up_and_down() {
  Mdp<Rational> mdp{{}, Rational(1, 2)};
  for (const char* name : {"up", "down"}) {
    mdp.add_state(name);
    mdp.add_action("toss", {{Rational(1, 2), 1, 0}, {Rational(1, 2), -1, 1}});
  }
  return mdp;
}

// Three models that attain the book's bounds, and so refute the controls at any seed,
// then `count` > 1 random ones. Under --model, the user's model alone.
inline std::vector<Mdp<Rational>> distinct_models(Trial& trial, int count) {
  auto mdps = trial.mdps(count);
  if (mdps.size() == 1) return mdps;
  const Mdp<Rational> loop{examples::loop(1), Rational(1, 2)};
  mdps.insert(mdps.begin(), {up_and_down(), loop, examples::machine()});
  return mdps;
}

// Like distinct_models, but a user's model comes up to `count` times, as its size allows.
inline std::vector<Mdp<Rational>> models_to_try(Trial& trial, int count) {
  auto mdps = distinct_models(trial, count);
  if (mdps.size() > 1) return mdps;
  const std::size_t copies = affordable(mdps.front(), 1, count, 4000);
  while (mdps.size() < copies) mdps.push_back(mdps.front());
  return mdps;
}

// Tables to compare with q: all entries raised, one entry raised far, and a random one.
// A long table gets the random one alone.
inline std::vector<Table<Rational>> partners_of(const Table<Rational>& q, Rng& rng) {
  std::vector<Table<Rational>> partners;
  if (q.size() <= 10'000) {
    for (Rational& entry : partners.emplace_back(q)) entry += 1;
    partners.emplace_back(q).front() += 100;
  }
  partners.push_back(random_table(rng, q.size()));
  return partners;
}

}  // namespace qproof::checks
