#include "languages/c/interpreter/deck/finding.hpp"

#include <algorithm>
#include <array>

#include "languages/c/interpreter/deck/bystanders.hpp"
#include "languages/c/interpreter/deck/measure.hpp"
#include "languages/c/interpreter/deck/region.hpp"

namespace shuffleproof::c {
namespace {

constexpr int plays_to_guess_size = 32;

Likeness likeness_of(const Sequence& sequence, std::size_t index, const Trial& trial) {
  const auto is_mostly_different = [&](const std::vector<Print>& cards) {
    return 2 * count_different(cards) > std::max<std::size_t>(cards.size(), sequence.length);
  };
  const std::vector<Print> before = cards_in(trial.before[index], sequence);
  Likeness likeness{false, is_mostly_different(before), sequence.path.root == Path::Root::result,
                    sequence.path.root != Path::Root::global};
  for (const Play& play : trial.plays) {
    const std::vector<Print> after = cards_in(play.after[index], sequence);
    likeness.has_changed |= !after.empty() && after != before;
    likeness.is_mostly_different |= is_mostly_different(after);
  }
  return likeness;
}

bool is_shuffled(const Sequence& sequence, std::size_t index, const Trial& trial) {
  std::optional<std::vector<Print>> first;
  bool has_varied = false;
  for (const Play& play : trial.plays) {
    if (!play.has_ended) continue;
    const std::vector<Print> cards = cards_in(play.after[index], sequence);
    if (!first) first = cards;
    if (cards.size() != sequence.length || !is_reordering(cards, *first)) return false;
    has_varied |= cards != *first;
  }
  return has_varied;
}

// Of a table's rows and its entries, the rows are the cards if they keep together, or are as short as cards are.
bool are_entries_the_cards(const Finding& finding, std::size_t rows, std::size_t entries) {
  const std::vector<Sequence>& all = finding.staged.setting.sequences;
  const Type& row = *all[rows].card;
  if (!all[entries].is_flattened || is_shuffled(all[rows], rows, finding.trial)) return false;
  return is_shuffled(all[entries], entries, finding.trial) || is_long_row(row);
}

// Whether its deck is the entries of the table whose rows, which are too long for cards, are the other's deck.
bool has_entries_of(const Finding& finding, const Finding& other) {
  const Sequence& entries = finding.staged.setting.sequences[finding.best[0]];
  const Sequence& rows = other.staged.setting.sequences[other.best[0]];
  return entries.path == rows.path && is_long_row(*rows.card) && entries_of(*rows.card) == entries.card;
}

}  // namespace

bool is_long_row(const Type& type) {
  constexpr std::uint32_t most_fields = 3;
  const Type* entry = type.form == Form::vector ? nullptr : entries_of(type);
  return entry != nullptr && entry->form != Form::character && type.size > most_fields * entry->size;
}

bool Finding::is_guessed(std::size_t index) const {
  const Sequence& sequence = staged.setting.sequences[index];
  return staging.is_roomy && staged.was_sized[index] && sequence.holder == Holder::pointer && sequence.counts.empty() &&
         sequence.capacity == 0;
}

DeckFinder::DeckFinder(Unit& unit, CallGraph& calls, Function& function)
    : unit_(unit), calls_(calls), function_(function) {
  base_.sequences = sequences_of(unit.program, function, calls.reach(function).globals);
}

std::optional<Finding> DeckFinder::find() {
  if (std::ranges::none_of(base_.sequences, [&](const Sequence& sequence) { return is_wanted(sequence); }))
    return std::nullopt;
  entry_ = entry_of(unit_, function_);
  base_.state = entry_.state;
  read_element_sizes();

  std::optional<Finding> found = function_.name == "main" ? std::nullopt : best_finding(Scope::call);
  if (found && found->likeness.has_changed && found->likeness.is_mostly_different) {
    add_rivals(*found);
    return found;
  }
  std::optional<Finding> inner = best_finding(Scope::inside);
  return inner && (!found || (inner->likeness.has_changed && inner->is_shuffled && !found->likeness.has_changed))
             ? inner
             : found;
}

// Only one sequence is given cards at a time, and a shuffle of the zeros in another does not show.
void DeckFinder::add_rivals(Finding& finding) {
  const std::vector<Sequence>& all = finding.staged.setting.sequences;
  const std::size_t deck = finding.best[0];
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Row& before = finding.trial.before[index];
    const auto is_untouched = [&](const Play& play) { return play.after[index].prints == before.prints; };
    if (!is_wanted(all[index]) || before.size() < 2 || count_different(before.prints) > 1 ||
        !std::ranges::all_of(finding.trial.plays, is_untouched))
      continue;
    Staging staging = finding.staging;
    staging.holder = index;
    const std::optional<Finding> other = find_with(staging, Scope::call);
    if (other && other->is_shuffled && other->best[0] == index && other->likeness == finding.likeness &&
        all[index].path != all[deck].path)
      finding.best.push_back(index);
  }
}

