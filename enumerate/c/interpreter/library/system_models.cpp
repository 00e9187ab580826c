// Output, input, the clock, the ways to end a program, and the compiler's own calls.
#include <fmt/core.h>
#include <fmt/printf.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "enumerate/c/interpreter/library/generators.hpp"
#include "enumerate/c/interpreter/library/models.hpp"
#include "enumerate/c/interpreter/run/arithmetic.hpp"

namespace shuffleproof::c {
namespace {

Modelled do_nothing(Call&) { return Value::number(0); }
Modelled first_argument(Call& call) { return call[0]; }
Modelled from_outside(Call&) { return Opaque{Unknown::input}.value(); }
bool is_declared_only(const Function& function) { return !function.has_body; }

// Nothing is printed, and so nothing needs to be known; but what is printed must have been set.
Modelled print(Call& call) {
  for (const Value argument : call.arguments) {
    if (argument.kind == Kind::unset) call.memory.number(argument);
  }
  ++call.memory.context.outputs;
  return from_outside(call);
}

template <std::size_t format_index>
Modelled print_formatted(Call& call) {
  const std::string format = read_text(call.memory, call.address(format_index));
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = std::min(format.find_first_not_of("0123456789.-+ #*$hljzt", at + 1), format.size());
    if (format[at] == 'n') call.memory.give_up("%n is not modelled");
  }
  return print(call);
}

bool writes_to_stream(const Function& function) {
  const std::string_view name = function.full_name;
  return name.starts_with("std::basic_ostream<char") || name.starts_with("std::ostream");
}

// Any stream other than the standard ones has a constructor, which is not modelled.
Modelled print_to_stream(Call& call) {
  print(call);
  return call[0];
}

std::string formatted(Call& call, std::size_t next) {
  constexpr std::size_t longest_conversion = 6;
  const std::string format = read_text(call.memory, call.address(next++));
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%' || format[at + 1] == '%') {
      text += format[at];
      at += format[at] == '%';
      continue;
    }
    const std::size_t end = std::min(format.find_first_not_of("0123456789.-+ #lz", at + 1), format.size());
    const std::string conversion = format.substr(at, end + 1 - at);
    const char letter = conversion.size() > longest_conversion ? '?' : format[end];
    if (letter == 's') {
      text += fmt::sprintf(conversion, read_text(call.memory, call.address(next++)));
    } else if (letter == 'd' || letter == 'i' || letter == 'c' || letter == 'u' || letter == 'x' || letter == 'X') {
      const std::int64_t number = call.signed_number(next++);
      text += conversion.find_first_of("lz") == std::string::npos ? fmt::sprintf(conversion, static_cast<int>(number))
                                                                  : fmt::sprintf(conversion, number);
    } else {
      call.memory.give_up(fmt::format("'{}' is not modelled in {}", conversion, call.callee.name));
    }
    at = end;
  }
  return text;
}

Modelled print_to_text(Call& call) {
  const bool is_bounded = call.callee.name == "snprintf";
  const std::uint64_t room = is_bounded ? call.number(1) : UINT64_MAX;
  const std::string text = formatted(call, is_bounded ? 2 : 1);
  if (room > 0) write_text(call.memory, call.address(0), text.substr(0, room - 1));
  return Value::number(text.size());
}

Modelled read_input(Call& call) {
  call.memory.give_up("this reads input, which is not known; move the shuffle into a function that reads none");
}

template <Unknown reason>
void fill_with(Call& call, std::size_t argument, std::uint64_t size) {
  if (call[argument].is_null()) return;
  constexpr std::uint64_t word = SeedValue::last_byte + 1;
  for (std::uint64_t at = 0; at < size; at += word) {
    call.memory.store(call.address(argument) + static_cast<std::int64_t>(at), fresh_seed(call.memory.context, {reason}),
                      std::min(word, size - at));
  }
}

Modelled read_clock(Call& call) { return fresh_seed(call.memory.context, {Unknown::clock}); }

Modelled read_time(Call& call) {
  if (call[0].kind == Kind::pointer) fill_with<Unknown::clock>(call, 0, sizeof(std::int64_t));
  return read_clock(call);
}

template <std::size_t argument>
Modelled read_fine_time(Call& call) {
  fill_with<Unknown::clock>(call, argument, 2 * sizeof(std::int64_t));
  return Value::number(0);
}

Modelled read_entropy(Call& call) {
  const std::uint64_t size = call.number(1);
  fill_with<Unknown::entropy>(call, 0, size);
  return Value::number(call.callee.name == "getrandom" ? size : 0);
}

Modelled start_variable_arguments(Call& call) {
  fill_with<Unknown::input>(call, 0, call.memory.room_at(call.address(0)));
  return Value{};
}

Modelled leave_program(Call& call) {
  call.memory.give_up(fmt::format("the code calls {} before the shuffle is done", call.callee.name));
}

Modelled fail_assertion(Call& call) {
  call.memory.fail(FaultKind::other, fmt::format("the assertion '{}' fails", read_text(call.memory, call.address(0))));
}

Modelled fail_precondition(Call& call) {
  const std::string condition = read_text(call.memory, call.address(3));
  if (condition == "_M_a <= _M_b") {
    call.memory.fail(FaultKind::empty_range, "this distribution's lower bound is above its upper one; check them");
  }
  if (condition.find("size()") != std::string::npos) {
    call.memory.fail(FaultKind::out_of_bounds, "this index is not below the container's size(); keep it in range");
  }
  if (condition.find("empty()") != std::string::npos) {
    call.memory.fail(FaultKind::out_of_bounds, "this takes an element from an empty container");
  }
  call.memory.fail(FaultKind::other, fmt::format("this breaks the library's precondition '{}'", condition));
}

