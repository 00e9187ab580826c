// Finds a function's deck by watching what a few calls of it do.
#include <fmt/core.h>

#include <algorithm>

#include "enumerate/c/interpreter/deck/measure.hpp"
#include "enumerate/c/interpreter/deck/plan.hpp"
#include "enumerate/c/interpreter/deck/staging.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

constexpr int plays_per_trial = 6;
constexpr int plays_to_guess_size = 32;

// How much a sequence behaves like a deck, with the weightiest sign first.
struct Likeness {
  bool has_changed = false;
  bool is_shuffled = false;  // each call that ended left the same cards, in more than one order
  bool is_mostly_different = false;
  bool is_result = false;
  bool is_not_global = false;
  auto operator<=>(const Likeness&) const = default;
};

struct Finding {
  Staging staging;
  Staged staged;
  Trial trial;
  std::vector<std::size_t> best;  // the sequences that are most like a deck
  Likeness likeness;
};

class Surveyor {
 public:
  Surveyor(Unit& unit, CallGraph& calls, Function& function)
      : unit_(unit), calls_(calls), function_(function), wanted_(unit.source.options.deck) {}

  std::optional<Plan> run() {
    base_.sequences = sequences_of(unit_.program, function_, calls_.reach(function_).globals);
    if (std::ranges::none_of(base_.sequences, [&](const Sequence& sequence) { return is_wanted(sequence); }))
      return std::nullopt;
    entry_ = entry_of(unit_, function_);
    base_.state = entry_.state;
    read_element_sizes();

    std::optional<Finding> found = function_.name == "main" ? std::nullopt : best_finding(false);
    if (!found || !found->likeness.has_changed) {
      std::optional<Finding> inner = best_finding(true);
      if (inner && (!found || inner->likeness.has_changed)) found = std::move(inner);
    }
    return found ? std::optional(plan_from(*found)) : std::nullopt;
  }

 private:
  [[noreturn]] void give_up(const std::string& cause) const {
    throw Undecided(fmt::format("{}:{}: {}", unit_.source.name, function_.line, cause));
  }

  bool is_wanted(const Sequence& sequence) const {
    const std::string& name = sequence.name;
    return wanted_.empty() || name == wanted_ || name.ends_with("." + wanted_) || name.starts_with(wanted_ + ".") ||
           (wanted_ == "return" && sequence.path.root == Path::Root::result);
  }

  void read_element_sizes() {
    Context context(unit_);
    Memory memory(context, base_.state);
    for (Sequence& sequence : base_.sequences) {
      const std::optional<UntypedArray> untyped = untyped_array(sequence);
      const std::int64_t size = untyped ? value_of(memory, untyped->element_size).value_or(0) : 0;
      if (size > 0 && size <= UINT16_MAX) give_element_size(unit_, sequence, size);
    }
  }

  static Likeness likeness_of(const Sequence& sequence, std::size_t index, const Trial& trial) {
    Likeness likeness{.is_result = sequence.path.root == Path::Root::result,
                      .is_not_global = sequence.path.root != Path::Root::global};
    const std::vector<Print> before = cards_in(trial.before[index], sequence);
    std::optional<std::vector<Print>> first_end;
    bool is_steady = true;
    for (const Play& play : trial.plays) {
      const std::vector<Print> after = cards_in(play.after[index], sequence);
      likeness.has_changed |= !after.empty() && after != before;
      likeness.is_mostly_different |= 2 * count_different(after) > std::max<std::size_t>(after.size(), sequence.length);
      if (!play.has_ended) continue;
      if (!first_end) first_end = after;
      is_steady = is_steady && is_reordering(after, *first_end);
      likeness.is_shuffled |= after != *first_end;
    }
    likeness.is_shuffled &= is_steady && first_end && first_end->size() == sequence.length;
    return likeness;
  }

  void choose(Finding& finding, bool looks_inside) const {
    const std::vector<Sequence>& all = finding.staged.setting.sequences;
    for (std::size_t index = 0; index < all.size(); ++index) {
      const Sequence& sequence = all[index];
      const bool is_in_a_card = sequence.enclosing && finding.trial.has_changed(*sequence.enclosing, 1);
      const bool can_be_seen = sequence.outlives_call || looks_inside;
      const std::uint32_t least_length = sequence.counts.empty() ? 2 : 1;
      if (!is_wanted(sequence) || !can_be_seen || sequence.length < least_length || is_in_a_card) continue;
      const Likeness likeness = likeness_of(sequence, index, finding.trial);
      if (likeness > finding.likeness) finding.best.clear();
      if (likeness < finding.likeness && !finding.best.empty()) continue;
      finding.likeness = likeness;
      const auto twin = std::ranges::find_if(finding.best, [&](std::size_t other) {
        const std::vector<Row>& rows = finding.trial.plays[0].after;
        return all[other].path == sequence.path || (rows[other].start && rows[other].start == rows[index].start);
      });
      // Of a table's rows and its entries, the rows are cards if they keep together, or are as short as cards are.
      constexpr std::uint32_t most_fields = 3;
      if (twin == finding.best.end()) {
        finding.best.push_back(index);
      } else if (const Type& row = *all[*twin].card; row.form == Form::array && !likeness.is_shuffled &&
                                                     row.element->form != Form::character &&
                                                     row.length() > most_fields) {
        *twin = index;
      }
    }
  }

