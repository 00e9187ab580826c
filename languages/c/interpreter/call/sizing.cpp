// Proposes which elements of a deck are cards, what holds their number, and on what sizes the call can be made.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "languages/c/interpreter/call/proposal.hpp"
#include "languages/c/interpreter/library/models.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

constexpr int runs_per_test = 3;

class Measurer {
 public:
  Measurer(CallBuilder& builder, TrialRuns& trials, std::size_t deck, std::optional<std::size_t> source,
           Proposal& proposal)
      : builder_(builder),
        trials_(trials),
        deck_(deck),
        sized_(source.value_or(deck)),
        is_given_(source.has_value()),
        sequence_(trials.call.sequence(sized_)),
        proposal_(proposal),
        record_(proposal.record),
        reach_(trials.reach(deck)) {}

  bool run() {
    const bool has_own_size = !takes_count(record_) && (!record_.makes_up_cards || record_.cards > 0);
    if (!has_own_size) return measure_made_up_size();
    if (record_.sizing == Sizing::reached) return fails_on_any_deck() ? take_any_size() : take_reach(reach_);
    find_own_cards();
    proposal_.cards = record_.cards;
    if (proposal_.cards > limits::cards) {
      throw Undecided({builder_.unit.source.name,
                       {builder_.function.line},
                       fmt::format("'{}' has more than {} cards", sequence_.name, limits::cards),
                       "check a smaller deck"});
    }
    if (record_.cards < 2 && !is_sample()) return false;
    const bool carries_length = is_given_ && !trials_.call.region && !sequence_.is_flattened &&
                                (!sequence_.is_contiguous() || record_.is_terminated);
    const bool is_sound = proposal_.shuffles() && !proposal_.is_one_step();
    const bool may_resize = takes_count(record_) || (carries_length && (!is_sound || adapts()));
    record_.sizing = may_resize || (is_sample() && !is_given_) ? Sizing::any : Sizing::fixed;
    if (is_sample() && !is_given_) record_.cards = 0;
    return true;
  }

 private:
  bool is_sample() const { return asks_for_sample(builder_.unit.source.options) && !proposal_.shuffles(); }

  std::optional<TrialRuns> try_out(const CallRecord& record, std::uint32_t cards, int runs) const {
    try {
      return std::optional<TrialRuns>(std::in_place, builder_.unit, builder_.prepare(record, cards), runs);
    } catch (const Faulted&) {
      return std::nullopt;
    } catch (const Undecided&) {
      return std::nullopt;
    }
  }

  // A count is an integer that takes the call further through its deck, and past the end, when it is raised.
  bool is_count(const std::string& name, std::int64_t raised) const {
    CallRecord record = trials_.call.record;
    std::erase_if(record.values, [&](const GivenValue& value) { return value.name == name; });
    record.values.push_back({name, Role::number, raised});
    std::optional<TrialRuns> trials = try_out(record, trials_.call.cards, runs_per_test);
    return !trials || trials->count_of(Ending::done) < trials->runs.size() || trials->reach(deck_) > reach_ + 2;
  }

  // Whether the cells that the call reaches follow the number of cards, at two sizes.
  bool adapts(const CallRecord& record) const {
    return std::ranges::all_of(std::array{trial_cards - 2, trial_cards + 2}, [&](std::uint32_t cards) {
      if (sequence_.capacity > 0) cards = std::min(cards, sequence_.capacity - record.first - record.is_terminated);
      std::optional<TrialRuns> trials = try_out(record, cards, 2 * runs_per_test);
      const std::int64_t excess = trials ? std::int64_t{trials->reach(deck_)} - record.first - cards : INT32_MAX;
      return excess >= -1 && excess <= 1 && trials->count_of(Ending::done) > 0;
    });
  }
  bool adapts() const { return adapts(record_); }

  bool fails_on_any_deck() const {
    return reach_ == 0 && std::ranges::all_of(trials_.runs, [](const TrialRun& run) {
             return run.ending == Ending::cut_off || (run.ending == Ending::fault && run.draws == 0);
           });
  }

