// Numbers and parts of a model, as several reports word them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "qproof/model.hpp"

namespace qproof::front {

// Four digits, for people.
std::string brief(double x, std::string_view unit = "");

// Two digits, and still an upper bound.
std::string rounded_up(double bound);

// All digits, or none if it is not known.
std::string csv_cell(double x);

// action "run" of state "worn"
std::string pair_phrase(std::string_view state, std::string_view action);
std::string pair_phrase(const Model<double>& model, Pair i);

// "run" in "good", "run" in "worn" and 3 more
std::string plays(const Model<double>& model, std::span<const Pair> pairs,
                  std::size_t most);

}  // namespace qproof::front
