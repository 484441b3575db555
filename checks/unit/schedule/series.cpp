#include "qproof/series.hpp"

#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "qproof/error.hpp"
#include "schedule/formula.hpp"

namespace qproof::series_tests {

using enum Series;

TEST_CASE("both series are decided on the whole scale", "[series]") {
  const auto [text, sum, squares] = GENERATE(table<std::string, Series, Series>({
      {"0.1", diverges, diverges},
      {"0", converges, converges},
      // Boundaries, which only exact exponents can tell.
      {"1/n", diverges, converges},
      {"n^-0.5", diverges, diverges},
      {"1/(n^0.1*n^0.2*n^0.7)", diverges, converges},
      {"(1/n^3)^(1/3)", diverges, converges},
      {"n^-1.00000000000000000001", converges, converges},
      {"n^-0.50000000000000000001", diverges, converges},
      {"n^-(1/sqrt(2))", diverges, converges},
      {"1/(n*log(n+1))", diverges, converges},
      {"1/(n*log(n+1)^1.001)", converges, converges},
      {"1/sqrt(n*log(n+1))", diverges, diverges},
      {"1/(sqrt(n)*log(n+1))", diverges, converges},
      {"1/(n*log(n+1)*log(log(n+2)))", diverges, converges},
      {"1/(n*log(n+1)*log(log(n+2))^1.001)", converges, converges},
      {"1/(n*log(n+1)*log(log(n+2))^2)", converges, converges},
      // Exponentials that overflow, underflow or round to 1.
      {"1/2^n", converges, converges},
      {"2^n/3^n", converges, converges},
      {"0.99999999999999999999^n", converges, converges},
      {"1.00000000000000000001^n/n^2", diverges, diverges},
      {"1e-200 + 0.999^k", diverges, diverges},
      {"exp(n+1)/exp(n)/n", diverges, converges},
      {"1/log(1+2^n)", diverges, converges},
      {"exp(-sqrt(n))", converges, converges},
      {"exp(-n^2)", converges, converges},
      {"n^-n", converges, converges},
      {"exp(-log(n) - 2*log(log(n+2)))", converges, converges},
      {"n^(-1-1/n)", diverges, converges},
      // The leading term of the exponent alone would give the wrong answer.
      {"exp(-log(n) - sqrt(log(n)))", converges, converges},
      {"exp(-n + log(n))*exp(n)/n^2", diverges, converges},
      {"min(1/n, 1/(n+1))", diverges, converges},
      {"max(1/n, 1/(2*n))", diverges, converges},
      {"min(0.99^k, 0.5*0.99^k)", converges, converges},
      {"max(0, 1 - k/100)", converges, converges},
      {"min(0.1, 1e30/t)", diverges, converges},
      {"0.1*0.99^k + 0.01*(1 - 0.99^k)", diverges, diverges},
      {"0.5^(k//100)", converges, converges},
      {"1/ceil(n/10)", diverges, converges},
      {"abs(10 - n)/n^2", diverges, converges},
      {"0.5/(1 + t%100)", diverges, diverges},
      {"(1 + n%2)/n", diverges, converges},
      {"(7%n)/n", diverges, converges},
      // Quotients whose leading terms cancel.
      {"1/n - 1/(n+1)", converges, converges},
      {"0.5*(1 - k/(k+1000))", diverges, converges},
      {"1 - (n/(n+1))^2", diverges, converges},
      {"(n+1)^3/n^3 - 1 - 3/n", converges, converges},
      {"n/(n+1) + 1/(n+1) - 1", converges, converges},
      {"1 - sqrt(n)/(sqrt(n) + 1)", diverges, diverges},
      {"sqrt(1 - max(0.5, n/(n+1)))", diverges, diverges},
      // What cancels otherwise, and what mixes.
      {"sqrt(n+1) - sqrt(n)", undecided, undecided},
      {"1 - exp(-1/n)", undecided, undecided},
      {"log(1 + 1/n)", undecided, undecided},
      {"(1 - 1/sqrt(n))^n", undecided, undecided},
      {"n^-(sqrt(2)^2/2)", undecided, converges},
      {"1/(n*log(n+1)*log(log(n+2))^(sqrt(2)^2/2))", undecided, converges},
      {"2^n*0.5^n/n", undecided, undecided},
      {"(1 + (-1)^n)/n", undecided, undecided},
      {"1/(n+t)", undecided, undecided},
  }));
  CAPTURE(text);
  const Asymptotics found = asymptotics(Schedule(text));
  CHECK(word_for(found.sum) == word_for(sum));
  CHECK(word_for(found.sum_of_squares) == word_for(squares));
}

TEST_CASE("floors, caps and decay by a power", "[series]") {
  static constexpr auto yes = Status::holds, no = Status::fails, open = Status::undecided;
  const auto [text, floor, cap, power] =
      GENERATE(table<std::string, Status, Status, Status>({
          {"1", yes, yes, no},
          {"1.00000000000000000001", yes, no, no},
          {"1 - 1/n", yes, yes, no},
          {"1 + 1/n", yes, no, no},
          {"n/(n+1)", yes, yes, no},
          {"(n+1)/(n+2)", yes, yes, no},
          {"(n+2)/(n+1)", yes, no, no},
          {"5/n^0.001", no, yes, yes},
          {"1/log(n+1)^100", no, yes, no},
          {"1 - k/100", no, yes, yes},
          {"max(0.01, 1/(n+t))", yes, yes, open},
          {"1 + 1/(n+t)", yes, open, open},
          {"2/(n*t)", open, open, open},
      }));
  CAPTURE(text);
  const Asymptotics found = asymptotics(Schedule(text));
  CHECK(found.floor == floor);
  CHECK(found.at_most_one == cap);
  CHECK(found.power_decay == power);
}

TEST_CASE("steps are weighted by a power of the clamped rate", "[series]") {
  const auto [step, rate, reach, sum] =
      GENERATE(table<std::string, std::string, int, Series>({
          {"t^-0.6", "t^-0.1", 4, diverges},
          {"t^-0.6", "t^-0.1", 5, converges},
          {"1/t", "0.01/log(t+1)", 1, diverges},
          {"1/t", "0.01/log(t+1)", 2, converges},
          {"1", "0.01/log(t+1)", 1'000'000, diverges},
          {"1/t^2", "t", 3, converges},
          {"t", "1/t", 2, converges},
          {"1", "-1", 2, converges},
          {"1", "1/(n+t)", 1, undecided},
      }));
  CAPTURE(step, rate, reach);
  CHECK(weighted_sum(Schedule(step), Schedule(rate), reach) == sum);
}

TEST_CASE("one bad index is found wherever it lies", "[series]") {
  const auto [text, witness] = GENERATE(table<std::string, std::string>({
      {"-0.1", "negative (-0.1)"},
      {"1 - k/50000", "negative (-2e-05) at k = 50001"},
      {"(n - 123456789)^2 - 0.5", "negative (-0.5) at n = 123456789"},
      {"1/(t - 987654321)^2", "not finite at t = 987654321"},
      {"1/(0.1*n - 0.3)^2", "not finite at n = 3"},
      {"1/log(n)", "not finite at n = 1"},
      {"sqrt(100 - n)", "undefined at n = 101"},
      {"(-1)^(n+1)/n", "negative (-0.5) at n = 2"},
      {"1/log(n+1) - 1e-5", "negative for all large n"},
      {"min(1, 1/(n-3)^2)*n^3/(0.1*n - 0.3)^2", "not finite at n = 3"},
      {"(0.1*n - 0.3)^2/(n - 3)^2", "undefined at n = 3"},
      {"min(1, -1/(1 - n))", "not finite at n = 1"},
      {"1%(n - 2)^2", "undefined at n = 2"},
      {"1/(n + t) - 1", "negative (-0.5) at n = 1, t = 1"},
      {"(1 - t/5000)/n", "negative at t = 10000"},
  }));
  const RangeProof proof = prove_range(Schedule(text), Range::nonnegative);
  CHECK(proof.status == Status::fails);
  CHECK(proof.witness == witness);
}

TEST_CASE("a violation is data, and its refusal carries remedies that work", "[series]") {
  const Schedule step("1 - k/4");
  const Violation found =
      prove_range(step, Range::nonnegative).violation.value_or(Violation{});
  CHECK(found.kind == Violation::Kind::negative);
  CHECK(found.counts == std::map<Variable, double>{{Variable::k, 5}});
  CHECK(found.value == -0.25);
  const auto* text = GENERATE("1 - k/4", "1/log(n)", "1/(n - 3)", "sqrt(2 - n)");
  try {
    require_step(Schedule(text));
    FAIL(text);
  } catch (const BadInput& error) {
    REQUIRE(!error.remedies().empty());
    for (const Change& change : error.remedies()) {
      CHECK(change.setting == Setting::step);
      CHECK(require_step(Schedule(change.value.value())) == Status::holds);
    }
  }
}

TEST_CASE("counts that need not come together refute nothing", "[series]") {
  // The first is positive when episodes take ten updates, the second when n = t.
  const auto* text = GENERATE("0.05/(1 + (t - 1 - 10*(k-1))*0.005)", "1/t - 1/n");
  CHECK(require_step(Schedule(text)) == Status::undecided);
}

TEST_CASE("a pole does not hide an exact zero", "[series]") {
  const Schedule rate("min(1, 1/log(k))*min(1, 0.1*(k+2) - 0.3)");
  CHECK(prove_range(rate, Range::positive).witness == "0 at k = 1");
}

TEST_CASE("powers and functions treat infinities as floating point does", "[series]") {
  // Nothing here is rounded, so the processor is a true oracle.
  const std::vector<std::string> values{"(1/0)", "(-1/0)", "0",    "(-0)", "1",
                                        "(-1)",  "2",      "(-3)", "0.5",  "(-0.5)"};
  const std::string form = GENERATE("{}^{}", "{}%{}", "{}//{}", "sqrt({})*{}",
                                    "log({})*{}", "exp({})*{}", "ceil({})*{}");
  for (const std::string& a : values) {
    for (const std::string& b : values) {
      const Schedule schedule(fmt::format(fmt::runtime(form), a, b));
      CAPTURE(schedule.text());
      const analysis::Formula formula(schedule);
      const double x = schedule({});
      if (std::isnan(x)) {
        REQUIRE_THROWS_AS(formula.extended(1, 1, 1), analysis::Undefined);
        continue;
      }
      const analysis::Extended found = formula.extended(1, 1, 1);
      REQUIRE(found.infinite() == std::isinf(x));
      REQUIRE(found.zero() == (x == 0));
      REQUIRE(found.sign() == (std::signbit(x) ? -1 : 1));
    }
  }
}

TEST_CASE("the bisection skips no index", "[series]") {
  for (int bad = 1; bad <= 70; ++bad) {
    const Schedule step("abs(n - " + std::to_string(bad) + ") - 0.5");
    REQUIRE(prove_range(step, Range::nonnegative).witness ==
            "negative (-0.5) at n = " + std::to_string(bad));
  }
}

TEST_CASE("a negative step that the search cannot find is not proved away", "[series]") {
  const auto* text = GENERATE(
      // The enclosure is too wide, the work runs out, and the probes miss.
      "sqrt(2)^2 - 2 - 1e-30 + (n - 1)", "n - n + 0.5 - exp(-(n - 123456789)^2)",
      "(n - 7)^2 + (t - 7)^2 - 0.5",
      // The one bad index lies between two doubles.
      "abs(n - 2^60 - 100) - 0.5");
  CAPTURE(text);
  CHECK(prove_range(Schedule(text), Range::nonnegative).status == Status::undecided);
}

TEST_CASE("a logarithm beyond the scale is not taken for a constant", "[series]") {
  // This is 1/(n log n (log log n)^2), whose sum is finite.
  const Schedule step("exp(-2*log(log(log(n+20))))/(n*log(n+1))");
  CHECK(asymptotics(step).sum != diverges);
}

TEST_CASE("the conditions of Robbins and Monro take both series", "[series]") {
  CHECK(judge_steps(Schedule("1/n")).robbins_monro == Status::holds);
  CHECK(judge_steps(Schedule("1/n^2")).robbins_monro == Status::fails);
  CHECK(judge_steps(Schedule("1/sqrt(n)")).robbins_monro == Status::fails);
  CHECK(judge_steps(Schedule("n^-(sqrt(2)^2/4)")).robbins_monro != Status::holds);
}

TEST_CASE("steps that touch 0 or leave the doubles are still proved", "[series]") {
  const auto* text =
      GENERATE("log(n)/n", "0.999^k", "1/2^n", "0.9^n/0.95^n", "1/(n^2 - n + 1)",
               "(n - 1000)^2/n^3", "max(0, 1 - k/1e9)", "min(1, 1/log(n))",
               "0.3 - 0.1*min(3, n)", "1/n - 1/(n+1)", "1/(n+t)");
  CAPTURE(text);
  CHECK(require_step(Schedule(text)) == Status::holds);
}

TEST_CASE("a dip beyond the doubles withholds the verdict", "[series]") {
  // It is negative only near n = e^1000, and ends like 1/n.
  const StepReport report =
      judge_steps(Schedule("((log(n) - 1000)^2 - 1)/(n*log(n+1)^2)"));
  CHECK(report.tail.sum == diverges);
  CHECK(report.tail.sum_of_squares == converges);
  CHECK(report.robbins_monro == Status::undecided);
}

TEST_CASE("a rate may be negative or infinite, since it is clamped", "[series]") {
  CHECK(require_rate(Schedule("1 - k/100")) == Status::holds);
  CHECK(require_rate(Schedule("1/log(k)")) == Status::holds);
  CHECK(prove_range(Schedule("1/log(k)"), Range::positive).status == Status::holds);
  CHECK(prove_range(Schedule("(k-1)/(k-1)"), Range::defined).witness ==
        "undefined at k = 1");
  CHECK(prove_range(Schedule("abs(k-70)"), Range::positive).witness == "0 at k = 70");
  CHECK(prove_range(Schedule("2 - 1/abs(k-70)"), Range::positive).status ==
        Status::fails);
}

}  // namespace qproof::series_tests
