#include "solve/fast_mixing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "qproof/builder.hpp"
#include "solve/policy_system.hpp"

namespace qproof::solver {
namespace {

// Whether most moves of a sample go to a state with a number near their own, as on a
// grid. News then takes many steps to cross the model.
bool moves_are_local(const Model<double>& model) {
  int excess = 0;
  for (Pair i = 0; i < model.pairs(); i += 1 + model.pairs() / 64) {
    const double own = model.state_of(i);
    for (const auto& outcome : model.outcomes(i))
      excess += 16 * std::abs(outcome.next - own) < model.states() ? 1 : -1;
  }
  return excess >= 0;
}

std::vector<std::size_t> widths(const Model<double>& model) {
  std::vector<std::size_t> widest(model.states());
  for (State s = 0; s < model.states(); ++s) {
    std::size_t bytes = 0;
    for (const Pair i : model.pairs_of(s))
      bytes = std::max(bytes, model.outcomes(i).size_bytes());
    widest[s] = bytes / sizeof(Outcome<double>);
  }
  return widest;
}

// Allows five sweeps for each halving of the residual, with a few in hand.
class Pace {
 public:
  bool keeps_up(double residual, std::size_t sweeps) {
    if (first_ == 0) first_ = least_ = residual;
    const double earned = 5 * std::log2(least_ / std::min(least_, residual));
    least_ = std::min(least_, residual);
    in_hand_ = std::min(in_hand_ + earned - static_cast<double>(sweeps), most_in_hand);
    return in_hand_ >= 0;
  }

  bool is_near() const { return least_ < first_ / 1000; }
  double done(double needed) const {
    return std::log(first_ / least_) / std::log(first_ / needed);
  }

 private:
  static constexpr double most_in_hand = 16;
  double in_hand_ = most_in_hand;
  double first_ = 0;
  double least_ = 0;
};

class FastMixing {
 public:
  FastMixing(const Mdp<double>& mdp, Effort& effort)
      : mdp_(mdp),
        effort_(effort),
        system_(widths(mdp)),
        policy_(mdp.states()),
        rivals_(mdp.pairs()),
        rewards_(Vector::Zero(system_.size())) {
    choose_by_rewards();
  }

  std::optional<Values> run(const Goal& goal) {
    v_ = rewards_;
    judged_.setZero(v_.size());
    Pace pace;
    double needed = 0;
    double gained = 0;
    for (std::size_t round = 0;; ++round) {
      // Where episodes end, the slow error depends on the policy, and takes long to find.
      if (round == 0 || (ends_ && (gained > 0 || round < 10))) find_slow_error();
      // Ties stay on the list, and should not be judged after every other sweep.
      const std::size_t sweeps = 2 + std::min(round / 2, rivals_.size() / mdp_.states());
      const double change = sweep_and_shift(sweeps);
      if (!std::isfinite(change)) return std::nullopt;
      if (!pace.is_near()) {
        const double largest = v_.lpNorm<Eigen::Infinity>();
        needed = std::max(goal.residual(largest), 4 * roundoff * largest);
      }
      drop_rivals(round == 0 ? 0.5 : 0.75);
      gained = judge_rivals(needed / 2);
      const double residual = std::max(change, gained);
      if (residual <= needed || effort_.exhausted()) break;
      if (!pace.keeps_up(residual, sweeps)) {
        // Early on, the shifts have raised states that no news had reached.
        if (!pace.is_near()) return std::nullopt;
        break;
      }
      effort_.reach(pace.done(needed));
    }
    return Values(v_.begin(), v_.begin() + mdp_.states());
  }

 private:
  // A pair that the policy does not play, and its advantage when it was last judged.
  struct Rival {
    Pair pair;
    float gain;
  };

  // Reading the outcomes is much of the cost of solving. So this pass also stands in for
  // `validate`, which it calls unless the model is plainly valid.
  void choose_by_rewards() {
    bool plain = mdp_.state_of(0) < mdp_.states();
    State beyond = 0;  // Of all next states, with the cemetery as −1.
    std::vector<double> means;
    Rival* rival = rivals_.data();
    for (State s = 0; s < mdp_.states(); ++s) {
      const auto pairs = mdp_.pairs_of(s);
      if (pairs.empty()) {
        plain = false;
        continue;
      }
      if (means.size() < pairs.size()) means.resize(pairs.size());
      double best = -std::numeric_limits<double>::infinity();
      Pair choice = pairs.front();
      for (const Pair i : pairs) {
        prefetch_outcomes(mdp_, i + lookahead);
        double mass = 0;
        double mean = 0;
        double least = 1;
        for (const auto& [probability, reward, next] : mdp_.outcomes(i)) {
          mass += probability;
          mean += probability * reward;
          least = std::min(least, probability);
          beyond = std::max(beyond, next + 1);
        }
        const bool is_law = least > 0 && std::abs(mass - 1) <= 1e-12;
        if (!is_law || !std::isfinite(mean)) plain = false;
        choice += (i - choice) * static_cast<Pair>(mean > best);
        best = std::max(best, mean);
        means[i - pairs.front()] = mean;
      }
      for (const Pair i : pairs) {
        *rival = {i, static_cast<float>(means[i - pairs.front()] - best)};
        rival += static_cast<int>(i != choice);
      }
      choose(s, choice);
    }
    rivals_.resize(static_cast<std::size_t>(rival - rivals_.data()));
    effort_.spend(static_cast<double>(mdp_.transitions()));
    if (!plain || beyond > mdp_.states()) validate(mdp_);
  }

