// Turns what was found of a function's deck into a plan: where its cards come from, and what sets their number.
#include <fmt/core.h>

#include <algorithm>

#include "enumerate/c/interpreter/deck/finding.hpp"
#include "enumerate/c/interpreter/deck/plan.hpp"
#include "enumerate/c/interpreter/deck/probes.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// The last line of a shuffle that is only part of its function.
int last_line(const Setting& setting) {
  int line = 0;
  for (std::size_t index = 0; index < setting.pauses.size(); ++index) {
    if (!setting.pauses[index]) line = std::max(line, setting.body().instructions[index].place.line);
  }
  return line;
}

bool may_be_another_deck(const Finding& finding) {
  const Setting& setting = finding.staged.setting;
  const bool has_unseen_result = setting.sequences[0].path.root == Path::Root::result && !finding.likeness.is_result &&
                                 std::ranges::none_of(finding.trial.plays, &Play::has_ended);
  if (has_unseen_result) return true;
  if (finding.likeness.has_changed) return !finding.likeness.is_mostly_different && !finding.is_shuffled;
  return finding.best.size() > 1 || setting.body().result_type->size > pointer_size || !setting.pauses.empty();
}

// Whether each call uses up a full deck, and prints or returns what may be its cards.
bool is_dealt_out(const Plan& plan, const Finding& finding) {
  const Sequence& deck = plan.setting.sequences[plan.deck];
  const std::vector<Print> before = cards_in(finding.trial.before[plan.deck], deck);
  const bool returns_card = plan.setting.pauses.empty() && plan.setting.body().result_type->size >= deck.card->size;
  return count_different(before) > 1 && std::ranges::all_of(finding.trial.plays, [&](const Play& play) {
           return play.has_ended && (play.has_printed || returns_card) &&
                  !is_reordering(cards_in(play.after[plan.deck], deck), before);
         });
}

class Surveyor {
 public:
  Surveyor(Unit& unit, CallGraph& calls, Function& function)
      : unit_(unit),
        calls_(calls),
        function_(function),
        is_deck_named_(!unit.source.options.deck.empty()),
        finder_(unit, calls, function) {}

  std::optional<Plan> run() {
    const std::optional<Finding> found = finder_.find();
    return found ? std::optional(plan_from(*found)) : std::nullopt;
  }

 private:
  std::string placed(const std::string& cause) const {
    return fmt::format("{}:{}: {}", unit_.source.name, function_.line, cause);
  }
  [[noreturn]] void give_up(const std::string& cause) const { throw Undecided(placed(cause)); }

  // By field: whether the deck ends the same when the candidate is given other cards. None if no call ends.
  std::optional<std::vector<bool>> independent_fields(const Plan& plan, std::size_t candidate) const {
    const Sequence& deck = plan.setting.sequences[plan.deck];
    std::array<Setting, 2> settings{plan.setting, plan.setting};
    for (const std::uint32_t shift : {0, 1}) {
      Context context(unit_);
      Memory memory(context, settings[shift].state);
      const Sequence& sequence = plan.setting.sequences[candidate];
      const std::vector<Address> places = cards_of(memory, sequence);
      for (std::uint32_t index = 0; index < places.size(); ++index) {
        invent_card(memory, places[(index + shift) % places.size()], sequence.fields(), {index + 1, true});
      }
    }
    std::optional<std::vector<bool>> independent;
    for (int seed = 1; seed <= plays_per_trial; ++seed) {
      const std::array<Play, 2> plays{play_once(unit_, settings[0], seed), play_once(unit_, settings[1], seed)};
      if (!plays[0].has_ended || !plays[1].has_ended) continue;
      const std::vector<Print> first = cards_in(plays[0].after[plan.deck], deck);
      const std::vector<Print> second = cards_in(plays[1].after[plan.deck], deck);
      if (!independent) independent.emplace(deck.fields().size(), true);
      for (std::size_t card = 0; card < std::min(first.size(), second.size()); ++card) {
        for (std::size_t field = 0; field < first[card].size(); ++field) {
          if (first[card][field] != second[card][field] || first[card][field].empty()) (*independent)[field] = false;
        }
      }
      if (std::ranges::count(*independent, true) == 0) break;
    }
    return independent;
  }

