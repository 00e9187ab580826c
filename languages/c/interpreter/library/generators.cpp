#include "languages/c/interpreter/library/generators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <bitset>

#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

enum class Origin : std::uint8_t {
  unseeded,
  caller,  // a seed that the file does not show
  device,
  clock,
  clock_in_shuffle,
  constant,             // once, before the shuffle is called
  constant_in_shuffle,  // see ConstantSeeds
  may_repeat_another,   // a draw is undecided
  constant_each_call,   // from here on, a draw is a fault
  clock_between_draws,
  same_seed_again,
  left_behind_by_copy,
};

struct Generator {
  Origin origin = Origin::unseeded;
  std::uint8_t stream = 0;  // the same in the copies of one generator, and in no other
  std::uint16_t seed_bits : 15 = 0;
  std::uint16_t has_spent_seed : 1 = 0;  // its value from the device or the caller may have gone into another's seed

  static Generator of(std::uint32_t ref) { return std::bit_cast<Generator>(ref); }
  std::uint32_t ref() const { return std::bit_cast<std::uint32_t>(*this); }
};

// Every generator in memory, but the one at `home`.
std::vector<Address> other_generators(Memory& memory, const Home& home) {
  std::vector<Address> found;
  const auto scan = [&](const Object* object, Address start) {
    // Its state is at least as aligned as it is large.
    for (std::size_t at = 0; object && at < object->cells.size(); at += generator_size) {
      const Cell& cell = object->cells[at];
      if (cell.kind == Kind::generator && home.address != start + at) found.push_back(start + at);
    }
    memory.context.steps += object ? object->cells.size() / 64 : 0;
  };
  const State& state = memory.state;
  for (ObjectId id = 0; id < state.objects.size(); ++id) {
    scan(state.objects[id].object.get(), {.object = id, .generation = state.objects[id].generation});
  }
  for (ObjectId index = 0; index < state.globals.size(); ++index)
    scan(state.globals[index].get(), {first_global + index});
  return found;
}

bool& drew_from_clock(Memory& memory, const Home& home) {
  return memory.state.drew_from_clock[home.address.has_value()];
}

Value state_of(Memory& memory, const Home& home) {
  const Value state = home.address ? memory.load(*home.address, generator_size)
                                   : memory.state.hidden_generators[static_cast<std::size_t>(home.hidden)];
  if (home.address && state.kind != Kind::generator) {
    memory.number(state);
    memory.give_up("this generator was set up in a way that is not modelled");
  }
  return state;
}

Generator generator_at(Memory& memory, Address address) { return Generator::of(memory.read(address, 1)[0].ref); }

void set_origin(Memory& memory, Address address, Origin origin, int line = 0) {
  const Generator generator{origin, generator_at(memory, address).stream};
  memory.store(address, {static_cast<std::uint64_t>(line), generator.ref(), Kind::generator}, generator_size);
}

SpentSeeds& spent_seeds(Memory& memory, const Home& home) { return memory.state.spent_seeds[home.address.has_value()]; }

// Returns whether it was in the list already.
bool spend(std::vector<std::uint32_t>& spent, std::uint32_t seed) {
  const auto place = std::ranges::lower_bound(spent, seed);
  if (place != spent.end() && *place == seed) return true;
  spent.insert(place, seed);
  return false;
}

// Whether main may have drawn already what this constant gives. rand() starts as if seeded with 1, and both it and
// minstd take 0 for 1.
bool spend_constant(Memory& memory, const Home& home, std::uint64_t seed) {
  SpentSeeds& spent = spent_seeds(memory, home);
  const std::uint32_t constant = std::max(static_cast<std::uint32_t>(seed), 1U);
  return (spend(spent.constants, constant) || (!home.address && constant == 1)) && spent.drew_from_constant;
}

