// Chooses the function that is the shuffle.
#include <fmt/format.h>

#include <algorithm>

#include "languages/c/interpreter/call/search.hpp"
#include "languages/c/interpreter/library/models.hpp"
#include "languages/common/rivals.hpp"
#include "languages/common/wanted_function.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// In ascending order of how sure it is that a function is the shuffle.
enum class Rank : std::uint8_t { none, may_shuffle, undecided, one_step, shuffle };

enum class Pace : std::uint8_t { quick, patient };

struct Candidate {
  Function* function = nullptr;
  std::string deck;  // if only one is to be tried
  SearchResult search;
  std::vector<Function*> other_shuffles;  // which are no part of its own
  bool is_cut_off = false;                // with more steps, the search might have found something better

  CallRecord record() const { return search.best.value_or(Proposal{}).record; }
  bool shuffles() const { return search.best && search.best->shuffles(); }
  // Whether it draws enough for a whole shuffle of its own, beyond what the other draws.
  bool adds_pass_to(const Candidate& other) const {
    return search.best && other.search.best && search.best->cards == other.search.best->cards &&
           search.best->is_always_done && search.best->draws + 1 >= other.search.best->draws + search.best->cards;
  }
  Rank rank() const {
    const std::optional<Proposal>& best = search.best;
    if (!best) return search.obstacle ? Rank::undecided : Rank::none;
    const bool fails_at_once = best->merit == Merit::moves_nothing && !best->is_always_done;
    if (best->doubt && !fails_at_once) return Rank::undecided;
    if (best->merit < Merit::shuffles_own_cards) return Rank::may_shuffle;
    return best->is_one_step() ? Rank::one_step : Rank::shuffle;
  }
};

std::string names_of(const std::vector<Function*>& functions) {
  constexpr std::size_t most_names = 8;
  std::string names;
  for (std::size_t index = 0; index < std::min(functions.size(), most_names); ++index) {
    names += fmt::format("{}'{}' (line {})", index == 0 ? "" : ", ", functions[index]->name, functions[index]->line);
  }
  return functions.size() > most_names ? names + " and more" : names;
}

class Chooser {
 public:
  Chooser(Unit& unit, CallGraph& graph, const CallCheck& can_be_set_up)
      : unit_(unit), graph_(graph), can_be_set_up_(can_be_set_up), wanted_(unit.source.options.function) {}

  Proposal run() {
    const std::vector<Function*> functions = drawing_functions();
    Function* main = nullptr;
    for (Function* function : functions)
      function->name == "main" ? void(main = function) : void(candidates_.push_back({function}));
    for (Candidate& each : candidates_) search(each, Pace::quick, functions);
    // What is slow to try, as a dealer may be, gets more steps only if no better one has turned out to shuffle.
    for (int left = limits::c_patient_searches; Candidate & slow : candidates_) {
      const auto is_better = [&](const Candidate& each) {
        return !each.is_cut_off && each.rank() == Rank::shuffle &&
               (graph_.is_called_by_program(*each.function) || !graph_.is_called_by_program(*slow.function));
      };
      if (slow.is_cut_off && std::ranges::none_of(candidates_, is_better) && left-- > 0)
        search(slow, Pace::patient, functions);
    }
    const auto shuffles_for_program = [](const Candidate& each) {
      return each.rank() == Rank::undecided && each.shuffles() && each.record().entry == Entry::program;
    };
    if (main != nullptr && best_rank() < Rank::shuffle && std::ranges::none_of(candidates_, shuffles_for_program))
      search(candidates_.emplace_back(Candidate{main}), Pace::patient, {});
    else if (main != nullptr)
      look_for_rival_in(*main);
    drop_dealers();
    const Rank rank = best_rank();
    if (rank == Rank::none) refuse_for_no_deck(functions);
    std::erase_if(candidates_, [&](const Candidate& candidate) { return candidate.rank() < rank; });
    if (rank == Rank::undecided) return only_doubtful_one();
    const Candidate& chosen = only_one(rank);
    Proposal proposal = chosen.search.best.value_or(Proposal{});
    if (!proposal.rival_decks.empty()) refuse_rival_decks(*chosen.function, proposal);
    if (!proposal.later_shuffles.empty()) refuse_later_shuffles(proposal);
    return proposal;
  }

 private:
  Problem problem(std::string cause, std::string remedy, ProblemKind kind, int line = 0) const {
    return {unit_.source.name, {line}, std::move(cause), std::move(remedy), "", kind};
  }

