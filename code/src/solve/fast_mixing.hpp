// Modified policy iteration for discounted models that forget their start within a few
// steps. It reads the whole model once, and then only the pairs that may still be best.
#pragma once

#include <optional>

#include "solve/effort.hpp"
#include "solve/stopping.hpp"

namespace qproof::solver {

// Values that should meet the goal or be near it, or nothing if the model mixes slowly.
// Either way it throws what `validate` would.
std::optional<Values> solve_if_fast_mixing(const Mdp<double>& mdp, const Goal& goal,
                                           Effort& effort);

}  // namespace qproof::solver
