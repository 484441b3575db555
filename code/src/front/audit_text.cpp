// The report of qproof audit, for people.
#include <fmt/format.h>

#include <cmath>

#include "front/audit_report.hpp"
#include "front/options.hpp"
#include "front/phrases.hpp"
#include "front/table.hpp"
#include "qproof/text.hpp"

namespace qproof::front {
namespace {

std::string text_of(const std::optional<ActionGap>& gap, const Model<double>& model) {
  if (!gap) return "not known: Q* could not be found accurately";
  const std::string ties =
      fmt::format("{} other action{} within {:.1g} of the best, and may tie", gap->ties,
                  gap->ties == 1 ? " is" : "s are", 2 * gap->error_bound);
  if (!gap->pair)
    return gap->ties == 0 ? "none: there is no choice" : "none found: " + ties;
  return fmt::format("{:.4g} +- {:.1g}, for {}{}", gap->gap, gap->error_bound,
                     pair_phrase(model, *gap->pair), gap->ties == 0 ? "" : "; " + ties);
}

bool counts_time(const Schedule& step) {
  return step.uses(Variable::t) || step.uses(Variable::k);
}

std::string text_of(const std::optional<Visits>& visits, const Schedule& step) {
  if (!visits) return "no bound found: episodes may never end, or hardly ever";
  std::string count = fmt::format("{}", visits->count);
  if (visits->estimated) count = fmt::format("about {:.2g}", visits->count);
  if (!visits->enough) count = fmt::format("more than {:.2g}", visits->count);
  return fmt::format(
      "{} visit{} of each pair, at worst{}", count, visits->count == 1 ? "" : "s",
      counts_time(step) ? ", if it is played at each count of the schedule" : "");
}

std::string text_of(const Overshoot& overshoot, const Verdict& verdict) {
  std::string until = "for ever";
  if (std::isfinite(overshoot.last)) {
    const auto index = asymptotics(verdict.setup.step).index;
    until = fmt::format(overshoot.last > Visits::exact_up_to
                            ? fmt::runtime("until about {} = {:.2g}")
                            : fmt::runtime("until {} = {}"),
                        index ? word_for(*index) : "the count", overshoot.last);
  }
  return fmt::format("{}; they overshoot, and can multiply the error{}", until,
                     verdict.cap ? ". Cap them: " + typed(*verdict.cap) : "");
}

Rows pace_rows(const AuditReport& report) {
  const Verdict& verdict = report.verdict;
  Rows rows{{"reachable states", fmt::format("{}", verdict.reachable.size())}};
  if (!report.other_states.empty()) {
    rows.push_back({"terminal or unreachable", quote_some(report.other_states)});
  }
  if (verdict.judgements.front().status == Status::holds) {
    rows.push_back({"smallest action gap", text_of(report.gap, report.mdp)});
    rows.push_back({"to forget a digit", text_of(report.visits, verdict.setup.step)});
  }
  if (verdict.overshoot) {
    rows.push_back({"step sizes above 1", text_of(*verdict.overshoot, verdict)});
  }
  return rows;
}

}  // namespace

std::string for_people(const AuditReport& report) {
  const Verdict& verdict = report.verdict;
  Rows rows{{"assumption", "status", "lemma", "evidence"}};
  std::string remedies;
  for (const Judgement& judgement : verdict.judgements) {
    const Assumption line = in_words(report, judgement);
    rows.push_back(
        {line.name, std::string(word_for(line.status)), line.label, line.evidence});
    if (!line.remedy) continue;
    remedies += fmt::format("  {} (see {}): {}\n", line.name,
                            line.counterexample.value_or(line.label), *line.remedy);
  }
  const std::string text = table_text(rows) + "\n" + table_text(pace_rows(report)) + "\n";
  if (verdict.theorem) {
    return text +
           fmt::format(
               "Guaranteed by {}: Q tends to Q* almost surely in the reachable states.\n"
               "This assumes {}.\n",
               *verdict.theorem, assumed_of_program);
  }
  if (verdict.theorem_if_remedied) {
    remedies +=
        fmt::format("Once that is done, {} applies.\n", *verdict.theorem_if_remedied);
  }
  return text + fmt::format("Not guaranteed: {}.\n{}", shortfall(verdict), remedies);
}

}  // namespace qproof::front
