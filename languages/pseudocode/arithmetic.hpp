// Arithmetic that never wraps, on a whole run of drawn values at once.
//
// While the values of a run behave alike, a number is kept as base + slope × k, where k says which of them was drawn.
// When they stop behaving alike the run is split and each part tried again, so `random(0, 2^31 - 1) % m` takes m runs.
// Ordinary exploring has one such draw at a time. Where draws are postponed, several can be open at once.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "enumerate/graph/graph.hpp"
#include "languages/pseudocode/syntax.hpp"
#include "languages/pseudocode/value.hpp"

namespace shuffleproof::language {

struct Split {
  enum class Way {
    at,       // the first `size` values, and the rest
    residues  // `size` runs, each of every size-th value
  };
  Way way;
  std::uint64_t size;
  std::uint32_t draw = 0;

  std::uint64_t parts() const { return way == Way::at ? 2 : size; }
  DrawRun part(const DrawRun& run, std::uint64_t index) const;
};

// `count` values of a run, from the one at `offset`, taking every stride-th.
DrawRun part_of(const DrawRun& run, std::uint64_t offset, std::uint64_t stride, std::uint64_t count);

// Why a computation has no result.
enum class Obstacle { split, division_by_zero, negative_exponent, too_large };

class Arithmetic {
 public:
  __extension__ using Wide = __int128;
  struct Line {
    Wide base;
    Wide slope;
    std::uint32_t draw = 0;  // whose k it is
    Wide at(std::uint64_t k) const { return base + slope * k; }
    bool operator==(const Line&) const = default;
  };

  // Forgets all draws and starts on a new run. Gives the number that was drawn.
  Value begin(const DrawRun& run) {
    forget_draws();
    return open_draw(run);
  }
  void forget_draws();
  Value open_draw(const DrawRun& run);
  Value add_line(const Line& line);

  // For each draw, how many values its run has; 0 once it has become a digit of a joined draw.
  std::vector<std::uint64_t>& run_sizes() { return run_sizes_; }

  // The common case, where both are small numbers and so is the result. False if compute() is needed.
  static bool compute_small(syntax::Operator op, std::int64_t left, std::int64_t right, std::int64_t& result);

  // Both must be numeric. Without a result, see obstacle().
  std::optional<Value> compute(syntax::Operator op, Value left, Value right);

  // The split of a drawn number's run into single values.
  Split into_single_values(Value drawn) const {
    const std::uint32_t draw = lines_[drawn.payload].draw;
    return {Split::Way::residues, run_sizes_[draw], draw};
  }

  // If set, a remainder is split off before its quotient, which can then stay open.
  bool takes_low_digits_first = false;

  Obstacle obstacle() const { return obstacle_; }
  Split split() const { return split_; }

  Line to_line(Value value) const { return value.kind == Kind::drawn ? lines_[value.payload] : Line{value.payload, 0}; }
  Value from_integer(const mpz_class& number);
  mpz_class to_integer(Value value) const { return value.kind == Kind::big ? *bigs_[value.payload] : value.payload; }

  // What big numbers have cost since the last call.
  std::uint64_t take_steps() { return std::exchange(steps_, 0); }
  std::uint64_t take_bytes() { return std::exchange(bytes_, 0); }

 private:
  std::optional<Value> compute_big(syntax::Operator op, const mpz_class& left, const mpz_class& right);
  std::optional<Value> compute_drawn(syntax::Operator op, const Line& left, const Line& right);
  std::optional<Value> divide_drawn(syntax::Operator op, const Line& left, Wide divisor);
  std::optional<Value> join(const Line& left, const Line& right);
  std::optional<Value> from_line(const Line& line);
  void turn_to(std::uint32_t draw);
  std::nullopt_t need_single_values() { return ask_for({Split::Way::residues, run_size_}); }

  // Whether a monotonic function of k is the same over the run. If not, asks for a split where it first changes.
  template <class Monotonic>
  bool is_constant(Monotonic function);

  std::nullopt_t ask_for(Split split);
  std::nullopt_t stop(Obstacle obstacle);

  std::vector<std::uint64_t> run_sizes_;
  std::uint32_t draw_ = 0;  // with which the computation is concerned
  std::uint64_t run_size_ = 1;
  std::vector<Line> lines_;
  std::map<mpz_class, std::int64_t> big_ids_;  // so that equal numbers are equal values
  std::vector<const mpz_class*> bigs_;
  std::uint64_t steps_ = 0;
  std::uint64_t bytes_ = 0;
  Obstacle obstacle_ = Obstacle::split;
  Split split_{};
};

inline bool Arithmetic::compute_small(syntax::Operator op, std::int64_t left, std::int64_t right,
                                      std::int64_t& result) {
  using enum syntax::Operator;
  const auto gives = [&](std::int64_t answer) {
    result = answer;
    return true;
  };
  switch (op) {
    case add:
      return !__builtin_add_overflow(left, right, &result);
    case subtract:
      return !__builtin_sub_overflow(left, right, &result);
    case multiply:
      return !__builtin_mul_overflow(left, right, &result);
    case divide:
      return right > 0 && gives(left / right);
    case remainder:
      return right > 0 && gives(left % right);
    case equal:
      return gives(left == right);
    case not_equal:
      return gives(left != right);
    case less:
      return gives(left < right);
    case less_equal:
      return gives(left <= right);
    case greater:
      return gives(left > right);
    case greater_equal:
      return gives(left >= right);
    default:
      return false;
  }
}

}  // namespace shuffleproof::language
