#include "languages/scripted/call/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "languages/common/rivals.hpp"
#include "languages/common/wanted_function.hpp"
#include "languages/scripted/call/call_graph.hpp"
#include "languages/scripted/call/planner.hpp"
#include "languages/scripted/code/limits.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::scripted {
namespace {

using Fit = Plan::Fit;

struct Candidate {
  FunctionId function = 0;
  Plan plan;
  std::set<FunctionId> callees;

  bool calls(const Candidate& other) const {
    return callees.contains(other.function) && !other.callees.contains(function);
  }
};

class Search {
 public:
  explicit Search(LoadedProgram& loaded) : loaded_(loaded), program_(loaded.unit.program), graph_(loaded.unit) {}

  CallRecord run() {
    std::vector<Candidate> all;
    for (FunctionId id = 0; id < program_.functions.size(); ++id) {
      if (!is_candidate(id)) continue;
      loaded_.charge(program_.code.size());
      CallGraph::Reach reach = graph_.reach_of(graph_.code_of(id));
      Candidate& candidate = all.emplace_back(Candidate{id, {}, std::move(reach.callees)});
      if (!loaded_.is_main(program_.functions[id]))
        within_budget(candidate, [&] { candidate.plan = best_entry(id, record_of(id), reach.names); });
    }
    if (all.empty() && loaded_.unit.asks_about_function) {
      throw InputError(Problem{.source = program_.files[0].name,
                               .cause = fmt::format("it has no function '{}'", printable(loaded_.options.function)),
                               .remedy = "give its name, as in mix or Deck.shuffle, or mix:12 for the one on line 12",
                               .kind = ProblemKind::no_such_function});
    }
    // A callee reaches fewer functions than its caller, and so is tried first.
    std::ranges::stable_sort(all, {}, [](const Candidate& each) { return each.callees.size(); });
    for (Candidate& candidate : all) {
      const auto is_its_shuffle = [&](const Candidate& each) {
        return candidate.calls(each) && each.plan.fit >= Fit::hidden && each.plan.fit != Fit::one_step;
      };
      if (candidate.plan.fit < Fit::hidden && std::ranges::none_of(all, is_its_shuffle))
        within_budget(candidate, [&] { try_parts(candidate); });
    }
    return chosen(all);
  }

 private:
  // Each candidate has a share of the steps, so that a slow one does not keep the others from being tried.
  void within_budget(Candidate& candidate, const std::function<void()>& plan) {
    const std::uint64_t before = loaded_.unit.search_steps;
    if (!loaded_.unit.asks_about_function) loaded_.last_search_step = before + limits::script_candidate_steps;
    try {
      plan();
    } catch (const SearchLimit& limit) {
      if (candidate.plan.fit < Fit::no_draw) candidate.plan = {Fit::no_draw, {}, limit.problem()};
    }
    loaded_.last_search_step = limits::script_search_steps;
    loaded_.charge(0);
  }

  bool is_candidate(FunctionId id) const {
    const Function& function = program_.functions[id];
    if (function.file != 0) return false;
    const WantedFunction asked(loaded_.options.function);
    if (!asked.may_be_on(function.place.line)) return false;
    std::string wanted = asked.name;
    if (wanted.empty()) return std::ranges::any_of(graph_.code_of(id), [&](Address at) { return graph_.draws_at(at); });
    for (const std::string_view link : {"::", ".prototype."}) {
      if (const std::size_t at = wanted.find(link); at != std::string::npos) wanted.replace(at, link.size(), ".");
    }
    const bool is_top_level =
        !function.parent && wanted == "main" &&
        std::ranges::count(program_.functions, program_.method_symbol("main"), &Function::name) == 0;
    const bool is_attached = function.dialect == Dialect::javascript && function.owner == names::none &&
                             wanted.ends_with("." + program_.bare_name(function.name));
    return is_top_level || is_attached || wanted == program_.full_name(function) ||
           wanted == program_.bare_name(function.name);
  }

  CallRecord record_of(FunctionId id) const {
    return {.function = program_.full_name(program_.functions[id]), .line = program_.functions[id].place.line};
  }

