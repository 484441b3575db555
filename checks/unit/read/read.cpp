// What the readers make of a file, outcome by outcome, in both fields.
#include "qproof/read.hpp"

#include <fmt/format.h>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <string>
#include <vector>

#include "qproof/error.hpp"
#include "qproof/rational.hpp"
#include "read/owned_text.hpp"

namespace qproof::read_tests {

using Catch::Matchers::ContainsSubstring;

const std::string header = "state,action,next_state,probability,reward\n";
const std::string drn_header =
    "@type: MDP\n@reward_models\ntime pay\n@nr_states\n2\n@nr_choices\n3\n@model\n";

template <Field T>
ModelFile<T> read(const std::string& extension, const std::string& text,
                  const ReadOptions& options = {}) {
  return parse_model<T>(text, "model." + extension, options);
}

// Each state with its actions, and each outcome as (probability, reward, next state).
template <Field T>
std::string listing(const ModelFile<T>& file) {
  const Model<T>& model = file.model;
  std::string text;
  for (State s = 0; s < model.states(); ++s) {
    text += fmt::format("{}{}:", s == 0 ? "" : "; ", model.state_name(s));
    for (const Pair i : model.pairs_of(s)) {
      text += " " + model.action_name(i);
      for (const auto& [probability, reward, next] : model.outcomes(i)) {
        text += fmt::format("({}, {}, {})", static_cast<double>(probability),
                            static_cast<double>(reward),
                            next == cemetery ? "∂" : model.state_name(next));
      }
    }
  }
  return text;
}

TEMPLATE_TEST_CASE("the three formats give one model", "[read]", double, Rational) {
  const std::string expected =
      "0: a(0.25, 3, 0)(0.75, 3, 1); 1: a(1, -0.5, 0) b(1, 0, 1)";
  const std::string json = R"({
    "0": {"a": [[0.75, 1.0, 3, false], [0.25, 0, 3, false]]},
    "1": {"a": [[1, "0", -0.5, 0]], "b": [[1, 1, 0, false]]}})";
  const std::string drn = drn_header +
                          "state 0 [9, 1]\naction a [9, 2]\n0 : 1/4\n1 : 3/4\n"
                          "state 1 [9, 0] init\naction a [9, -0.5]\n0 : 1\n"
                          "action b [9, 0]\n1 : 1\n";
  CHECK(listing(read<TestType>(
            "csv", header + "0,a,0,25%,3\n0,a,1,3/4,3\n1,a,0,1,-0.5\n1,b,1,1,0\n")) ==
        expected);
  CHECK(listing(read<TestType>("json", json)) == expected);
  const auto from_drn = read<TestType>("drn", drn, {.reward = "pay"});
  CHECK(listing(from_drn) == expected);
  CHECK(from_drn.start == std::vector<State>{1});
}

TEMPLATE_TEST_CASE("an outcome that ends the episode leads to the cemetery", "[read]",
                   double, Rational) {
  const auto [extension, text] = GENERATE(table<std::string, std::string>({
      {"csv", "s,a,next,p,r,done\nx,go,x,0.5,1,TRUE\nx,go,x,0.5,1,no\n"},
      {"json", R"({"x": {"go": [[0.5, "x", 1, true], [0.5, "x", 1, false]]}})"},
      {"json", R"({"x": {"go": [[0.5, "x", 1, 1], [0.5, "x", 1, 0]]}})"},
  }));
  CHECK(listing(read<TestType>(extension, text)) == "x: go(0.5, 1, x)(0.5, 1, ∂)");
}

TEMPLATE_TEST_CASE("a state without actions is terminal, with a notice", "[read]", double,
                   Rational) {
  const auto file = read<TestType>("csv", header + "x,go,typo,1,1\n");
  CHECK(listing(file) == "x: go(1, 1, ∂); typo:");
  REQUIRE(file.notices.size() == 1);
  CHECK_THAT(file.notices[0], ContainsSubstring("\"typo\""));
  REQUIRE(file.caveats.size() == 1);
  CHECK(file.caveats[0].kind == Caveat::Kind::presumed_terminal);
  CHECK(file.caveats[0].names == std::vector<std::string>{"typo"});
}

TEMPLATE_TEST_CASE("rows are gathered by pair, and only equal outcomes merge", "[read]",
                   double, Rational) {
  const std::string rows =
      "x,go,x,0.25,1\nx,stay,x,1,0\ny,go,x,1,0\nx,go,x,0.5,2\nx,go,y,0,7\n"
      "x,go,x,0.25,1\n";
  CHECK(listing(read<TestType>("csv", header + rows)) ==
        "x: go(0.5, 1, x)(0.5, 2, x) stay(1, 0, x); y: go(1, 0, x)");
}

TEMPLATE_TEST_CASE("sums near 1 are rescaled, and others on request", "[read]", double,
                   Rational) {
  CHECK(listing(read<TestType>("csv", header + "x,go,x,0.99999,1\n")) ==
        "x: go(1, 1, x)");
  CHECK(listing(read<TestType>("csv", header + "x,go,x,10,1\nx,go,x,30,2\n",
                               {.normalize = true})) == "x: go(0.25, 1, x)(0.75, 2, x)");
}

