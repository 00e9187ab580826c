// Chooses the function that is the shuffle.
#include <fmt/format.h>

#include <algorithm>

#include "languages/c/interpreter/call/search.hpp"
#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

// In ascending order of how sure it is that a function is the shuffle.
enum class Rank : std::uint8_t { none, may_shuffle, undecided, one_step, shuffle };

struct Candidate {
  Function* function = nullptr;
  SearchResult search;

  bool shuffles() const { return search.best && search.best->shuffles(); }
  Rank rank() const {
    const std::optional<Proposal>& best = search.best;
    if (!best) return search.obstacle ? Rank::undecided : Rank::none;
    if (best->doubt) return Rank::undecided;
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
  Chooser(Unit& unit, CallGraph& graph) : unit_(unit), graph_(graph), wanted_(unit.source.options.function) {
    // "shuffle:12" tells overloads apart.
    const std::size_t colon = wanted_.find_last_not_of("0123456789");
    if (colon != std::string::npos && wanted_[colon] == ':' && colon + 1 < wanted_.size()) {
      wanted_line_ = wanted_.substr(colon + 1);
      wanted_.erase(colon);
    }
  }

  CallRecord run() {
    const std::vector<Function*> functions = drawing_functions();
    Function* main = nullptr;
    for (Function* function : functions) function->name == "main" ? void(main = function) : add(*function);
    for (Candidate& candidate : candidates_) doubt_step(candidate, functions);
    if (main != nullptr && best_rank() < Rank::shuffle) add(*main);
    const Rank rank = best_rank();
    if (rank == Rank::none) refuse_for_no_deck(functions);
    std::erase_if(candidates_, [&](const Candidate& candidate) { return candidate.rank() < rank; });
    if (rank == Rank::undecided) {
      const SearchResult search =
          std::ranges::max(candidates_, {}, [](const Candidate& each) { return each.search.best.has_value(); }).search;
      throw Undecided((search.best ? search.best->doubt : search.obstacle).value_or(Problem{}));
    }
    const Proposal chosen = only_one().search.best.value_or(Proposal{});
    if (!chosen.rival_decks.empty()) {
      throw InputError({unit_.source.name,
                        {chosen.record.line},
                        fmt::format("'{}' changes '{}', '{}'", chosen.record.function, chosen.record.deck,
                                    fmt::join(chosen.rival_decks, "', '")),
                        "say which is the deck with --deck NAME"});
    }
    return chosen.record;
  }

 private:
  Problem problem(std::string cause, std::string remedy) const {
    return {unit_.source.name, {}, std::move(cause), std::move(remedy)};
  }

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
    // The instances of one template are one function.
    const auto is_same = [](Function* one, Function* other) {
      return one->line == other->line && one->name == other->name;
    };
    functions.erase(std::unique(functions.begin(), functions.end(), is_same), functions.end());
    if (functions.empty() && wanted_.empty()) {
      throw NoFunction{problem("it defines no function",
                               "if the shuffle is a template, add a main that calls it, or name it with --function")};
    }
    if (functions.empty()) {
      throw NoFunction{problem(fmt::format("it has no function '{}'", unit_.source.options.function),
                               all.empty() ? "" : "it defines " + names_of(all))};
    }
    const auto drawing = [&](Function* function) { return graph_.reach(*function).drawing; };
    const Drawing surest = drawing(std::ranges::max(functions, {}, drawing));
    if (surest == Drawing::never) {
      const Problem no_draw =
          problem(fmt::format("{} makes no draw that is known", wanted_.empty() ? "it" : "'" + wanted_ + "'"),
                  "if it has a generator of its own, declare that to be fair, as in --random 'myrand(k)=0..k-1'");
      if (wanted_.empty()) throw NoFunction{no_draw, true};
      throw Undecided(no_draw);
    }
    std::erase_if(functions, [&](Function* function) { return drawing(function) < surest; });
    return functions;
  }

  [[noreturn]] void refuse_for_no_deck(const std::vector<Function*>& functions) const {
    const std::string& deck = unit_.source.options.deck;
    if (!deck.empty())
      throw InputError(problem(fmt::format("{} can reach no deck named '{}'", names_of(functions), deck), ""));
    throw Undecided(problem(fmt::format("no draw in {} was seen to shuffle a deck", names_of(functions)),
                            "a deck is an array, a string, a vector, a deque or a list, of two cards or more"));
  }

  void add(Function& function) {
    CallBuilder builder(unit_, graph_, function);
    const bool has_deck = std::ranges::any_of(
        builder.variables.sequences, [&](const Sequence& each) { return may_be_deck(each, unit_.source.options); });
    candidates_.push_back({&function, has_deck ? search_calls(builder) : SearchResult{}});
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
  // calls, or gives values that would have to be made up without it.
  bool prefers_caller(const Candidate& caller, const Candidate& callee) const {
    const CallRecord outer = caller.search.best.value_or(Proposal{}).record;
    const CallRecord inner = callee.search.best.value_or(Proposal{}).record;
    if (caller.function->name == "main") return false;
    if (callee.rank() < Rank::one_step) return true;
    if (!caller.shuffles()) return false;
    const bool is_whole = outer.from == CodePoint{};
    if (is_whole && graph_.may_call_twice({caller.function}, *callee.function)) return true;
    const bool has_only_counts = std::ranges::all_of(
        inner.values, [](const GivenValue& value) { return value.role == Role::count || value.role == Role::end; });
    const bool has_own_size = inner.cards > 0 && inner.sizing != Sizing::reached;
    return inner.entry == Entry::made_up && (!has_only_counts || (!has_own_size && (is_whole || inner.cards > 0)));
  }

  Candidate& only_one() {
    const auto is_called = [&](const Candidate& each) { return graph_.is_called_by_program(*each.function); };
    if (std::ranges::any_of(candidates_, is_called)) std::erase_if(candidates_, std::not_fn(is_called));
    std::vector<Function*> left;
    for (const Candidate& candidate : candidates_) {
      const bool yields = std::ranges::any_of(candidates_, [&](const Candidate& other) {
        const bool calls_it = graph_.reaches(*candidate.function, *other.function);
        if (calls_it == graph_.reaches(*other.function, *candidate.function)) return false;
        return calls_it ? !prefers_caller(candidate, other) : prefers_caller(other, candidate);
      });
      if (!yields) left.push_back(candidate.function);
    }
    if (left.empty()) left.push_back(candidates_[0].function);
    if (left.size() > 1) {
      const Problem several = problem(fmt::format("it has more than one shuffle: {}", names_of(left)),
                                      "choose one with --function NAME or NAME:LINE");
      throw InputError(several);
    }
    return *std::ranges::find(candidates_, left[0], &Candidate::function);
  }

  Unit& unit_;
  CallGraph& graph_;
  std::string wanted_;
  std::string wanted_line_;
  std::vector<Candidate> candidates_;
};

}  // namespace

CallRecord choose_call(Unit& unit, CallGraph& graph) { return Chooser(unit, graph).run(); }

}  // namespace shuffleproof::c
