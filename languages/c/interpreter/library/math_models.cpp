// The functions of <math.h> whose results are exact, and the compiler's own on integers.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/interpreter/run/arithmetic.hpp"

namespace shuffleproof::c {
namespace {

template <Op op>
Modelled on_float(Call& call) {
  const std::uint8_t width = call.instruction.operation.width;
  if (!call.instruction.gives_float) return std::nullopt;
  return compute(call.memory, {op, width, width}, call[0], op == Op::frem ? call[1] : Value::number(0));
}

Modelled round_to_long(Call& call) {
  const std::uint8_t width = call.callee.name.ends_with('f') ? 32 : 64;
  const Value rounded = compute(call.memory, {Op::round, width, width}, call[0], Value::number(0));
  return compute(call.memory, {Op::fptosi, 64, width}, rounded, Value::number(0));
}

// Taking a float from 0, unlike negating it, gives +0 for either zero.
Modelled absolute(Call& call) {
  const std::uint8_t width = call.instruction.operation.width;
  if (width == 0) return std::nullopt;
  const bool is_float = call.instruction.gives_float;
  const Value zero = Value::number(0);
  const Operation needs_turning =
      is_float ? Operation{Op::fcompare, 1, width, less | equal} : Operation{Op::scompare, 1, width, less};
  if (call.memory.number(compute(call.memory, needs_turning, call[0], zero)) == 0) return call[0];
  return compute(call.memory, {is_float ? Op::fsub : Op::sub, width, width}, zero, call[0]);
}

// fmin or fmax. Either passes over a NaN.
template <Relation wanted>
Modelled extreme(Call& call) {
  const std::uint8_t width = call.instruction.operation.width;
  if (width == 0 || !call.instruction.gives_float) return std::nullopt;
  const auto holds = [&](Relation relation, Value left, Value right) {
    return call.memory.number(compute(call.memory, {Op::fcompare, 1, width, relation}, left, right)) != 0;
  };
  return holds(wanted, call[1], call[0]) || holds(unordered, call[0], call[0]) ? call[1] : call[0];
}

// Only where the result is exact, or the same in every library.
Modelled power_or_root(Call& call) {
  if (call.instruction.operation.width != 64 || !call.instruction.gives_float) return std::nullopt;
  const double base = to_real(call.number(0), 64);
  if (call.arguments.size() == 1) return Value::number(from_real(std::sqrt(base), 64));
  const double exponent = to_real(call.number(1), 64);
  const double power = std::pow(base, exponent);
  if (base != std::trunc(base) || exponent != std::trunc(exponent) || exponent < 0 || !(std::abs(power) <= 0x1p53)) {
    call.memory.give_up("pow is modelled for whole numbers only");
  }
  return Value::number(from_real(power, 64));
}

Modelled count_bits(Call& call) {
  const std::uint64_t bits = call.number(0);
  const int width = call.instruction.operation.width;
  if (width == 0) return std::nullopt;
  if (call.callee.name == "llvm.ctpop") return Value::number(std::popcount(bits));
  if (bits == 0 && call.number(1) != 0) call.memory.give_up("C leaves the leading or trailing zeros of 0 undefined");
  if (call.callee.name == "llvm.cttz") return Value::number(std::min(std::countr_zero(bits), width));
  return Value::number(std::countl_zero(bits) - (64 - width));
}

// As `new T[n]` does, to find the size. It gives the product, and a flag after it.
Modelled with_overflow(Call& call) {
  const unsigned width = call.instruction.argument_widths[0];
  if (width == 0) return std::nullopt;
  const std::uint64_t left = call.number(0);
  const std::uint64_t right = call.number(1);
  const Weight exact = call.callee.name.find("mul") != std::string::npos ? Weight{left} * right : Weight{left} + right;
  return call.pair_of(static_cast<std::uint64_t>(exact), exact >> width != 0, width / 8);
}

constexpr auto math_rows = std::to_array<Model>({
    {"floor|floorf|llvm.floor", on_float<Op::floor>},
    {"ceil|ceilf|llvm.ceil", on_float<Op::ceil>},
    {"round|roundf|llvm.round", on_float<Op::round>},
    {"rint|rintf|nearbyint|llvm.rint|llvm.nearbyint", on_float<Op::rint>},
    {"trunc|truncf|llvm.trunc", on_float<Op::ftrunc>},
    {"fmod|fmodf", on_float<Op::frem>},
    {"fmin|fminf|llvm.minnum", extreme<less>},
    {"fmax|fmaxf|llvm.maxnum", extreme<greater>},
    {"lround|llround|lroundf|llroundf", round_to_long},
    {"abs|labs|llabs|fabs|llvm.abs|llvm.fabs", absolute},
    {"pow|sqrt|llvm.pow|llvm.sqrt", power_or_root},
    {"llvm.ctlz|llvm.cttz|llvm.ctpop", count_bits},
    {"llvm.umul.with.overflow|llvm.uadd.with.overflow", with_overflow},
});

}  // namespace

std::span<const Model> math_models() { return math_rows; }

}  // namespace shuffleproof::c
