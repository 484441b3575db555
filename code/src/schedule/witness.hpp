// The words for a value of a schedule that is out of range.
#pragma once

#include <map>
#include <string>

#include "qproof/error.hpp"
#include "qproof/schedule.hpp"
#include "qproof/series.hpp"

namespace qproof {

// Those of `counts` that the schedule uses.
std::map<Variable, double> counts_used(const Schedule& schedule, Counts counts);

// Such as "negative (-2e-05) at k = 50001".
std::string describe(const Violation& violation);

// What a message calls the schedule of Setting::explore or Setting::softmax.
const char* rate_noun(Setting setting);

// The errors that refuse a step size and an exploration rate for this violation.
BadInput bad_step(const Schedule& step, const Violation& violation);
BadInput bad_rate(const Schedule& rate, const Violation& violation, Setting setting);

}  // namespace qproof
