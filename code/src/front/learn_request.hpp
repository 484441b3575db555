// What `learn` and `tune` both ask for: runs of a learner on a model.
#pragma once

#include <string>
#include <vector>

#include "front/problem.hpp"
#include "qproof/learn.hpp"

namespace qproof::front {

namespace option {
inline constexpr Option runs{"--runs", "N", "Independent runs (default: 32)"};
inline constexpr Option updates{"--updates", "N", "Updates in each run (default: 1e6)"};
inline constexpr Option seed{"--seed", "N", "Fixes the result (default: 0)"};
inline constexpr Option threads{"--threads", "N",
                                "The most threads (default: one a core)"};
inline constexpr Option initial{"--initial", "Q0",
                                "The first value of every pair (default: 0)"};
inline constexpr Option csv{"--csv", "FILE", "Also write the table to this file"};
}  // namespace option

inline std::vector<Option> ensemble_options() {
  return {option::runs,    option::updates, option::seed,
          option::threads, option::initial, option::csv};
}

// The number given for --initial.
double initial_value(const std::string& text);

struct LearnRequest {
  Problem<double> problem;
  Setup setup;
  LearnOptions options;
};

// Refuses what it can before it reads the model, which gives the setup its episodes. The
// options report to the host.
LearnRequest learn_request(Setup setup, const Arguments& arguments, Host& host);

// What a table calls the value of a policy.
std::string value_heading(const Objective& objective);

}  // namespace qproof::front
