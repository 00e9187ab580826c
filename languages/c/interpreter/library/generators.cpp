#include "languages/c/interpreter/library/generators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <bitset>
#include <utility>

#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

constexpr int seed_id_bits = 18;

struct Generator {
  std::uint32_t seed : seed_id_bits = 0;
  std::uint32_t stream : 8 = 0;  // the same in the copies of one generator, and in no other
  std::uint32_t flaw_number : 4 = static_cast<std::uint32_t>(SeedFlaw::never_seeded);
  std::uint32_t is_from_call : 1 = 0;  // its seed or its flaw, and not from the way to the call
  std::uint32_t has_drawn : 1 = 0;

  SeedFlaw flaw() const { return static_cast<SeedFlaw>(flaw_number); }
  Generator with(SeedFlaw flaw) const {
    return {seed, stream, static_cast<std::uint32_t>(flaw), is_from_call, has_drawn};
  }
  static Generator of(Value state) {
    return state.kind == Kind::unset ? Generator{} : std::bit_cast<Generator>(state.ref);
  }
};

// Calls visit(address, cell) for the first cell of each word of memory that has this kind.
void for_each_word(Memory& memory, Kind kind, const auto& visit) {
  const auto scan = [&](const std::shared_ptr<Object>& object, Address start) {
    for (std::size_t at = 0; object && at < object->cells.size(); at += generator_size) {
      if (object->cells[at].kind == kind) visit(start + at, Cell(object->cells[at]));
    }
    memory.context.steps += object ? object->cells.size() / 64 : 0;
  };
  const State& state = memory.state;
  for (ObjectId id = 0; id < state.objects.size(); ++id)
    scan(state.objects[id].object, {.object = id, .generation = state.objects[id].generation});
  for (ObjectId index = 0; index < state.globals.size(); ++index) scan(state.globals[index], {first_global + index});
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

// A sound generator is meant to move on, and so leaves nothing behind for a later call to fear.
void put_generator(Memory& memory, const Home& home, Generator generator, std::uint64_t line) {
  const Value state{line, std::bit_cast<std::uint32_t>(generator), Kind::generator};
  if (!home.address) {
    memory.state.hidden_generators[static_cast<std::size_t>(home.hidden)] = state;
    return;
  }
  const bool was_running = memory.is_running;
  memory.is_running = was_running && generator.flaw() == SeedFlaw::copied;
  memory.store(*home.address, state, generator_size);
  memory.is_running = was_running;
}

// Gives each other engine the flaw that `flaw_for` finds in it.
void mark_others(Memory& memory, Address address, const auto& flaw_for) {
  for_each_word(memory, Kind::generator, [&](Address place, Cell cell) {
    Generator other = Generator::of({0, cell.ref, Kind::generator});
    const SeedFlaw flaw = flaw_for(other);
    if (place == address || flaw == SeedFlaw::none || flaw == other.flaw()) return;
    other.is_from_call = 1;
    put_generator(memory, {place}, other.with(flaw), 0);
  });
}

// The values that came from the same place as this seed can make no good seed any more.
void spend(Memory& memory, std::uint32_t spent) {
  const Seeds& seeds = memory.context.unit.seeds;
  const std::uint64_t devices = seeds[spent].sources >> Seed::first_device << Seed::first_device;
  const auto marked = [&](std::uint32_t ref) {
    const Opaque opaque = Opaque::of(ref);
    if (opaque.reason != Unknown::seed || (seeds[opaque.source].sources & devices) == 0) return ref;
    Seed seed = seeds[opaque.source];
    seed.spent_as = spent;
    return seed_value(memory, seed).ref;
  };
  if (devices == 0) return;
  for (Value& value : memory.state.registers) value.ref = value.kind == Kind::opaque ? marked(value.ref) : value.ref;
  for_each_word(memory, Kind::opaque, [&](Address place, Cell cell) {
    if (marked(cell.ref) == cell.ref) return;
    for (Cell& each : memory.write(place, std::min<std::int64_t>(generator_size, memory.room_at(place)))) {
      if (each.kind == Kind::opaque) each.ref = marked(each.ref);
    }
  });
}

// A parameter is the caller's business, if the caller is not known. Of any other unknown value nothing can be shown.
Seed seed_in(Memory& memory, Value value) {
  const Unit& unit = memory.context.unit;
  if (value.kind == Kind::term && unit.terms[value.ref].has_draw)
    memory.give_up("seeding a generator from another is not modelled", "seed it once, or draw from the other");
  if (value.kind != Kind::opaque && value.kind != Kind::pointer && (value.kind != Kind::number || value.ref == 0))
    return Seed::constant(memory.number(value));
  const Opaque opaque = value.kind == Kind::opaque ? Opaque::of(value.ref) : Opaque{Unknown::address};
  if (opaque.reason <= Unknown::left_behind || opaque.reason == Unknown::card_value) memory.miss(opaque);
  if (opaque.reason == Unknown::seed) return unit.seeds[opaque.source];
  const std::optional<SeedRules>& rules = memory.context.seed_rules;
  const Body& body = *memory.state.frames[0].body;
  const bool is_callers = opaque.reason == Unknown::given && rules && rules->has_unknown_caller &&
                          std::ranges::count(std::span(body.variables).first(body.parameter_variables),
                                             unit.names[opaque.source], &Variable::name) > 0;
  return is_callers ? Seed::from(Seed::caller, 64) : Seed{.sources = Seed::caller};
}

SeedFlaw flaw_when_given(Memory& memory, const Home& home, const Seed& seed) {
  Context& context = memory.context;
  const Seeds& seeds = context.unit.seeds;
  const std::uint32_t latest = memory.state.seeds_drawn_from[static_cast<std::size_t>(home.kind())];
  const bool has_device = seed.sources >> Seed::first_device != 0;
  const std::uint32_t earlier = has_device ? seed.spent_as : latest;
  const SeedFlaw flaw = flaw_of(seed, earlier != 0 ? &seeds[earlier] : nullptr);
  if (flaw != SeedFlaw::none || !context.seed_rules || !context.seed_rules->is_later_call) return flaw;
  if (flaw_on_each_call(seed) != SeedFlaw::fast_clock_again || !seed.ticks()) return flaw_on_each_call(seed);
  context.assumptions.conventions.insert(Convention::clock_moves_on);
  return SeedFlaw::none;
}

SeedFlaw flaw_when_used(const SeedRules& rules, const Home& home, Generator generator, int line) {
  if (generator.is_from_call != 0) return generator.flaw();
  const Trust trust = rules.trust[static_cast<std::size_t>(home.kind())];
  if (trust == Trust::whole) return SeedFlaw::none;
  if (generator.flaw() == SeedFlaw::none)
    return rules.flaws_by_line.contains(line) ? rules.flaws_by_line.at(line) : SeedFlaw::none;
  if (generator.flaw() == SeedFlaw::never_seeded && rules.is_seeded_for_later_call)
    return SeedFlaw::seeded_for_later_call;
  return trust == Trust::none ? generator.flaw() : SeedFlaw::may_not_vary;
}

}  // namespace

