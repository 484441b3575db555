// The search for changes that earn a guarantee.
#pragma once

#include "audit/case.hpp"

namespace qproof::auditing {

// Gives each hypothesis of `verdict` that does not hold its remedy, once the audit has
// guaranteed the case with all of them.
void add_remedies(const Case& unmet, Verdict& verdict);

// Sets Verdict::cap. The remedies and the overshoot must be there.
void add_cap(const Case& given, Verdict& verdict);

}  // namespace qproof::auditing
