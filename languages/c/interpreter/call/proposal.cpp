#include "languages/c/interpreter/call/proposal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "languages/c/interpreter/call/deck_choice.hpp"

namespace shuffleproof::c {
namespace {

constexpr int runs_per_trial = 8;

// The number of made-up cards, for a call that takes no count.
void choose_length(CallBuilder& builder, CallRecord& record) {
  CallRecord as_it_lies = record;
  as_it_lies.makes_up_cards = false;
  PreparedCall call = builder.prepare(as_it_lies, 0);
  const Sequence& source = call.sequence(call.source);
  Context context(builder.unit);
  State state = call.region ? start_trials(builder.unit, call).at_shuffle : call.entry;
  Memory memory(context, state);
  const Row row = row_of(memory, source);
  const Extent extent = extent_of(row, source);
  const bool is_real =
      row.size() > 1 && (source.holder == Holder::array || memory.site_of(row.places[0]).made_up_for == 0);
  const bool may_be_text = source.card->form == Form::character && source.card->size == 1 && record.card_bytes == 0;
  if (source.is_contiguous() && record.sizing == Sizing::any &&
      (may_be_text || (source.card->form == Form::pointer && !is_real))) {
    record.is_terminated = true;
  } else if (is_real) {
    // Where the program has set a few equal marks, as for mines, the other places count too.
    const bool has_read_cards = std::ranges::count(row.contents, Content::unknown) > 0;
    record.cards = static_cast<int>(extent.end > 1 && (has_read_cards || row.has_cards()) ? extent.end : row.size());
  } else if (source.holder == Holder::pointer) {
    const std::uint32_t declared = builder.declared_capacity(source);
    record.cards = static_cast<int>(declared != 0 ? declared : roomy_length);
    if (declared == 0) record.sizing = Sizing::reached;
  }
}

// A name such as tiles.value makes that field the card. Gives the other fields, or none for any other name.
std::vector<std::string> fields_beside(const Sequence& sequence, const std::string& wanted) {
  if (!wanted.starts_with(sequence.name + ".")) return {};
  std::vector<std::string> others;
  for (const Field& field : sequence.fields()) others.emplace_back(field.name);
  return std::erase(others, wanted.substr(sequence.name.size() + 1)) > 0 ? others : std::vector<std::string>{};
}

class Proposer {
 public:
  Proposer(CallBuilder& builder, const CallRecord& record, std::uint32_t cards)
      : builder_(builder),
        options_(builder.unit.source.options),
        trials_(builder.unit, builder.prepare(record, cards), runs_per_trial),
        proposal_{record} {}

  std::optional<Proposal> run() && {
    const TrialRun& first = trials_.runs[0];
    if (trials_.count_of(Ending::obstacle) == trials_.runs.size()) throw Undecided(first.obstacle);
    if (first.draws == 0 && first.ending == Ending::done) return std::nullopt;
    std::optional<DeckChoice> choice = choose_deck(builder_, trials_);
    if (!choice) return without_deck();
    const bool has_moved = choice->has_moved;
    deck_ = choice->deck;
    proposal_.rival_decks = std::move(choice->rivals);
    if (!has_moved && !trials_.call.region) source_ = deck_;
    if (has_moved && !trials_.call.region) find_source();
    if (has_moved && !source_ && !trials_.call.region) prefer_ruined_deck();
    CallRecord& record = proposal_.record;
    if (record.makes_up_cards && trials_.call.region) source_ = trials_.call.source;
    if (record.makes_up_cards && source_ != trials_.call.source) return std::nullopt;
    record.deck = deck().label;
    if (source_) record.source = all_[*source_].label;
    if (const Row& row = trials_.at_first_draw(deck_); !row.places.empty()) proposal_.home = row.places[0].object;
    if (std::vector<std::string> others = fields_beside(deck(), builder_.wanted_deck); !others.empty())
      record.unused_fields = std::move(others);
    summarise();
    if (has_moved && (source_ == deck_ || trials_.call.region)) compare_parallel_arrays();
    // What a call moves before it fails, with no draw made, is no sign of a shuffle.
    if (has_moved && std::ranges::any_of(trials_.runs, &TrialRun::draws)) proposal_.merit = merit();
    if (!measure(builder_, trials_, deck_, source_, proposal_)) return std::nullopt;
    if (!proposal_.doubt) raise_doubts(builder_, trials_, deck_, source_, proposal_);
    return std::move(proposal_);
  }

 private:
  const Sequence& deck() const { return all_[deck_]; }

