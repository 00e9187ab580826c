#include "languages/pseudocode/arithmetic.hpp"

#include <algorithm>
#include <numeric>

#include "support/interner.hpp"
#include "support/limits.hpp"

namespace shuffleproof::language {

using syntax::Operator;

namespace {

// The result of a comparison whose two sides differ by a number of this sign.
Value compared(Operator op, int sign) {
  std::int64_t holds = 0;
  Arithmetic::compute_small(op, sign, 0, holds);
  return Value::of(holds);
}

template <class Number>
int sign_of(Number number) {
  return number > 0 ? 1 : number < 0 ? -1 : 0;
}

bool fits(Arithmetic::Wide number) { return number >= INT64_MIN && number <= INT64_MAX; }

bool fits(const Arithmetic::Line& line, std::uint64_t size) {
  return fits(line.base) && fits(line.slope) && fits(line.at(size - 1));
}

}  // namespace

DrawRun part_of(const DrawRun& run, std::uint64_t offset, std::uint64_t stride, std::uint64_t count) {
  return {run.at(offset), count == 1 ? 1 : run.step * static_cast<std::int64_t>(stride), count};
}

DrawRun Split::part(const DrawRun& run, std::uint64_t index) const {
  if (way == Way::residues) return part_of(run, index, size, (run.count - index - 1) / size + 1);
  return index == 0 ? part_of(run, 0, 1, size) : part_of(run, size, 1, run.count - size);
}

void Arithmetic::forget_draws() {
  run_sizes_.clear();
  lines_.clear();
}

Value Arithmetic::open_draw(const DrawRun& run) {
  if (run.count == 1) return Value::of(run.first);
  run_sizes_.push_back(run.count);
  return add_line({run.first, run.step, static_cast<std::uint32_t>(run_sizes_.size() - 1)});
}

Value Arithmetic::add_line(const Line& line) {
  lines_.push_back(line);
  return {Kind::drawn, std::ssize(lines_) - 1};
}

void Arithmetic::turn_to(std::uint32_t draw) {
  draw_ = draw;
  run_size_ = run_sizes_[draw];
}

std::optional<Value> Arithmetic::compute(Operator op, Value left, Value right) {
  if (left.kind != Kind::drawn && right.kind != Kind::drawn)
    return compute_big(op, to_integer(left), to_integer(right));
  const Line one = to_line(left);
  const Line other = to_line(right);
  if (left.kind == right.kind && one.draw != other.draw) {
    const int sign = op == Operator::add ? 1 : op == Operator::subtract ? -1 : 0;
    if (const auto joined = sign != 0 ? join(one, {sign * other.base, sign * other.slope, other.draw}) : std::nullopt)
      return joined;
    turn_to(run_sizes_[one.draw] <= run_sizes_[other.draw] ? one.draw : other.draw);
    return need_single_values();
  }
  turn_to(left.kind == Kind::drawn ? one.draw : other.draw);
  if (left.kind == Kind::big || right.kind == Kind::big || run_size_ == 0) return need_single_values();
  return compute_drawn(op, one, other);
}

// The sum of two draws is one draw, if they are its high and its low digit. They cannot be used apart after that.
std::optional<Value> Arithmetic::join(const Line& left, const Line& right) {
  const bool left_is_low = right.slope == left.slope * run_sizes_[left.draw];
  if (!left_is_low && left.slope != right.slope * run_sizes_[right.draw]) return std::nullopt;
  const Wide size = Wide{run_sizes_[left.draw]} * run_sizes_[right.draw];
  const Line sum{left.base + right.base, (left_is_low ? left : right).slope,
                 static_cast<std::uint32_t>(run_sizes_.size())};
  if (size == 0 || !fits(size - 1) || !fits(sum, static_cast<std::uint64_t>(size))) return std::nullopt;
  run_sizes_[left.draw] = run_sizes_[right.draw] = 0;
  run_sizes_.push_back(static_cast<std::uint64_t>(size));
  return add_line(sum);
}

std::optional<Value> Arithmetic::compute_big(Operator op, const mpz_class& left, const mpz_class& right) {
  const auto charge = [&](const mpz_class& number) {
    const std::size_t limbs = mpz_size(number.get_mpz_t());
    steps_ += 10 + limbs + limbs * limbs / 32;
  };
  charge(left);
  charge(right);
  mpz_class result;
  switch (op) {
    case Operator::add:
      result = left + right;
      break;
    case Operator::subtract:
      result = left - right;
      break;
    case Operator::multiply:
      result = left * right;
      break;
    case Operator::divide:
    case Operator::remainder:
      if (right == 0) return stop(Obstacle::division_by_zero);
      result = op == Operator::divide ? mpz_class(left / right) : mpz_class(left % right);
      break;
    case Operator::power:
      if (abs(left) == 1 || right == 0) return Value::of(left == -1 && right % 2 != 0 ? -1 : 1);
      if (right < 0) return stop(left == 0 ? Obstacle::division_by_zero : Obstacle::negative_exponent);
      if (left == 0) return Value::of(0);
      if (right * (mpz_sizeinbase(left.get_mpz_t(), 2) - 1) > limits::number_bits) return stop(Obstacle::too_large);
      mpz_pow_ui(result.get_mpz_t(), left.get_mpz_t(), right.get_ui());
      break;
    default:
      return compared(op, cmp(left, right));
  }
  if (mpz_sizeinbase(result.get_mpz_t(), 2) > limits::number_bits) return stop(Obstacle::too_large);
  charge(result);
  return from_integer(result);
}

Value Arithmetic::from_integer(const mpz_class& number) {
  if (number.fits_slong_p()) return Value::of(number.get_si());
  const auto [entry, is_new] = big_ids_.try_emplace(number, bigs_.size());
  if (is_new) {
    bigs_.push_back(&entry->first);
    bytes_ += mpz_size(number.get_mpz_t()) * sizeof(mp_limb_t) + Interner::overhead_bytes;
  }
  return {Kind::big, entry->second};
}

// Every line fits 64 bits in base, slope and last value, so nothing here overflows 128.
std::optional<Value> Arithmetic::compute_drawn(Operator op, const Line& left, const Line& right) {
  const Line difference{left.base - right.base, left.slope - right.slope};
  switch (op) {
    case Operator::add:
      return from_line({left.base + right.base, left.slope + right.slope});
    case Operator::subtract:
      return from_line(difference);
    case Operator::multiply:
      if (left.slope != 0 && right.slope != 0) return need_single_values();
      return from_line({left.base * right.base, left.base * right.slope + left.slope * right.base});
    case Operator::divide:
    case Operator::remainder:
      if (right.slope != 0) return need_single_values();
      return right.base == 0 ? stop(Obstacle::division_by_zero) : divide_drawn(op, left, right.base);
    case Operator::power:
      return need_single_values();
    default:
      break;
  }
  const auto sign_at = [&](std::uint64_t k) { return sign_of(difference.at(k)); };
  const bool is_ordering = op != Operator::equal && op != Operator::not_equal;
  const auto side_at = [&](std::uint64_t k) { return is_ordering ? compared(op, sign_at(k)).payload : sign_at(k); };
  if (!is_constant(side_at)) return std::nullopt;
  return compared(op, sign_at(0));
}

std::optional<Value> Arithmetic::divide_drawn(Operator op, const Line& left, Wide divisor) {
  // Division rounds towards zero, so the two sides of zero follow different patterns.
  if (!is_constant([&](std::uint64_t k) { return left.at(k) < 0; })) return std::nullopt;
  const Wide quotient = left.base / divisor;
  if (left.slope % divisor == 0) {
    return from_line(op == Operator::divide ? Line{quotient, left.slope / divisor} : Line{left.base % divisor, 0});
  }
  const auto magnitude = [](Wide number) { return static_cast<std::uint64_t>(number < 0 ? -number : number); };
  const std::uint64_t period = magnitude(divisor) / std::gcd(magnitude(left.slope), magnitude(divisor));
  const std::uint64_t quotients = magnitude(left.at(run_size_ - 1) / divisor - quotient);
  // A small remainder is mostly an index, and then a cut at each wrap would end in single values.
  constexpr std::uint64_t small_period = 4096;
  const bool has_few_residues =
      period <= quotients || (period <= small_period && quotients >= (takes_low_digits_first ? 1 : 8));
  if (op == Operator::remainder && has_few_residues)
    return ask_for({Split::Way::residues, std::min(period, run_size_)});
  if (!is_constant([&](std::uint64_t k) { return left.at(k) / divisor; })) return std::nullopt;
  return from_line(op == Operator::divide ? Line{quotient, 0} : Line{left.base - quotient * divisor, left.slope});
}

std::optional<Value> Arithmetic::from_line(const Line& line) {
  if (!fits(line, run_size_)) return need_single_values();
  if (line.slope == 0) return Value::of(static_cast<std::int64_t>(line.base));
  // A long loop on a drawn number would otherwise fill the memory with lines.
  constexpr std::size_t most_lines = 1 << 16;
  if (lines_.size() >= most_lines) return need_single_values();
  return add_line({line.base, line.slope, draw_});
}

template <class Monotonic>
bool Arithmetic::is_constant(Monotonic function) {
  const auto at_first = function(0);
  std::uint64_t same = 0;
  std::uint64_t different = run_size_ - 1;
  if (function(different) == at_first) return true;
  while (different - same > 1) {
    const std::uint64_t middle = std::midpoint(same, different);
    (function(middle) == at_first ? same : different) = middle;
  }
  ask_for({Split::Way::at, different});
  return false;
}

std::nullopt_t Arithmetic::ask_for(Split split) {
  split_ = {split.way, split.size, draw_};
  return stop(Obstacle::split);
}

std::nullopt_t Arithmetic::stop(Obstacle obstacle) {
  obstacle_ = obstacle;
  return std::nullopt;
}

}  // namespace shuffleproof::language