  bool take_any_size() {
    record_.sizing = Sizing::any;
    record_.cards = 0;
    return true;
  }

  bool take_reach(std::uint32_t reach) {
    record_.sizing = Sizing::reached;
    proposal_.cards = record_.cards = static_cast<int>(reach);
    return reach > 1 && reach <= roomy_length / 2;
  }

  bool measure_made_up_size() {
    proposal_.cards = trial_cards;
    if (!is_given_ && !trials_.call.region) record_.first = starts_at_one();
    const auto is_counted = [](const GivenValue& value) { return value.role == Role::count; };
    const auto counts = std::ranges::count_if(record_.values, is_counted);
    if (is_sample() && !is_given_) return true;
    // One of two ways to give the length is wrong, and may be why the call does not shuffle.
    const bool has_end =
        sequence_.is_contiguous() && std::ranges::count(record_.values, Role::end, &GivenValue::role) > 0;
    const bool is_told_twice = counts + has_end > 1;
    for (const GivenValue& value : record_.values) {
      if (!is_counted(value)) continue;
      if (is_input(value.name)) return measure_counted_input(value.name);
      if (!is_count(value.name, std::int64_t{3} * trial_cards) || (is_told_twice && !proposal_.shuffles()))
        return false;
    }
    if (record_.entry == Entry::program && passes_other_count()) return false;
    if (adapts() || is_sample()) return true;
    if (counts == 1) doubt_field_as_count();

    // It fails or stops short, which is its own fault unless it would go on to use more cards than it is told of.
    CallRecord roomy = record_;
    const std::uint32_t room =
        sequence_.capacity > 0 ? sequence_.capacity - record_.first - record_.is_terminated : roomy_length;
    for (GivenValue& value : roomy.values) value.number += is_counted(value) ? std::int64_t{trial_cards} - room : 0;
    std::optional<TrialRuns> trials = try_out(roomy, room, runs_per_test);
    if (!trials) return counts == 0;
    const std::uint32_t reach = trials->reach(deck_);
    const bool never_ends = trials->count_of(Ending::done) == 0;
    if (counts > 0) return reach <= trial_cards + 2 || (never_ends && reach + 1 >= room);
    if (never_ends) return true;
    const bool heeds_length = reach != reach_ && trials_.count_of(Ending::done) == trials_.runs.size();
    return reach < 2 || 2 * reach > room || heeds_length || take_reach(reach);
  }

  bool passes_other_count(std::optional<std::int64_t> number = std::nullopt) const {
    Context context(builder_.unit);
    State entry = trials_.call.entry;
    Memory memory(context, entry);
    return std::ranges::any_of(builder_.variables.scalars, [&](const Scalar& each) {
      const std::optional<std::int64_t> passed = integer_in(memory, each);
      return given_value(record_, each.name) == nullptr &&
             (number ? passed == number : passed > 1 && !record_.makes_up_cards) &&
             is_count(each.name, std::int64_t{3} * trial_cards);
    });
  }

  // The program has made its deck from the number that it read.
  bool measure_counted_input(const std::string& input) {
    const Row& row = is_given_ || trials_.call.region ? trials_.before(sized_) : trials_.after(sized_, 0);
    const std::uint32_t end = row.has_cards() || is_given_ ? extent_of(row, sequence_).end : reach_;
    record_.first = end == trial_cards + 1 && row.is_blank(0);
    if (end != trial_cards + record_.first) return false;
    // The code may rightly count on the size of its own file, or on a heading or an end mark in it.
    if (is_stored_input(input))
      return proposal_.shuffles() && reach_ == end && trials_.has_changed(deck_, record_.first) && adapts();
    if (!proposal_.shuffles() || proposal_.is_one_step()) return true;
    if (reach_ < end && passes_other_count(reach_ - record_.first)) {
      proposal_.doubt = {builder_.unit.source.name,
                         {builder_.function.line},
                         fmt::format("where the program has set {} cards, '{}' is given only {} of them", trial_cards,
                                     builder_.function.name, reach_ - record_.first),
                         "pass them all"};
    }
    return adapts() || reach_ + 1 < end;
  }