  // The program's own call may fail on every run before it shows a deck. Made-up cards would hide that.
  std::optional<Proposal> without_deck() const {
    const CallRecord& record = proposal_.record;
    const bool is_own = record.entry == Entry::program && !record.makes_up_cards && record.values.empty();
    const auto draws_and_fails = [](const TrialRun& run) { return run.draws > 0 && run.ending == Ending::fault; };
    return is_own && std::ranges::all_of(trials_.runs, draws_and_fails) ? std::optional(proposal_) : std::nullopt;
  }

  // By field: whether the deck ends the same when the candidate is given other cards. None if no run is done.
  std::optional<std::vector<bool>> independent_fields(std::size_t candidate) {
    constexpr int runs = 3;
    Context context(builder_.unit);
    const Row& given = trials_.before(candidate);
    const std::uint32_t length = extent_of(given, all_[candidate]).end;
    std::array<State, 2> states{trials_.start.at_shuffle, trials_.start.at_shuffle};
    for (const std::uint32_t shift : {0, 1}) {
      Memory memory(context, states[shift]);
      for (std::uint32_t index = 0; index < length; ++index)
        invent_card(memory, given.places[(index + shift) % length], all_[candidate].fields(), {index + 1, true});
    }
    std::optional<std::vector<bool>> independent;
    for (int seed = 1; seed <= runs && trials_.count_of(Ending::done) > 0; ++seed) {
      std::array<Row, 2> rows;
      for (const int shift : {0, 1}) {
        TrialRun run = run_trial(context, trials_.call, states[shift], seed);
        Memory memory(context, run.state);
        if (run.ending == Ending::done) rows[shift] = row_of(memory, deck());
      }
      for (std::size_t card = 0; card < std::min({rows[0].size(), rows[1].size(), std::size_t{trials_.reach(deck_)}});
           ++card) {
        if (!independent) independent.emplace(rows[0].values[card].size(), true);
        for (std::size_t field = 0;
             field < std::min({independent->size(), rows[0].values[card].size(), rows[1].values[card].size()}); ++field)
          (*independent)[field] = (*independent)[field] && rows[0].values[card][field] == rows[1].values[card][field];
      }
      if (independent && std::ranges::count(*independent, true) == 0) break;
    }
    return independent;
  }

  void find_source() {
    std::vector<std::size_t> candidates{deck_};
    for (std::size_t index = 0; index < all_.size(); ++index) {
      if (all_[index].path != deck().path) candidates.push_back(index);
    }
    for (const std::size_t candidate : candidates) {
      const Row& given = trials_.before(candidate);
      if (!all_[candidate].path.exists_at_entry() || !is_like(all_[candidate], deck()) || !given.has_cards()) continue;
      if (candidate != deck_ && trials_.reach(deck_) > given.size() + 1) continue;  // a table of faces, say
      const std::optional<std::vector<bool>> independent = independent_fields(candidate);
      if (independent && std::ranges::count(*independent, false) == 0) continue;
      source_ = candidate;
      // In a copy, a field that does not come along has been forgotten.
      if (!independent || candidate != deck_ || !deck().unused_fields.empty()) return;
      const std::vector<Field> fields = deck().fields();
      for (std::size_t field = 0; field < independent->size(); ++field) {
        if ((*independent)[field] && !counts_owners(*fields[field].type))
          proposal_.record.unused_fields.emplace_back(fields[field].name);
      }
      return;
    }
  }

  // What is well shuffled may be only the indices by which the real deck is then ruined.
  void prefer_ruined_deck() {
    const std::size_t made = deck_;
    for (deck_ = 0; deck_ < all_.size(); ++deck_) {
      if (deck_ == made || !is_wanted(builder_, trials_.call, deck()) || !trials_.before(deck_).has_cards() ||
          trials_.reach(deck_) == 0)
        continue;
      find_source();
      if (source_) return;
    }
    deck_ = made;
  }

  // Two arrays may each hold one half of a card. Then the second must move as the first does, and lose nothing.
  void compare_parallel_arrays() {
    const auto pairs_in = [](const Row& first, const Row& second) {
      std::multiset<std::pair<CardValue, CardValue>> pairs;
      for (std::size_t at = 0; at < std::min(first.size(), second.size()); ++at)
        pairs.emplace(first.values[at], second.values[at]);
      return pairs;
    };
    for (std::size_t other = 0; other < all_.size(); ++other) {
      const Row& given = trials_.before(other);
      if (!is_wanted(builder_, trials_.call, all_[other]) || !given.has_cards() ||
          given.size() != trials_.before(deck_).size() || given.places[0] == trials_.before(deck_).places[0] ||
          trials_.reach(other) == 0)
        continue;
      bool is_in_step = true;
      bool keeps_to_its_values = true;
      const std::set<CardValue> values(given.values.begin(), given.values.end());
      for (std::size_t run = 0; run < trials_.runs.size(); ++run) {
        if (trials_.runs[run].ending != Ending::done) continue;
        const Row& row = trials_.after(other, run);
        is_in_step &= pairs_in(trials_.after(deck_, run), row) == pairs_in(trials_.before(deck_), given);
        keeps_to_its_values &=
            std::ranges::all_of(row.values, [&](const CardValue& each) { return values.contains(each); });
      }
      const bool is_pool = given.cards() == trials_.fullest(deck_).cards();  // which is used up as the deck is dealt
      if (std::ranges::count(proposal_.rival_decks, all_[other].name) > 0) {
        proposal_.rivals_in_step += is_in_step;
      } else if (!is_in_step && !is_pool && keeps_to_its_values && trials_.is_shuffled(deck_) &&
                 trials_.reach(other) + 1 >= given.size()) {
        proposal_.rival_decks.push_back(all_[other].name);
      }
    }
  }

