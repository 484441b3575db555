#include "qproof/builder.hpp"

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "qproof/lookup.hpp"
#include "qproof/objective.hpp"
#include "qproof/rational.hpp"

namespace qproof::builder_tests {

using Catch::Matchers::ContainsSubstring;
using Law = std::vector<Outcome<double>>;

Model<double> with_law(const Law& law) {
  Model<double> model;
  model.add_state("s");
  model.add_action("a", law);
  model.add_state("end");
  return model;
}

template <Field T>
std::vector<Outcome<T>> law_of(const Model<T>& model, Pair i) {
  return {model.outcomes(i).begin(), model.outcomes(i).end()};
}

// Two outcomes of a bet end the episode and pay alike, so only the endings tell them
// apart.
template <Field T>
BuiltModel<T> bet(BuildOptions options = {}) {
  ModelBuilder<T> builder(std::move(options));
  builder.add("café", "bet", {T(1) / 8, 2, "won"});
  builder.add("home", "walk", {1, -1, "café"});
  builder.add("café", "bet", {T(3) / 8, 2, "lost", true});
  builder.add("café", "bet", {T(1) / 2, 0, "home"});
  return std::move(builder).build();
}

TEST_CASE("a model that breaks a rule is refused, with the pair", "[builder]") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const auto [law, words] = GENERATE_COPY(table<Law, std::string>({
      {Law{}, "sum to 0"},
      {Law{{0.5, 0, 0}, {0.499999999, 0, 0}}, "sum to 0.999999999"},
      {Law{{1.5, 0, 0}, {-0.5, 0, 0}}, "negative"},
      {Law{{1, 0, 0}, {0, 0, 0}}, "probability 0"},
      {Law{{nan, 0, 0}}, "probability nan"},
      {Law{{1, nan, 0}}, "reward nan"},
      {Law{{1, 0, 1}}, "has no actions"},
      {Law{{1, 0, 2}}, "does not exist"},
  }));
  CHECK_THROWS_WITH(validate(with_law(law)),
                    ContainsSubstring(words) && ContainsSubstring(R"("s", action "a")"));
}

TEST_CASE("a model needs a pair, and a pair a state", "[builder]") {
  Model<double> model;
  CHECK_THROWS_AS(validate(model), BadInput);
  model.add_action("early", {{1, 0, cemetery}});
  model.add_state("late");
  CHECK_THROWS_AS(validate(model), BadInput);
}

TEST_CASE("the rounding of a sum is no fault", "[builder]") {
  CHECK_NOTHROW(validate(with_law(Law(1'000'000, {1e-6, 0, 0}))));
  CHECK_NOTHROW(validate(convert<Rational>(with_law({{0.1, 0, 0}, {0.9, 0, cemetery}}))));
}

TEMPLATE_TEST_CASE("a model is built, and searched, by name", "[builder]", double,
                   Rational) {
  using T = TestType;
  const BuiltModel<T> built = bet<T>();
  CHECK_NOTHROW(validate(built.model));
  CHECK(law_of(built.model, 0) ==
        std::vector<Outcome<T>>{{T(1) / 2, 0, 1}, {T(1) / 2, 2, cemetery}});
  CHECK(built.presumed_terminal == std::vector<State>{2});
  CHECK(find_state(built.model, "cafe\u0301") == State{0});
  CHECK(StateIndex(built.model).find("won") == State{2});
  CHECK(!find_state(built.model, "lost"));
  CHECK(find_pair(built.model, 1, "walk") == Pair{1});
  CHECK(!find_pair(built.model, 0, "walk"));
}

TEST_CASE("next states keep their order and their first spelling", "[builder]") {
  constexpr State count = 200;
  ModelBuilder<double> builder;
  for (State k = count; k > 0; --k) {
    builder.add("s", "a", {0.5 / count, 0, "end " + std::to_string(k)});
  }
  builder.add("s", "a", {0.5, 0, "cafe\u0301"});
  builder.add("caf\u00e9", "a", {1, 0, "s"});
  const Model<double> model = std::move(builder).build().model;
  REQUIRE(model.states() == count + 2);
  CHECK(model.state_name(1) == "cafe\u0301");
  for (State k = 0; k < count; ++k) {
    CHECK(model.state_name(k + 2) == "end " + std::to_string(count - k));
  }
}

TEST_CASE("an index gives the first state of a name", "[builder]") {
  Model<double> model;
  for (const char* name : {"7", "7", "07", "x", "x", "cafe\u0301"}) model.add_state(name);
  const StateIndex index(model);
  for (const char* name : {"7", "07", "x", "caf\u00e9", "cafe\u0301", "6", "8", ""}) {
    CHECK(index.find(name) == find_state(model, name));
  }
}

TEMPLATE_TEST_CASE("costs are rewards negated", "[objective]", double, Rational) {
  using T = TestType;
  CHECK(law_of(negated(bet<T>().model), 0) ==
        std::vector<Outcome<T>>{{T(1) / 2, 0, 1}, {T(1) / 2, -2, cemetery}});
}

TEMPLATE_TEST_CASE("only entering a target pays", "[objective]", double, Rational) {
  using T = TestType;
  using Outcomes = std::vector<Outcome<T>>;
  const Model<T> home = reachability(bet<T>().model, {1});
  CHECK(home.pairs() == 1);
  CHECK(law_of(home, 0) == Outcomes{{T(1) / 2, 0, cemetery}, {T(1) / 2, 1, cemetery}});

  const BuiltModel<T> built = bet<T>({.list_endings = true});
  REQUIRE(find_state(built.model, "lost") == State{3});
  CHECK(law_of(reachability(built.model, {3}, built.endings), 0) ==
        Outcomes{{T(1) / 2, 0, 1}, {T(1) / 8, 0, cemetery}, {T(3) / 8, 1, cemetery}});
  CHECK_THROWS_WITH(reachability(built.model, {3}), ContainsSubstring("endings"));
}

}  // namespace qproof::builder_tests
