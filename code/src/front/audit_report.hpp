// What qproof audit prints, and its two forms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "front/json.hpp"
#include "front/verdict_words.hpp"
#include "qproof/pace.hpp"

namespace qproof::front {

inline constexpr const char* assumed_of_program =
    "a program with that target and these schedules, on fresh samples of this model";

struct AuditReport : Judged {
  std::vector<std::string> other_states{};
  std::optional<ActionGap> gap{};
  std::optional<Visits> visits{};
};

std::string for_people(const AuditReport& report);

// For programs that apply remedies.
Array changes_json(const std::vector<Change>& changes);

// With `samples`, the values of the two schedules are included.
Object as_json(const AuditReport& report, bool samples);

}  // namespace qproof::front