  // The pair is played until it leaves its state.
  void choose(State s, Pair i) {
    policy_[s] = i;
    const double gamma = mdp_.gamma;
    const auto write = [&](double scale) {
      double mean = 0;
      double stay = 0;
      PolicySystem::Row row = system_.rewrite(s);
      for (const auto& [probability, reward, next] : mdp_.outcomes(i)) {
        mean += probability * reward;
        if (is_move(s, next)) {
          row.add(next, scale * gamma * probability);
        } else if (next == s) {
          stay += probability;
        } else {
          ends_ = true;
        }
      }
      rewards_[s] = scale * mean;
      return stay;
    };
    if (const double stay = write(1); stay > 0) write(1 / (1 - gamma * stay));
  }

  // The error that outlives a few sweeps is nearly constant where episodes go on.
  void find_slow_error() {
    if (slow_.size() == 0 || !(slow_.sum() > 1)) {
      slow_.setOnes(v_.size());
      system_.forwards(slow_, nullptr);
    }
    fading_ = slow_;
    system_.forwards(slow_, nullptr);
    fading_ -= slow_;
    weight_ = std::max(fading_.squaredNorm(), std::numeric_limits<double>::min());
  }

  // The shift removes the multiple of the slow error that best explains the last sweep.
  // Returns the largest change of that sweep that it leaves unexplained.
  double sweep_and_shift(std::size_t sweeps) {
    for (std::size_t k = 1; k < sweeps; ++k) system_.forwards(v_, &rewards_);
    change_ = v_;
    system_.forwards(v_, &rewards_);
    change_ = v_ - change_;
    const double shift = fading_.dot(change_) / weight_;
    v_ += shift * slow_;
    effort_.spend(static_cast<double>(sweeps) * system_.sweep_work());
    if (!std::isfinite(shift)) return shift;
    return (change_ - shift * fading_).lpNorm<Eigen::Infinity>();
  }

  // Since it was judged, no advantage has risen by more than the spread of the changes in
  // value, and hardly any by more than a `share` of it. Later changes are far smaller.
  // Should a dropped pair be best after all, the certificate shows it.
  void drop_rivals(double share) {
    if (rivals_.empty()) return;
    const auto changes = (v_ - judged_).head(mdp_.states());
    const auto floor =
        static_cast<float>(share * (changes.minCoeff() - changes.maxCoeff()));
    judged_ = v_;
    Rival* kept = rivals_.data();
    for (const Rival rival : rivals_) {
      *kept = rival;
      kept += static_cast<int>(!(rival.gain < floor));
    }
    rivals_.resize(static_cast<std::size_t>(kept - rivals_.data()));
  }

  double advantage(State s, Pair i) const {
    const double* const v = v_.data();
    const double gamma = mdp_.gamma;
    double sum = 0;
    for (const auto& [probability, reward, next] : mdp_.outcomes(i))
      sum += probability * (reward + gamma * (next == cemetery ? 0 : v[next]));
    return sum - v[s];
  }

  // A rival that beats the policy by `least` changes places with it. Returns the most
  // that one has gained.
  double judge_rivals(double least) {
    double most = 0;
    for (std::size_t k = 0; k < rivals_.size(); ++k) {
      prefetch_outcomes(mdp_, rivals_[std::min(k + lookahead, rivals_.size() - 1)].pair);
      Rival& rival = rivals_[k];
      const State s = mdp_.state_of(rival.pair);
      const double gain = advantage(s, rival.pair);
      rival.gain = static_cast<float>(gain);
      if (!(gain > least)) continue;
      const Pair held = policy_[s];
      const double lead = gain - advantage(s, held);
      if (!(lead > least)) continue;
      choose(s, rival.pair);
      rival = {held, static_cast<float>(-lead)};
      v_[s] += gain;
      most = std::max(most, lead);
    }
    const double mean_width = static_cast<double>(mdp_.transitions()) / mdp_.pairs();
    effort_.spend(static_cast<double>(rivals_.size()) * mean_width);
    return most;
  }

  const Mdp<double>& mdp_;
  Effort& effort_;
  PolicySystem system_;  // A state's place in it is its number.
  std::vector<Pair> policy_;
  std::vector<Rival> rivals_;
  bool ends_ = false;
  Vector rewards_;
  Vector v_;
  Vector judged_;  // The values when the rivals were last judged.
  Vector change_;
  Vector slow_;
  Vector fading_;  // What a sweep takes from the slow error.
  double weight_ = 0;
};

}  // namespace

std::optional<Values> solve_if_fast_mixing(const Mdp<double>& mdp, const Goal& goal,
                                           Effort& effort) {
  if (!moves_are_local(mdp)) return FastMixing(mdp, effort).run(goal);
  if (mdp.pairs() > 0) validate(mdp);
  return std::nullopt;
}

}  // namespace qproof::solver
