// Paths of the Q-learning process, for claims that hold on every path.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "harness/instances.hpp"
#include "harness/print.hpp"
#include "lemmas/mdp/models.hpp"

namespace qproof::checks {

struct Itinerary {
  struct Move {
    Pair pair;
    Outcome<Rational> sample;
    Rational alpha;
  };
  Table<Rational> start;
  std::vector<Move> moves{};
};

// How fmt prints an itinerary. The seed reproduces the rest of a long one.
inline std::string format_as(const Itinerary& path) {
  std::string text =
      fmt::format("Q₀ = {}, (pair, reward, next, step size) =", path.start);
  for (std::size_t t = 0; t < std::min<std::size_t>(path.moves.size(), 50); ++t) {
    const auto& [i, sample, alpha] = path.moves[t];
    text +=
        fmt::format(" ({}, {}, {}, {})", i, sample.reward,
                    sample.next == cemetery ? "∂" : std::to_string(sample.next), alpha);
  }
  return text;
}

// From Q₀ = 0, pairs and their outcomes in rotation, with the largest step and a last
// step of 0. Nothing in it is random, so it refutes the controls at any seed.
inline Itinerary plain_itinerary(const Mdp<Rational>& mdp, std::size_t length,
                                 const Rational& largest) {
  Itinerary path{Table<Rational>(mdp.pairs())};
  for (std::size_t t = 0; t < length; ++t) {
    const auto i = static_cast<Pair>(t % mdp.pairs());
    const auto law = mdp.outcomes(i);
    path.moves.push_back({i, law[t / mdp.pairs() % law.size()], largest});
  }
  path.moves.back().alpha = 0;
  return path;
}

// From a random table, with random steps. The next pair is an earlier one, or belongs to
// the state just reached, or is any pair: so even in a large model updates build on each
// other.
inline Itinerary erratic_itinerary(const Mdp<Rational>& mdp, std::size_t length,
                                   const Rational& largest, Rng& rng) {
  const auto below = [&](std::size_t n) {
    return static_cast<Pair>(random_integer(rng, 0, static_cast<int>(n) - 1));
  };
  Itinerary path{random_table(rng, mdp.pairs())};
  for (std::size_t t = 0; t < length; ++t) {
    const State reached = t == 0 ? cemetery : path.moves.back().sample.next;
    const Pair way = below(3);
    Pair i = below(mdp.pairs());
    if (way == 0 && t > 0) i = path.moves[below(t)].pair;
    if (way == 1 && reached != cemetery) {
      i = mdp.pairs_of(reached).front() + below(mdp.pairs_of(reached).size());
    }
    path.moves.push_back(
        {i, sample(mdp, i, rng), largest * random_rational(rng, 0, 1, 4)});
  }
  return path;
}

// One of each, with steps up to `largest`. A large model gets the erratic one alone.
inline std::vector<Itinerary> itineraries(const Mdp<Rational>& mdp, std::size_t length,
                                          const Rational& largest, Rng& rng) {
  std::vector<Itinerary> paths;
  if (mdp.pairs() <= 10'000) paths.push_back(plain_itinerary(mdp, length, largest));
  paths.push_back(erratic_itinerary(mdp, length, largest, rng));
  return paths;
}

}  // namespace qproof::checks