  // The program's own call, if that can be followed and judged.
  Plan best_entry(FunctionId id, CallRecord record, const std::set<Symbol>& names) {
    record.entry = Entry::program;
    Plan own = loaded_.way_to(id).world ? plan_call(loaded_, record, names) : Plan{};
    if (own.fit >= Fit::hidden || loaded_.is_main(program_.functions[id])) return own;
    record.entry = Entry::made_up;
    Plan made_up = plan_call(loaded_, record, names);
    // The function is a shuffle, so what the program passes must be what keeps it from working.
    const bool spares_deck = own.fit == Fit::idle && own.record.source == made_up.record.deck;
    if (made_up.is_usable() && (own.fit == Fit::failing || spares_deck)) {
      if (spares_deck) own.record.deck = own.record.source;
      return {spares_deck ? Fit::whole : Fit::faulting, own.record};
    }
    // What shuffles a list may fail on the string that the program passes.
    const bool drops_string =
        own.record.is_terminated && !made_up.record.is_terminated && own.record.source == made_up.record.source;
    return made_up.fit > own.fit && !drops_string ? made_up : own;
  }

  bool uses_variable(FunctionId id, Symbol name, Address begin, Address end) {
    return std::ranges::any_of(graph_.code_of(id, begin, end), [&](Address at) {
      const Instruction& instruction = program_.code[at];
      return (instruction.op == Op::load || instruction.op == Op::store) && instruction.name == name;
    });
  }

  // A caller sees the deck as it is when the function ends. So only a deck that no caller gets is judged before that,
  // and only if the function goes on to use it: otherwise the shuffle is thrown away.
  bool may_stop_at(FunctionId id, const std::string& deck, Address until) {
    const Function& function = program_.functions[id];
    const bool returns_value = std::ranges::any_of(graph_.code_of(id), [&](Address at) {
      const Instruction& instruction = program_.code[at];
      return instruction.op == Op::return_value && instruction.a != 0 && instruction.b == static_cast<int>(id);
    });
    const Layout& layout = program_.layouts[function.layout];
    const Symbol name = program_.symbol(steps_of(deck)[0]);
    const std::optional<std::size_t> slot = layout.slot_of(name);
    return loaded_.is_main(function) || (!returns_value && slot && *slot >= function.parameters.size() &&
                                         slot != layout.self && uses_variable(id, name, until, function.end));
  }

  // Once a parameter has been used it may have lost cards, or hold a copy, and so need not be the caller's deck.
  bool may_start_at(FunctionId id, const std::string& deck, Address from) {
    const Function& function = program_.functions[id];
    const Symbol name = program_.symbol(deck);
    return loaded_.is_main(function) || std::ranges::count(function.parameters, name, &Parameter::name) == 0 ||
           !uses_variable(id, name, function.begin, from);
  }

  // The statements from one that draws, up to the function's end, or to where a deck is shuffled.
  void try_parts(Candidate& candidate) {
    constexpr std::size_t most_after = 3;
    constexpr std::size_t most_tries = 24;
    const Function& function = program_.functions[candidate.function];
    std::map<Address, std::vector<Statement>> blocks;  // by where they end, which puts an inner one first
    std::map<std::uint32_t, Address> end_of;
    for (const Statement& statement : function.statements) end_of[statement.block] = statement.end;
    for (const Statement& statement : function.statements) blocks[end_of[statement.block]].push_back(statement);
    std::size_t tries = 0;
    for (const auto& [end, block] : blocks) {
      std::vector<std::size_t> drawing;
      for (std::size_t index = 0; index < block.size(); ++index) {
        const std::vector<Address> code = graph_.code_of(candidate.function, block[index].begin, block[index].end);
        if (std::ranges::any_of(code, [&](Address at) { return graph_.draws_at(at) && program_.code[at].is_callee; }))
          drawing.push_back(index);
      }
      // The statement before may make a view of the deck, as Arrays.asList does.
      std::vector<std::size_t> firsts = drawing;
      if (!drawing.empty() && drawing.back() > 0 && std::ranges::count(drawing, drawing.back() - 1) == 0)
        firsts.push_back(drawing.back() - 1);
      for (const std::size_t first : firsts) {
        std::vector<std::optional<std::size_t>> lasts;
        if (!loaded_.is_main(function)) lasts.emplace_back();
        for (auto last = drawing.rbegin(); last != drawing.rend() && *last >= first; ++last) {
          for (std::size_t index = *last; index <= *last + most_after && index < block.size(); ++index) {
            if (std::ranges::count(lasts, std::optional(index)) == 0) lasts.emplace_back(index);
          }
        }
        for (const std::optional<std::size_t> last : lasts) {
          if (++tries > most_tries) return;
          CallRecord record = record_of(candidate.function);
          const Place from = program_.code[block[first].begin].place;
          record.from = {from.line, from.column};
          if (last) record.until = {block[*last].last.line, block[*last].last.column};
          const std::vector<Address> code =
              graph_.code_of(candidate.function, block[first].begin, last ? block[*last].end : function.end);
          Plan plan = best_entry(candidate.function, record, graph_.reach_of(code).names);
          // To deal a few cards is not to shuffle, unless a sample is asked for.
          const bool is_deal =
              plan.fit == Fit::imperfect &&
              run_trials(loaded_, plan.record, plan.record.cards > 0 ? plan.record.cards : few_cards, {}).stuck;
          if (plan.fit == Fit::hidden || is_deal ||
              !may_start_at(candidate.function, plan.record.source, block[first].begin) ||
              (last && !may_stop_at(candidate.function, plan.record.deck, block[*last].end)))
            continue;
          if (plan.fit > candidate.plan.fit) candidate.plan = std::move(plan);
          if (candidate.plan.is_usable()) return;
        }
      }
    }
  }