Modelled throw_exception(Call& call) {
  const bool may_be_caught = std::ranges::any_of(
      call.memory.state.frames, [](const Frame& frame) { return frame.function->is_users && frame.body->catches; });
  if (!may_be_caught && call.callee.name.starts_with("std::__throw_out_of_range")) {
    call.memory.fail(FaultKind::out_of_bounds, "this index is out of range, so std::out_of_range is thrown");
  }
  call.memory.give_up("this throws an exception, which is not modelled");
}

Modelled trap(Call& call) {
  call.memory.fail(FaultKind::other, "the program crashes here; a function may lack its return statement");
}

// A static local is initialised once.
Modelled acquire_guard(Call& call) { return Value::number(call.memory.load_number(call.address(0), 1) == 0); }

Modelled release_guard(Call& call) {
  call.memory.store(call.address(0), Value::number(1), 1);
  return Value{};
}

template <Op op>
Modelled on_float(Call& call) {
  const std::uint8_t width = call.instruction.operation.width;
  if (!call.instruction.gives_float) return std::nullopt;
  return compute(call.memory, {op, width, width}, call[0], op == Op::frem ? call[1] : Value::number(0));
}

Modelled round_to_long(Call& call) {
  const Value rounded = compute(call.memory, {Op::round, 64, 64}, call[0], Value::number(0));
  return compute(call.memory, {Op::fptosi, 64, 64}, rounded, Value::number(0));
}

Modelled absolute(Call& call) {
  const std::uint8_t width = call.instruction.operation.width;
  const bool is_float = call.instruction.gives_float;
  const Value zero = Value::number(0);
  const Value is_negative =
      compute(call.memory, {is_float ? Op::fcompare : Op::scompare, 1, width, less}, call[0], zero);
  if (call.memory.number(is_negative) == 0) return call[0];
  return is_float ? compute(call.memory, {Op::fneg, width, width}, call[0], zero)
                  : compute(call.memory, {Op::sub, width, width}, zero, call[0]);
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
  if (call.callee.name == "llvm.ctpop") return Value::number(std::popcount(bits));
  if (call.callee.name == "llvm.cttz") return Value::number(std::min(std::countr_zero(bits), width));
  return Value::number(std::countl_zero(bits) - (64 - width));
}

constexpr auto models = std::to_array<Model>({
    {"puts|putchar|putc|fputc|fputs|fwrite|fflush|perror|vprintf|vfprintf|system", print},
    {"printf", print_formatted<0>},
    {"fprintf", print_formatted<1>},
    {"sprintf|snprintf", print_to_text},
    {"std::operator<<|std::endl|std::flush|std::__ostream_insert|std::ostream::operator<<|std::ostream::put|"
     "std::ostream::write|std::ostream::flush|std::basic_ostream::operator<<|std::basic_ostream::put|"
     "std::basic_ostream::write|std::basic_ostream::flush",
     print_to_stream, false, writes_to_stream},
    {"getchar|getc|fgetc|getch|_getch|std::istream::get|std::istream::ignore", from_outside},
    {"scanf|__isoc99_scanf|__isoc23_scanf|fgets|gets|std::istream::operator>>|std::getline", read_input},
    {"time", read_time},
    {"clock|getpid|std::chrono::system_clock::now|std::chrono::steady_clock::now", read_clock},
    {"gettimeofday|timespec_get", read_fine_time<0>},
    {"clock_gettime", read_fine_time<1>},
    {"getrandom|getentropy|arc4random_buf", read_entropy},
    {"exit|_exit|_Exit|abort|std::terminate", leave_program},
    {"__assert_fail", fail_assertion},
    {"std::__glibcxx_assert_fail|std::__replacement_assert", fail_precondition},
    {"__cxa_allocate_exception|std::__throw_out_of_range|std::__throw_out_of_range_fmt|std::__throw_length_error|"
     "std::__throw_logic_error|std::__throw_bad_alloc|std::__throw_bad_array_new_length|std::__throw_bad_function_call",
     throw_exception},
    {"llvm.trap|llvm.ubsantrap", trap},
    {"__cxa_guard_acquire", acquire_guard},
    {"__cxa_guard_release", release_guard},
    {"llvm.va_start", start_variable_arguments},
    {"llvm.expect|llvm.threadlocal.address", first_argument},
    {"__cxa_atexit|__cxa_thread_atexit|atexit|setlocale|setbuf|setvbuf|sleep|usleep|llvm.stacksave|llvm.stackrestore|"
     "llvm.va_end|llvm.assume|llvm.is.constant|llvm.lifetime.start|llvm.lifetime.end|llvm.invariant.start|"
     "std::ios_base::Init::Init|std::ios_base::Init::~Init|std::ios_base::sync_with_stdio|std::basic_ios::tie|"
     "std::allocator::allocator|std::allocator::~allocator",
     do_nothing, false, is_declared_only},
    {"floor|floorf|llvm.floor", on_float<Op::floor>},
    {"ceil|ceilf|llvm.ceil", on_float<Op::ceil>},
    {"round|roundf|llvm.round", on_float<Op::round>},
    {"rint|rintf|nearbyint|llvm.rint|llvm.nearbyint", on_float<Op::rint>},
    {"trunc|truncf|llvm.trunc", on_float<Op::ftrunc>},
    {"fmod|fmodf", on_float<Op::frem>},
    {"lround|llround", round_to_long},
    {"abs|labs|llabs|fabs|llvm.abs|llvm.fabs", absolute},
    {"pow|sqrt|llvm.pow|llvm.sqrt", power_or_root},
    {"llvm.ctlz|llvm.cttz|llvm.ctpop", count_bits},
});

}  // namespace

std::span<const Model> system_models() { return models; }

}  // namespace shuffleproof::c
