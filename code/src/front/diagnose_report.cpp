#include "front/diagnose_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "front/json.hpp"
#include "front/table.hpp"

namespace qproof::front {
namespace {

bool has(const Diagnosis& diagnosis, Blindspot blindspot) {
  return std::ranges::count(diagnosis.blindspots, blindspot) > 0;
}

std::string sentence(Blindspot blindspot, const Diagnosis& diagnosis) {
  const bool has_entries =
      !has(diagnosis, Blindspot::no_entries) && !has(diagnosis, Blindspot::no_log);
  switch (blindspot) {
    case Blindspot::no_log:
      return "A table does not show how it was learnt. Give --log to examine the updates";
    case Blindspot::no_model:
      return "Without a model the samples, the pairs left out and the table cannot be "
             "judged";
    case Blindspot::no_entries:
      return "Without the column q the updates cannot be examined";
    case Blindspot::no_steps:
      return fmt::format(
          "Without the column alpha or --step the step sizes are not judged, and {}",
          has_entries ? "only the direction of an update is"
                      : "the table cannot be replayed");
    case Blindspot::no_episodes:
      return "--step counts episodes, and without the column truncated some may be "
             "missed. So only the direction of an update is judged";
    case Blindspot::other_steps:
      return "The column alpha does not follow --step, which is left aside";
    case Blindspot::assumed_initial:
      return fmt::format(
          "Entries are taken to start at 0{}. Give --initial to say where they do",
          has_entries ? ", but no update is faulted for that" : "");
    case Blindspot::other_initial:
      return "The rows do not show that entries start at 0, so a pair is examined from "
             "its second update on. Give --initial if all start alike";
    case Blindspot::foreign_entries:
      return "The table lists pairs that the model lacks, which are left out";
  }
  return "";
}

std::vector<std::string> limits_of(const Diagnosis& diagnosis) {
  std::vector<std::string> limits;
  limits.reserve(diagnosis.blindspots.size() + 1);
  for (const Blindspot blindspot : diagnosis.blindspots) {
    limits.push_back(sentence(blindspot, diagnosis));
  }
  if (diagnosis.rows > 0) {
    limits.emplace_back(
        "A finite log cannot show that every pair is visited for ever, nor what the step "
        "sizes sum to, nor a fault that has changed no entry yet. qproof audit decides "
        "the first two from the schedules");
  }
  return limits;
}

bool tests_samples(const Diagnosis& diagnosis) {
  return diagnosis.rows > 0 && !has(diagnosis, Blindspot::no_model);
}

std::string figure(std::optional<double> x, const char* otherwise) {
  return x && !std::isnan(*x) ? fmt::format("{:.6g}", *x + 0.0) : otherwise;
}

Rows figures_of(const Diagnosis& diagnosis) {
  constexpr const char* no_optimum =
      "not known: Q* is infinite, or could not be found accurately";
  Rows rows;
  if (diagnosis.rows > 0) {
    rows.push_back(
        {"log", fmt::format("{} rows in {} episodes; {} updates examined", diagnosis.rows,
                            diagnosis.episodes, diagnosis.examined)});
  }
  if (tests_samples(diagnosis)) {
    rows.push_back(
        {"samples", fmt::format("tested, with a false-alarm probability of at most {:g}",
                                diagnosis_false_alarm)});
  }
  if (has(diagnosis, Blindspot::no_model)) return rows;
  if (const auto& quality = diagnosis.quality) {
    const std::string random = figure(quality->with_random_ties, "not known");
    const std::string first = figure(quality->with_first_ties, "not known");
    rows.push_back({"error", figure(quality->error, no_optimum)});
    rows.push_back({"residual", figure(quality->residual, "not known")});
    rows.push_back({"policy value",
                    random == first
                        ? first
                        : fmt::format("{} with first-index ties, {} with random ties",
                                      first, random)});
  } else {
    rows.push_back({"table", "not measured: some entries are not known, or are NaN"});
  }
  rows.push_back({"optimal value", figure(diagnosis.optimal_value, no_optimum)});
  return rows;
}

}  // namespace

std::string as_json(const Diagnosis& diagnosis, const Program& program) {
  Array findings;
  for (const Finding& finding : diagnosis.findings) {
    Object found{{"name", word_for(finding.fault)},
                 {"evidence", evidence_for(finding, program)},
                 {"label", label_for(finding.fault)},
                 {"remedy", remedy_for(finding, program)},
                 {"row", or_null(finding.row)}};
    const auto* update = std::get_if<WrongUpdate>(&finding.evidence);
    if (update != nullptr && update->discount) found["discount"] = *update->discount;
    findings.emplace_back(std::move(found));
  }
  Object json{{"findings", findings},
              {"rows", diagnosis.rows},
              {"episodes", diagnosis.episodes},
              {"examined", diagnosis.examined}};
  if (!has(diagnosis, Blindspot::no_model)) {
    const auto& quality = diagnosis.quality;
    json["error"] = quality ? or_null(quality->error) : Json();
    json["residual"] = quality ? Json(quality->residual) : Json();
    json["policy_value"] = quality ? Json(quality->policy_value()) : Json();
    json["ties"] =
        quality ? Json(quality->ties == Ties::first ? "first" : "random") : Json();
    json["optimal_value"] = or_null(diagnosis.optimal_value);
  }
  if (tests_samples(diagnosis)) json["false_alarm"] = diagnosis_false_alarm;
  const auto limits = limits_of(diagnosis);
  json["limits"] = Array(limits.begin(), limits.end());
  return json_text(json);
}

std::string for_people(const Diagnosis& diagnosis, const Program& program) {
  std::string text = diagnosis.findings.empty() ? "No finding.\n\n" : "";
  for (const Finding& finding : diagnosis.findings) {
    text += fmt::format("{} (see {})\n  {}.\n  {}.\n\n", word_for(finding.fault),
                        label_for(finding.fault), evidence_for(finding, program),
                        remedy_for(finding, program));
  }
  if (const Rows rows = figures_of(diagnosis); !rows.empty())
    text += table_text(rows) + '\n';
  text += "What this cannot show:\n";
  for (const std::string& limit : limits_of(diagnosis)) text += "  " + limit + ".\n";
  return text;
}

}  // namespace qproof::front