  // By C's habit a parameter is the number of cards. A field may as well be the index of the last.
  void doubt_field_as_count() {
    CallRecord record = record_;
    GivenValue& count = *std::ranges::find(record.values, Role::count, &GivenValue::role);
    count.number = -1;
    if (std::ranges::find(builder_.variables.scalars, count.name, &Scalar::name)->path.is_parameter()) return;
    std::optional<TrialRuns> trials = try_out(record, trial_cards, 2 * runs_per_test);
    if (!trials || !trials->is_shuffled(deck_) || !trials->has_changed(deck_, 0) || trials->reach(deck_) != trial_cards)
      return;
    proposal_.doubt = {builder_.unit.source.name,
                       {builder_.function.line},
                       fmt::format("'{}' may be the number of cards or the index of the last", count.name),
                       fmt::format("add a main that fills the deck and calls '{}'", builder_.function.name)};
  }

  bool starts_at_one() {
    const Row& row = trials_.after(sized_, 0);
    return sequence_.is_contiguous() && reach_ > 2 && !trials_.has_changed(sized_, 0) &&
           row.contents[0] != Content::known;
  }

  void find_own_cards() {
    const bool is_laid_out = is_given_ || trials_.at_first_draw(sized_).has_cards();
    const auto done = std::ranges::find(trials_.runs, Ending::done, &TrialRun::ending);
    const Row& row = is_given_ ? trials_.before(sized_)
                     : is_laid_out
                         ? trials_.at_first_draw(sized_)
                         : trials_.after(sized_, done == trials_.runs.end() ? 0 : done - trials_.runs.begin());
    Extent extent =
        record_.makes_up_cards ? Extent{static_cast<std::uint32_t>(record_.cards)} : extent_of(row, sequence_);
    if (sequence_.is_contiguous() && !is_given_ && !trials_.call.region) extent = {reach_};
    if (sequence_.is_contiguous() && !is_laid_out && trials_.call.region) extent = {reach_};
    // A value that fills the rest of an array is a card after all, if the whole array is shuffled.
    if (sized_ == deck_ && !extent.is_terminated && reach_ == row.size() && extent.end + 1 < reach_)
      extent.end = reach_;
    record_.is_terminated = extent.is_terminated;
    const bool is_dummy = sequence_.holder == Holder::chain && row.size() > 2 && !trials_.has_changed(sized_, 0) &&
                          (row.is_blank(0) || is_filled_with(row.values[0], -1));
    const bool skips_first = sequence_.is_contiguous() && extent.end > 2 && row.contents[0] != Content::known &&
                             row.contents[1] == Content::known;
    record_.first = is_dummy || (skips_first && !trials_.has_changed(sized_, 0));
    record_.cards = static_cast<int>(extent.end) - record_.first;
    if (trials_.call.region && builder_.function.name == "main") return;
    if (!find_end(row)) find_counts(row, extent.end, skips_first);
  }

  bool find_end(const Row& row) {
    for (std::size_t index = 0; index < builder_.variables.sequences.size() && is_given_; ++index) {
      const Sequence& other = builder_.variables.sequences[index];
      if (other.holder != sequence_.holder || other.path == sequence_.path || other.card != sequence_.card ||
          !other.path.exists_at_entry())
        continue;
      Context context(builder_.unit);
      Memory memory(context, trials_.start.at_shuffle);
      const std::optional<Address> pointer = locate(memory, other.path);
      const Value value =
          pointer && memory.room_at(*pointer) >= pointer_size ? memory.load(*pointer, pointer_size) : Value{};
      if (value.kind != Kind::pointer ||
          !Address::of(value).in_object_of(row.places[sequence_.is_contiguous() ? 0 : row.size() - 1]))
        continue;
      const std::int64_t length =
          (Address::of(value).offset - row.places[0].offset) / std::int64_t{sequence_.card->size};
      // One that points at the last card is no end.
      const bool is_end = other.path.is_parameter() && length > 0 && (reach_ <= length || row.is_blank(length));
      if (sequence_.holder != Holder::chain && (sequence_.holder != Holder::pointer || !is_end)) continue;
      record_.values.push_back({other.label, Role::end});
      if (sequence_.holder == Holder::chain) return false;
      record_.first = 0;
      record_.cards = static_cast<int>(length);
      return true;
    }
    return false;
  }

