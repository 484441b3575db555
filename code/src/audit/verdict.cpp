#include "qproof/verdict.hpp"

#include <algorithm>

#include "audit/remedies.hpp"
#include "qproof/builder.hpp"

namespace qproof {

Verdict judge(const Mdp<double>& mdp, const Setup& setup, const JudgeOptions& options) {
  validate<double>(mdp);
  const auditing::Case given(mdp, setup, options);
  Verdict verdict = given.verdict();
  verdict.overshoot = overshoot(verdict.setup.step);
  auditing::add_remedies(given, verdict);
  auditing::add_cap(given, verdict);
  return verdict;
}

std::vector<Change> all_remedies(const Verdict& verdict) {
  std::vector<Change> changes;
  for (const Judgement& judgement : verdict.judgements) {
    for (const Change& change : judgement.remedy) {
      if (std::ranges::count(changes, change) == 0) changes.push_back(change);
    }
  }
  return changes;
}

}  // namespace qproof
