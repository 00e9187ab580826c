// Chooses the function that is the shuffle.
#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "languages/c/interpreter/deck/callers.hpp"
#include "languages/c/interpreter/deck/survey.hpp"
#include "languages/c/interpreter/library/models.hpp"
#include "support/errors.hpp"

namespace shuffleproof::c {
namespace {

constexpr std::string_view own_generator_hint =
    "if it has a generator of its own, declare that to be fair, as in --random 'myrand(k)=0..k-1'";

struct Candidate {
  Function* function = nullptr;
  std::optional<Plan> plan;
  std::exception_ptr failure;  // of its survey, if it has no plan

  // In ascending order of how sure it is that this is a shuffle.
  int rank() const {
    if (!plan) return failure ? 2 : 0;
    if (!plan->has_moved_cards) return 1;
    return plan->setting.pauses.empty() ? 3 : 2;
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
  explicit Chooser(Unit& unit)
      : unit_(unit), name_(unit.source.name), wanted_(unit.source.options.function), calls_(unit) {
    // "shuffle:12" tells overloads apart.
    const std::size_t colon = wanted_.find_last_not_of("0123456789");
    if (colon != std::string::npos && wanted_[colon] == ':' && colon + 1 < wanted_.size()) {
      wanted_line_ = wanted_.substr(colon + 1);
      wanted_.erase(colon);
    }
  }

  Plan run() {
    std::vector<Function*> functions = drawing_functions();
    Function* main = functions.size() > 1 ? unit_.program.find("main") : nullptr;
    const bool has_main = std::erase(functions, main) > 0;
    std::vector<Candidate> candidates;
    candidates.reserve(functions.size());
    for (Function* function : functions) candidates.push_back(surveyed(*function));
    const auto stands_alone = [&](const Candidate& candidate) {
      return candidate.rank() >= 2 && !may_be_step_of(*main, candidate);
    };
    if (has_main && std::ranges::none_of(candidates, stands_alone)) candidates.push_back(surveyed(*main));
    drop_steps(candidates);
    const int best_rank = std::ranges::max(candidates, {}, &Candidate::rank).rank();
    if (best_rank == 0) refuse_for_no_deck(functions);
    weigh_callers(candidates);
    std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.rank() < best_rank; });
    Candidate& chosen = only_one(candidates);
    if (!chosen.plan) std::rethrow_exception(chosen.failure);
    return wanted_.empty() ? with_sequel(std::move(*chosen.plan)) : std::move(*chosen.plan);
  }

 private:
  std::vector<Function*> drawing_functions() {
    std::vector<Function*> all = unit_.program.users_functions();
    std::erase_if(all, [&](Function* function) { return model_of(unit_, *function) != nullptr; });
    std::vector<Function*> functions = all;
    if (!wanted_.empty()) {
      const bool has_exact = std::ranges::count(all, wanted_, &Function::name) > 0;
      std::erase_if(functions, [&](Function* function) {
        return has_exact ? function->name != wanted_ : !is_named(*function, wanted_);
      });
    }
    std::erase_if(functions, [&](Function* function) {
      return !wanted_line_.empty() && std::to_string(function->line) != wanted_line_;
    });
    if (functions.empty()) {
      throw NoFunction{wanted_.empty()
                           ? fmt::format("{}: it defines no function; if the shuffle is a template, add a main that "
                                         "calls it, or name it with --function",
                                         name_)
                           : fmt::format("{}: it has no function '{}'{}{}", name_, unit_.source.options.function,
                                         all.empty() ? "" : "; it defines ", names_of(all))};
    }
    const auto drawing = [&](Function* function) { return calls_.reach(*function).drawing; };
    const Drawing surest = drawing(std::ranges::max(functions, {}, drawing));
    if (surest == Drawing::never) {
      const std::string message = fmt::format("{}: {} makes no draw that is known; {}", name_,
                                              wanted_.empty() ? "it" : "'" + wanted_ + "'", own_generator_hint);
      if (wanted_.empty()) throw NoFunction{message, true};
      throw Undecided(message);
    }
    std::erase_if(functions, [&](Function* function) { return drawing(function) < surest; });
    return functions;
  }

  [[noreturn]] void refuse_for_no_deck(const std::vector<Function*>& functions) {
    const std::string& deck = unit_.source.options.deck;
    if (!deck.empty())
      throw InputError(fmt::format("{}: {} can reach no deck named '{}'", name_, names_of(functions), deck));
    if (Function* main = unit_.program.defined_main()) {
      const Play play = play_once(unit_, {entry_of(unit_, *main).state}, 1);
      if (play.obstacle && play.draws == 0) throw Undecided(*play.obstacle);
    }
    throw Undecided(
        fmt::format("{}: no deck was found in {}; it must be an array, a string, a vector, a deque or a list", name_,
                    names_of(functions)));
  }

  Candidate surveyed(Function& function) {
    Candidate candidate{&function};
    try {
      candidate.plan = survey(unit_, calls_, function);
    } catch (const std::runtime_error&) {
      candidate.failure = std::current_exception();
    }
    return candidate;
  }

  bool calls_once(Function& caller, Function& callee) {
    return calls_.reaches(caller, callee) && !calls_.reaches(callee, caller) &&
           !calls_.calls_more_than_once(caller, callee);
  }

  // As a function is that swaps one pair or draws one card, and is called in a loop.
  bool may_be_step_of(Function& caller, const Candidate& step) {
    return (!step.plan || step.plan->is_one_step) && &caller != step.function &&
           calls_.calls_more_than_once(caller, *step.function);
  }