Origin origin_of_constant(Memory& memory, const Home& home, std::uint64_t seed) {
  ConstantSeeds& seeds = memory.context.constant_seeds;
  if (!memory.context.is_in_shuffle) {
    const Frame* frame = memory.users_frame();
    if (seeds.phase == ConstantSeeds::Phase::recorded && frame != nullptr)
      seeds.main_reseeds |= !seeds.calls_in_main.insert(&frame->instruction()).second && seeds.draws > 0;
    return spend_constant(memory, home, seed) || seeds.main_reseeds ? Origin::constant_in_shuffle : Origin::constant;
  }
  if (seeds.phase == ConstantSeeds::Phase::recorded) {
    return seeds.seen.insert(seed).second ? Origin::constant_in_shuffle : Origin::constant_each_call;
  }
  const bool is_explained =
      seeds.phase == ConstantSeeds::Phase::first_only && seeds.seen.contains(seed) && !drew_from_clock(memory, home);
  return is_explained ? Origin::constant : Origin::constant_in_shuffle;
}

std::uint64_t bit_of_device_call(std::uint32_t source) { return std::uint64_t{1} << source % 64; }

// Whether this very seed was given before, and draws have been made since.
bool is_used_again(Memory& memory, const Home& home, Value seed, unsigned most_bits) {
  ConstantSeeds& seeds = memory.context.constant_seeds;
  const ConstantSeeds::Use use{Serials::Part::of(seed), most_bits, home.address.has_value()};
  if (seeds.phase != ConstantSeeds::Phase::recorded || use.seed == Serials::Part{}) return false;
  const bool is_repeated = seeds.draws_before.try_emplace(use, seeds.draws).first->second < seeds.draws;
  seeds.has_repeated |= is_repeated;
  return is_repeated;
}

// Whether the seed may be made only of values that have gone into an earlier one.
bool spend_root(Memory& memory, const Home& home, Value seed) {
  const std::uint32_t root = memory.context.unit.serials.root_of(Serials::Part::of(seed));
  return root == 0 || spend(spent_seeds(memory, home).roots, root);
}

// A value from random_device makes one good seed. While exploring, equal values cannot be told from related ones, and
// a new value has no serial: it is known by the call that gave it. Returns whether the value may be spent already.
bool spend_entropy(Memory& memory, const Home& home, Value seed) {
  const Context& context = memory.context;
  const bool is_exploring = !context.constant_seeds.has_serials();
  const bool has_serial = SeedValue::of(seed.bits).serial != 0;
  if (has_serial && !is_exploring) return spend_root(memory, home, seed);
  std::uint64_t& calls = memory.state.spent_device_calls[home.address.has_value()];
  const std::uint64_t call = bit_of_device_call(Opaque::of(seed.ref).source);
  if (is_exploring && ((calls & call) != 0 || (has_serial && spend_root(memory, home, seed)))) {
    memory.give_up(
        "this seeds again with no new value from random_device, and the same seed gives the same draws; seed "
        "one generator once, and keep it");
  }
  calls |= call;
  return !is_exploring || context.unit.shares_seeds;
}

Generator seeded_with(Memory& memory, const Home& home, Value seed, unsigned most_bits) {
  const auto bits = static_cast<std::uint16_t>(most_bits);
  if (seed.kind == Kind::pointer) return {Origin::caller, 0, bits, true};
  if (seed.kind == Kind::term && memory.context.unit.terms[seed.ref].has_draw) {
    memory.give_up("seeding a generator from another is not modelled; seed it once, or draw from the other");
  }
  if (seed.kind != Kind::opaque) {
    const std::uint64_t constant = memory.number(seed);
    const Origin origin = origin_of_constant(memory, home, constant);
    const bool is_repeated = is_used_again(memory, home, Value::number(constant), most_bits);
    return {is_repeated && origin != Origin::constant_each_call ? Origin::same_seed_again : origin};
  }
  const Opaque opaque = Opaque::of(seed.ref);
  if (opaque.is_guess() || opaque.reason == Unknown::card_value) memory.miss(opaque);
  if (is_used_again(memory, home, seed, most_bits)) return {Origin::same_seed_again};
  const std::uint16_t known_bits = SeedValue::of(seed.bits).varying_bits;
  const std::uint16_t varying_bits = known_bits == 0 ? bits : std::min(known_bits, bits);
  if (opaque.reason == Unknown::entropy) return {Origin::device, 0, varying_bits, spend_entropy(memory, home, seed)};
  if (opaque.reason == Unknown::clock) {
    if (drew_from_clock(memory, home)) return {Origin::clock_between_draws};
    return {memory.context.is_in_shuffle ? Origin::clock_in_shuffle : Origin::clock, 0, varying_bits};
  }
  if (drew_from_clock(memory, home) && !memory.context.constant_seeds.has_serials())
    memory.give_up("this seeds again between draws, with a value that is not known");
  // Arithmetic on any other unknown value leaves its bits as they were, so these hold no serial.
  return {Origin::caller, 0, bits, opaque.reason != Unknown::argument || spend_root(memory, home, seed)};
}