  // Beside the shuffles that it calls, main may have one of another deck in its own lines.
  void look_for_rival_in(Function& main) {
    Candidate own{&main};
    for (const Candidate& each : candidates_) own.other_shuffles.push_back(each.function);
    search(own, Pace::quick, {});
    if (own.rank() != Rank::shuffle || !own.shuffles() || !own.search.best->rival_decks.empty()) return;
    const auto may_share_deck = [&](const Candidate& each) {
      return each.shuffles() && graph_.is_called_by_program(*each.function) &&
             (each.record().entry != Entry::program || each.search.best->home == own.search.best->home);
    };
    if (std::ranges::none_of(candidates_, may_share_deck)) candidates_.push_back(std::move(own));
  }

  bool calls(const Candidate& caller, const Candidate& callee) const {
    return caller.other_shuffles.empty() && graph_.reaches(*caller.function, *callee.function);
  }

  // What calls a shuffle and is none itself must not be judged in its place, even if that shuffle is in doubt.
  void drop_dealers() {
    const std::vector<Candidate> all = candidates_;
    std::erase_if(candidates_, [&](const Candidate& caller) {
      return !caller.shuffles() && std::ranges::any_of(all, [&](const Candidate& callee) {
        return callee.shuffles() && !callee.search.best->is_one_step() &&
               graph_.reaches(*caller.function, *callee.function);
      });
    });
  }

  // Throws its doubt, unless each other candidate only calls it or serves it.
  Proposal only_doubtful_one() {
    const Candidate likeliest =
        std::ranges::max(candidates_, {}, [](const Candidate& each) { return each.search.best.has_value(); });
    const std::optional<Proposal>& best = likeliest.search.best;
    const auto is_rival = [&](const Candidate& each) {
      return each.function != likeliest.function && !graph_.reaches(*each.function, *likeliest.function) &&
             !graph_.reaches(*likeliest.function, *each.function);
    };
    if (best && std::ranges::none_of(candidates_, is_rival)) return *best;
    throw Undecided((best ? best->doubt : likeliest.search.obstacle).value_or(Problem{}));
  }

  // Arrays that move together, as ranks and suits may, can each be judged.
  [[noreturn]] void refuse_rival_decks(Function& function, const Proposal& first) {
    const Problem several = problem(
        fmt::format("'{}' changes '{}', '{}'", function.name, first.record.deck, fmt::join(first.rival_decks, "', '")),
        fmt::format("say which is the deck, as in --deck {}", first.rival_decks[0]), ProblemKind::ambiguous,
        function.line);
    if (!first.shuffles() || first.rivals_in_step < first.rival_decks.size()) throw InputError(several);
    std::vector<CallRecord> calls{first.record};
    for (const std::string& deck : first.rival_decks) {
      Candidate other{&function, deck};
      search(other, Pace::patient, {});
      if (!other.shuffles() || other.rank() != Rank::shuffle) throw InputError(several);
      if (std::ranges::count(calls, other.record()) == 0) calls.push_back(other.record());
    }
    throw RivalShuffles(several, calls);
  }

  [[noreturn]] void refuse_later_shuffles(const Proposal& first) const {
    std::vector<CallRecord> calls{first.record};
    std::vector<int> lines{first.record.from.line};
    for (const CallRecord& later : first.later_shuffles) calls.push_back(later), lines.push_back(later.from.line);
    const std::string& name = first.record.function;
    throw RivalShuffles(
        problem(fmt::format("'{}' has more than one shuffle, on lines {}", name, fmt::join(lines, ", ")),
                fmt::format("choose one, as in --function {}:{}", name, lines[0]), ProblemKind::ambiguous),
        calls);
  }

  bool has_wanted_line(Function& function) const {
    const auto is_on_it = [&](const Instruction& each) { return wanted_.may_be_on(each.place.line); };
    return wanted_.may_be_on(function.line) || std::ranges::any_of(unit_.program.body(function).instructions, is_on_it);
  }

