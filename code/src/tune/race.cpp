#include "tune/race.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "ensemble/runner.hpp"

namespace qproof::racing {
namespace {

struct Heat {
  std::size_t runs;  // Of each candidate.
  std::size_t survivors;
};

constexpr std::array<Heat, 3> heats{{{4, 24}, {16, 10}, {32, Race::finalists}}};

// Four times the accuracy at which the solver aims when it values a policy.
constexpr double coarsest_value = 4e-8;

double updates_in_all(const LearnOptions& options, std::size_t entrants,
                      std::size_t guests) {
  std::size_t runs = 0;
  for (const Heat heat : heats) {
    runs += entrants * heat.runs;
    entrants = std::min(entrants, heat.survivors);
  }
  runs += (entrants + guests) * options.runs;
  return static_cast<double>(runs) * static_cast<double>(options.updates);
}

std::vector<Candidate> picked(std::vector<Candidate> field,
                              const std::vector<std::size_t>& places) {
  std::vector<Candidate> chosen;
  chosen.reserve(places.size());
  for (const std::size_t k : places) chosen.push_back(std::move(field[k]));
  return chosen;
}

}  // namespace

Race::Race(const Mdp<double>& mdp, const Setup& setup, const LearnOptions& options,
           std::size_t entrants, std::size_t guests)
    : mdp_(mdp),
      options_(options),
      meter_(options.progress, updates_in_all(options, entrants, guests)),
      scorer_(mdp, {mdp, setup}, meter_.waiting(), options.exact),
      optimal_value_(scorer_.optimal_value()) {}

std::vector<Candidate> Race::select(std::vector<Candidate> field) {
  std::size_t runs = 0;
  std::uint64_t seed = options_.seed;
  for (const Heat heat : heats) {
    if (!run(field, heat.runs, ++seed, runs)) break;
    runs += heat.runs;
    keep_best(field, heat.survivors);
  }
  keep_best(field, runs == 0 ? 0 : finalists);
  return field;
}

bool Race::measure(std::vector<Candidate>& field) {
  return run(field, options_.runs, options_.seed, 0);
}

// The figures become means over the earlier runs and these. All candidates draw the same
// random numbers, so that luck separates them less.
bool Race::run(std::vector<Candidate>& field, std::size_t runs, std::uint64_t seed,
               std::size_t earlier_runs) {
  std::vector<Setup> setups;
  setups.reserve(field.size());
  for (const Candidate& candidate : field) setups.push_back(candidate.setup);
  const std::vector<Ensemble> ensembles =
      run_ensembles(mdp_, setups,
                    {.runs = runs,
                     .updates = options_.updates,
                     .seed = seed,
                     .initial = options_.initial,
                     .checkpoints = {options_.updates},
                     .threads = options_.threads},
                    scorer_, meter_);
  if (std::ranges::any_of(ensembles, &Ensemble::stopped)) return false;

  const double share =
      static_cast<double>(runs) / static_cast<double>(runs + earlier_runs);
  const auto pool = [&](double& mean, double more) {
    mean = earlier_runs == 0 ? more : (1 - share) * mean + share * more;
  };
  for (std::size_t k = 0; k < field.size(); ++k) {
    const Checkpoint& last = ensembles[k].checkpoints.back();
    pool(field[k].policy_value, last.policy_value.value_or(Summary{}).mean);
    pool(field[k].error, last.error.mean);
  }
  return true;
}

std::vector<std::size_t> Race::order(const std::vector<Candidate>& field) const {
  // Differences that the bound on Q* or rounding could explain decide nothing. A huge
  // penalty widens that bound, but a policy that avoids it is still valued finely.
  const double rounding = std::fmax(1e-9 * std::abs(optimal_value_), 1e-100);
  const double error_unit = std::max(rounding, 4 * scorer_.error_bound());
  const double value_unit = std::max(rounding, std::min(error_unit, coarsest_value));
  const auto in_units = [](double x, double unit) {
    return std::isnan(x) ? std::numeric_limits<double>::infinity() : std::round(x / unit);
  };
  double best = std::numeric_limits<double>::lowest();
  for (const Candidate& candidate : field) best = std::fmax(best, candidate.policy_value);
  std::vector<std::size_t> places(field.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](std::size_t k) {
    return std::pair{in_units(best - field[k].policy_value, value_unit),
                     in_units(field[k].error, error_unit)};
  });
  return places;
}

void Race::rank(std::vector<Candidate>& field) const {
  const std::vector<std::size_t> places = order(field);
  field = picked(std::move(field), places);
}

void Race::keep_best(std::vector<Candidate>& field, std::size_t size) const {
  std::vector<std::size_t> places = order(field);
  places.resize(std::min(size, places.size()));
  std::ranges::sort(places);
  field = picked(std::move(field), places);
}

}  // namespace qproof::racing
