#include "solve/evaluation.hpp"

#include <cmath>
#include <limits>
#include <utility>

namespace qproof::solver {

void Evaluation::solve(const Vector& b, Vector& x, double reduction) {
  const double goal = b.squaredNorm() * reduction * reduction;
  if (method_ == Method::shifted_sweeps) {
    if (sweep_and_shift(b, x, goal)) return;
    // The shifts have raised states that no news had reached.
    x = b;
    method_ = Method::along_flow;
  }
  if (method_ == Method::along_flow) {
    if (sweep_along_flow(b, x)) return;
    method_ = Method::krylov;
  }
  if (iterate(b, x, goal)) return;
  // Krylov methods stall on long deterministic cycles, and those have sparse factors.
  ++stalls_;
  // Its cost is not known beforehand, so it is taken to be high.
  effort_.spend(system_.sweep_work() * static_cast<double>(b.size()));
  if (!effort_.exhausted()) x = solve_by_factorising(system_, b);
}

// In a chain that mixes fast, only a constant error outlives a few sweeps, and the best
// shift of x removes it.
bool Evaluation::sweep_and_shift(const Vector& b, Vector& x, double goal) {
  // What a shift by 1 takes from the residual.
  v_.setOnes(b.size());
  system_.forwards(v_, nullptr);
  v_ = 1 - v_.array();
  const double weight = v_.squaredNorm();
  r_ = x;
  system_.forwards(r_, &b);
  r_ -= x;
  for (double previous = std::numeric_limits<double>::infinity();;) {
    const double shift = v_.dot(r_) / weight;
    r_ -= shift * v_;
    const double residual = r_.squaredNorm();
    if (!(residual < 0.75 * previous)) return false;
    x.array() += r_.array() + shift;
    effort_.spend(system_.sweep_work());
    if (residual <= goal || effort_.exhausted()) return true;
    previous = residual;
    system_.forwards(r_, nullptr);
  }
}

// Where the moves mostly go one way, an error drifts out of the states, a little further
// with each sweep against them. No Krylov method makes it faster, and the errors of later
// policies can follow before it is out.
bool Evaluation::sweep_along_flow(const Vector& b, Vector& x) {
  // By then the error is not one that drifts.
  constexpr int most_rounds = 40;
  const double drift = system_.drift();
  if (std::abs(drift) < 0.45 || ++flow_rounds_ > most_rounds) return false;
  const auto sweeps = static_cast<int>(4 + std::sqrt(b.size()) / 32);
  for (int done = 0; done < sweeps && !effort_.exhausted();
       done += PolicySystem::convoy) {
    system_.sweep_in_convoy(x, b, drift > 0);
    effort_.spend(PolicySystem::convoy * system_.sweep_work());
  }
  return true;
}

// Van der Vorst's BiCGSTAB on the residual of a sweep there and back. The sweep is matrix
// and preconditioner at once, which saves the products that Eigen's solver would add.
bool Evaluation::iterate(const Vector& b, Vector& x, double goal) {
  // Diffusion on a grid needs about as many as the grid is wide.
  // Each stall makes it give up sooner, but the next policy may well be easier.
  const auto most_iterations =
      (500 + static_cast<int>(2 * std::sqrt(b.size()))) / (1 + 2 * stalls_);
  const auto apply = [&](const Vector& in, Vector& out, const Vector* source) {
    out = in;
    system_.forwards(out, source);
    system_.backwards(out, source);
    out = in - out;
    effort_.spend(2 * system_.sweep_work());
  };
  const auto reached = [&] {
    if (!(r_.squaredNorm() <= goal) && !effort_.exhausted()) return false;
    x += r_;
    return true;
  };
  apply(x, r_, &b);
  r_ = -r_;
  double rho = 0;
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    if (rho == 0) {
      if (reached()) return true;
      p_ = shadow_ = r_;
      rho = r_.squaredNorm();
    }
    apply(p_, v_, nullptr);
    const double alpha = rho / shadow_.dot(v_);
    if (!std::isfinite(alpha)) return false;
    x += alpha * p_;
    r_ -= alpha * v_;
    if (reached()) return true;
    apply(r_, t_, nullptr);
    const double omega = t_.dot(r_) / t_.squaredNorm();
    x += omega * r_;
    r_ -= omega * t_;
    if (reached()) return true;
    const double previous = std::exchange(rho, shadow_.dot(r_));
    p_ = r_ + (rho / previous * alpha / omega) * (p_ - omega * v_);
  }
  return false;
}

}  // namespace qproof::solver
