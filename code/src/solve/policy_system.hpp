// The linear system d = b + W·d of one policy, laid out for Gauss-Seidel sweeps.
#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "solve/sparse_mdp.hpp"

namespace qproof::solver {

using Vector = Eigen::VectorXd;

// The rows are swept in slices of `lanes`, which do not wait for each other.
class PolicySystem {
  struct Terms;

 public:
  static constexpr int lanes = 8;

  // Takes the most terms that each row will have.
  explicit PolicySystem(const std::vector<std::size_t>& widths);

  // The length of a vector, whose last few rows may be empty.
  Eigen::Index size() const { return static_cast<Eigen::Index>(slices_.size()) * lanes; }

  // About the steps of one sweep.
  double sweep_work() const {
    return static_cast<double>((terms_.size() + 2 * slices_.size()) * lanes);
  }

  // A row that is being written, in place of what it held.
  class Row {
   public:
    Row(Terms* terms, std::size_t& width, std::size_t lane)
        : terms_(terms), width_(width), lane_(lane) {}
    Row(const Row&) = delete;
    ~Row() {
      width_ = std::max(width_, count_);
      while (count_ < width_) terms_[count_++].weight[lane_] = 0;
    }

    void add(std::uint32_t place, double weight) {
      terms_[count_].weight[lane_] = weight;
      terms_[count_++].place[lane_] = place;
    }

   private:
    Terms* terms_;
    std::size_t& width_;
    std::size_t lane_;
    std::size_t count_ = 0;
  };
  Row rewrite(std::uint32_t place) {
    Slice& slice = slices_[place / lanes];
    return {terms_.data() + slice.first, slice.width, place % lanes};
  }

  // Ends each move with this further chance, which keeps an improper policy solvable.
  void damp(double chance) { survival_ = 1 - chance; }

  // Sweeps x ← b + W·x in place. A null b is zero.
  void forwards(Vector& x, const Vector* b) const;
  void backwards(Vector& x, const Vector* b) const;

  // Several sweeps one way, each a little behind the last so that they share the cache.
  static constexpr int convoy = 4;
  void sweep_in_convoy(Vector& x, const Vector& b, bool backwards) const;

  // The mean direction of the moves: 1 if all go to later states, −1 if to earlier ones.
  double drift() const;

  // I − W
  Eigen::SparseMatrix<double> matrix() const;

 private:
  // The k-th successor of each state of a slice; weight 0 where it has fewer.
  struct Terms {
    std::array<double, lanes> weight;
    std::array<std::uint32_t, lanes> place;
  };
  struct Slice {
    std::size_t first = 0;
    std::size_t width = 0;
  };

  void sweep_slice(std::size_t index, double* x, const Vector* b) const;

  std::vector<Slice> slices_;
  std::vector<Terms> terms_;
  double survival_ = 1;
};

}  // namespace qproof::solver