bool DeckFinder::is_wanted(const Sequence& sequence) const {
  const std::string& wanted = unit_.source.options.deck;
  const std::string& name = sequence.name;
  return wanted.empty() || name == wanted || name.ends_with("." + wanted) || name.starts_with(wanted + ".") ||
         (wanted == "return" && sequence.path.root == Path::Root::result);
}

void DeckFinder::read_element_sizes() {
  Context context(unit_);
  Memory memory(context, base_.state);
  for (Sequence& sequence : base_.sequences) {
    const std::optional<UntypedArray> untyped = untyped_array(sequence);
    const std::int64_t size = untyped ? value_of(memory, untyped->element_size).value_or(0) : 0;
    if (size > 0 && size <= UINT16_MAX) give_element_size(unit_, sequence, size);
  }
}

std::optional<Finding> DeckFinder::best_finding(Scope scope) {
  const auto merit = [](const Finding& finding) {
    const bool has_ended = std::ranges::any_of(finding.trial.plays, &Play::has_ended);
    const Likeness& likeness = finding.likeness;
    return std::array{likeness.has_changed && likeness.is_mostly_different, likeness.has_changed && has_ended,
                      likeness.has_changed};
  };
  std::optional<Finding> best;
  for (const Staging& staging : stagings_for(base_, entry_.is_made_up())) {
    std::optional<Finding> found = find_with(staging, scope);
    if (!found) continue;
    const bool suits_deck_better =
        best && found->is_shuffled && (found->best == best->best || has_entries_of(*found, *best));
    if (!best || merit(*found) > merit(*best) || suits_deck_better) best = std::move(found);
    if (best->is_shuffled || (!entry_.is_made_up() && merit(*best)[0])) break;
  }
  return best;
}

std::optional<Finding> DeckFinder::find_with(const Staging& staging, Scope scope) {
  std::optional<Staged> staged = stage(unit_, base_, entry_.is_made_up(), staging);
  if (!staged) return std::nullopt;
  Finding finding{staging, std::move(*staged)};
  Setting& setting = finding.staged.setting;
  if (scope == Scope::inside) setting.pauses = ends_of_shuffling(unit_, setting, calls_.drawing_calls(function_));
  finding.trial = try_out(unit_, setting, staging.is_roomy ? plays_to_guess_size : plays_per_trial);
  for (std::size_t index = 0; index < setting.sequences.size(); ++index) {
    measure(unit_, setting, index, finding.trial);
    Sequence& sequence = setting.sequences[index];
    if (!finding.is_guessed(index)) continue;
    sequence.is_text = false;
    while (sequence.length > 0 && !finding.trial.has_changed(index, sequence.first + sequence.length - 1))
      --sequence.length;
  }
  choose(finding, scope);
  if (finding.best.empty()) return std::nullopt;
  finding.is_shuffled = is_shuffled(setting.sequences[finding.best[0]], finding.best[0], finding.trial);
  return finding;
}

void DeckFinder::choose(Finding& finding, Scope scope) const {
  const std::vector<Sequence>& all = finding.staged.setting.sequences;
  const std::vector<Row>& rows = finding.trial.plays[0].after;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Sequence& sequence = all[index];
    const bool is_in_a_card = sequence.enclosing && finding.trial.has_changed(*sequence.enclosing, 1);
    const bool can_be_seen = sequence.outlives_call || scope == Scope::inside;
    const std::uint32_t least_length = sequence.counts.empty() ? 2 : 1;
    if (!is_wanted(sequence) || !can_be_seen || sequence.length < least_length || is_in_a_card) continue;
    if (unit_.source.options.deck.empty() && is_bystander(unit_.program, finding.staged.setting, finding.trial, index))
      continue;
    const Likeness likeness = likeness_of(sequence, index, finding.trial);
    if (likeness < finding.likeness) continue;
    if (likeness > finding.likeness) finding.best.clear();
    finding.likeness = likeness;
    const auto twin = std::ranges::find_if(finding.best, [&](std::size_t other) {
      return all[other].path == sequence.path || (rows[other].start && rows[other].start == rows[index].start);
    });
    if (twin == finding.best.end()) {
      finding.best.push_back(index);
    } else if (are_entries_the_cards(finding, *twin, index)) {
      *twin = index;
    }
  }
}

}  // namespace shuffleproof::c