  // With no name to go by, those of the given source and its headers, and all that they call.
  std::vector<Function*> functions_in_question(const std::vector<Function*>& all) {
    const auto is_own = [&](Function* each) {
      return each->header.empty() || file_named(unit_.sources[0].files, each->header) != nullptr;
    };
    const bool has_exact = std::ranges::count(all, wanted_.name, &Function::name) > 0;
    const auto is_in_question = [&](Function* function) {
      if (wanted_.name.empty())
        return is_own(function) ||
               std::ranges::any_of(all, [&](Function* own) { return is_own(own) && graph_.reaches(*own, *function); });
      return (has_exact ? function->name == wanted_.name : is_named(*function, wanted_.name)) &&
             has_wanted_line(*function);
    };
    std::vector<Function*> functions;
    std::ranges::copy_if(all, std::back_inserter(functions), is_in_question);
    // The instances of one template are one function.
    const auto is_same = [](Function* one, Function* other) {
      return one->line == other->line && one->name == other->name;
    };
    functions.erase(std::unique(functions.begin(), functions.end(), is_same), functions.end());
    return functions;
  }

  std::vector<Function*> drawing_functions() {
    std::vector<Function*> all = unit_.program.users_functions();
    std::erase_if(all, [&](Function* function) { return model_of(unit_, *function) != nullptr; });
    std::vector<Function*> functions = functions_in_question(all);
    if (functions.empty() && wanted_.name.empty())
      throw InputError(
          problem("it defines no function", "name the file that holds the shuffle", ProblemKind::no_shuffle));
    if (functions.empty()) {
      throw InputError(problem(fmt::format("it has no function '{}'", unit_.source.options.function),
                               all.empty() ? "" : "it defines " + names_of(all), ProblemKind::no_such_function));
    }
    const auto drawing = [&](Function* function) { return graph_.reach(*function).drawing; };
    const Drawing surest = drawing(std::ranges::max(functions, {}, drawing));
    if (surest == Drawing::never) {
      throw Undecided(problem(fmt::format("{} makes no random draw that shuffleproof recognises",
                                          wanted_.name.empty() ? "it" : "'" + wanted_.name + "'"),
                              advice_on_own_generator(functions), ProblemKind::no_shuffle));
    }
    // A function with a gap may have drawn there.
    std::erase_if(functions,
                  [&](Function* function) { return drawing(function) < surest && !graph_.reach(*function).has_gap; });
    return functions;
  }

  // A generator of the user's own is called by another function, returns a number, and keeps its state in a global.
  std::string advice_on_own_generator(const std::vector<Function*>& callers) {
    for (Function* caller : callers) {
      for (Function* callee : graph_.reach(*caller).functions) {
        const Body& body = unit_.program.body(*callee);
        const bool is_real = body.result_type->form == Form::real;
        if ((is_real || body.result_type->form == Form::integer) && !graph_.reach(*callee).globals.empty())
          return advice_on_fair_draw(callee->name, body.parameter_variables, is_real);
      }
    }
    return "draw from the library's generator, as with rand()";
  }

  [[noreturn]] void refuse_for_no_deck(const std::vector<Function*>& functions) const {
    const std::string& deck = unit_.source.options.deck;
    if (!deck.empty())
      throw InputError(problem(fmt::format("{} can reach no deck named '{}'", names_of(functions), deck), "",
                               ProblemKind::no_shuffle));
    throw Undecided(problem(fmt::format("no draw in {} was seen to shuffle a deck", names_of(functions)),
                            "a deck is an array, a string, a vector, a deque or a list, of two cards or more",
                            ProblemKind::no_shuffle));
  }

  void search(Candidate& candidate, Pace pace, const std::vector<Function*>& callers) {
    Function& function = *candidate.function;
    CallBuilder builder(unit_, graph_, function);
    if (!wanted_.may_be_on(function.line)) builder.wanted_line = std::stoi(wanted_.line);
    builder.other_shuffles = candidate.other_shuffles;
    if (!candidate.deck.empty()) builder.wanted_deck = candidate.deck;
    if (std::ranges::none_of(builder.variables.sequences,
                             [&](const Sequence& each) { return may_be_deck(each, builder.wanted_deck); }))
      return;
    const std::uint64_t steps = pace == Pace::quick ? limits::c_quick_search_steps : limits::c_search_steps;
    unit_.steps_for_trials = steps;
    unit_.is_patient = pace == Pace::patient;
    unit_.has_cut_off_trial = false;
    try {
      candidate.search = search_calls(builder);
      candidate.is_cut_off =
          unit_.has_cut_off_trial && !(candidate.search.best && candidate.search.best->is_always_done);
    } catch (const TrialsExhausted&) {
      candidate.is_cut_off = true;
      candidate.search.obstacle =
          problem(fmt::format("the search for a deck in '{}' takes more than {} steps", function.name, steps),
                  "move the shuffle into a function that does nothing else", ProblemKind::other, function.line);
    }
    unit_.steps_for_trials.reset();
    unit_.is_patient = true;
    doubt_step(candidate, callers);
  }

