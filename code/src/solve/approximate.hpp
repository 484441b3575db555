// Solves and certifies, until the bound is small enough or can fall no further.
#pragma once

#include <optional>

#include "qproof/solve.hpp"
#include "solve/effort.hpp"

namespace qproof::solver {

// At γ = 1 it must be a valid shortest-path model. With a discount it is validated here.
Optimum approximate(const Mdp<double>& mdp, std::optional<double> tolerance,
                    Effort& effort);

}  // namespace qproof::solver
