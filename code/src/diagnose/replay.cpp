#include "diagnose/replay.hpp"

#include "qproof/field.hpp"

namespace qproof::diagnosis {

Replay::Replay(const Program& program, const Model<double>* model)
    : program(program),
      ledger(model, initial()),
      updates(ledger, program.gamma,
              program.initial ? std::optional(initial()) : std::nullopt),
      step_sizes(ledger),
      tie_rule(ledger, program.gamma, initial()) {
  if (model != nullptr) samples.emplace(ledger, *model);
}

void Replay::add(const LoggedUpdate& update) {
  Step step{.row = summary.rows + 1,
            .state = ledger.state(update.state),
            .reward = {flipped(update.reward.value), update.reward.error},
            .terminated = update.terminated,
            .truncated = update.truncated,
            .alpha = update.alpha};
  step.pair = ledger.pair(step.state, update.action);
  if (!update.next_state.empty() || !update.terminated) {
    step.next = ledger.state(update.next_state);
  }
  if (update.q) step.q = {flipped(update.q->value), update.q->error};
  ++summary.rows;
  if (waiting_) take(*waiting_, &step);
  waiting_ = step;
}

void Replay::finish() {
  if (waiting_) take(*waiting_, nullptr);
  waiting_.reset();
}

void Replay::take(Step step, const Step* after) {
  if (age_ == 0) {
    ++summary.episodes;
    ++summary.starts[step.state];
  }
  step.episode = summary.episodes;
  step.age = ++age_;
  const bool goes_on = after != nullptr && after->state == step.next;
  step.cut = !step.terminated && step.truncated.value_or(after != nullptr && !goes_on);
  if (step.terminated || step.cut) {
    age_ = 0;
  } else if (goes_on) {
    step.following = after->pair;
  }
  has_cuts_ |= step.cut;
  summary.rewarded |= step.reward.value != 0;

  const Counts counts{static_cast<double>(ledger[step.pair].visits + 1),
                      static_cast<double>(step.row), static_cast<double>(step.episode)};
  const bool has_own_step = step.alpha.has_value();
  set_step_size(step, counts);
  step_sizes.observe(step, counts);
  tie_rule.observe(step);
  const auto flag = samples ? samples->observe(step) : Samples::Flag::as_logged;
  if (step.q) {
    Step examined = step;
    if (!has_own_step && summary.blindspots.contains(Blindspot::no_episodes)) {
      examined.alpha.reset();
    }
    // A time limit leaves no mark at the last row, or if the restart changes nothing.
    const bool may_restart =
        !step.truncated && (after == nullptr || summary.starts.contains(step.next));
    if (may_restart && has_cuts_) examined.following.reset();
    examine_update(examined, flag, may_restart);
  } else {
    summary.blindspots.insert(Blindspot::no_entries);
  }
  write(step);
}

void Replay::set_step_size(Step& step, Counts counts) {
  if (!program.step) {
    if (!step.alpha) summary.blindspots.insert(Blindspot::no_steps);
    return;
  }
  const double scheduled = (*program.step)(counts);
  if (step.alpha) {
    if (!around(*step.alpha).contains(scheduled)) {
      summary.blindspots.insert(Blindspot::other_steps);
    }
    return;
  }
  step.alpha = {scheduled, 0};
  if (!step.truncated && step.row == 1 && program.step->uses(Variable::k)) {
    summary.blindspots.insert(Blindspot::no_episodes);
  }
}

void Replay::examine_update(Step step, Samples::Flag flag, bool may_restart) {
  if (flag == Samples::Flag::either) return;
  if (flag == Samples::Flag::time_limit) {
    step.terminated = false;
    step.cut = true;
  }
  updates.observe(step, may_restart);
}

void Replay::write(const Step& step) {
  Ledger::Entry& entry = ledger[step.pair];
  ++entry.visits;
  if (step.q) {
    entry.q = *step.q;
  } else if (step.alpha) {
    const bool goes_on = !step.terminated && ledger.has_model_actions(step.next);
    const double best = goes_on ? ledger.largest(step.next) : 0;
    entry.q.value =
        relax(entry.q.value, step.alpha->value, step.reward.value + program.gamma * best);
  }
}

}  // namespace qproof::diagnosis