Value seed_value(Memory& memory, const Seed& seed) {
  return Opaque{Unknown::seed, memory.context.unit.seeds.add(seed)}.value();
}

Value device_value(Memory& memory, unsigned bits) {
  std::vector<std::vector<const Instruction*>>& calls = memory.context.unit.device_calls;
  std::vector<const Instruction*> call;
  for (const Frame& frame : memory.state.frames) {
    if (frame.function->is_users) call.push_back(&frame.instruction());
  }
  if (call.empty()) call.push_back(&memory.state.frames.back().instruction());
  if (std::ranges::count(calls, call) == 0) calls.push_back(call);
  const auto bit = Seed::first_device + (std::ranges::find(calls, call) - calls.begin());
  if (bit >= 64) memory.give_up("too many places read the system's random bytes");
  return seed_value(memory, Seed::from(std::uint64_t{1} << bit, bits));
}

bool is_device_drawn_from(const Memory& memory) {
  const Frame* frame = memory.users_frame();
  return memory.context.unit.device_draws.contains(&(frame ? *frame : memory.state.frames.back()).instruction());
}

void seed_generator(Memory& memory, const Home& home, Value value, unsigned most_bits) {
  Context& context = memory.context;
  Seed seed = seed_in(memory, value);
  const SeedFlaw flaw = flaw_when_given(memory, home, seed);
  seed.varying_bits = std::min<unsigned>(seed.varying_bits, most_bits);
  const std::uint32_t id = context.unit.seeds.add(seed);
  std::bitset<UINT8_MAX + 1> streams;
  if (home.address) {
    for_each_word(memory, Kind::generator, [&](Address place, Cell cell) {
      if (place != *home.address) streams.set(Generator::of({0, cell.ref, Kind::generator}).stream);
    });
  }
  if (streams.all() || id >> seed_id_bits != 0) memory.give_up("there are too many generators or seeds");
  Generator generator{.seed = id, .is_from_call = context.seed_rules.has_value()};
  while (streams[generator.stream]) ++generator.stream;
  put_generator(memory, home, generator.with(flaw), memory.place().line);

  const auto is_here = [&](const Seeding& known) {
    const std::vector<Frame>& frames = memory.state.frames;
    // A recursion adds nothing to what its first round has shown.
    const bool is_recursion = &known.frames.back().instruction() == &frames.back().instruction() &&
                              std::ranges::count(frames, frames.back().function, &Frame::function) > 1;
    return is_recursion || std::ranges::equal(known.frames, frames, {}, &Frame::next, &Frame::next);
  };
  if (!context.seed_rules && std::ranges::none_of(context.seedings, is_here))
    context.seedings.push_back({memory.state.frames, home.kind(), seed});
}