  void find_counts(const Row& row, std::int64_t end, bool skips_first) {
    Context context(builder_.unit);
    State entry = trials_.call.entry;
    Memory memory(context, entry);
    std::vector<Scalar> scalars = builder_.variables.scalars;
    const auto holds_card_size = [&](const Scalar& each) {
      return record_.card_bytes > 0 && each.path.is_parameter() && integer_in(memory, each) == record_.card_bytes;
    };
    const auto card_size = std::find_if(scalars.rbegin(), scalars.rend(), holds_card_size);
    if (card_size != scalars.rend()) scalars.erase(std::next(card_size).base());
    std::ranges::stable_sort(scalars, {}, [&](const Scalar& each) {
      return std::abs(integer_in(memory, each).value_or(0) - record_.cards);
    });
    bool is_first = true;
    for (const Scalar& scalar : scalars) {
      const std::int64_t value = integer_in(memory, scalar).value_or(0);
      const bool is_near = std::abs(value - (is_first ? end - record_.first : record_.cards)) <= 1;
      const bool may_cut =
          is_first && sequence_.is_contiguous() && value + 1 >= reach_ && value <= std::ssize(row.values);
      const bool stops_short =
          is_first && sized_ == deck_ && !sequence_.is_contiguous() && value >= reach_ && value < record_.cards;
      if (value < 1 || !(is_near || may_cut || stops_short) || given_value(record_, scalar.name) != nullptr ||
          scalar.path.goes_through(sequence_.path) ||
          !is_count(scalar.name, std::min<std::int64_t>(std::max<std::int64_t>(row.size(), value), 2 * value + 2) + 3))
        continue;
      if (stops_short) {
        proposal_.doubt = {
            builder_.unit.source.name,
            {builder_.function.line},
            fmt::format("'{}' has {} cards, and '{}' is {}", sequence_.name, record_.cards, scalar.name, value),
            "shuffle a deck that holds only the cards in play"};
      }
      if (std::exchange(is_first, false) && sequence_.is_contiguous()) take_count(value, end, skips_first, row.size());
      record_.values.push_back({scalar.name, Role::count, value - record_.cards});
    }
  }

  void take_count(std::int64_t count, std::int64_t end, bool skips_first, std::size_t room) {
    const bool is_one_less = count + 1 == end && !record_.makes_up_cards;
    record_.first = is_one_less && skips_first;
    const bool is_last_index = is_one_less && !skips_first && reach_ == end;
    const bool overruns = count > static_cast<std::int64_t>(room) || (record_.is_terminated && count == end + 1);
    record_.cards = static_cast<int>(is_last_index || overruns ? end : count);
    record_.is_terminated = record_.is_terminated && record_.cards == end;
  }

  CallBuilder& builder_;
  TrialRuns& trials_;
  std::size_t deck_;
  std::size_t sized_;  // the sequence whose length is the number of cards
  bool is_given_;
  const Sequence& sequence_;
  Proposal& proposal_;
  CallRecord& record_;
  std::uint32_t reach_;
};

}  // namespace

bool measure(CallBuilder& builder, TrialRuns& trials, std::size_t deck, std::optional<std::size_t> source,
             Proposal& proposal) {
  return Measurer(builder, trials, deck, source, proposal).run();
}

}  // namespace shuffleproof::c
