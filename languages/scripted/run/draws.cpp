// Draws, and the ranks of random keys.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "languages/scripted/run/interpreter.hpp"
#include "support/limits.hpp"

namespace shuffleproof::scripted {

Value Interpreter::new_draw(Value flaw, PendingDraw draw) {
  if (mode == Mode::setup) return Value::unknown(Origin::skipped, program.symbol("an earlier draw"));
  has_sorted_at_random |= world.sorting != Sorting::none;
  if (world.sorting == Sorting::long_list) {
    give_up("a comparison that draws is followed only in a list that TimSort does not split", "try a smaller n");
  }
  const auto seeding = static_cast<native::SeedFlaw>(as_integer(flaw));
  if (seeding != native::SeedFlaw::none && mode == Mode::explore && !unit.trusts_seeds) {
    const Problem problem = native::problem_of(seeding);
    const bool is_constant = seeding == native::SeedFlaw::constant;
    if (!native::is_fault(seeding)) give_up(problem.cause, "leave the seed out, as the generator seeds itself");
    fail(FaultKind::seeding, problem.cause,
         is_constant || program.dialect == Dialect::python ? "leave the seed out, as the generator seeds itself"
                                                           : problem.remedy);
  }
  const bool fits_int = draw.low >= INT32_MIN && draw.low + native::Exact{draw.span} <= INT32_MAX;
  if (program.dialect == Dialect::java) draw.type = fits_int ? Type::int32 : Type::int64;
  if (draw.fraction_bits > 0)
    draw.type = draw.fraction_bits < 53 && program.dialect == Dialect::java ? Type::float32 : Type::float64;
  draw.place = place();
  check_size(world.draws.size());
  world.has_drawn = true;
  ++draws_made;
  const Value pending = await(draw);
  if (timing == DrawTiming::postponed || (timing == DrawTiming::usual && !draw.is_enumerated)) world.wait.reset();
  return pending;
}

Value Interpreter::await(const PendingDraw& draw) {
  const auto index = static_cast<std::uint32_t>(world.draws.size());
  world.draws.push_back(draw);
  world.wait = Wait{index};
  return {.kind = Kind::pending, .type = draw.type, .ref = index};
}

Value Interpreter::draw_integer(Value flaw, std::int64_t low, std::int64_t high, const std::string& exception,
                                bool is_stored) {
  if (high < low) {
    fail(FaultKind::empty_range, exception + ": there is no value to draw, as the range is empty", "check its bounds");
  }
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  return new_draw(flaw, {.low = low, .span = span, .is_enumerated = !is_stored && span < limits::c_few_values});
}

Value Interpreter::draw_real(Value flaw, std::uint8_t bits) {
  return new_draw(flaw, {.span = (std::uint64_t{1} << bits) - 1, .fraction_bits = bits});
}

Value Interpreter::draw_as_declared(const native::FairDraw& declared, std::span<const Value> arguments) {
  const auto refuse = [&](const std::string& remedy) {
    give_up(fmt::format("--random '{}' does not fit this call", declared.declaration()), remedy);
  };
  if (mode == Mode::setup) return new_draw({}, {});
  if (arguments.size() != declared.parameter_count()) refuse("give it as many parameters as the call has arguments");
  declared_draws.insert(declared.declaration());
  const Value no_flaw = Value::integer(0);
  if (declared.is_real()) return draw_real(no_flaw, std::numeric_limits<double>::digits);
  std::vector<native::Exact> numbers(arguments.size());
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (declared.uses(index)) numbers[index] = as_integer(arguments[index]);
  }
  const native::FairDraw::Bounds bounds = declared.bounds(numbers);
  const native::Exact largest = program.dialect == Dialect::javascript ? native::power_of_two(53) : INT64_MAX;
  if (std::max(native::magnitude(bounds.low), native::magnitude(bounds.high)) > largest) refuse("give a smaller range");
  return draw_integer(no_flaw, static_cast<std::int64_t>(bounds.low), static_cast<std::int64_t>(bounds.high),
                      declared.name() + "()", false);
}

void Interpreter::wait_for(Value pending, bool for_rank) {
  if (world.draws[pending.ref].rank >= 0) unmodelled("using a random key for more than comparing it with others");
  if (world.draws[pending.ref].scale != 1) unmodelled("a multiple of a draw that is joined to no other");
  world.wait = Wait{pending.ref, for_rank};
}

Value Interpreter::value_of_draw(const PendingDraw& draw, std::int64_t number) {
  if (draw.fraction_bits == 0) return Value::integer(number, draw.type);
  return from_real(std::ldexp(static_cast<double>(number), -draw.fraction_bits), draw.type);
}

void Interpreter::answer(std::int64_t number) {
  const Wait wait = std::exchange(world.wait, std::nullopt).value_or(Wait{});
  if (wait.for_rank) {
    for (PendingDraw& other : world.draws) other.rank += other.rank >= number;
    steps += world.draws.size() / 8;
    ranked_draw = world.draws[wait.draw];
    world.draws[wait.draw].rank = static_cast<std::int32_t>(number);
    most_ranked = std::max(most_ranked, ++world.ranked);
    return;
  }
  world.draws[wait.draw].drawn = value_of_draw(world.draws[wait.draw], number);
  for (Value& value : world.stack) value = current(value);
  // A draw that was made at once has had no time to be copied.
  if (timing == DrawTiming::usual && wait.draw + 1 == world.draws.size() && world.draws.back().is_enumerated)
    world.draws.pop_back();
}

