#include "diagnose/update_test.hpp"

#include <algorithm>
#include <cmath>

namespace qproof::diagnosis {
namespace {

constexpr Interval nothing{infinity, -infinity};

// Any one row fits some discount, and rows that bound it on one side fit many.
constexpr std::uint64_t least_misfits = 2;
constexpr double widest_discounts = 0.1;

// b = (after − before)/α + before − r. An unknown α is any that is not negative.
Interval bootstrap_of(const Step& step, Rounded q, Interval before) {
  if (!std::isfinite(q.value)) return nothing;
  const Interval after = around(q);
  const Interval reward = around(step.reward);
  const Interval alpha =
      intersection(step.alpha ? around(*step.alpha) : Interval{}, {0.0});
  const double least = after.low - before.high;
  const double most = after.high - before.low;
  return {least / (least >= 0 ? alpha.high : alpha.low) + before.low - reward.high,
          most / (most <= 0 ? alpha.high : alpha.low) + before.high - reward.low};
}

// The γ ≥ 0 with γ·x ≤ y.
Interval factors_below(double x, double y) {
  if (x == -infinity || y == infinity) return {};
  if (x == 0) return y >= 0 ? Interval{} : nothing;
  return x > 0 ? Interval{-infinity, y / x} : Interval{y / x, infinity};
}

// The γ ≥ 0 for which γ times some value lies in `bootstrap`.
Interval discounts_for(Interval value, Interval bootstrap) {
  if (bootstrap.empty()) return nothing;
  return intersection(factors_below(value.low, bootstrap.high),
                      factors_below(-value.high, -bootstrap.low));
}

double shortest_decimal(Interval interval) {
  const double middle = (interval.low + interval.high) / 2;
  for (int decimals = 0; decimals < 15; ++decimals) {
    const double scale = std::pow(10.0, decimals);
    const double rounded = std::round(middle * scale) / scale;
    if (interval.contains(rounded)) return rounded;
  }
  return middle;
}

template <class Witness>
Witness earlier(const Witness& a, const Witness& b) {
  return !a || (b && b->row < a->row) ? b : a;
}

}  // namespace

Interval UpdateTest::entry(Pair i) const {
  return ledger_[i].visits > 0 ? around(ledger_[i].q) : initial_;
}

// An action that has not been played may also be one that the program masks.
Interval UpdateTest::value(Rule rule, const Step& step, const Shown& next) const {
  if (rule == played && step.following && !next.ends) return entry(*step.following);
  Interval value = next.largest;
  if (rule == played) value.low = std::min(value.low, next.least);
  if (next.least == infinity) {
    value = initial_;
  } else if (!next.complete) {
    value.high = std::max(value.high, initial_.high);
    if (rule == played) value.low = std::min(value.low, initial_.low);
  }
  return next.ends ? hull(value, {0, 0}) : value;
}

UpdateTest::Witness UpdateTest::witness(const Step& step, Interval next_value,
                                        Interval bootstrap) const {
  const double before = ledger_[step.pair].q.value;
  const bool too_high = bootstrap.low > gamma_ * next_value.high;
  double nearest = too_high ? next_value.high : next_value.low;
  bool is_bound = true;
  if (step.terminated || !std::isfinite(nearest)) {
    nearest = 0;
    is_bound = !step.terminated;
  } else if (const double written = ledger_.largest(step.next);
             next_value.is_bounded() && next_value.contains(written)) {
    // The ends allow for rounding, so a value that is only rounded is given as written.
    nearest = written;
    is_bound = false;
  }
  WrongUpdate update{before, step.q.value_or(Rounded{}).value,
                     step.reward.value + gamma_ * nearest};
  if (step.alpha) update.expected = before + step.alpha->value * (update.target - before);
  update.nearest = is_bound;
  return {step.row, step.pair, update};
}

void UpdateTest::observe(const Step& step, const Shown& next, bool may_restart) {
  const Interval before = entry(step.pair);
  if (!step.q || !before.is_bounded()) return;
  ++evidence_.examined;
  const Interval bootstrap = bootstrap_of(step, *step.q, before);
  const std::array values{value(best, step, next), value(played, step, next)};
  const auto note = [&](MaybeWitness& first) {
    if (!first) first = witness(step, values[best], bootstrap);
  };

  const bool stops = bootstrap.contains(0);
  const bool cut = step.cut || (may_restart && stops);
  Rows& rows =
      step.terminated ? evidence_.terminal : (cut ? evidence_.cut : evidence_.ordinary);
  if (!stops) note(rows.bootstraps);
  evidence_.explored |= values[played].high < values[best].low;
  for (const Rule rule : {best, played}) {
    Fit& fit = rows.fits[rule];
    const Interval discounts = discounts_for(values[rule], bootstrap);
    fit.discounts = intersection(fit.discounts, discounts);
    if (!discounts.contains(gamma_)) {
      ++fit.misfits;
      note(fit.first_misfit);
    }
    if (fit.discounts.empty()) note(fit.refutation);
  }
}

UpdateTest::Fit UpdateTest::fit_of(Rule rule, bool stops_at_cuts) const {
  const Fit& ordinary = evidence_.ordinary.fits[rule];
  if (stops_at_cuts) return ordinary;
  const Fit& cut = evidence_.cut.fits[rule];
  return {intersection(ordinary.discounts, cut.discounts), ordinary.misfits + cut.misfits,
          earlier(ordinary.first_misfit, cut.first_misfit),
          earlier(ordinary.refutation, cut.refutation)};
}

bool UpdateTest::survives(Rival rival) const {
  if (rival.stops_at_cuts && evidence_.cut.bootstraps) return false;
  if (rival.rule == played && !evidence_.explored) return false;
  const Fit fit = fit_of(rival.rule, rival.stops_at_cuts);
  if (!rival.other_discount) return fit.misfits == 0;
  return fit.misfits >= least_misfits && !fit.discounts.empty() &&
         fit.discounts.high - fit.discounts.low <= widest_discounts;
}

Finding UpdateTest::finding(Fault fault, const Witness& witness) const {
  return ledger_.at(witness.pair, {fault, witness.update, witness.row});
}

std::vector<Finding> UpdateTest::faults_of(Rival rival) const {
  std::vector<Finding> found;
  const auto add = [&](Fault fault, const MaybeWitness& witness) {
    if (witness) found.push_back(finding(fault, *witness));
  };
  const Fit fit = fit_of(rival.rule, rival.stops_at_cuts);
  if (rival.stops_at_cuts) {
    add(Fault::truncation_as_terminal, evidence_.cut.fits[rival.rule].first_misfit);
  }
  if (auto misfit = fit.first_misfit) {
    misfit->update.discount = shortest_decimal(fit.discounts);
    add(Fault::wrong_discount, misfit);
  }
  if (rival.rule == played) {
    const Fit of_best = fit_of(best, rival.stops_at_cuts);
    add(Fault::on_policy_target, rival.other_discount && of_best.refutation
                                     ? of_best.refutation
                                     : of_best.first_misfit);
  }
  const Interval discounts =
      intersection(rival.other_discount ? fit.discounts : Interval{gamma_, gamma_},
                   evidence_.terminal.fits[rival.rule].discounts);
  add(discounts.empty() ? Fault::update_mismatch : Fault::bootstraps_past_terminal,
      evidence_.terminal.bootstraps);
  return found;
}

UpdateTest::Verdict UpdateTest::verdict() const {
  // Q-learning, and then by the number of faults.
  constexpr std::array<Rival, 8> rivals{{{best, false, false},
                                         {best, true, false},
                                         {played, false, false},
                                         {best, false, true},
                                         {played, true, false},
                                         {best, true, true},
                                         {played, false, true},
                                         {played, true, true}}};
  for (const Rival rival : rivals) {
    if (survives(rival)) return {faults_of(rival), true};
  }
  Verdict verdict{{}, false};
  const MaybeWitness& at_cut = evidence_.cut.fits[best].first_misfit;
  const bool stops_at_cuts = at_cut && !evidence_.cut.bootstraps;
  if (stops_at_cuts) {
    verdict.findings.push_back(finding(Fault::truncation_as_terminal, *at_cut));
  }
  if (const auto first = earlier(fit_of(best, stops_at_cuts).first_misfit,
                                 evidence_.terminal.bootstraps)) {
    verdict.findings.push_back(finding(Fault::update_mismatch, *first));
  }
  return verdict;
}

}  // namespace qproof::diagnosis
