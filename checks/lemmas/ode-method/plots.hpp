// Figures of a path beside its ODE.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/figure.hpp"
#include "qproof/flow.hpp"
#include "qproof/iteration.hpp"
#include "qproof/tracking.hpp"

namespace qproof::checks::ode {

// `count` + 1 evenly spaced numbers from `low` to `high`.
inline std::vector<double> grid(double low, double high, int count) {
  std::vector<double> points;
  for (int k = 0; k <= count; ++k) points.push_back(low + (high - low) * k / count);
  return points;
}

// The stride that leaves at most `most` of `count` points.
inline std::size_t stride(std::size_t count, std::size_t most = 450) {
  return count / most + 1;
}

// The indices n_m at which windows open: each is the first at least `length` of ODE time
// after the one before.
inline std::vector<std::size_t> windows(const Path& path, double length) {
  std::vector<std::size_t> starts{0};
  for (std::size_t k = 1; k < path.t.size(); ++k) {
    if (path.t[k] >= path.t[starts.back()] + length) starts.push_back(k);
  }
  return starts;
}

// Arrows of a plane field over [−width, width] × [−height, height].
inline void draw_field(Panel& panel, const VectorField& h, double width, double height) {
  auto& arrows = panel.arrows();
  for (const double x : grid(-width, width, 14)) {
    for (const double y : grid(-height, height, 8)) {
      const Point velocity = h({x, y});
      arrows.add(x, y, velocity[0], velocity[1]);
    }
  }
}

// The first coordinate of the path, with the ODE restarted at each of the first windows.
inline void draw_restarts(Panel& panel, const VectorField& h, double lipschitz,
                          const Path& path, double length) {
  auto starts = windows(path, length);
  if (starts.size() > 8) starts.resize(8);
  auto& iterates = panel.line("iterates");
  for (std::size_t k = 0; k <= starts.back(); k += stride(starts.back())) {
    iterates.add(path.t[k], path.x[k][0]);
  }
  auto& restarts = panel.points();
  for (std::size_t m = 0; m + 1 < starts.size(); ++m) {
    const auto n = starts[m];
    const auto ode = track(h, lipschitz, path, n, length).ode;
    auto& solution = panel.bound(m == 0 ? "ODE, restarted" : "");
    for (std::size_t k = 0; k < ode.size(); k += stride(ode.size(), 40)) {
      solution.add(path.t[n + k], ode[k][0]);
    }
    restarts.add(path.t[n], path.x[n][0]);
  }
}

// The tracking error and its bound, for windows that open later and later.
inline void draw_gaps(Panel& panel, const VectorField& h, double lipschitz,
                      const Path& path, double length) {
  auto& bound = panel.bound("tracking bound");
  auto& gap = panel.line("tracking error");
  for (const auto n : log_spaced(path.alpha.size(), 30)) {
    if (path.t[n] + length > path.t.back()) break;
    const Tracking window = track(h, lipschitz, path, n, length);
    bound.add(n, window.bound());
    gap.add(n, window.gap);
  }
}

// The tracking plot of a path, for windows of the given length.
inline void draw_tracking(Figure& figure, const VectorField& h, double lipschitz,
                          const Path& path, double length) {
  draw_restarts(figure.panel({.x = "ODE time $t_n$", .y = "first coordinate"}), h,
                lipschitz, path, length);
  draw_gaps(figure.panel({.x = "window opens at $n$",
                          .y = "largest distance",
                          .log_x = true,
                          .log_y = true}),
            h, lipschitz, path, length);
}

}  // namespace qproof::checks::ode
