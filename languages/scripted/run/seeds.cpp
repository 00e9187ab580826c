// What is known of a seed, and what is wrong with it.
#include <algorithm>
#include <limits>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

Value Interpreter::combine_seeds(Binary operation, Value left, Value right) {
  using native::Op;
  const auto seed_of = [&](Value value) -> std::optional<native::Seed> {
    if (value.is(Origin::seed)) return unit.seeds[value.bits];
    const bool is_whole =
        value.is(Kind::integer) || (value.is(Kind::real) && value.as_real() >= 1 && value.as_real() < 1e18);
    return is_whole ? std::optional(native::Seed::constant(
                          value.is(Kind::real) ? static_cast<std::int64_t>(value.as_real()) : value.bits))
                    : std::nullopt;
  };
  constexpr Op operations[] = {Op::add, Op::sub,  Op::mul,  Op::udiv,    Op::udiv,   Op::urem,   Op::mul,
                               Op::shl, Op::lshr, Op::lshr, Op::bit_and, Op::bit_or, Op::bit_xor};
  const std::optional<native::Seed> first = seed_of(left);
  const std::optional<native::Seed> second = seed_of(right);
  const Symbol name = left.is(Origin::seed) ? left.ref : right.ref;
  if (!first || !second || operation >= Binary::less || operation == Binary::power)
    return Value::unknown(Origin::outside, name);
  return Value::unknown(
      Origin::seed, name,
      unit.seeds.add(native::combined({operations[static_cast<int>(operation)], 64, 64}, *first, *second)));
}

// What is wrong with a generator that gets this seed here, as a SeedFlaw.
Value Interpreter::seed_flaw(Value given) {
  using native::Seed;
  using native::SeedFlaw;
  const auto result = [&](SeedFlaw flaw) {
    if (flaw != SeedFlaw::none && world.is_in_main) poor_seed_in_main = place();
    return Value::integer(static_cast<int>(flaw), program.dialect == Dialect::java ? Type::int32 : Type::any);
  };
  given = current(given);
  if (given.is(Origin::counter) || given.is(Origin::card)) need(given);
  // How main seeds is no part of a question about the function alone.
  const auto is_constructor = [&](const Frame& each) {
    const Function& function = program.functions[each.function];
    return function.is_constructor && !function.is_library();
  };
  if (mode == Mode::setup && unit.asks_about_function && world.is_in_main &&
      std::ranges::none_of(world.frames, is_constructor))
    return result(SeedFlaw::none);
  if (given.is(Kind::integer) || given.is(Kind::real) || given.is(Kind::text)) {
    return result(world.has_drawn ? SeedFlaw::may_repeat : SeedFlaw::constant);
  }
  if (!given.is(Origin::seed) && !given.is(Origin::argument)) return result(SeedFlaw::may_not_vary);
  const std::uint32_t id =
      given.is(Origin::seed) ? static_cast<std::uint32_t>(given.bits) : unit.seeds.add(Seed::from(Seed::caller, 64));
  const Seed& seed = unit.seeds[id];
  const bool is_again = world.last_seed != 0 && world.has_drawn;
  SeedFlaw flaw = native::flaw_of(seed, is_again ? &unit.seeds[world.last_seed] : nullptr);
  // Two generators that are seeded one after the other make the same draws.
  const bool has_twin = world.last_seed != 0 && !is_again;
  if (flaw == SeedFlaw::none && has_twin && program.dialect == Dialect::java) flaw = SeedFlaw::may_repeat;
  if (flaw == SeedFlaw::none && is_in_repeated_call) flaw = native::flaw_on_each_call(seed);
  world.last_seed = id;
  return result(flaw);
}

}  // namespace shuffleproof::scripted
