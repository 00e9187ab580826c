// Cuts a run short, with the place and the cause.
#include <fmt/core.h>

#include <algorithm>

#include "languages/scripted/run/interpreter.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::scripted {
namespace {

// Says which other file of the user's the run has gone into, if any.
std::string with_file(const Interpreter& interpreter, const std::string& cause) {
  const Program& program = interpreter.program;
  for (auto each = interpreter.world.frames.rbegin(); each != interpreter.world.frames.rend(); ++each) {
    const int file = program.functions[each->function].file;
    if (file == 0) break;
    if (file < 0) continue;
    return fmt::format("in {}, line {}: {}", program.files[file].name, program.code[each->next - 1].place.line, cause);
  }
  return cause;
}

}  // namespace

Place Interpreter::place() const {
  const auto place_of = [&](const Frame& each) {
    return program.code[std::max(each.next, program.functions[each.function].begin + 1) - 1].place;
  };
  for (auto each = world.frames.rbegin(); each != world.frames.rend(); ++each) {
    if (program.functions[each->function].file == 0) return place_of(*each);
  }
  return {};
}

void Interpreter::fail(FaultKind kind, const std::string& cause, const std::string& remedy) {
  const auto is_in_try = [&](const Frame& each) { return each.next > 0 && program.code[each.next - 1].is_in_try; };
  if (kind != FaultKind::seeding && std::ranges::any_of(world.frames, is_in_try)) {
    give_up(fmt::format("an exception may be caught here, which is not modelled ({})", cause),
            "test for the case before it arises");
  }
  throw Faulted({kind, place(), with_file(*this, cause), remedy});
}

void Interpreter::give_up(const std::string& cause, const std::string& remedy, Value unknown) {
  throw Stuck(Problem{program.files.empty() ? "" : program.files[0].name, place(), with_file(*this, cause), remedy},
              unknown);
}

void Interpreter::unmodelled(const std::string& what) { give_up(what + " is not modelled"); }

void Interpreter::need(Value unknown) {
  const std::string name = printable(program.bare_name(unknown.ref).substr(0, 80));
  switch (static_cast<Origin>(unknown.mark)) {
    case Origin::counter:
      throw Misguess(Misguess::About::cell, unknown.bits);
    case Origin::card:
      if (!cards.are_seen) throw Misguess(Misguess::About::card_values);
      give_up("this depends on what is in a card, and the cards are made up", "let the file lay out its deck", unknown);
    case Origin::argument:
      give_up(fmt::format("the value of '{}' matters here and is not known", name),
              fmt::format("if it is a number, give it with --set {}=VALUE", name), unknown);
    case Origin::text:
      give_up("this depends on a string that is not followed, as formatted ones are not", "", unknown);
    case Origin::seed:
      give_up("this depends on the clock, as a home-made generator may", "draw from the language's own generator",
              unknown);
    case Origin::leftover:
      give_up(fmt::format("this reads what an earlier call leaves in '{}', so later calls may differ", name),
              "set it anew at the start of each call", unknown);
    case Origin::skipped:
      give_up(
          fmt::format("this needs '{}', which code before the call may change in a way that cannot be followed", name),
          fmt::format("if it is a number, give it with --set {}=VALUE", name), unknown);
    case Origin::outside:
      break;
  }
  give_up(fmt::format("this depends on '{}', which is in no file given and is not modelled", name),
          "put its file beside this one, or do without it in the shuffle", unknown);
}

}  // namespace shuffleproof::scripted