void construct_generator(Memory& memory, Address address) {
  const Value seed = seed_value(memory, Seed::from(Seed::caller, 64));
  seed_generator(memory, {address}, seed, 0);
  // It is known to be related to no other.
  Generator generator = Generator::of(state_of(memory, {address}));
  generator.seed = 0;
  put_generator(memory, {address}, generator, made_up_line);
}

void doubt_hidden_generators(Memory& memory) {
  for (const HiddenGenerator hidden : {HiddenGenerator::rand, HiddenGenerator::drand48}) {
    const Home home{.hidden = hidden};
    const Value state = state_of(memory, home);
    const Generator generator = Generator::of(state);
    if (generator.flaw() != SeedFlaw::none)
      put_generator(memory, home, generator.with(SeedFlaw::may_not_vary), state.bits);
  }
}

// Whether copies still draw alike depends on how far each goes, which is not followed.
void skip_draws(Memory& memory, Address address) {
  const Value state = state_of(memory, {address});
  const Generator generator = Generator::of(state);
  if (generator.flaw() != SeedFlaw::none)
    put_generator(memory, {address}, generator.with(SeedFlaw::may_repeat), state.bits);
  mark_others(memory, address, [&](Generator other) {
    return other.stream == generator.stream ? SeedFlaw::may_repeat : SeedFlaw::none;
  });
}

void use_generator(Memory& memory, const Home& home) {
  Context& context = memory.context;
  const Value state = state_of(memory, home);
  if (!context.seed_rules || context.is_before_shuffle) return;
  Generator generator = Generator::of(state);
  const auto line = static_cast<int>(state.bits);
  if (SeedFlaw flaw = flaw_when_used(*context.seed_rules, home, generator, line); flaw != SeedFlaw::none) {
    if (flaw == SeedFlaw::clock_again) flaw = context.seed_rules->clock_again;
    Problem problem = memory.problem(problem_of(flaw).cause, problem_of(flaw).remedy);
    if (line > 0) problem.place = {line};
    const std::string& own_file = context.unit.source.name;
    const auto file = context.seed_rules->files_by_line.find(line);
    if (generator.is_from_call == 0 && file != context.seed_rules->files_by_line.end())
      problem.source = file->second.empty() ? own_file : file->second;
    if (is_fault(flaw)) {
      const std::string where = problem.source == own_file ? "" : fmt::format("in {}, ", problem.source);
      throw Faulted{{FaultKind::seeding, problem.place, where + problem.cause, problem.remedy}};
    }
    context.may_repeat_clock_seed =
        flaw == SeedFlaw::may_repeat && context.unit.seeds[generator.seed].sources == Seed::slow_clock;
    throw Undecided(problem);
  }

  const Seed seed = context.unit.seeds[generator.seed];
  if (seed.varying_bits > 0) context.assumptions.add({.seed_bits = seed.varying_bits});
  if (generator.has_drawn == 0) {
    generator.has_drawn = 1;
    put_generator(memory, home, generator, state.bits);
    spend(memory, generator.seed);
    if (seed.sources != 0 && seed.sources >> Seed::first_device == 0)
      memory.state.seeds_drawn_from[static_cast<std::size_t>(home.kind())] = generator.seed;
  }
  if (!home.address) return;
  mark_others(memory, *home.address, [&](Generator other) {
    if (other.flaw() == SeedFlaw::may_repeat) return SeedFlaw::none;
    if (other.stream == generator.stream) return SeedFlaw::copied;
    return (context.unit.seeds[other.seed].sources & seed.sources) != 0 ? SeedFlaw::may_repeat : SeedFlaw::none;
  });
}

}  // namespace shuffleproof::c