  void find_source(Plan& plan, const Trial& trial) const {
    const std::vector<Sequence>& all = plan.setting.sequences;
    const Sequence& deck = all[plan.deck];
    std::vector<std::size_t> candidates;
    for (std::size_t index = 0; index < all.size(); ++index) {
      const Path& path = all[index].path;
      const bool is_constant = path.root == Path::Root::global && unit_.program.global(path.id).is_constant;
      const bool is_given =
          path.root == Path::Root::parameter || (path.root == Path::Root::global && function_.name != "main");
      const std::vector<Print> cards = cards_in(trial.before[index], all[index]);
      const bool is_like_deck =
          all[index].card->size == deck.card->size && all[index].fields().size() == deck.fields().size();
      if (!is_given || is_constant || !is_like_deck || cards.empty() ||
          (cards.size() > 1 && count_different(cards) == 1))
        continue;
      candidates.insert(index == plan.deck ? candidates.begin() : candidates.end(), index);
    }
    plan.overwritten.assign(deck.fields().size(), false);
    for (const std::size_t candidate : candidates) {
      Context context(unit_);
      State state = plan.setting.state;
      Memory memory(context, state);
      if (cards_of(memory, all[candidate]).empty()) continue;
      const std::optional<std::vector<bool>> independent =
          all[candidate].length > 1 ? independent_fields(plan, candidate) : std::nullopt;
      if (independent && std::ranges::count(*independent, false) == 0) continue;
      plan.source = candidate;
      // In a copy, a field that does not come along has been forgotten.
      if (independent && candidate == plan.deck) plan.overwritten = *independent;
      return;
    }
  }

  // A count that the function never reads does not set the length of the deck.
  bool reads_count(const Plan& plan, const Sequence& sequence) const {
    Setting setting = plan.setting;
    Context context(unit_);
    Memory memory(context, setting.state);
    for (const Neighbour& count : sequence.counts) {
      if (count.is_parameter() && sequence.holder == Holder::pointer) return true;
      if (const std::optional<Address> address = locate(memory, count.path))
        store_unknown(memory, *address, count.type->size, count.name);
    }
    return play_once(unit_, setting, 1).obstacle.has_value();
  }

  void settle_size(Plan& plan, const Finding& finding) const {
    const std::size_t sized = plan.source.value_or(plan.deck);
    Sequence& deck = plan.setting.sequences[plan.deck];
    const Sequence& given = plan.setting.sequences[sized];
    if (plan.source && deck.length != given.length) {
      if (3 * deck.length < given.length && finding.likeness.is_mostly_different &&
          std::ranges::all_of(finding.trial.plays, &Play::has_ended)) {
        give_up(fmt::format("'{}' puts only {} of the {} cards of '{}' into '{}', so it is a deal and no shuffle",
                            function_.name, deck.length, given.length, given.name, deck.name));
      }
      deck.length = given.length;
    }
    const bool carries_length = (!given.is_contiguous() || given.end || given.is_text) &&
                                finding.trial.before[sized].size() > 1 && given.path.root != Path::Root::local &&
                                function_.name != "main";
    const bool is_counted = carries_length || (!given.counts.empty() && reads_count(plan, given));
    const bool was_sized = finding.staged.was_sized[sized];
    plan.is_size_guessed = finding.is_guessed(sized);
    plan.is_size_fixed = !is_counted && !(was_sized && given.holder == Holder::pointer && given.capacity == 0);
    if (!was_sized || plan.is_size_fixed || plan.is_size_guessed) plan.own_size = deck.length;
    if (deck.length > limits::cards) give_up(fmt::format("'{}' has more than {} cards", deck.name, limits::cards));
    // To pay no heed to a count that is passed is a fault, but a container may well be meant to have one size.
    if (plan.is_size_fixed || !plan.source || !carries_length ||
        std::ranges::any_of(given.counts, &Neighbour::is_parameter))
      return;
    const std::optional<std::uint32_t> reach = fixed_reach(unit_, plan);
    plan.is_size_fixed = reach && plan.own_size;
    if (!plan.own_size) plan.least_size = reach.value_or(0);
  }

