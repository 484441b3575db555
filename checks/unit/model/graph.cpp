#include "qproof/graph.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <vector>

#include "model/reachable_part.hpp"

namespace qproof::graph_tests {

// Its steps go up and down in turn, so a sweep over the states follows few of them.
Mdp<double> zigzag_ring(State size) {
  Mdp<double> ring{{}, 0.5};
  for (State s = 0; s < size; ++s) {
    ring.add_state("");
    const State next = s < size / 2 ? size - 1 - s : (size - s) % (size / 2);
    ring.add_action("", {{1, 0, next}});
  }
  return ring;
}

TEST_CASE("a ring is one component however its states are numbered", "[graph]") {
  const State size = GENERATE(2U, 4U, 200U);
  Mdp<double> ring = zigzag_ring(size);
  const std::vector<State> first{0};
  const auto all = reachable_states<double>(ring, first);
  REQUIRE(all.size() == size);
  CHECK(communicates<double>(ring));
  CHECK(!longest_episode<double>(ring, first));

  ring.add_state("entrance");
  ring.add_action("", {{1, 0, 0}});
  CHECK(!communicates<double>(ring));
  CHECK(bottom_components<double>(ring, first) == std::vector<std::vector<State>>{all});
  CHECK(bottom_components<double>(ring, std::vector{size}) ==
        std::vector<std::vector<State>>{all});
}

TEST_CASE("a model is not copied to get all of its states", "[graph]") {
  const Mdp<double> ring = zigzag_ring(2);
  const std::vector<State> in_order{0, 1};
  const std::vector<State> reversed{1, 0};
  CHECK(&ReachablePart(ring, in_order).mdp == &ring);
  CHECK(ReachablePart(ring, reversed).in_whole(0) == 1);
  CHECK(ReachablePart(ring, reversed).mdp.gamma == ring.gamma);
}

}  // namespace qproof::graph_tests
