// Gathers the evidence of the replay and of the table into a diagnosis.
#include "qproof/diagnose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "diagnose/placement.hpp"
#include "diagnose/replay.hpp"
#include "diagnose/yardstick.hpp"
#include "qproof/series.hpp"
#include "qproof/setup.hpp"
#include "qproof/text.hpp"

namespace qproof {

using diagnosis::Yardstick;

class Diagnoser::Examination {
 public:
  Examination(Program program, std::optional<Reference> reference)
      : program_(std::move(program)),
        reference_(std::move(reference)),
        replay_(program_, reference_ ? &reference_->mdp : nullptr),
        seen_(replay_.summary) {}

  void add(const LoggedUpdate& update) { replay_.add(update); }

  void set_table(const SavedTable& table) {
    has_table_ = true;
    table_is_blank_ = std::ranges::all_of(table.entries, [&](Rounded entry) {
      return entry.value == program_.initial.value_or(0) || std::isinf(entry.value);
    });
    if (reference_) {
      table_ =
          place(table, reference_->mdp, replay_.ledger, program_.initial.value_or(0));
    }
    if (table_.has_others) seen_.blindspots.insert(Blindspot::foreign_entries);
    for (Pair i = 0; i < table_.entries.size(); ++i) {
      const double saved = table_.entries[i].value_or(Rounded{}).value;
      if (replay_.flipped(saved) < diagnosis::infinity) continue;
      throw BadInput(
          Place{table.name},
          fmt::format("action {} of state {} has the entry {}. If the program "
                      "has diverged, its log shows where",
                      quote(replay_.ledger.action_name(i)),
                      quote(replay_.ledger.state_name(replay_.ledger[i].state)), saved));
    }
  }

  Diagnosis finish() {
    replay_.finish();
    if (seen_.rows == 0 && !has_table_)
      throw BadInput("there is neither a log nor a table");
    if (seen_.rows == 0) seen_.blindspots.insert(Blindspot::no_log);
    found_ = {{}, {}, seen_.rows, seen_.episodes, replay_.updates.examined()};
    judge_program();
    if (reference_) {
      const Yardstick yardstick = yardstick_of(*reference_);
      if (yardstick.optimum_is(replay_.initial())) table_is_blank_ = false;
      judge_run(yardstick.pays(), yardstick.is_noisy());
      measure(*reference_, yardstick);
    } else {
      seen_.blindspots.insert(Blindspot::no_model);
      judge_run(true, false);
    }
    if (!program_.initial) {
      seen_.blindspots.insert(replay_.updates.knows_initial() ? Blindspot::assumed_initial
                                                              : Blindspot::other_initial);
    }
    found_.blindspots.assign(seen_.blindspots.begin(), seen_.blindspots.end());
    std::ranges::sort(found_.findings, {}, &Finding::fault);
    return std::move(found_);
  }

 private:
  bool lacks(Blindspot blindspot) const { return seen_.blindspots.contains(blindspot); }

  std::optional<std::uint64_t> last_row() const {
    return seen_.rows > 0 ? std::optional(seen_.rows) : std::nullopt;
  }

  void report(std::optional<Finding> finding) {
    if (!finding) return;
    const auto flip = [&](double& x) { x = replay_.flipped(x); };
    if (auto* sample = std::get_if<WrongSample>(&finding->evidence)) flip(sample->reward);
    if (auto* update = std::get_if<WrongUpdate>(&finding->evidence)) {
      for (double* x : {&update->before, &update->after, &update->target}) flip(*x);
      if (update->expected) flip(*update->expected);
    }
    found_.findings.push_back(*std::move(finding));
  }

  void judge_program() {
    for (Finding& finding : replay_.updates.findings()) report(std::move(finding));
    if (!replay_.samples) return;
    report(replay_.samples->difference());
    // Entries show what the program does at the time limit, and flags only suggest it.
    if (lacks(Blindspot::no_entries)) report(replay_.samples->hidden_time_limit());
  }

  void judge_run(bool model_pays, bool model_is_noisy) {
    if (model_pays && (seen_.rows > 0 ? !seen_.rewarded : table_is_blank_)) {
      report(Finding{Fault::no_reward_seen, {}, last_row()});
    }
    // The theorem allows any rule for ties. It does harm while it chooses the learner's
    // way from the start.
    const auto is_tied = [&](const auto& start) {
      return replay_.tie_rule.is_tied(start.first);
    };
    if (model_pays && std::ranges::all_of(seen_.starts, is_tied)) {
      report(replay_.tie_rule.preference());
    }
    std::optional<Schedule> schedule = program_.step;
    if (lacks(Blindspot::other_steps)) schedule.reset();
    if (schedule && seen_.episodes == 1 && schedule->uses(Variable::k)) schedule.reset();
    for (Finding& finding : replay_.step_sizes.findings(schedule, model_is_noisy)) {
      report(std::move(finding));
    }
  }