  // Whether a global or a member has the name of this local.
  bool hides_another(const Plan& plan, const Sequence& local) const {
    const auto is_hidden = [&](const Sequence& other) { return other.outlives_call && other.name == local.name; };
    const auto is_hidden_global = [&](ObjectId id) {
      const Variable& global = unit_.program.global(id).variable;
      return global.type != nullptr && global.name == local.name.substr(0, local.name.find('.'));
    };
    return std::ranges::any_of(plan.setting.sequences, is_hidden) ||
           std::ranges::any_of(unit_.program.users_functions(), [&](Function* function) {
             return std::ranges::any_of(unit_.program.mentions(*function).globals, is_hidden_global);
           });
  }

  // An element that never moves may be a fault of the shuffle, or may be no card at all.
  void check_doubts(const Plan& plan, const Finding& finding) const {
    const Sequence& deck = plan.setting.sequences[plan.deck];
    const auto stays = [&](std::size_t element) { return !finding.trial.has_changed(plan.deck, deck.first + element); };
    if (std::ranges::none_of(finding.trial.plays, &Play::has_drawn) && deck.length > 2) {
      if (finding.trial.plays[0].obstacle) throw Undecided(*finding.trial.plays[0].obstacle);
      if (finding.trial.plays[0].has_ended) {
        give_up(
            fmt::format("'{}' made no draw on {} cards; check its loop, or if it has a generator of its own, "
                        "declare that with --random 'myrand(k)=0..k-1'",
                        function_.name, deck.length));
      }
    }
    if (!deck.outlives_call && finding.trial.plays[0].obstacle) throw Undecided(*finding.trial.plays[0].obstacle);
    if (!deck.outlives_call && deck.path.root == Path::Root::parameter && !is_deck_named_) {
      give_up(
          fmt::format("'{0}' takes '{1}' by value, so its caller's deck never changes; pass it by reference, or "
                      "judge the copy with --deck {1}",
                      function_.name, deck.name));
    }
    if (!deck.outlives_call && plan.source && !is_deck_named_) {
      give_up(fmt::format(
          "'{0}' shuffles a copy in '{1}' and leaves '{2}' as it was; copy the cards back, or judge the copy "
          "with --deck {1}",
          function_.name, deck.name, plan.setting.sequences[*plan.source].name));
    }
    if (is_dealt_out(plan, finding) && unit_.source.options.function.empty() && !is_deck_named_) {
      give_up(fmt::format(
          "'{}' seems to deal the cards of '{}' out, and not to shuffle them; if that is its deck, say so with --deck",
          function_.name, deck.name));
    }
    if (deck.path.root == Path::Root::local && !is_deck_named_ && hides_another(plan, deck)) {
      give_up(
          fmt::format("'{0}' shuffles a local '{1}', which hides another '{1}' that stays as it was; remove the "
                      "local's declaration, or judge it with --deck {1}",
                      function_.name, deck.name));
    }
    if (plan.has_made_up_cards && is_long_row(*deck.card) && finding.likeness.has_changed && !finding.is_shuffled) {
      give_up(fmt::format("the cards of '{}' may be its rows or its entries; add a main that fills it and calls '{}'",
                          deck.name, function_.name));
    }
    if (!finding.is_shuffled || plan.source != plan.deck || deck.length < 3) return;
    const Print last = cards_in(finding.trial.before[plan.deck], deck).back();
    if (deck.is_contiguous() && deck.counts.empty() && stays(deck.length - 1) &&
        (is_filled_with(last, 0) || is_filled_with(last, -1))) {
      give_up(fmt::format("the last element of '{}' never moves, and may only mark its end; pass the number of cards",
                          deck.name));
    }
    if (deck.holder == Holder::chain && stays(0)) {
      give_up(fmt::format("the first node of '{}' never moves, and may be a dummy; lists with one are not modelled",
                          deck.name));
    }
  }

  // With no main to fill it, an array may be larger than its deck, or be counted from 1.
  void check_spare_places(const Plan& plan, const Finding& finding) const {
    const Sequence& deck = plan.setting.sequences[plan.deck];
    if (!finding.is_shuffled || plan.source != plan.deck || deck.length < 3) return;
    const auto stays = [&](std::size_t element) { return !finding.trial.has_changed(plan.deck, deck.first + element); };
    const bool has_spare_places =
        stays(0) || (stays(deck.length - 1) && stays(deck.length - 2) && stays(deck.length - 3));
    if (plan.has_made_up_cards && plan.own_size && deck.counts.empty() && has_spare_places) {
      give_up(
          fmt::format("some places of '{}' never change, and may hold no cards; add a main that fills the deck and "
                      "calls '{}'",
                      deck.name, function_.name));
    }
  }

