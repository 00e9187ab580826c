// The clock, the ways to end a program, and the compiler's own calls.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "languages/c/interpreter/library/generators.hpp"
#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

Modelled first_argument(Call& call) { return call[0]; }
Modelled from_outside(Call&) { return Opaque{Unknown::input}.value(); }

void fill_with(Call& call, std::size_t argument, std::uint64_t size, Value unknown) {
  if (!call[argument].is_null())
    call.memory.fill(call.address(argument), size, {.kind = Kind::opaque, .ref = unknown.ref});
}

Value clock_reading(Call& call, std::uint64_t clock) { return seed_value(call.memory, Seed::from(clock, 64)); }

// A reading from before the call may be kept, and given to every call.
Value nanoseconds(Call& call) {
  return call.memory.context.is_in_call ? seed_value(call.memory, Seed::ticking())
                                        : clock_reading(call, Seed::fast_clock);
}

// It starts at 0 in each run, and may well be the same each time.
Modelled read_processor_time(Call& call) { return seed_value(call.memory, {.sources = Seed::fast_clock}); }

Modelled read_time(Call& call) {
  const Value now = seed_value(call.memory, Seed::from(Seed::slow_clock, 32));
  if (!call.arguments.empty()) fill_with(call, 0, sizeof(std::int64_t), now);
  return now;
}

Modelled read_process_id(Call& call) { return seed_value(call.memory, Seed::from(Seed::process, 22)); }

// The seconds come first, and then the fraction.
Modelled give_time(Call& call, std::size_t argument, Value fraction) {
  fill_with(call, argument, 2 * sizeof(std::int64_t), fraction);
  fill_with(call, argument, sizeof(std::int64_t), clock_reading(call, Seed::slow_clock));
  return Value::number(0);
}

Modelled read_time_and_zone(Call& call) {
  if (call.arguments.size() > 1) fill_with(call, 1, 2 * sizeof(std::int32_t), Opaque{Unknown::input}.value());
  return give_time(call, 0, clock_reading(call, Seed::fast_clock));
}

Modelled read_named_clock(Call& call) {
  const bool is_fine = call.number(0) == CLOCK_REALTIME || call.number(0) == CLOCK_MONOTONIC;
  return give_time(call, 1, is_fine ? nanoseconds(call) : clock_reading(call, Seed::fast_clock));
}

// Unlike the others, it gives 0 for failure, and its base for success.
Modelled read_time_in_base(Call& call) {
  if (call.number(1) != TIME_UTC) call.memory.give_up("timespec_get is modelled for TIME_UTC only");
  give_time(call, 0, nanoseconds(call));
  return Value::number(TIME_UTC);
}

// They are taken for a seed until the code shows that they are more, and then runtime.c draws them.
Modelled give_entropy(Call& call, std::size_t argument, std::uint64_t size, std::uint64_t result) {
  if (is_device_drawn_from(call.memory)) return std::nullopt;
  fill_with(call, argument, size, device_value(call.memory, 64));
  return Value::number(result);
}

Modelled read_entropy(Call& call) {
  const std::uint64_t size = call.number(1);
  constexpr std::uint64_t most_for_getentropy = 256;
  if (call.callee.name == "getentropy" && size > most_for_getentropy) return Value::number(UINT32_MAX);  // -1
  return give_entropy(call, 0, size, call.callee.name == "getrandom" ? size : 0);
}

// The only file that can be read is the system's source of random bytes. Its stream or descriptor is this number.
constexpr std::uint64_t entropy_file = INT32_MAX;

Modelled open_file(Call& call) {
  const bool is_fixed = !call.arguments.empty() && call[0].kind == Kind::pointer && call[0].ref >= first_global;
  const std::string path = is_fixed ? read_text(call.memory, call.address(0)) : "";
  return path == "/dev/urandom" || path == "/dev/random" ? Value::number(entropy_file)
                                                         : next_input(call.memory, InputKind::stored);
}

Modelled read_file(Call& call) {
  const bool is_stream = call.callee.name == "fread";
  if (call.number(is_stream ? 3 : 0) != entropy_file) call.memory.give_up("reading a file is not modelled");
  const std::uint64_t count = call.number(2);
  return is_stream ? give_entropy(call, 0, count * call.number(1), count) : give_entropy(call, 1, count, count);
}

Modelled start_variable_arguments(Call& call) {
  fill_with(call, 0, call.memory.room_at(call.address(0)), Opaque{Unknown::input}.value());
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
    call.memory.fail(FaultKind::empty_range, "this distribution's lower bound is above its upper one", "check them");
  }
  if (condition.find("size()") != std::string::npos) {
    call.memory.fail(FaultKind::out_of_bounds, "this index is not below the container's size()", "keep it in range");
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
  call.memory.fail(FaultKind::other, "the program crashes here", "a function may lack its return statement");
}

// A static local is initialised once.
Modelled acquire_guard(Call& call) { return Value::number(call.memory.load_number(call.address(0), 1) == 0); }

Modelled release_guard(Call& call) {
  call.memory.store(call.address(0), Value::number(1), 1);
  return Value{};
}

constexpr auto system_rows = std::to_array<Model>({
    {"setlocale|std::ios_base::sync_with_stdio|std::basic_ios::tie|std::basic_ios::fill", from_outside, false,
     is_declared_only},
    {"time", read_time},
    {"clock", read_processor_time},
    {"std::chrono::system_clock::now|std::chrono::steady_clock::now",
     [](Call& call) -> Modelled { return nanoseconds(call); }},
    {"GetTickCount|GetTickCount64",
     [](Call& call) -> Modelled { return seed_value(call.memory, Seed::from(Seed::fast_clock, 32)); }, false,
     is_declared_only},
    {"getpid", read_process_id},
    {"gettimeofday", read_time_and_zone},
    {"timespec_get", read_time_in_base},
    {"clock_gettime", read_named_clock},
    {"getrandom|getentropy|arc4random_buf", read_entropy, true},
    {"fopen|open", open_file},
    {"fread|read", read_file, true},
    {"fclose|close", do_nothing},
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
    {"__cxa_atexit|__cxa_thread_atexit|atexit|setbuf|setvbuf|clrscr|Sleep|sleep|usleep|nanosleep|llvm.stacksave|llvm."
     "stackrestore|"
     "llvm.va_end|llvm.assume|llvm.is.constant|llvm.lifetime.start|llvm.lifetime.end|llvm.invariant.start|"
     "std::ios_base::Init::Init|std::ios_base::Init::~Init|"
     "std::allocator::allocator|std::allocator::~allocator",
     do_nothing, false, is_declared_only},
});

}  // namespace

std::span<const Model> system_models() { return system_rows; }

}  // namespace shuffleproof::c