  Yardstick yardstick_of(const Reference& reference) const {
    if (!reference.start_weights.empty()) {
      return {reference, reference.start, reference.start_weights};
    }
    std::vector<State> start;
    std::vector<double> weights;
    double episodes = 0;
    for (const auto& [s, count] : seen_.starts) {
      if (!reference.start.empty() || !replay_.ledger.has_model_actions(s)) continue;
      start.push_back(s);
      episodes += weights.emplace_back(static_cast<double>(count));
    }
    for (double& weight : weights) weight /= episodes;
    if (!start.empty()) return {reference, start, weights};
    if (reference.start.empty()) require_any_start(reference.mdp);
    return {reference, start_states<double>(reference.mdp, reference.start), {}};
  }

  // A program may end its episodes where the model only idles.
  bool is_left_alone(Pair i) const {
    return replay_.ledger[i].visits == 0 && replay_.samples &&
           replay_.samples->is_final(replay_.ledger[i].state);
  }

  Rounded entry(Pair i) const {
    if (seen_.rows > 0 && is_left_alone(i)) return {0};
    if (!has_table_) return replay_.ledger[i].q;
    const auto& saved = table_.entries[i];
    return saved ? Rounded{replay_.flipped(saved->value), saved->error}
                 : Rounded{replay_.initial()};
  }

  // Without a log: whether the entry is as it began, though it should not be.
  bool is_idle(Pair i, const Solution& solution) const {
    if (is_left_alone(i)) return false;
    if (seen_.rows > 0) return replay_.ledger[i].visits == 0;
    const Rounded saved = entry(i);
    return saved.value == replay_.initial() &&
           !diagnosis::around({saved.value, saved.error + solution.error_bound})
                .contains(solution.q[i]);
  }

  void measure(const Reference& reference, const Yardstick& yardstick) {
    std::vector<Pair> idle = yardstick.pairs();
    std::erase_if(idle, [&](Pair i) { return !is_idle(i, reference.solution); });
    if (!idle.empty()) {
      report(replay_.ledger.at(
          idle.front(), {Fault::unvisited_pairs,
                         IdlePairs{idle.size(), yardstick.pairs().size()}, last_row()}));
    }
    if (const auto best = yardstick.optimal_value()) {
      found_.optimal_value = replay_.flipped(*best);
    }
    const bool cannot_replay = lacks(Blindspot::no_entries) && lacks(Blindspot::no_steps);
    const bool has_gaps = !idle.empty() && !replay_.updates.knows_initial();
    if (!has_table_ && (cannot_replay || has_gaps)) return;

    Table<double> q(reference.mdp.pairs());
    for (Pair i = 0; i < q.size(); ++i) q[i] = entry(i).value;
    auto& quality = found_.quality =
        yardstick.quality(q, replay_.tie_rule.preference() ? Ties::first : Ties::random);
    if (!quality) return;
    quality->with_random_ties = replay_.flipped(quality->with_random_ties);
    quality->with_first_ties = replay_.flipped(quality->with_first_ties);
  }

  const Program program_;
  const std::optional<Reference> reference_;
  diagnosis::Replay replay_;
  diagnosis::Replay::Summary& seen_;
  bool has_table_ = false;
  bool table_is_blank_ = false;
  diagnosis::PlacedTable table_;
  Diagnosis found_;
};

Diagnoser::Diagnoser(Program program, std::optional<Reference> reference) {
  if (!diagnosis::Interval{0, 1}.contains(program.gamma) ||
      (reference && reference->mdp.gamma != program.gamma)) {
    throw BadInput("the discount must be from 0 to 1, and be that of the model",
                   {{Setting::discount}});
  }
  if (program.step) require_step(*program.step);
  examination_ = std::make_unique<Examination>(std::move(program), std::move(reference));
}

Diagnoser::~Diagnoser() = default;

void Diagnoser::add(const LoggedUpdate& update) { examination_->add(update); }

void Diagnoser::set_table(const SavedTable& table) { examination_->set_table(table); }

Diagnosis Diagnoser::finish() && { return examination_->finish(); }

}  // namespace qproof