  void describe(Plan& plan, const Finding& finding) const {
    const Sequence& deck = plan.setting.sequences[plan.deck];
    plan.subject = fmt::format("function {}, deck {}", function_.name, deck.name);
    if (plan.source && plan.source != plan.deck) plan.subject += " from " + plan.setting.sequences[*plan.source].name;
    if (!plan.setting.pauses.empty()) plan.subject += fmt::format(" as of line {}", last_line(plan.setting));
    for (std::size_t index = 0; index < plan.overwritten.size(); ++index) {
      if (!plan.overwritten[index]) continue;
      plan.assumes.insert(fmt::format("the field '{}', which is set anew in every card, is no part of the card",
                                      deck.fields()[index].name));
    }
    if (deck.first > 0) plan.subject += fmt::format(" from index {}", deck.first);
    if (!finder_.entry().why_not_from_main.empty()) {
      plan.warnings.insert(fmt::format("the call was made up, as main could not be followed up to one ({})",
                                       finder_.entry().why_not_from_main));
    }
    if (plan.is_size_guessed) {
      plan.assumes.insert(fmt::format(
          "the deck has the {} cards that the function was seen to move, as no main shows its size", deck.length));
    }
    if (!plan.source && finder_.entry().is_made_up() && finding.staged.was_sized[plan.deck] && deck.is_contiguous() &&
        deck.path.root == Path::Root::parameter && !plan.has_made_up_cards) {
      plan.assumes.insert(fmt::format("the deck '{}' holds zeros when the function is called", deck.name));
    }
    if (calls_.reach(function_).sorts_with_qsort)
      plan.assumes.insert("the library's qsort is a merge sort, as in glibc");
  }

  Plan plan_from(const Finding& finding) {
    const std::vector<Sequence>& all = finding.staged.setting.sequences;
    if (finding.best.size() > 1 && finding.likeness.has_changed) {
      std::string names;
      for (const std::size_t index : finding.best)
        names += fmt::format("{}'{}'", names.empty() ? "" : ", ", all[index].name);
      throw InputError(fmt::format("{}:{}: '{}' changes {}; say which is the deck with --deck NAME", unit_.source.name,
                                   function_.line, function_.name, names));
    }
    Plan plan{&function_, finding.staged.setting, finder_.entry().callers, finding.best[0]};
    plan.has_moved_cards = finding.likeness.has_changed;
    if (!is_deck_named_ && may_be_another_deck(finding)) {
      plan.doubt = placed(fmt::format("'{}' was not seen to shuffle anything; if '{}' is its deck, say so with --deck",
                                      function_.name, all[plan.deck].name));
    }
    plan.has_made_up_cards = finding.staged.has_made_up_cards;
    find_source(plan, finding.trial);
    if (!plan.source && finding.staging.holder) {
      // A function that fills its deck is better given zeros, which it cannot take for cards.
      Staging without_cards = finding.staging;
      without_cards.holder.reset();
      const std::optional<Finding> other =
          finder_.find_with(without_cards, plan.setting.pauses.empty() ? Scope::call : Scope::inside);
      if (other && other->likeness >= finding.likeness && other->is_shuffled >= finding.is_shuffled)
        return plan_from(*other);
    }
    check_doubts(plan, finding);
    settle_size(plan, finding);
    check_spare_places(plan, finding);
    describe(plan, finding);
    return plan;
  }

  Unit& unit_;
  CallGraph& calls_;
  Function& function_;
  bool is_deck_named_;
  DeckFinder finder_;
};

}  // namespace

std::optional<Plan> survey(Unit& unit, CallGraph& calls, Function& function) {
  try {
    return Surveyor(unit, calls, function).run();
  } catch (const Faulted& faulted) {
    throw Undecided(fmt::format("{}:{}: a call of '{}' could not be set up: {}", unit.source.name, function.line,
                                function.name, faulted.fault.cause));
  }
}

}  // namespace shuffleproof::c
