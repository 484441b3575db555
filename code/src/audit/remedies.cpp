#include "audit/remedies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "qproof/bellman.hpp"
#include "qproof/pace.hpp"
#include "qproof/terminal.hpp"

namespace qproof::auditing {
namespace {

using Changes = std::vector<Change>;
using Candidates = std::vector<Changes>;

const Change plain_step{Setting::step, "1/n^0.6"};

std::string capped(const Schedule& step) {
  return fmt::format("min(1, {})", step.text());
}

std::string at_most_one(const Schedule& step) {
  const bool large = overshoot(step) || asymptotics(step).at_most_one != Status::holds;
  return large ? capped(step) : step.text();
}

// Making the absorbing states terminal changes no value. None may stay a start.
Candidates end_at_absorbing(const Case& now) {
  const auto absorbing = absorbing_states(now.model());
  if (absorbing.empty()) return {};
  const Change terminal{Setting::terminal, "absorbing"};
  const auto everywhere = start_states<double>(now.model(), {});
  if (start_states<double>(now.model(), now.setup().start) != everywhere) {
    return {{terminal}};
  }
  return {{terminal, {Setting::start, "all"}}};
}

Candidates for_discount(const Case& now, const Judgement& unmet) {
  Candidates found = end_at_absorbing(now);
  if (unmet.reason == Reason::loop_gains && !now.costs()) {
    const Change minimize{Setting::minimize};
    for (Changes both : end_at_absorbing(now)) {
      both.push_back(minimize);
      found.push_back(both);
    }
    found.insert(found.begin(), {minimize});
  }
  found.push_back({{Setting::discount, "0.999"}});
  return found;
}

Candidates for_reach(const Case& now, const Judgement& unmet) {
  Candidates found = unmet.reason == Reason::trap ? end_at_absorbing(now) : Candidates{};
  // With room to spare, so that the furthest state is not reached by one route alone.
  found.push_back({{Setting::horizon, std::to_string(2 * (now.depth() + 1ULL))}});
  return found;
}

// An action that lags by d is played e^(d/τ) times less often. So a floor far below the
// values would earn the guarantee, and leave the learner stuck.
std::string warm_temperature(const Case& now) {
  const double moves = now.gamma() < 1 ? 1 / (1 - now.gamma()) : now.depth() + 1.0;
  const double size = moves * norm(mean_rewards(now.model()));
  return fmt::format("{:.3g}", std::isnormal(size) ? size : 1);
}

Candidates for_exploration(const Case& now) {
  const Setting setting = explore_setting(now.setup());
  const bool softmax = setting == Setting::softmax;
  const std::string floor = softmax ? warm_temperature(now) : "0.01";
  return {{{setting, fmt::format("max({}, {})", floor, now.setup().explore.text())}},
          {{setting, softmax ? floor : "0.1"}}};
}

Candidates for_target(const Case& now, const Judgement& unmet) {
  if (unmet.reason == Reason::cut_as_terminal) {
    const Change bootstrap{Setting::truncation, "bootstrap"};
    return {{bootstrap}, {bootstrap, {Setting::rule, "q-learning"}}};
  }
  Candidates found;
  if (now.setup().exploration_rule == ExplorationRule::epsilon_greedy) {
    found = {{{Setting::explore, "1/sqrt(n)"}}, {{Setting::explore, "1/log(t+2)"}}};
  }
  found.push_back({{Setting::rule, "q-learning"}});
  return found;
}

// What may meet the hypothesis, from the least change to one that always does.
Candidates candidates(const Case& now, const Judgement& unmet) {
  const Schedule& step = now.setup().step;
  const auto counts = [&](const char* form) {
    const auto index = asymptotics(step).index.value_or(Variable::n);
    return Changes{{Setting::step,
                    fmt::format(fmt::runtime(form), at_most_one(step), word_for(index))}};
  };
  Candidates found;
  switch (unmet.hypothesis) {
    case Hypothesis::discount:
      return for_discount(now, unmet);
    case Hypothesis::reach:
      return for_reach(now, unmet);
    case Hypothesis::target:
      return for_target(now, unmet);
    case Hypothesis::exploration:
      found = for_exploration(now);
      // Softmax may need other step sizes as well.
      for (Changes both : for_exploration(now)) {
        both.push_back(plain_step);
        found.push_back(both);
      }
      if (unmet.reason == Reason::softmax_unbounded) found = {};
      // SARSA's rate must tend to 0, so a floor would only fail another hypothesis.
      if (now.setup().target_rule == TargetRule::sarsa) {
        const Candidates falling = for_target(now, unmet);
        found.insert(found.begin(), falling.begin(), falling.end());
      }
      break;
    case Hypothesis::step_sum:
      found = for_exploration(now);
      found.resize(unmet.reason == Reason::step_summable ? 0 : 1);
      found.push_back(counts("max({}, 1/{}^0.6)"));
      break;
    case Hypothesis::noise:
      found = {Changes{{Setting::step, at_most_one(step)}}, counts("min({}, 10/{}^0.6)")};
      break;
    default:
      break;
  }
  found.push_back({plain_step});
  return found;
}

const Judgement& judgement_of(const Verdict& verdict, Hypothesis hypothesis) {
  return verdict.judgements[static_cast<std::size_t>(hypothesis)];
}

bool holds(const Judgement& judgement) { return judgement.status == Status::holds; }

// A depth-first search, in which each move meets the first hypothesis that does not hold.
class Search {
 public:
  struct Move {
    Changes changes;
    Verdict after;
  };