void Interpreter::answer_with_dice() {
  const Wait wait = world.wait.value_or(Wait{});
  const PendingDraw& draw = world.draws[wait.draw];
  const std::uint64_t span = wait.for_rank ? world.ranked : draw.span;
  const std::uint64_t index = span == UINT64_MAX ? dice() : dice() % (span + 1);
  answer(static_cast<std::int64_t>(index + (wait.for_rank ? 0 : draw.low)));
}

void Interpreter::answer_with_term() {
  PendingDraw& draw = world.draws[std::exchange(world.wait, std::nullopt).value_or(Wait{}).draw];
  current_draw_ = draw;
  const std::uint64_t highest = static_cast<std::uint64_t>(draw.low) + draw.span;
  const auto bits = std::bit_width(draw.low < 0 ? static_cast<std::uint64_t>(~draw.low) | draw.span / 2 |
                                                      (static_cast<std::int64_t>(highest) < 0 ? 0 : highest)
                                                : highest);
  draw.drawn = {.kind = Kind::term,
                .type = draw.fraction_bits > 0 ? Type::any : draw.type,
                .mark = static_cast<std::uint8_t>(bits),
                .ref = unit.terms.draw()};
  if (draw.fraction_bits > 0) {
    draw.drawn =
        compute_reals(Binary::multiply, draw.drawn, Value::real(std::ldexp(1, -draw.fraction_bits)), draw.type);
  }
}

Value Interpreter::settled(Value term) {
  if (!term.is(Kind::term)) return term;
  auto known = std::ranges::find(settled_terms, term.ref, &std::pair<native::TermId, std::uint64_t>::first);
  if (known == settled_terms.end()) {
    // A loop often splits the same term again and again.
    const bool is_whole = domain->size() == 1 && domain->front().count > current_draw_.span;
    native::Split fresh;
    native::Split& found = is_whole ? whole_splits_[{term.ref, {current_draw_.low, current_draw_.span}}] : fresh;
    if (found.cases.empty()) {
      found = native::split(unit.terms, term.ref, *domain);
      steps += found.steps / 4;
    }
    if (found.problem == native::Split::Problem::undefined)
      give_up("for some values of the draw this is infinite or no number");
    if (found.problem == native::Split::Problem::too_many) {
      give_up(fmt::format("more than {} values of one draw must be told apart here", limits::c_draw_cases),
              "make a whole number of it, from a smaller range, before the next draw");
    }
    if (found.cases.size() > 1) throw Fork(term.ref, found.cases);
    known = settled_terms.insert(settled_terms.end(), {term.ref, found.cases[0].bits});
  }
  Value value = is_real(term.type)
                    ? from_real(native::to_real(known->second, unit.terms[term.ref].operation.width), term.type)
                    : Value::integer(static_cast<std::int64_t>(known->second), term.type);
  value.is_boxed = term.is_boxed;
  return value;
}

// Of independent keys from one range, the next has each rank among the others with equal chance, apart from ties. So
// keys need no values. None if the keys have too few values to leave ties aside.
std::optional<Value> Interpreter::compare_keys(Binary operation, Value left, Value right) {
  constexpr std::uint64_t least_span = (std::uint64_t{1} << 24) - 1;
  if (const std::optional<int> sign =
          observer != nullptr ? observer->compare_keys(operation, left, right) : std::nullopt)
    return Value{.kind = Kind::sign, .type = left.type, .bits = *sign};
  if (left.ref == right.ref) return Value{.kind = Kind::sign, .type = left.type};
  // The difference of two of Java's integers may overflow, and then has the wrong sign.
  const std::uint64_t widest = left.type == Type::int32 ? INT32_MAX : left.type == Type::int64 ? INT64_MAX : UINT64_MAX;
  if (operation == Binary::subtract && world.draws[left.ref].span > widest) {
    give_up("the difference of these random keys can overflow, and then orders them wrongly",
            "compare them with Integer.compare or Long.compare");
  }
  const auto is_like_left = [&](const PendingDraw& draw) {
    const PendingDraw& first = world.draws[left.ref];
    return draw.low == first.low && draw.span == first.span && draw.fraction_bits == first.fraction_bits;
  };
  if (world.draws[left.ref].span < least_span || !is_like_left(world.draws[right.ref])) return std::nullopt;
  for (const Value key : {left, right}) {
    if (world.draws[key.ref].rank >= 0) continue;
    if (most_ranked > 0 && !is_like_left(ranked_draw)) unmodelled("comparing random keys of several ranges");
    wait_for(key, true);
    if (world.ranked > 0) throw Waiting();
    answer(0);
  }
  return Value{
      .kind = Kind::sign, .type = left.type, .bits = world.draws[left.ref].rank < world.draws[right.ref].rank ? -1 : 1};
}

}  // namespace shuffleproof::scripted
