#include "qproof/bellman.hpp"
#include "solve/elimination.hpp"
#include "solve/merge.hpp"
#include "solve/signs.hpp"

namespace qproof::solver {
namespace {

Sign sign_of(const Rational& x) {
  if (x == 0) return Sign::zero;
  return x > 0 ? Sign::positive : Sign::negative;
}

}  // namespace

std::vector<Sign> reward_signs(const Model<Rational>& model) {
  std::vector<Sign> signs;
  for (const Rational& mean : mean_rewards(model)) signs.push_back(sign_of(mean));
  return signs;
}

Mdp<double> with_mean_rewards(const Model<Rational>& model, double gamma) {
  const Table<Rational> means = mean_rewards(model);
  Mdp<double> rounded{{}, gamma};
  rounded.reserve(model.states(), model.pairs(), model.transitions());
  std::vector<Outcome<double>> law;
  for (State s = 0; s < model.states(); ++s) {
    rounded.add_state({});
    for (const Pair i : model.pairs_of(s)) {
      const auto mean = static_cast<double>(means[i]);
      law.clear();
      for (const auto& outcome : model.outcomes(i)) {
        law.push_back({static_cast<double>(outcome.probability), mean, outcome.next});
      }
      rounded.add_action({}, law, mean == 0 && means[i] != 0);
    }
  }
  return rounded;
}

// Policy iteration, from a policy that is made proper by stopping once in each of its
// loops. The values of each policy are the potential. An improved policy could only be
// improper through a loop that shows_gain() would have found.
std::vector<Sign> telling_signs(const Model<Rational>& model,
                                const Progress& progress) try {
  const MoveGraph graph(model);
  auto [signs, policy] = rounded_signs(with_mean_rewards(model, 1), progress);
  if (all_negative(signs) || shows_gain(graph, signs)) return signs;

  // Only the components that doubles have left in doubt.
  const auto leader = graph.end_components(graph.all_pairs()).leader;
  Mask doubtful(model.states());
  for (Pair i = 0; i < model.pairs(); ++i) {
    if (signs[i] != Sign::negative) doubtful[leader[model.state_of(i)]] = true;
  }
  const Mask kept =
      graph.pairs_where([&](Pair i) { return doubtful[leader[model.state_of(i)]]; });
  const EndComponents loops = graph.end_components(graph.pairs_of(policy));
  Mask stopping(model.states());
  for (Pair i = 0; i < model.pairs(); ++i) {
    if (kept[i] && loops.inside[i]) stopping[loops.leader[model.state_of(i)]] = true;
  }
  const auto [mdp, state, origin] =
      merge(model, all_states(model.states()), kept, stopping);
  Policy proper(mdp.states());
  for (Pair j = 0; j < mdp.pairs(); ++j) {
    const State s = mdp.state_of(j);
    if (origin[j] == policy[s] || origin[j] == stop_pair) proper[s] = j;
  }

  for (Work work(progress);;) {
    const Table<Rational> q = evaluate(mdp, proper, work);
    bool improvable = false;
    for (Pair j = 0; j < mdp.pairs(); ++j) {
      if (origin[j] == stop_pair) continue;
      signs[origin[j]] = sign_of(q[j] - q[proper[mdp.state_of(j)]]);
      improvable = improvable || signs[origin[j]] == Sign::positive;
    }
    if (!improvable || shows_gain(graph, signs)) return signs;
    improve(mdp, q, proper);
  }
} catch (const TooLong&) {
  // Doubles have failed already, so they are no remedy.
  throw BadInput(
      "only fractions can tell whether a loop of this model gains or loses, and they are "
      "too long to compute. Any discount below 1 settles it",
      {{Setting::discount}});
}

}  // namespace qproof::solver