  // Whether `moves` now leads from the first case to a guarantee.
  bool from(const Case& now, const Verdict& verdict) {
    if (verdict.theorem) return true;
    const Judgement& unmet = *std::ranges::find_if_not(verdict.judgements, holds);
    for (const Changes& changes : candidates(now, unmet)) {
      // A hypothesis that a later move breaks again must not start a cycle.
      if (moves.size() > verdict.judgements.size() || ++tried_ > most_tried ||
          !is_new(changes)) {
        continue;
      }
      try {
        const Case next = now.with(changes);
        const Verdict after = next.verdict();
        if (!holds(judgement_of(after, unmet.hypothesis))) continue;
        moves.push_back({changes, after});
        if (from(next, after)) return true;
        moves.pop_back();
      } catch (const BadInput&) {
        continue;  // The audit would refuse this remedy.
      }
    }
    return false;
  }

  std::vector<Move> moves;

 private:
  static constexpr int most_tried = 200;

  // Each setting but the step size changes once, so that no move undoes another.
  bool is_new(const Changes& changes) const {
    return std::ranges::none_of(moves, [&](const Move& move) {
      return std::ranges::any_of(changes, [&](const Change& change) {
        return change.setting != Setting::step &&
               std::ranges::count(move.changes, change.setting, &Change::setting) > 0;
      });
    });
  }

  int tried_ = 0;
};

bool mends(const Case& unmet, const Judgement& judgement) try {
  return holds(
      judgement_of(unmet.with(judgement.remedy).verdict(), judgement.hypothesis));
} catch (const BadInput&) {
  return false;
}

void add_once(Changes& changes, const Change& change) {
  if (std::ranges::count(changes, change) == 0) changes.push_back(change);
}

}  // namespace

void add_remedies(const Case& unmet, Verdict& verdict) {
  Search search;
  if (verdict.theorem || !search.from(unmet, verdict)) return;
  verdict.theorem_if_remedied = search.moves.back().after.theorem;

  std::map<Setting, Change> last;
  for (const auto& move : search.moves) {
    for (const Change& change : move.changes)
      last.insert_or_assign(change.setting, change);
  }
  // A move serves the hypotheses that it meets. One that only repairs what an earlier
  // move broke belongs with the move before it.
  std::vector<Judgement*> served;
  const Verdict* before = &verdict;
  for (const auto& move : search.moves) {
    std::vector<Judgement*> met;
    for (Judgement& judgement : verdict.judgements) {
      if (!holds(judgement) && !holds(judgement_of(*before, judgement.hypothesis)) &&
          holds(judgement_of(move.after, judgement.hypothesis))) {
        met.push_back(&judgement);
      }
    }
    if (!met.empty()) served = met;
    for (Judgement* judgement : served) {
      for (const Change& change : move.changes) {
        add_once(judgement->remedy, last.at(change.setting));
      }
    }
    before = &move.after;
  }

  // A remedy that is made alone must still mend its own line.
  for (Judgement& judgement : verdict.judgements) {
    if (holds(judgement) || search.moves.size() == 1) continue;
    for (const auto& move : search.moves) {
      if (mends(unmet, judgement)) break;
      for (const Change& change : move.changes)
        add_once(judgement.remedy, last.at(change.setting));
    }
  }
}

void add_cap(const Case& given, Verdict& verdict) try {
  if (!verdict.overshoot) return;
  Changes changes = all_remedies(verdict);
  if (std::ranges::count(changes, Setting::step, &Change::setting) > 0) return;
  changes.push_back({Setting::step, capped(verdict.setup.step)});
  if (given.with(changes).verdict().theorem) verdict.cap = changes.back();
} catch (const BadInput&) {
  return;  // The capped formula is too long.
}

}  // namespace qproof::auditing