  void drop_steps(std::vector<Candidate>& candidates) {
    std::set<Function*> dropped;
    for (const Candidate& outer : candidates) {
      for (const Candidate& inner : candidates) {
        if (inner.rank() < 2 || !may_be_step_of(*outer.function, inner)) continue;
        // If neither has a plan, or the caller only deals, the inner one has the more telling cause.
        const bool is_whole = inner.plan ? outer.rank() >= 2 : outer.plan && outer.plan->has_shuffled;
        if (is_whole) dropped.insert(inner.function);
        if (!is_whole && outer.function->name == "main") dropped.insert(outer.function);
      }
    }
    if (dropped.size() == candidates.size()) return;
    std::erase_if(candidates, [&](const Candidate& candidate) { return dropped.contains(candidate.function); });
  }

  // Whether it passes too few cards where no main shows that, or gives the same seed each time that it is called.
  bool spoils_the_call(const Plan& caller, const Plan& callee) {
    if (caller.leaves_card_out && !callee.callers) return true;
    Function* main = unit_.program.defined_main();
    const bool is_called_again = main == nullptr || calls_.calls_more_than_once(*main, *caller.function);
    return is_called_again && seeds_with_constant(unit_, caller, *callee.function);
  }

  // A caller that spoils the call, or goes on to reorder the deck, is the shuffle, and what it calls is only a part.
  void weigh_callers(std::vector<Candidate>& candidates) {
    std::set<Function*> parts;
    for (Candidate& outer : candidates) {
      for (Candidate& inner : candidates) {
        if (!outer.plan || !inner.plan || !outer.plan->cards().outlives_call ||
            outer.function->name == inner.function->name || !calls_once(*outer.function, *inner.function))
          continue;
        if (outer.rank() >= inner.rank() && spoils_the_call(*outer.plan, *inner.plan)) parts.insert(inner.function);
        const Sequel sequel = sequel_within(unit_, *outer.plan, *inner.function);
        if (sequel.treatment == Treatment::none) continue;
        if (sequel.treatment == Treatment::spoils) {
          inner.plan->doubt = doubt_about(unit_, *inner.plan, sequel);
        } else if (sequel.treatment != Treatment::uses && outer.rank() >= inner.rank()) {
          parts.insert(inner.function);
        }
        constexpr std::string_view warning = "'{}' changes the deck again after it calls '{}'; --function {} judges {}";
        const std::string& caller = outer.function->name;
        const std::string& callee = inner.function->name;
        outer.plan->warnings.insert(fmt::format(warning, caller, callee, callee, "that call alone"));
        inner.plan->warnings.insert(fmt::format(warning, caller, callee, caller, "the whole"));
      }
    }
    std::erase_if(candidates, [&](const Candidate& candidate) { return parts.contains(candidate.function); });
  }

  // A caller that rigs the deck is judged with the call, if that can be done.
  Plan with_sequel(Plan plan) {
    if (const std::optional<std::uint32_t> count =
            plan.callers ? std::nullopt : short_count_in_text(unit_, calls_, plan)) {
      plan.doubt = placed(
          unit_, plan,
          fmt::format(
              "the caller passes the count {}, and has room for one more card; --function {} judges the shuffle alone",
              *count, plan.function->name));
    }
    if (!plan.callers || !plan.setting.pauses.empty() || !plan.has_moved_cards) return plan;
    const Sequel sequel = sequel_after(unit_, plan, *plan.callers);
    if (sequel.treatment < Treatment::rigs) return plan;
    std::optional<Plan> whole =
        can_take_in(plan, sequel) ? surveyed(*plan.callers->frames[0].function).plan : std::nullopt;
    if (!whole || !whole->is_main() || !whole->has_moved_cards || whole->cards().length != plan.cards().length ||
        whole->cards().card != plan.cards().card) {
      plan.doubt = doubt_about(unit_, plan, sequel);
      return plan;
    }
    take_in(*whole, sequel);
    whole->warnings.insert(fmt::format("--function {} judges that call alone", plan.function->name));
    return std::move(*whole);
  }

  // A function that calls another candidate once is only its caller. Among overloads it is the other way round.
  Candidate& only_one(std::vector<Candidate>& candidates) {
    std::vector<Function*> left;
    for (const Candidate& candidate : candidates) {
      Function& function = *candidate.function;
      const bool yields = std::ranges::any_of(candidates, [&](const Candidate& other) {
        if (other.function->name == function.name)
          return calls_.reaches(*other.function, function) && !calls_.reaches(function, *other.function);
        return calls_once(function, *other.function);
      });
      if (!yields) left.push_back(&function);
    }
    // The instances of one template are one function.
    const auto is_same = [&](Function* function) {
      return function->line == left[0]->line && function->name == left[0]->name;
    };
    if (left.empty() || !std::ranges::all_of(left, is_same)) {
      throw InputError(fmt::format("{}: it has more than one shuffle: {}; choose one with --function NAME or NAME:LINE",
                                   name_, names_of(left)));
    }
    return *std::ranges::find(candidates, left[0], &Candidate::function);
  }

  Unit& unit_;
  const std::string& name_;
  std::string wanted_;
  std::string wanted_line_;
  CallGraph calls_;
};

}  // namespace

Plan plan_for(Unit& unit) { return Chooser(unit).run(); }

}  // namespace shuffleproof::c
