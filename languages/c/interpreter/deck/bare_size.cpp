#include "languages/c/interpreter/deck/bare_size.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "languages/c/interpreter/deck/named_counts.hpp"
#include "languages/c/interpreter/deck/staging.hpp"
#include "support/errors.hpp"

namespace shuffleproof::c {
namespace {

using Sizes = std::set<std::uint32_t>;

bool is_round(std::uint32_t cards) { return is_pack_size(cards) || cards % 10 == 0; }

// The fewest cards on which a function, such as one that fills or prints a deck, runs to its end. 0 if there are none.
std::uint32_t cards_needed(Unit& unit, const State& entry, const Sequence& deck) {
  const auto ends_on = [&](std::uint32_t cards) {
    Context context(unit);
    State state = entry;
    Memory memory(context, state);
    Sequence sized = deck;
    write_cards(memory, sized, resize(memory, sized, cards), 1);
    Dice dice(1);
    return play_quietly(memory, dice, {.steps = trial_steps(cards)}) == Stop::end;
  };
  std::uint32_t too_few = 0;
  std::uint32_t enough = 1;
  for (; !ends_on(enough); enough *= 2) {
    if (enough >= roomy_length) return 0;
    too_few = enough;
  }
  while (too_few + 1 < enough) {
    const std::uint32_t middle = (too_few + enough) / 2;
    (ends_on(middle) ? enough : too_few) = middle;
  }
  return enough;
}

class Evidence {
 public:
  Evidence(Unit& unit, CallGraph& calls, const Plan& plan)
      : unit_(unit), deck_(plan.sized()), reach_(deck_.length), named_(named_counts(unit.source, plan.function->name)) {
    declared_ = named_.in_function;
    for (Function* function : unit.program.users_functions()) {
      if (function == plan.function || calls.reaches(*plan.function, *function)) continue;
      const bool is_caller = calls.reaches(*function, *plan.function);
      for (const Sequence& sequence : sequences_of(unit.program, *function, calls.reach(*function).globals)) {
        if (sequence.card != deck_.card) continue;
        if (sequence.holder == Holder::array) (is_caller ? declared_ : named_.in_file).insert(sequence.capacity);
        if (!is_caller && sequence.holder == Holder::pointer && sequence.path.root == Path::Root::parameter)
          try_function(*function, sequence);
      }
    }
  }

  // From the weightiest evidence down.
  Size size() const {
    if (used_ + 1 >= reach_) return used_ + 1 == reach_ && is_pack_size(reach_) ? doubted(used_) : shown(used_);
    if (declared_.contains(reach_)) return shown(reach_);
    if (const std::optional<std::uint32_t> near = near_one(declared_))
      return is_pack_size(reach_) ? doubted(*near) : shown(*near);
    if (declared_.upper_bound(reach_) != declared_.end() && !is_pack_size(reach_))
      return doubted(*declared_.upper_bound(reach_));
    if (named_.in_file.contains(reach_)) return shown(reach_);
    // Small numbers are near each other by chance. Two is what sizeof makes of a pointer to int.
    constexpr std::uint32_t least_telling = 8;
    if (reach_ == 2) return {.rule = SizeRule::bare, .least = reach_};
    const std::optional<std::uint32_t> near = near_one(named_.in_file);
    if (near && reach_ >= least_telling) return doubted(*near);
    for (const std::uint32_t other : {reach_ - 1, reach_ + 1}) {
      const bool is_likelier = is_pack_size(other) ? !is_pack_size(reach_)
                                                   : is_round(other) && !is_round(reach_) && !is_pack_size(reach_ + 1);
      if (is_likelier && reach_ >= least_telling) return doubted(other);
    }
    return {.rule = SizeRule::bare, .own = reach_, .least = reach_, .is_guess = true};
  }

 private:
  void try_function(Function& function, const Sequence& sequence) {
    try {
      const std::uint32_t cards =
          until_right([&] { return cards_needed(unit_, made_up_entry(unit_, function), sequence); });
      const bool is_same_deck = sequence.name == deck_.name || deck_.card->form == Form::record || cards <= reach_ + 2;
      if (is_same_deck && cards > 1) used_ = std::max(used_, cards);
    } catch (const Faulted&) {
      // It cannot be called on made-up cards, and shows nothing.
    } catch (const Undecided&) {
      // Likewise.
    }
  }

  std::optional<std::uint32_t> near_one(const Sizes& sizes) const {
    for (const std::uint32_t size : {reach_ + 1, reach_ + 2, reach_ - 1}) {
      if (sizes.contains(size)) return size;
    }
    return std::nullopt;
  }

  Size shown(std::uint32_t cards) const {
    return {.rule = SizeRule::bare, .own = cards, .least = std::min(cards, reach_)};
  }

  Size doubted(std::uint32_t other) const {
    return {
        .rule = SizeRule::bare,
        .least = std::min(other, reach_),
        .doubt = fmt::format("the code takes no count and reaches {0} cards of '{1}', which may well have {2}; give "
                             "its size with -n {2} or -n {0}, or declare it, as in '{1}[{2}]'",
                             reach_, deck_.name, other)};
  }

  Unit& unit_;
  const Sequence& deck_;
  std::uint32_t reach_;
  NamedCounts named_;       // and the lengths of other arrays of cards
  Sizes declared_;          // by the callers' arrays, and by the constants that the function uses
  std::uint32_t used_ = 0;  // the most cards that another function goes through
};

}  // namespace

Size size_of_bare_deck(Unit& unit, CallGraph& calls, const Plan& plan) { return Evidence(unit, calls, plan).size(); }

}  // namespace shuffleproof::c