TEST_CASE("rounding does not grow with the rows that merge", "[read]") {
  // The solver's certificate allows 16 roundings for reading a probability.
  std::string text = header + "x,go,x,0.5,1\n";
  for (int row = 0; row < 10'000; ++row) text += "x,go,x,0.00005,2\n";
  const auto file = read<double>("csv", text);
  CHECK(std::abs(file.model.outcomes(0)[0].probability - 0.5) <= 16 * 0x1p-53 * 0.5);
}

TEMPLATE_TEST_CASE("names are text, however an accent is stored", "[read]", double,
                   Rational) {
  const std::string rows = "01,go,1,1,0\n1,go,cafe\u0301,1,0\ncafé,go,01,1,0\n";
  const Model<TestType> model = read<TestType>("csv", header + rows).model;
  REQUIRE(model.states() == 3);
  for (Pair i = 0; i < 3; ++i) CHECK(model.outcomes(i)[0].next == (i + 1) % 3);
}

TEMPLATE_TEST_CASE("DRN actions with one label stay apart", "[read]", double, Rational) {
  const std::string text =
      "@type: MDP\n@nr_states\n1\n@model\n"
      "state 0\naction go [1]\n0 : 1\naction go [2]\n0 : 1\n";
  CHECK(listing(read<TestType>("drn", text)) == "0: go(1, 1, 0) go#1(1, 2, 0)");
}

TEMPLATE_TEST_CASE("a file that may mean another model is refused", "[read]", double,
                   Rational) {
  const auto [extension, text, words] =
      GENERATE(table<std::string, std::string, std::string>({
          {"csv", header + "x,go,x,1.5,1\nx,go,x,-0.5,2\n", "line 3: state \"x\""},
          {"csv", header + "x,go,x,0.99998,1\n", "sum to 0.99998"},
          {"csv", "s;a;next;p;r\nx;go;x;1;1.250\n", "may be a decimal"},
          {"drn",
           "@type: MDP\n@nr_states\n1\n@nr_choices\n2\n@model\nstate 0\naction a\n0 : 1",
           "cut short"},
      }));
  CHECK_THROWS_WITH(read<TestType>(extension, text), ContainsSubstring(words));
}

TEST_CASE("rewards are marked exactly when only rounding makes them equal", "[read]") {
  const auto [first, second, marked] = GENERATE(table<std::string, std::string, bool>({
      {"1", "1.00000000000000000001", true},
      {"1/3", "0.3333333333333333", true},
      {"9007199254740992", "9007199254740993", true},
      {"0.1", "1e-1", false},
      {"1/3", "2/6", false},
      {"0", "-0.0", false},
      {"1", "2", false},
  }));
  // The rows of the pair are apart, and one of probability 0 does not count.
  const auto csv =
      fmt::format("x,go,x,0.5,{}\nx,stay,x,1,7\nx,go,x,0.5,{}\n", first, second) +
      "x,stay,x,0,7.00000000000000000001\n";
  const auto json = fmt::format(
      R"({{"x": {{"go": [[0.5, "x", "{}", 0], [0.5, "x", "{}", 1]], "stay": [[1, "x", 7, 0]]}}}})",
      first, second);
  for (const auto& file :
       {read<double>("csv", header + csv), read<double>("json", json)}) {
    CHECK(file.model.rounded_alike(0) == marked);
    CHECK(!file.model.is_random(1));
  }
}

TEST_CASE("JSON may give the law of the start, and a horizon", "[read]") {
  const auto file = read<Rational>(
      "json",
      R"({"P": {"x": {"go": [[1, "y", 1, false]]}, "y": {"go": [[1, "x", 1, false]]}},
    "start": {"y": 0.1, "x": 0.9, "z": 0}, "horizon": 100})");
  CHECK(listing(file) == "x: go(1, 1, y); y: go(1, 1, x)");
  CHECK(file.start == std::vector<State>{0, 1});
  CHECK(file.start_weights == std::vector{Rational(9, 10), Rational(1, 10)});
  CHECK(file.horizon == 100);
}

TEST_CASE("a refusal holds its place and its remedy as values", "[read]") {
  try {
    read<double>("csv", header + "x,stay,x,1,0\nx,go,x,2,0\n");
    FAIL("the sum 2 was accepted");
  } catch (const BadInput& error) {
    CHECK(error.place().file == "model.csv");
    CHECK(error.place().line == 3);
    CHECK(error.remedies() == std::vector<Change>{{Setting::normalize}});
    CHECK_THAT(error.what(), !ContainsSubstring("--"));
  }
}

TEST_CASE("a fault has its line after the text is freed", "[read]") {
  const std::string text = header + "x,stay,x,1,0\r\n\r\n\rx,go,x,2,0\n";
  CHECK_THROWS_WITH(qproof::read::parse_owned<double>(text, "m.csv", {}),
                    ContainsSubstring("m.csv, line 5: "));
}

}  // namespace qproof::read_tests
