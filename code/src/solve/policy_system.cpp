#include "solve/policy_system.hpp"

#include <algorithm>

namespace qproof::solver {

PolicySystem::PolicySystem(const std::vector<std::size_t>& widths)
    : slices_((widths.size() + lanes - 1) / lanes) {
  std::size_t room = 0;
  for (std::size_t place = 0; place < widths.size(); ++place) {
    if (place % lanes == 0) slices_[place / lanes].first = room;
    room = std::max(room, slices_[place / lanes].first + widths[place]);
  }
  terms_.resize(room);
}

inline void PolicySystem::sweep_slice(std::size_t index, double* x,
                                      const Vector* b) const {
  std::array<double, lanes> source{};
  if (b != nullptr) std::copy_n(b->data() + index * lanes, lanes, source.begin());
  // The next slice waits for this one, so as little as can be comes after the terms.
  const bool damped = survival_ < 1;
  std::array<double, lanes> sum = damped ? std::array<double, lanes>{} : source;
  for (const Terms& terms :
       std::span(terms_).subspan(slices_[index].first, slices_[index].width)) {
    for (int lane = 0; lane < lanes; ++lane) {
      sum[lane] += terms.weight[lane] * x[terms.place[lane]];
    }
  }
  if (damped) {
    for (int lane = 0; lane < lanes; ++lane)
      sum[lane] = survival_ * sum[lane] + source[lane];
  }
  std::ranges::copy(sum, x + index * lanes);
}

void PolicySystem::forwards(Vector& x, const Vector* b) const {
  for (std::size_t index = 0; index < slices_.size(); ++index)
    sweep_slice(index, x.data(), b);
}

void PolicySystem::backwards(Vector& x, const Vector* b) const {
  for (std::size_t index = slices_.size(); index-- > 0;) sweep_slice(index, x.data(), b);
}

void PolicySystem::sweep_in_convoy(Vector& x, const Vector& b, bool backwards) const {
  constexpr std::size_t lag = 2048;
  const std::size_t count = slices_.size();
  for (std::size_t front = 0; front < count + (convoy - 1) * lag; front += lag) {
    for (std::size_t sweep = 0; sweep < convoy && sweep * lag <= front; ++sweep) {
      const std::size_t first = front - sweep * lag;
      for (std::size_t k = first; k < std::min(first + lag, count); ++k)
        sweep_slice(backwards ? count - 1 - k : k, x.data(), &b);
    }
  }
}

double PolicySystem::drift() const {
  double net = 0;
  double total = 0;
  // A sample is enough. Its step is a prime, which is seldom the width of a grid.
  for (std::size_t index = 0; index < slices_.size(); index += 17) {
    const auto [first, width] = slices_[index];
    for (const Terms& terms : std::span(terms_).subspan(first, width)) {
      for (int lane = 0; lane < lanes; ++lane) {
        net += terms.weight[lane] * (terms.place[lane] / lanes < index ? -1 : 1);
        total += terms.weight[lane];
      }
    }
  }
  return total > 0 ? net / total : 0;
}

Eigen::SparseMatrix<double> PolicySystem::matrix() const {
  std::vector<Eigen::Triplet<double>> entries;
  for (int row = 0; row < size(); ++row) {
    entries.emplace_back(row, row, 1);
    const auto [first, width] = slices_[row / lanes];
    for (const Terms& terms : std::span(terms_).subspan(first, width)) {
      const double weight = survival_ * terms.weight[row % lanes];
      if (weight > 0) entries.emplace_back(row, terms.place[row % lanes], -weight);
    }
  }
  Eigen::SparseMatrix<double> matrix(size(), size());
  matrix.setFromTriplets(entries.begin(), entries.end());
  return matrix;
}

}  // namespace qproof::solver
