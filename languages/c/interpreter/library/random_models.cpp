// The draws of the C library and of <random>, and those that --random declares.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "languages/c/interpreter/library/generators.hpp"
#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/interpreter/run/arithmetic.hpp"

namespace shuffleproof::c {
namespace {

constexpr unsigned c_seed_bits = 32;

Modelled make_draw(Call& call, const Draw& draw) {
  if (draw.high < draw.low) {
    call.memory.fail(FaultKind::empty_range, fmt::format("this draws from the empty range {}..{}", draw.low, draw.high),
                     "check its bounds");
  }
  if (call.instruction.gives_float != (draw.fraction_bits != 0)) {
    call.memory.give_up(fmt::format("'{}' is declared with another result type than it has", call.callee.name));
  }
  // runtime.c shapes trees in its own way, which only a comparison that draws could notice.
  const auto is_in_tree = [](const Frame& frame) { return frame.function->name.starts_with("std::_Rb_tree::"); };
  if (std::ranges::any_of(call.memory.state.frames, is_in_tree)) {
    call.memory.give_up("a draw within a set or a map, as by its comparison, is not modelled");
  }
  call.memory.state.draw = draw;
  return Value{};
}

// Some compilers have a random(k) of their own, which is not this one.
Modelled draw_hidden(Call& call, HiddenGenerator generator, const Draw& draw) {
  if (!call.arguments.empty()) return std::nullopt;
  use_generator(call.memory, {.hidden = generator});
  return make_draw(call, draw);
}

Modelled draw_rand(Call& call) {
  return draw_hidden(call, HiddenGenerator::rand, {0, rand_max_of(call.memory.context.unit.source), "rand()"});
}

template <HiddenGenerator generator>
Modelled seed_hidden(Call& call) {
  seed_generator(call.memory, {.hidden = generator}, call[0], c_seed_bits);
  return Value{};
}

// The caller's variable holds a seed until the first draw, and a generator from then on.
Modelled draw_reentrant(Call& call) {
  const Home home{call.address(0)};
  const Value held = call.memory.load(call.address(0), generator_size);
  if (held.kind != Kind::generator) seed_generator(call.memory, home, held, c_seed_bits);
  use_generator(call.memory, home);
  return make_draw(call, {0, rand_max_of(call.memory.context.unit.source), "rand_r()"});
}

// One of the standard's engines, or its random_device.
struct Engine {
  Exact low = 0;
  Exact high = 0;
  unsigned seed_bits = 0;   // of a single number
  unsigned state_bits = 0;  // 0 for the device
};

// Reads the name of a type, as in "std::mersenne_twister_engine<unsigned long, 32ul, 624ul, ...".
std::optional<Engine> engine_named(std::string_view name) {
  const auto parameter = [&](int index) {
    std::size_t at = 0;
    for (int commas = 0; commas < index; ++commas) at = name.find(',', at) + 1;
    return static_cast<unsigned>(std::strtoul(name.data() + at, nullptr, 10));
  };
  if (name.starts_with("std::random_device")) return Engine{0, UINT32_MAX};
  if (name.starts_with("std::discard_block_engine<") || name.starts_with("std::shuffle_order_engine<")) {
    return engine_named(name.substr(name.find('<') + 1));
  }
  if (name.starts_with("std::mersenne_twister_engine<")) {
    return Engine{0, power_of_two(parameter(1)) - 1, parameter(1), parameter(1) * parameter(2) - parameter(4)};
  }
  if (name.starts_with("std::subtract_with_carry_engine<")) {
    return Engine{0, power_of_two(parameter(1)) - 1, 31, parameter(1) * parameter(3)};
  }
  // With other constants than minstd's, it is a home-made generator.
  const bool is_minstd = name.starts_with("std::linear_congruential_engine<") && parameter(2) == 0 &&
                         parameter(3) == INT32_MAX && (parameter(1) == 16807 || parameter(1) == 48271);
  return is_minstd ? std::optional(Engine{1, INT32_MAX - 1, 31, 31}) : std::nullopt;
}

// The engine whose member the function is. A template's name starts with its result type.
std::optional<Engine> own_engine(const Function& function) {
  const std::string_view name = function.full_name;
  return engine_named(name.substr(name.find(function.name.substr(0, function.name.rfind("::")) + "<")));
}

// The engine that the function takes as its first parameter.
std::optional<Engine> passed_engine(const Function& function) {
  const std::string_view name = function.full_name;
  return engine_named(name.substr(name.rfind('(') + 1));
}

bool is_of_engine(const Function& function) { return own_engine(function).has_value(); }
bool takes_engine(const Function& function) { return passed_engine(function).has_value(); }

// A seed_seq holds a vector of words, all of which count.
Value seed_of_sequence(Memory& memory, Address sequence) {
  constexpr std::uint32_t word_size = pointer_size / 2;
  const std::optional<Address> begin = memory.load_pointer(sequence);
  const std::optional<Address> end = memory.load_pointer(sequence + pointer_size);
  Value whole = Value::number(0);
  unsigned bits = 0;
  const auto seed_in = [&](Value value) {
    const Opaque opaque = Opaque::of(value.ref);
    return value.kind == Kind::opaque && opaque.reason == Unknown::seed ? memory.context.unit.seeds[opaque.source]
                                                                        : Seed{};
  };
  for (std::int32_t at = 0; begin && end && at < end->offset - begin->offset; at += word_size) {
    const Value word = memory.load(*begin + at, word_size);
    bits += std::min<unsigned>(seed_in(word).varying_bits, 8 * word_size);
    whole = compute(memory, {Op::bit_xor, 64, 64}, compute(memory, {Op::mul, 64, 64}, whole, Value::number(3)), word);
  }
  Seed seed = seed_in(whole);
  seed.varying_bits = std::min<unsigned>(bits, UINT16_MAX);
  return seed.sources == 0 ? whole : seed_value(memory, seed);
}

Modelled seed_engine(Call& call) {
  const Engine engine = own_engine(call.callee).value_or(Engine{});
  if (call[1].kind != Kind::pointer) {
    seed_generator(call.memory, {call.address(0)}, call[1], engine.seed_bits);
  } else if (call.callee.full_name.ends_with("(std::seed_seq&)")) {
    seed_generator(call.memory, {call.address(0)}, seed_of_sequence(call.memory, call.address(1)), engine.state_bits);
  } else {
    call.memory.give_up("this way to seed a generator is not modelled");
  }
  return Value{};
}

Modelled draw_engine(Call& call) {
  const Engine engine = own_engine(call.callee).value_or(Engine{});
  use_generator(call.memory, {call.address(0)});
  return make_draw(call, {engine.low, engine.high, "the engine"});
}

Modelled discard_from_engine(Call& call) {
  skip_draws(call.memory, call.address(0));
  return Value{};
}

// Its result is taken for a seed until the code shows that it is more.
Modelled draw_device(Call& call) {
  if (is_device_drawn_from(call.memory)) return make_draw(call, {0, UINT32_MAX, "random_device"});
  return device_value(call.memory, c_seed_bits);
}

void use_passed_engine(Call& call, std::size_t argument) {
  if (passed_engine(call.callee).value_or(Engine{}).state_bits > 0)
    use_generator(call.memory, {call.address(argument)});
}

// The overload that takes the bounds; the other one calls it.
bool takes_engine_and_bounds(const Function& function) {
  return function.full_name.ends_with("param_type const&)") && takes_engine(function);
}

Modelled draw_uniform_integer(Call& call) {
  const unsigned width = call.instruction.operation.width;
  const auto bound = [&](std::int32_t index) -> Exact {
    const std::uint64_t bits = call.memory.load_number(call.address(2) + index * width / 8, width / 8);
    return call.callee.full_name.starts_with("unsigned") ? Exact{bits} : Exact{sign_extended(bits, width)};
  };
  const Draw draw{bound(0), bound(1), "the distribution", 0, true};
  use_passed_engine(call, 1);
  return make_draw(call, draw);
}

// From 0 up to 1, with as many digits as the result's type has.
Modelled draw_real(Call& call, std::string_view name) {
  const std::uint8_t digits = call.instruction.operation.width == 32 ? 24 : 53;
  return make_draw(call, {0, power_of_two(digits) - 1, name, digits});
}

// What uniform_real_distribution and bernoulli_distribution scale.
Modelled draw_canonical(Call& call) {
  if (!call.instruction.gives_float) return std::nullopt;
  use_passed_engine(call, 0);
  return draw_real(call, "the distribution");
}

// The value of an argument, counted from the last, as its parameter's type has it. A function with no body does not
// show that type; its narrow parameters are taken as unsigned, and the others as signed.
Exact declared_argument(Call& call, std::size_t from_last) {
  const std::size_t index = call.arguments.size() - from_last;
  bool is_unsigned = call.instruction.argument_widths[index] < 32;
  if (call.callee.has_body) {
    Program& program = call.memory.context.unit.program;
    const Body& body = program.body(program.function(call.callee.id));
    if (from_last <= body.parameter_variables)
      is_unsigned = body.variables[body.parameter_variables - from_last].type->is_unsigned;
  }
  return is_unsigned ? Exact{call.number(index)} : Exact{call.signed_number(index)};
}

Modelled draw_declared(Call& call) {
  Context& context = call.memory.context;
  const FairDraw& declared = *std::ranges::find_if(
      context.unit.fair_draws, [&](const FairDraw& each) { return is_named(call.callee, each.name()); });
  // A member function has its object before them.
  if (declared.parameter_count() > call.arguments.size() || call.instruction.gives_float != declared.is_real()) {
    call.memory.give_up(fmt::format("--random '{}' does not fit this call", declared.declaration()),
                        "give it the call's arguments, and a range for an integer or `real` for a float");
  }
  context.assumptions.declared_draws.insert(declared.declaration());
  if (declared.is_real()) return draw_real(call, declared.name());
  std::vector<Exact> arguments(declared.parameter_count());
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (declared.uses(index)) arguments[index] = declared_argument(call, arguments.size() - index);
  }
  const FairDraw::Bounds bounds = declared.bounds(arguments);
  return make_draw(call, {bounds.low, bounds.high, declared.name(), 0, true});
}

constexpr auto random_rows = std::to_array<Model>({
    {"rand", draw_rand, true},
    {"rand_r", draw_reentrant, true},
    {"random",
     [](Call& call) -> Modelled {
       if (!call.arguments.empty()) return std::nullopt;  // that of Turbo C or Arduino
       return draw_hidden(call, HiddenGenerator::rand, {0, INT32_MAX, "random()"});
     },
     true},
    {"lrand48",
     [](Call& call) {
       return draw_hidden(call, HiddenGenerator::drand48, {0, INT32_MAX, "lrand48()"});
     },
     true},
    {"mrand48",
     [](Call& call) {
       return draw_hidden(call, HiddenGenerator::drand48, {INT32_MIN, INT32_MAX, "mrand48()"});
     },
     true},
    {"drand48",
     [](Call& call) {
       return draw_hidden(call, HiddenGenerator::drand48, {0, power_of_two(48) - 1, "drand48()", 48});
     },
     true},
    {"arc4random",
     [](Call& call) {
       return make_draw(call, {0, UINT32_MAX, "arc4random()"});
     },
     true},
    // It gives 0 for a bound of 0.
    {"arc4random_uniform",
     [](Call& call) {
       return make_draw(call,
                        {0, std::max<Exact>(low_bits(call.number(0), 32), 1) - 1, "arc4random_uniform()", 0, true});
     },
     true},
    {"srand|srandom", seed_hidden<HiddenGenerator::rand>},
    {"srand48", seed_hidden<HiddenGenerator::drand48>},

    {"std::mersenne_twister_engine::seed|std::linear_congruential_engine::seed|std::subtract_with_carry_engine::seed",
     seed_engine, false, is_of_engine},
    {"std::mersenne_twister_engine::operator()|std::linear_congruential_engine::operator()|"
     "std::subtract_with_carry_engine::operator()|std::discard_block_engine::operator()|"
     "std::shuffle_order_engine::operator()",
     draw_engine, true, is_of_engine},
    {"std::mersenne_twister_engine::discard|std::linear_congruential_engine::discard|"
     "std::subtract_with_carry_engine::discard|std::discard_block_engine::discard|std::shuffle_order_engine::discard",
     discard_from_engine, false, is_of_engine},
    {"std::shuffle_order_engine::_M_initialize", do_nothing, false, is_of_engine},
    {"std::random_device::random_device|std::random_device::~random_device", do_nothing},
    {"std::random_device::operator()", draw_device, true},
    {"std::uniform_int_distribution::operator()", draw_uniform_integer, true, takes_engine_and_bounds},
    {"std::generate_canonical", draw_canonical, true, takes_engine},
});

}  // namespace

std::optional<GeneratorKind> seeded_by(const Model& model) {
  if (model.run == seed_engine) return GeneratorKind::engine;
  const bool seeds =
      model.run == seed_hidden<HiddenGenerator::rand> || model.run == seed_hidden<HiddenGenerator::drand48>;
  return seeds ? std::optional(GeneratorKind::hidden) : std::nullopt;
}

const Model fair_draw_model{"", draw_declared, true};

std::span<const Model> random_models() { return random_rows; }

}  // namespace shuffleproof::c
