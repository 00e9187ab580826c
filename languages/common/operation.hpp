// The arithmetic of LLVM, on plain numbers.
#pragma once

#include <cstdint>
#include <optional>

namespace shuffleproof::native {

enum class Op : std::uint8_t {
  // Of two operands.
  add,
  sub,
  mul,
  udiv,
  sdiv,
  urem,
  srem,
  shl,
  lshr,
  ashr,
  bit_and,
  bit_or,
  bit_xor,
  fadd,
  fsub,
  fmul,
  fdiv,
  frem,
  ucompare,
  scompare,
  fcompare,
  // Of one.
  trunc,
  zext,
  sext,
  fresize,
  uitofp,
  sitofp,
  fptoui,
  fptosi,
  fneg,
  floor,
  ceil,
  round,
  rint,
  ftrunc,
};

// The outcomes for which a comparison is true, as in LLVMRealPredicate.
enum Relation : std::uint8_t { equal = 1, greater = 2, less = 4, unordered = 8 };

struct Operation {
  Op op = Op::add;
  std::uint8_t width = 0;  // in bits; a float has 32 or 64
  std::uint8_t operand_width = 0;
  std::uint8_t relations = 0;

  bool is_unary() const { return op >= Op::trunc; }
  bool is_comparison() const { return op >= Op::ucompare && op <= Op::fcompare; }
  bool is_equality() const { return op == Op::ucompare && (relations == equal || relations == (less | greater)); }
  bool is_division() const { return op >= Op::udiv && op <= Op::srem; }
  bool is_shift() const { return op >= Op::shl && op <= Op::ashr; }
  bool gives_float() const {
    return (op >= Op::fadd && op <= Op::frem) || (op >= Op::fresize && op <= Op::sitofp) || op >= Op::fneg;
  }
  bool operator==(const Operation&) const = default;
};

// None where C leaves the result undefined: a division by zero or one that overflows, too long a shift, or a float
// that does not fit its integer.
std::optional<std::uint64_t> apply(Operation operation, std::uint64_t left, std::uint64_t right);

// Whether a sum, difference or product would overflow, taken as signed.
bool overflows(Operation operation, std::uint64_t left, std::uint64_t right);

double to_real(std::uint64_t bits, unsigned width);
std::uint64_t from_real(double real, unsigned width);

}  // namespace shuffleproof::native