void place_generator(Memory& memory, const Home& home, Generator generator) {
  const auto line = static_cast<std::uint64_t>(memory.place().line);
  if (!home.address) {
    memory.state.hidden_generators[static_cast<std::size_t>(home.hidden)] = {line, generator.ref(), Kind::generator};
    return;
  }
  std::bitset<UINT8_MAX + 1> taken;
  for (const Address other : other_generators(memory, home)) {
    taken.set(generator_at(memory, other).stream);
    if (generator.origin == Origin::clock_in_shuffle && generator_at(memory, other).origin == generator.origin) {
      memory.give_up("two generators are seeded from the clock, and may draw the same numbers; use one");
    }
  }
  if (taken.all()) memory.give_up("there are too many generators");
  while (taken[generator.stream]) ++generator.stream;
  memory.store(*home.address, {line, generator.ref(), Kind::generator}, generator_size);
}

[[noreturn]] void refuse_draw(Memory& memory, Origin origin, std::uint64_t line) {
  if (origin == Origin::may_repeat_another) {
    memory.context.unit.shares_seeds |= memory.context.constant_seeds.has_serials();
    memory.give_up("this generator may draw what another has drawn, as they may have one seed; use a single generator");
  }
  if (origin == Origin::left_behind_by_copy) {
    memory.fail(FaultKind::seeding,
                "this draws again what a copy of the same generator has drawn; pass it by reference");
  }
  const char* cause =
      origin == Origin::clock_between_draws
          ? "the generator is seeded from the clock again between draws, so that draws repeat; seed it "
            "once, in main"
      : origin == Origin::same_seed_again
          ? "the generator is given the same seed again, so that draws repeat; seed it once, and keep it"
          : "the generator is given the same constant or default seed on each call, so that draws "
            "repeat; seed it once, from the clock or from std::random_device";
  throw Faulted{{FaultKind::seeding, {static_cast<int>(line)}, cause}};
}

bool may_share_seed(Generator first, Generator second) {
  const auto both_from = [&](Origin one, Origin other) {
    return (first.origin == one || first.origin == other) && (second.origin == one || second.origin == other);
  };
  if (both_from(Origin::device, Origin::caller)) return first.has_spent_seed || second.has_spent_seed;
  return both_from(Origin::clock, Origin::clock_in_shuffle) || both_from(Origin::constant, Origin::constant);
}

// After a draw from one engine: its copies would repeat that draw, and so may those that were seeded in the same way.
void mark_others(Memory& memory, const Home& home, Generator drawn) {
  for (const Address address : other_generators(memory, home)) {
    const Generator other = generator_at(memory, address);
    if (other.origin == Origin::left_behind_by_copy || other.origin == Origin::may_repeat_another) continue;
    if (other.stream == drawn.stream) {
      set_origin(memory, address, Origin::left_behind_by_copy);
    } else if (may_share_seed(drawn, other)) {
      set_origin(memory, address, Origin::may_repeat_another);
    }
  }
}