  void summarise() {
    proposal_.draws = trials_.fewest_draws();
    proposal_.printed = trials_.printed();
    proposal_.faults = trials_.count_of(Ending::fault) > 0;
    proposal_.is_always_done = trials_.count_of(Ending::done) == trials_.runs.size();
    const Row& before = trials_.before(deck_);
    for (std::size_t run = 0; run < trials_.runs.size(); ++run) {
      const Row& after = trials_.after(deck_, run);
      proposal_.results.push_back(after.values);
      std::size_t moved = 0;
      for (std::size_t place = 0; place < after.size(); ++place)
        moved += place >= before.size() || after.values[place] != before.values[place];
      proposal_.moved_cards = std::max(proposal_.moved_cards, moved);
    }
  }

  Merit merit() {
    const bool is_laid_out = trials_.at_first_draw(deck_).has_cards();
    const auto has_shrunk = [&](const Row& row) {
      return source_ == deck_ && row.size() < trials_.before(deck_).size();
    };
    if (trials_.is_shuffled(deck_) && !trials_.holds_when_done(deck_, has_shrunk))
      return source_ || trials_.call.region ? Merit::shuffles_given_cards : Merit::shuffles_own_cards;
    const std::size_t given = source_ ? trials_.before(*source_).cards().size() : SIZE_MAX;
    const auto is_sample = [&](const Row& row) {
      return count_different(row.cards()) == row.cards().size() && row.cards().size() < given;
    };
    if (source_ != deck_ && !is_laid_out && trials_.holds_when_done(deck_, is_sample)) return Merit::samples;
    return source_ || is_laid_out ? Merit::ruins_given_cards : Merit::fills;
  }

  CallBuilder& builder_;
  const ShuffleOptions& options_;
  TrialRuns trials_;
  const std::vector<Sequence>& all_ = trials_.call.variables.sequences;
  Proposal proposal_;
  std::size_t deck_ = 0;
  std::optional<std::size_t> source_;
};

}  // namespace

bool takes_count(const CallRecord& record) {
  return std::ranges::any_of(
      record.values, [](const GivenValue& value) { return value.role == Role::count || value.role == Role::end; });
}

bool may_be_deck(const Sequence& sequence, const std::string& wanted) {
  const std::string& name = sequence.name;
  return wanted.empty() || name == wanted || name.ends_with("." + wanted) || name.starts_with(wanted + ".") ||
         !fields_beside(sequence, wanted).empty() || (wanted == "return" && sequence.path.root == Path::Root::result);
}

bool asks_for_sample(const ShuffleOptions& options) {
  return options.take || options.goal == Goal::set || options.goal == Goal::order;
}

std::optional<Proposal> propose(CallBuilder& builder, CallRecord record) {
  if (record.makes_up_cards && !takes_count(record) && record.cards == 0) choose_length(builder, record);
  const bool takes_any = takes_count(record) || record.makes_up_cards;
  const std::uint32_t cards = record.cards == 0 && takes_any ? trial_cards : record.cards;
  std::optional<Proposal> proposal = Proposer(builder, record, cards).run();
  if (proposal && proposal->record.unused_fields != record.unused_fields) {
    record.unused_fields = proposal->record.unused_fields;
    record.source = proposal->record.source;
    return propose(builder, record);
  }
  const bool was_text = record.is_terminated && !(proposal && proposal->record.sizing == Sizing::any);
  if (was_text) {
    record.is_terminated = false;
    record.sizing = Sizing::fixed;
    return propose(builder, record);
  }
  // What was seen on a deck that was too small counts for nothing.
  if (!proposal || proposal->record.sizing != Sizing::reached || record.cards > 0) return proposal;
  record.sizing = Sizing::reached;
  record.cards = roomy_length;
  return propose(builder, record);
}

}  // namespace shuffleproof::c