  std::optional<Finding> find_with(const Staging& staging, bool looks_inside) {
    std::optional<Staged> staged = stage(unit_, base_, entry_.is_made_up, staging);
    if (!staged) return std::nullopt;
    Setting& setting = staged->setting;
    if (looks_inside) setting.pauses = ends_of_shuffling(unit_, setting, calls_.drawing_calls(function_));
    Trial trial = try_out(unit_, setting, staging.is_roomy ? plays_to_guess_size : plays_per_trial);
    for (std::size_t index = 0; index < setting.sequences.size(); ++index) {
      measure(unit_, setting, index, trial);
      Sequence& sequence = setting.sequences[index];
      if (!is_roomy(staging, *staged, index)) continue;
      sequence.is_text = false;
      while (sequence.length > 0 && !trial.has_changed(index, sequence.first + sequence.length - 1)) --sequence.length;
    }
    Finding finding{staging, std::move(*staged), std::move(trial)};
    choose(finding, looks_inside);
    return finding.best.empty() ? std::nullopt : std::optional(std::move(finding));
  }

  static bool is_roomy(const Staging& staging, const Staged& staged, std::size_t index) {
    const Sequence& sequence = staged.setting.sequences[index];
    return staging.is_roomy && staged.was_sized[index] && sequence.holder == Holder::pointer && sequence.counts.empty();
  }

  std::optional<Finding> best_finding(bool looks_inside) {
    const auto merit = [](const Finding& finding) {
      const bool has_ended = std::ranges::any_of(finding.trial.plays, &Play::has_ended);
      return std::array{finding.likeness.has_changed && has_ended, finding.likeness.has_changed,
                        finding.likeness.is_shuffled};
    };
    std::optional<Finding> best;
    for (const Staging& staging : stagings_for(base_, entry_.is_made_up)) {
      std::optional<Finding> found = find_with(staging, looks_inside);
      if (found && (!best || merit(*found) > merit(*best))) best = std::move(found);
      if (best && (best->likeness.is_shuffled || (!entry_.is_made_up && best->likeness.has_changed))) break;
    }
    return best;
  }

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
          if (first[card][field] != second[card][field]) (*independent)[field] = false;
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
      plan.overwritten = independent.value_or(plan.overwritten);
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
      if (deck.length + 1 < given.length && finding.likeness.is_mostly_different &&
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
    plan.is_size_guessed = is_roomy(finding.staging, finding.staged, sized);
    plan.is_size_fixed = !is_counted && !(was_sized && given.holder == Holder::pointer);
    if (!was_sized || plan.is_size_fixed || plan.is_size_guessed) plan.own_size = deck.length;
    if (deck.length > limits::cards) give_up(fmt::format("'{}' has more than {} cards", deck.name, limits::cards));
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
    if (!deck.outlives_call && deck.path.root == Path::Root::parameter && wanted_.empty()) {
      give_up(
          fmt::format("'{0}' takes '{1}' by value, so its caller's deck never changes; pass it by reference, or "
                      "judge the copy with --deck {1}",
                      function_.name, deck.name));
    }
    if (!finding.likeness.is_shuffled || plan.source != plan.deck || deck.length < 3) return;
    if (deck.holder == Holder::chain && stays(0)) {
      give_up(fmt::format("the first node of '{}' never moves, and may be a dummy; lists with one are not modelled",
                          deck.name));
    }
    const bool has_spare_places =
        stays(0) || (stays(deck.length - 1) && stays(deck.length - 2) && stays(deck.length - 3));
    if (plan.has_made_up_cards && plan.own_size && has_spare_places) {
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
    if (deck.first > 0) plan.subject += fmt::format(" from index {}", deck.first);
    if (!entry_.why_not_from_main.empty()) {
      plan.warnings.insert(
          fmt::format("main could not be followed up to the call, so one was made up ({})", entry_.why_not_from_main));
    }
    if (plan.is_size_guessed) {
      plan.assumes.insert(fmt::format("'{}' was seen to move {} cards; no main shows how many it is given",
                                      function_.name, deck.length));
    }
    if (!plan.source && entry_.is_made_up && finding.staged.was_sized[plan.deck] && deck.is_contiguous() &&
        deck.path.root == Path::Root::parameter && !plan.has_made_up_cards) {
      plan.assumes.insert(fmt::format("'{}' holds zeros when the function is called", deck.name));
    }
    if (calls_.reach(function_).sorts_with_qsort) plan.assumes.insert("qsort is a merge sort, as in glibc");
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
    Plan plan{&function_, finding.staged.setting, finding.best[0]};
    plan.has_moved_cards = finding.likeness.has_changed;
    plan.has_made_up_cards = finding.staged.has_made_up_cards;
    find_source(plan, finding.trial);
    if (!plan.source && finding.staging.holder) {
      // A function that fills its deck is better given zeros, which it cannot take for cards.
      Staging without_cards = finding.staging;
      without_cards.holder.reset();
      const std::optional<Finding> other = find_with(without_cards, !plan.setting.pauses.empty());
      if (other && other->likeness >= finding.likeness) return plan_from(*other);
    }
    check_doubts(plan, finding);
    settle_size(plan, finding);
    describe(plan, finding);
    return plan;
  }

  Unit& unit_;
  CallGraph& calls_;
  Function& function_;
  const std::string& wanted_;
  Entry entry_;
  Setting base_;
};

}  // namespace

std::optional<Plan> survey(Unit& unit, CallGraph& calls, Function& function) {
  return Surveyor(unit, calls, function).run();
}

}  // namespace shuffleproof::c