void note_seeding(Memory& memory, Generator generator, std::uint64_t line) {
  Context& context = memory.context;
  if (generator.seed_bits > 0) context.assumptions.add({.seed_bits = int{generator.seed_bits}});
  if (generator.origin == Origin::clock_in_shuffle) {
    context.warnings.insert(fmt::format(
        "line {} seeds from the clock inside the shuffle, so two calls at nearly the same time may deal alike; seed "
        "once, in main",
        line));
  } else if (generator.origin == Origin::constant) {
    context.warnings.insert(
        fmt::format("line {} seeds with a constant, so every run of the program deals alike", line));
  }
}

}  // namespace

void seed_generator(Memory& memory, const Home& home, Value seed, unsigned most_bits) {
  place_generator(memory, home, seeded_with(memory, home, seed, most_bits));
}

Value fresh_entropy(Memory& memory, std::uint32_t source, unsigned bits) {
  for (std::uint64_t& spent : memory.state.spent_device_calls) spent &= ~bit_of_device_call(source);
  return fresh_seed(memory.context, {Unknown::entropy, source}, bits);
}

Value fresh_seed(Context& context, Opaque origin, unsigned bits) {
  const std::uint32_t serial = context.constant_seeds.has_serials() ? context.unit.serials.fresh() : 0;
  return origin.value(SeedValue{static_cast<std::uint8_t>(bits), serial}.bits());
}

bool is_left_behind(Cell cell) {
  return cell.kind == Kind::generator && Generator::of(cell.ref).origin == Origin::left_behind_by_copy;
}

void construct_generator(Memory& memory, Address address) { place_generator(memory, {address}, {Origin::caller}); }

void skip_draws(Memory& memory, Address address, Value count) {
  const Generator generator = Generator::of(state_of(memory, {address}).ref);
  ConstantSeeds& seeds = memory.context.constant_seeds;
  const bool has_constant_seed =
      generator.origin == Origin::constant_in_shuffle || generator.origin == Origin::constant_each_call;
  // How far it skips is then part of the seed.
  if (has_constant_seed && seeds.phase == ConstantSeeds::Phase::recorded &&
      seeds.seen.insert(~memory.number(count)).second) {
    set_origin(memory, address, Origin::constant_in_shuffle, memory.place().line);
  }
  // Whether copies still draw alike depends on how far each goes, which is not followed.
  if (generator.origin == Origin::left_behind_by_copy) set_origin(memory, address, Origin::may_repeat_another);
  for (const Address other : other_generators(memory, {address})) {
    if (generator_at(memory, other).stream == generator.stream) set_origin(memory, other, Origin::may_repeat_another);
  }
}

void use_generator(Memory& memory, const Home& home) {
  const Value state = state_of(memory, home);
  const Generator generator = Generator::of(state.ref);
  const ConstantSeeds::Phase phase = memory.context.constant_seeds.phase;
  if (phase == ConstantSeeds::Phase::ignored) return;
  if (generator.origin >= Origin::may_repeat_another) refuse_draw(memory, generator.origin, state.bits);
  if (generator.origin == Origin::constant_in_shuffle && phase != ConstantSeeds::Phase::recorded) {
    memory.give_up(
        fmt::format("line {} seeds with a value that is neither random nor plainly the same on each call; "
                    "seed once, in main",
                    state.bits));
  }
  ++memory.context.constant_seeds.draws;
  note_seeding(memory, generator, state.bits);
  // The caller of a shuffle may have seeded from the clock, but nothing comes before main.
  const bool is_fixed = generator.origin == Origin::constant || generator.origin == Origin::unseeded;
  if (is_fixed && !memory.context.is_in_shuffle) {
    spent_seeds(memory, home).drew_from_constant = true;
  } else if (generator.origin != Origin::device) {
    drew_from_clock(memory, home) = true;
  }
  if (home.address) mark_others(memory, home, generator);
}

}  // namespace shuffleproof::c