  Rank best_rank() const {
    return candidates_.empty() ? Rank::none : std::ranges::max(candidates_, {}, &Candidate::rank).rank();
  }

  // One swap is no shuffle, if it is made again and again.
  void doubt_step(Candidate& step, const std::vector<Function*>& functions) {
    for (Function* caller : functions) {
      if (!step.search.best || !step.search.best->is_one_step() || caller == step.function ||
          !graph_.may_call_twice({caller}, *step.function))
        continue;
      step.search = {};
    }
  }

  // The function that the others only call is the shuffle. A caller is, if it puts the shuffle together from several
  // passes, or gives values that would have to be made up without it.
  bool prefers_caller(const Candidate& caller, const Candidate& callee) const {
    const CallRecord outer = caller.record();
    const CallRecord inner = callee.record();
    if (caller.function->name == "main") return false;
    if (callee.rank() < Rank::one_step) return true;
    if (!caller.shuffles()) return false;
    const bool is_whole = outer.from == CodePoint{};
    const bool has_only_counts = std::ranges::all_of(
        inner.values, [](const GivenValue& value) { return value.role == Role::count || value.role == Role::end; });
    const bool has_own_size = inner.cards > 0 && inner.sizing != Sizing::reached;
    const bool gives_values =
        inner.entry == Entry::made_up && (!has_only_counts || (!has_own_size && (is_whole || inner.cards > 0)));
    const bool adds_passes =
        is_whole && (graph_.may_call_twice({caller.function}, *callee.function) || caller.adds_pass_to(callee));
    // A dealer that shuffles when it runs out of cards is no shuffle itself.
    const bool is_enough = callee.rank() == Rank::shuffle && has_only_counts && inner.sizing != Sizing::reached;
    return (gives_values || adds_passes) && (!is_enough || can_be_set_up_(*caller.function, outer));
  }

  void keep_if_any(const auto& test) {
    if (std::ranges::any_of(candidates_, test)) std::erase_if(candidates_, std::not_fn(test));
  }

  const Candidate& only_one(Rank rank) {
    keep_if_any([&](const Candidate& each) { return graph_.is_called_by_program(*each.function); });
    const std::vector<Candidate> all = candidates_;
    keep_if_any([&](const Candidate& candidate) {
      return std::ranges::none_of(all, [&](const Candidate& other) {
        const bool calls_it = calls(candidate, other);
        if (calls_it == calls(other, candidate)) return false;
        return calls_it ? !prefers_caller(candidate, other) : prefers_caller(other, candidate);
      });
    });
    keep_if_any([](const Candidate& each) { return each.function->header.empty(); });
    // Two callers of one shuffle are no rivals.
    const auto serves_all = [&](const Candidate& callee) {
      return std::ranges::all_of(candidates_, [&](const Candidate& each) { return calls(each, callee); });
    };
    if (const auto common = std::ranges::find_if(all, serves_all); candidates_.size() > 1 && common != all.end())
      candidates_ = {*common};
    // What changes several sequences alike, as a dealer does, is no rival to what has one deck.
    const auto is_clear = [](const Candidate& each) {
      return each.search.best && each.search.best->rival_decks.empty();
    };
    keep_if_any([&](const Candidate& each) { return is_clear(each) || each.shuffles(); });
    if (candidates_.size() == 1) return candidates_[0];
    std::vector<Function*> rivals;
    std::vector<CallRecord> calls;
    for (const Candidate& each : candidates_) rivals.push_back(each.function), calls.push_back(each.record());
    const Problem several = problem(
        fmt::format("it has more than one {}: {}", rank < Rank::one_step ? "function that may shuffle" : "shuffle",
                    names_of(rivals)),
        fmt::format("choose one, as in --function {}:{}", rivals[0]->name, rivals[0]->line), ProblemKind::ambiguous);
    if (rank >= Rank::one_step && std::ranges::all_of(candidates_, is_clear)) throw RivalShuffles(several, calls);
    throw InputError(several);
  }

  Unit& unit_;
  CallGraph& graph_;
  const CallCheck& can_be_set_up_;
  const WantedFunction wanted_;
  std::vector<Candidate> candidates_;
};

}  // namespace

Proposal choose_call(Unit& unit, CallGraph& graph, const CallCheck& can_be_set_up) {
  return Chooser(unit, graph, can_be_set_up).run();
}

}  // namespace shuffleproof::c
