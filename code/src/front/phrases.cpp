#include "front/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "qproof/text.hpp"

namespace qproof::front {

std::string brief(double x, std::string_view unit) {
  return std::isnan(x) ? "unknown" : fmt::format("{:.4g}{}", x, unit);
}

std::string rounded_up(double bound) { return fmt::format("{:.2g}", bound * 1.05); }

std::string csv_cell(double x) { return std::isnan(x) ? "" : fmt::to_string(x); }

std::string pair_phrase(std::string_view state, std::string_view action) {
  return fmt::format("action {} of state {}", quote(action), quote(state));
}

std::string pair_phrase(const Model<double>& model, Pair i) {
  return pair_phrase(model.state_name(model.state_of(i)), model.action_name(i));
}

std::string plays(const Model<double>& model, std::span<const Pair> pairs,
                  std::size_t most) {
  std::string text;
  for (const Pair i : pairs.first(std::min(most, pairs.size()))) {
    text +=
        fmt::format("{}{} in {}", text.empty() ? "" : ", ", quote(model.action_name(i)),
                    quote(model.state_name(model.state_of(i))));
  }
  return pairs.size() > most ? fmt::format("{} and {} more", text, pairs.size() - most)
                             : text;
}

}  // namespace qproof::front
