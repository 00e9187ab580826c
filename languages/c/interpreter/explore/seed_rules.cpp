#include "languages/c/interpreter/explore/seed_rules.hpp"

#include <algorithm>

#include "languages/c/interpreter/call/missed_seedings.hpp"
#include "languages/c/interpreter/call/trial.hpp"
#include "languages/c/interpreter/call/waiting.hpp"

namespace shuffleproof::c {
namespace {

const Frame* users_frame_of(const Seeding& seeding) {
  const auto found = std::find_if(seeding.frames.rbegin(), seeding.frames.rend(),
                                  [](const Frame& frame) { return frame.function->is_users; });
  return found == seeding.frames.rend() ? nullptr : &*found;
}

bool gives_varying_seed(Unit& unit, const CallSite& site) {
  const std::optional<Seed> seed = seed_given_at(unit, site);
  return seed && seed->varies();
}

// A made-up engine stands for one of the program's, so some line of the program must be able to seed it well.
bool seeds_engines_with_constants(CallBuilder& builder) {
  const std::vector<CallSite> sites = builder.graph.seedings_outside(builder.function, GeneratorKind::engine);
  return !sites.empty() && std::ranges::all_of(sites, [&](const CallSite& site) {
    const std::optional<Seed> seed = seed_given_at(builder.unit, site);
    return seed && seed->sources == 0;
  });
}

// Whether no test stands between a seeding and the call: each way to the call goes through the seeding.
bool is_unconditional(const Seeding& seeding, const Callers& callers) {
  bool has_parted = false;
  for (std::size_t depth = 0; depth < seeding.frames.size() && seeding.frames[depth].function->is_users; ++depth) {
    const Frame& frame = seeding.frames[depth];
    const bool is_shared = !has_parted && depth < callers.frames.size() && callers.frames[depth].body == frame.body;
    if (is_shared && callers.frames[depth].next == frame.next) continue;
    const auto is_goal = [&](std::uint32_t index) {
      return is_shared ? index == callers.frames[depth].next
                       : frame.body->instructions[index].opcode == Opcode::give_back;
    };
    if (can_reach(*frame.body, frame.next, is_goal)) return false;
    has_parted = true;
  }
  return true;
}

// The initialiser of a static variable runs once.
bool is_in_static_initialiser(Program& program, const Seeding& seeding) {
  return std::ranges::any_of(seeding.frames, [&](const Frame& frame) {
    for (std::uint32_t index = frame.next; index-- > 0;) {
      const Instruction& instruction = frame.body->instructions[index];
      const Function* callee =
          instruction.opcode == Opcode::call ? program.callee_of(*frame.body, instruction) : nullptr;
      if (callee != nullptr && callee->name.starts_with("__cxa_guard_")) return callee->name == "__cxa_guard_acquire";
    }
    return false;
  });
}

// The order of calls is worked out without the ways that an exception takes.
bool may_come_round_by_handler(const Frame& frame) {
  return frame.body->catches && !loops_around(*frame.body, {frame.next, frame.next + 1}).empty();
}

SeedFlaw flaw_of_clock_again(CallBuilder& builder) {
  const std::vector<Function*> starts = starts_of_program(builder.unit.program);
  const bool is_called_twice = builder.graph.may_call_twice(starts, builder.function);
  if (may_wait_within(builder.unit.program, builder.graph, builder.function) ||
      (is_called_twice && may_wait_between(builder.unit.program, builder.graph, builder.function)))
    return SeedFlaw::fast_clock_again;
  const bool is_count_open =
      is_called_twice ? !builder.graph.is_plainly_repeated(builder.function)
                      : builder.has_unlinked_caller || (builder.unit.program.defined_main() &&
                                                        builder.graph.may_be_called_unseen(builder.function));
  return is_count_open ? SeedFlaw::may_repeat : SeedFlaw::clock_again;
}

// With other input the program may go another way, and pass a seeding by or give a poorer seed.
void doubt_other_ways(CallBuilder& builder, const Way& way, const Callers& callers, SeedRules& rules) {
  const auto site_of = [](const Seeding& each) {
    const Frame* frame = users_frame_of(each);
    return frame != nullptr ? &frame->instruction() : nullptr;
  };
  std::vector<const Instruction*> good;
  bool may_get_poor_seed = false;
  for (const CallSite& site : builder.graph.seedings_outside(builder.function, GeneratorKind::hidden)) {
    if (gives_varying_seed(builder.unit, site)) {
      good.push_back(site.call());
    } else if (std::ranges::count(way.seedings, site.call(), site_of) == 0) {
      may_get_poor_seed |= builder.graph.may_call_in_order(starts_of_program(builder.unit.program),
                                                           {is_call_at(site.call()), is_call_of(builder.function)});
    }
  }
  for (const Seeding& each : way.seedings) {
    if (each.kind == GeneratorKind::hidden && is_unconditional(each, callers)) good.push_back(site_of(each));
  }
  const bool is_rand_seeded = builder.graph.surely_seeds_before(good, builder.function);
  for (const Seeding& seeding : way.seedings) {
    if (site_of(seeding) == nullptr) continue;
    const bool is_rand = seeding.kind == GeneratorKind::hidden;
    const int line = site_of(seeding)->place.line;
    if (is_rand && may_get_poor_seed) {
      rules.flaws_by_line[line] = SeedFlaw::may_be_replaced;
    } else if (seeding.frames[0].function->name == "main" &&
               !(is_rand ? is_rand_seeded : is_unconditional(seeding, callers))) {
      rules.flaws_by_line[line] = SeedFlaw::may_be_skipped;
    }
  }
}

// Whether a seeding leads on to a call other than the first, as where a constructor has shuffled before main seeds.
bool seeds_and_calls_again(CallBuilder& builder, const Callers& first) {
  const auto leads_to_call = [&](const CallSite& seeding) {
    const Body& body = *seeding.owner->body;
    for (std::uint32_t index = 0; index < body.instructions.size(); ++index) {
      const Instruction& each = body.instructions[index];
      if (each.opcode == Opcode::call && builder.unit.program.callee_of(body, each) == &builder.function &&
          &each != &first.frames.back().instruction() &&
          !can_reach(body, seeding.index, [&](std::uint32_t at) { return at == index; }))
        return true;
    }
    return false;
  };
  return !first.frames.empty() &&
         std::ranges::any_of(builder.graph.seedings_outside(builder.function, GeneratorKind::hidden), leads_to_call);
}

}  // namespace

bool is_way_judged(CallBuilder& builder) {
  return builder.unit.source.options.function.empty() && builder.graph.is_called_by_program(builder.function);
}

SeedRules seed_rules_for(CallBuilder& builder, const PreparedCall& call) {
  const bool has_no_program = !is_way_judged(builder) && builder.function.name != "main";
  SeedRules rules{{Trust::whole, Trust::whole}, has_no_program};
  const std::vector<Function*> starts = starts_of_program(builder.unit.program);
  rules.clock_again = flaw_of_clock_again(builder);
  for (const Seeding& each : call.way->seedings) {
    if (const Frame* frame = users_frame_of(each))
      rules.files_by_line[frame->instruction().place.line] = frame->function->header;
  }
  // Only main has no caller to leave the seed to.
  if (!builder.unit.source.options.function.empty() && builder.function.name != "main") return rules;
  // A main that calls it only through code that was left out, as a window's does, is not taken on trust.
  const bool is_way_lost =
      has_no_program && builder.unit.program.defined_main() && builder.graph.may_be_called_unseen(builder.function);
  rules.has_unknown_caller = has_no_program && !is_way_lost;
  const bool is_exact = call.record.entry == Entry::program && !call.way->rests_on_input &&
                        std::ranges::none_of(call.record.values, is_input, &GivenValue::name);
  const std::vector<Seeding>& done = call.way->seedings;
  const bool may_seed_unseen = std::ranges::any_of(
      starts, [&](Function* start) { return builder.graph.reach(*start).calls_unknown && is_way_judged(builder); });
  for (const GeneratorKind kind : {GeneratorKind::hidden, GeneratorKind::engine}) {
    const auto is_done = [&](const CallSite& site) {
      return std::ranges::any_of(done, [&](const Seeding& each) {
        return users_frame_of(each) && &users_frame_of(each)->instruction() == site.call();
      });
    };
    // With no main, seeding rand() is left to the caller, unless the file does it itself.
    const bool is_left_to_caller =
        has_no_program && kind == GeneratorKind::hidden && std::ranges::count(done, kind, &Seeding::kind) == 0;
    const std::vector<CallSite> sites = builder.graph.seedings_outside(builder.function, kind);
    const bool is_all_seen = is_exact || (std::ranges::all_of(sites, is_done) &&
                                          !(may_seed_unseen && std::ranges::count(done, kind, &Seeding::kind) == 0));
    // On a way that is lost, any of the seedings may be the last.
    const auto is_good = [&](const CallSite& site) {
      return kind == GeneratorKind::engine || gives_varying_seed(builder.unit, site);
    };
    const bool is_trusted = has_no_program && (!is_way_lost || (!sites.empty() && std::ranges::all_of(sites, is_good)));
    rules.trust[static_cast<std::size_t>(kind)] = is_all_seen && !is_left_to_caller ? Trust::none
                                                  : is_trusted                      ? Trust::whole
                                                                                    : Trust::unless_flawed;
  }
  if (!call.way->callers) {
    if (!has_no_program && seeds_engines_with_constants(builder))
      rules.flaws_by_line[made_up_line] = SeedFlaw::may_not_vary;
    return rules;
  }
  if (!is_exact) doubt_other_ways(builder, *call.way, *call.way->callers, rules);
  rules.is_seeded_for_later_call = seeds_and_calls_again(builder, *call.way->callers);
  return rules;
}

bool always_seeds_anew(CallBuilder& builder) {
  const Body& body = builder.unit.program.body(builder.function);
  const auto draws = [&](std::uint32_t index) {
    return builder.graph.drawing_of(body, body.instructions[index]) == Drawing::known;
  };
  for (std::uint32_t index = 0; index < body.instructions.size(); ++index) {
    const Instruction& each = body.instructions[index];
    Function* callee = each.opcode == Opcode::call ? builder.unit.program.callee_of(body, each) : nullptr;
    if (callee != nullptr && !callee->is_users &&
        builder.graph.reach(*callee).seeds[static_cast<std::size_t>(GeneratorKind::hidden)])
      return !can_reach(body, index, draws) && gives_varying_seed(builder.unit, {&builder.function, index});
  }
  return false;
}

std::optional<Fault> repeat_within_call(CallBuilder& builder, const PreparedCall& call, SeedRules rules) try {
  if (is_fault(rules.clock_again) || std::ranges::count(builder.graph.reach(builder.function).seeds, true) == 0 ||
      may_wait_within(builder.unit.program, builder.graph, builder.function))
    return std::nullopt;
  Context context(builder.unit);
  State state = start_trials(builder.unit, call).at_shuffle;
  rules.clock_again = SeedFlaw::clock_again;
  rules.is_later_call = false;
  rules.flaws_by_line.clear();
  context.seed_rules = rules;
  const TrialRun run = run_trial(context, call, std::move(state), 1);
  if (run.ending != Ending::fault || run.fault.kind != FaultKind::seeding) return std::nullopt;
  return run.fault;
} catch (const ValueNeeded&) {
  return std::nullopt;
}

std::optional<Place> seeding_between_turns(CallBuilder& builder, const PreparedCall& call) {
  const std::optional<std::uint32_t> start = call.region ? start_of_turn(call.body(), *call.region) : std::nullopt;
  if (!start) return std::nullopt;
  const Region loop = loops_around(call.body(), *call.region).front();
  for (std::uint32_t index = loop.begin; index < loop.end; ++index) {
    const Instruction& each = call.body().instructions[index];
    Function* callee = each.opcode == Opcode::call ? builder.unit.program.callee_of(call.body(), each) : nullptr;
    if (callee == nullptr || (index >= *start && index < call.region->end)) continue;
    const std::array<bool, 2> seeds = builder.graph.reach(*callee).seeds;
    if (seeds[static_cast<std::size_t>(GeneratorKind::hidden)] ||
        (index >= *start && seeds[static_cast<std::size_t>(GeneratorKind::engine)]))
      return each.place;
  }
  return std::nullopt;
}

std::map<int, SeedFlaw> flaws_between_calls(CallBuilder& builder, const PreparedCall& call) {
  std::map<int, SeedFlaw> flaws;
  Program& program = builder.unit.program;
  const auto may_come_between = [&](const Instruction* site) {
    return builder.graph.may_call_in_order(
        starts_of_program(program), {is_call_of(builder.function), is_call_at(site), is_call_of(builder.function)});
  };
  for (const Seeding& seeding : is_way_judged(builder) ? call.way->seedings : std::vector<Seeding>{}) {
    const Frame* frame = users_frame_of(seeding);
    const SeedFlaw flaw = flaw_on_each_call(seeding.seed);
    if (frame == nullptr || flaw == SeedFlaw::none || is_in_static_initialiser(program, seeding)) continue;
    const int line = frame->instruction().place.line;
    if (may_come_between(&frame->instruction())) {
      const bool is_sure = builder.graph.is_plainly_repeated(*frame->function, &frame->instruction()) &&
                           builder.graph.surely_seeds_before({&frame->instruction()}, builder.function);
      flaws[line] = is_sure ? flaw : SeedFlaw::may_repeat;
    } else if (std::ranges::any_of(seeding.frames, may_come_round_by_handler) ||
               (seeding.kind == GeneratorKind::hidden &&
                std::ranges::any_of(builder.graph.seedings_outside(builder.function, seeding.kind), may_come_between,
                                    &CallSite::call))) {
      flaws[line] = SeedFlaw::may_repeat;
    }
  }
  return flaws;
}

}  // namespace shuffleproof::c