  // Whether the caller does more than pass the deck on: it may call the other twice, it has a loop of draws of its own,
  // or the other is no whole shuffle.
  bool adds_to(const Candidate& caller, const Candidate& callee) const {
    if (callee.plan.fit == Fit::one_step) return caller.plan.fit != Fit::one_step;
    if (caller.plan.fit != Fit::whole || caller.plan.record.from.line != 0) return false;
    const Symbol name = called_as(program_.functions[callee.function]);
    int calls = 0;
    for (const Address at : graph_.code_of(caller.function)) {
      const Instruction& instruction = program_.code[at];
      if (instruction.is_callee && graph_.draws_at(at)) calls += instruction.is_in_loop ? 2 : instruction.name == name;
    }
    return callee.plan.fit == Fit::imperfect || calls > 1;
  }

  CallRecord chosen(const std::vector<Candidate>& all) {
    std::vector<const Candidate*> left;
    for (const Candidate& each : all) {
      const bool is_passed_over = std::ranges::any_of(all, [&](const Candidate& other) {
        return other.plan.is_usable() &&
               ((each.calls(other) && !adds_to(each, other)) || (other.calls(each) && adds_to(other, each)));
      });
      if (each.plan.is_usable() && !is_passed_over) left.push_back(&each);
    }
    const auto prefer = [&](const auto& test) {
      if (std::ranges::any_of(left, test)) std::erase_if(left, std::not_fn(test));
    };
    prefer([](const Candidate* each) { return each->plan.fit != Fit::one_step; });
    prefer([](const Candidate* each) { return each->plan.record.entry == Entry::program; });
    prefer([](const Candidate* each) { return each->plan.record.from.line == 0; });
    std::ranges::sort(left, {}, &Candidate::function);
    std::vector<CallRecord> calls;
    std::vector<std::string> listed;
    for (const Candidate* each : left) {
      CallRecord& record = calls.emplace_back(each->plan.record);
      settle_sizes(loaded_, record);
      listed.push_back(fmt::format("{}:{}", record.function.empty() ? "main" : record.function, record.line));
    }
    if (calls.size() == 1) return calls[0];
    if (!calls.empty()) {
      throw RivalShuffles({.source = program_.files[0].name,
                           .cause = fmt::format("it has several shuffles: {}", fmt::join(listed, ", ")),
                           .remedy = fmt::format("choose one, as with --function {}", listed[0]),
                           .kind = ProblemKind::ambiguous},
                          std::move(calls));
    }
    const auto nearest = std::ranges::max_element(all, {}, [](const Candidate& each) { return each.plan.fit; });
    if (nearest != all.end() && nearest->plan.fit != Fit::none) throw Undecided(nearest->plan.problem);
    throw Undecided(Problem{.source = program_.files[0].name,
                            .cause = "no shuffle was found, as nothing in it reorders a list by random draws",
                            .remedy = "draw from the language's own generator, or declare another with --random",
                            .kind = ProblemKind::no_shuffle});
  }

  LoadedProgram& loaded_;
  Program& program_;
  CallGraph graph_;
};

}  // namespace

CallRecord find_call(LoadedProgram& loaded) { return Search(loaded).run(); }

}  // namespace shuffleproof::scripted
