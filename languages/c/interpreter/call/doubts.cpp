// Finds why no verdict on a proposed call could be trusted, though it may well be followed.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "languages/c/interpreter/call/proposal.hpp"
#include "languages/c/interpreter/explore/card_origin.hpp"

namespace shuffleproof::c {
namespace {

// Whether it holds only zeros and empty texts, or starts with -1. A rank of 0 that other cards have too is no such
// sign.
bool may_be_no_card(const std::vector<CardValue>& cards, std::size_t place) {
  if (place >= cards.size() || cards[place].empty()) return false;
  const CardValue& card = cards[place];
  const auto is_mark = [](const std::string& field) { return field == "\"" || is_end_mark({field}); };
  const auto shares_first_field = [&](const CardValue& other) { return other != card && other[0] == card[0]; };
  return (std::ranges::all_of(card, is_mark) || is_filled_with({card[0]}, -1)) &&
         std::ranges::none_of(cards, shares_first_field);
}

class Doubter {
 public:
  Doubter(CallBuilder& builder, TrialRuns& trials, std::size_t deck, std::optional<std::size_t> source,
          Proposal& proposal)
      : builder_(builder), trials_(trials), deck_(deck), source_(source), proposal_(proposal) {}

  std::optional<Problem> doubt() {
    if (!deck().outlives_call && builder_.function.name != "main" && options_.deck.empty()) {
      if (std::optional<Problem> unseen = doubt_of_local()) return unseen;
    }
    // Another value may do better, or a part of the function may need none.
    if (const auto failed = std::ranges::find(trials_.runs, Ending::fault, &TrialRun::ending);
        failed != trials_.runs.end()) {
      trials_.call.deck = deck_;
      if (const std::optional<Problem> cause = made_up_cause(trials_.call, trials_.context()))
        return resting_on(failed->fault, *cause);
    }
    const std::vector<GivenValue>& values = proposal_.record.values;
    const auto made_up = std::ranges::find(values, Role::number, &GivenValue::role);
    if (made_up != values.end() && proposal_.is_always_done && !proposal_.varies() && !is_input(made_up->name)) {
      return problem(
          fmt::format("nothing is shuffled if '{}' is {}, a value that is made up", made_up->name, made_up->number),
          fmt::format("give it with --set {}=VALUE", made_up->name));
    }
    if (options_.deck.empty()) {
      if (std::optional<Problem> other = proposal_.record.makes_up_cards ? doubt_of_made_up_cards() : doubt_of_fields())
        return other;
    }
    if (proposal_.merit == Merit::ruins_given_cards) return doubt_of_ruin();
    if (std::optional<Problem> unfit = proposal_.shuffles() && !source_ ? doubt_of_own_cards() : std::nullopt)
      return unfit;
    if (proposal_.shuffles() && source_ == deck_ && changes_every_card()) {
      return problem(fmt::format("'{}' changes every card of '{}' as it shuffles, so they cannot be followed",
                                 builder_.function.name, deck().name),
                     "keep marks in an array of their own, and not in the cards");
    }
    if (proposal_.merit != Merit::shuffles_given_cards || (source_ != deck_ && !trials_.call.region) ||
        proposal_.is_one_step())
      return std::nullopt;
    if (std::optional<Problem> spent = doubt_of_count()) return spent;
    // An element that never moves may be a fault of the shuffle, or may be no card at all.
    CallRecord& record = proposal_.record;
    const bool keeps_first = record.first == 0 && proposal_.cards > 2 && !trials_.has_changed(deck_, 0);
    if (deck().holder == Holder::chain && keeps_first) {
      return problem(fmt::format("the first node of '{}' never moves, and may be a dummy", deck().name),
                     "if it is, leave its value unset, or add a main that gives it -1");
    }
    const bool has_no_count =
        !takes_count(record) && !record.makes_up_cards && deck().is_contiguous() && trials_.before(deck_).has_cards();
    const std::vector<CardValue>& given = trials_.before(deck_).values;
    const bool may_count_from_one = keeps_first && may_be_no_card(given, 0);
    const std::uint32_t last = record.first + proposal_.cards - 1;
    const bool may_end_with_mark = trials_.reach(deck_) <= last && may_be_no_card(given, last);
    const bool may_hold_spares = trials_.call.region && trials_.reach(deck_) + 2 < proposal_.cards;
    const bool passes_last_index = std::ranges::any_of(
        record.values, [](const GivenValue& value) { return value.role == Role::count && value.number == -1; });
    const bool starts_with_mark = may_count_from_one && passes_last_index && !record.makes_up_cards;
    if ((starts_with_mark || (has_no_count && (may_count_from_one || may_end_with_mark || may_hold_spares))) &&
        options_.deck.empty()) {
      return problem(fmt::format("'{}' holds {} values, and only {} of them are seen to move", deck().name,
                                 proposal_.cards, trials_.reach(deck_) - keeps_first),
                     fmt::format("if all of them are cards, say so with --deck {}", deck().name));
    }
    // If the made-up cards that move are not shuffled fairly, it makes no difference whether the others are cards.
    const bool fills_room = record.makes_up_cards && record.sizing != Sizing::any && deck().is_contiguous();
    if (fills_room && (keeps_first || trials_.reach(deck_) + 2 < proposal_.cards)) {
      record.sizing = Sizing::reached;
      record.first = keeps_first;
      proposal_.cards = record.cards = static_cast<int>(trials_.reach(deck_)) - record.first;
    }
    return std::nullopt;
  }

 private:
  const Sequence& deck() const { return all_[deck_]; }

  Problem problem(const std::string& cause, const std::string& remedy) const {
    return {builder_.unit.source.name, {builder_.function.line}, cause, remedy};
  }

  // What a run has done to one place of the deck.
  struct Change {
    const CardValue* before;
    const CardValue* after;
  };

  std::vector<Change> changes() const {
    std::vector<Change> found;
    const Row& given = trials_.before(deck_);
    for (std::size_t run = 0; run < trials_.runs.size(); ++run) {
      const Row& row = trials_.after(deck_, run);
      for (std::size_t place = 0; place < std::min(row.size(), given.size()); ++place) {
        if (row.values[place] != given.values[place]) found.push_back({&given.values[place], &row.values[place]});
      }
    }
    return found;
  }

  // As it does if it marks each card that it has placed. None is lost by that.
  bool changes_every_card() const {
    const std::vector<CardValue> given = trials_.before(deck_).cards();
    return trials_.holds_when_done(deck_, [&](const Row& row) {
      const std::vector<CardValue> cards = row.cards();
      return count_different(cards) == count_different(given) &&
             std::ranges::find_first_of(cards, given) == cards.end();
    });
  }

  // A field that holds the number of cards may be used up as the loop's counter.
  std::optional<Problem> doubt_of_count() const {
    const auto done = std::ranges::find(trials_.runs, Ending::done, &TrialRun::ending);
    if (done == trials_.runs.end()) return std::nullopt;
    Context context(builder_.unit);
    State first = trials_.start.at_shuffle;
    State last = done->state;
    Memory before(context, first);
    Memory after(context, last);
    for (const Scalar& scalar : trials_.call.variables.scalars) {
      const GivenValue* given = given_value(proposal_.record, scalar.name);
      if (given == nullptr || given->role != Role::count || scalar.path.is_parameter()) continue;
      if (const std::optional<std::int64_t> left = integer_in(after, scalar); left && left < integer_in(before, scalar))
        return problem(fmt::format("'{}' holds the number of cards, and '{}' leaves it at {}", scalar.name,
                                   builder_.function.name, *left),
                       "count down in a variable of the function's own");
    }
    return std::nullopt;
  }

  // Why the caller may never see the order that a local deck is given.
  std::optional<Problem> doubt_of_local() {
    const std::string& function = builder_.function.name;
    const std::string judge_it = fmt::format("judge it as it is with --deck {}", deck().name);
    if (deck().path.root == Path::Root::parameter) {
      return problem(fmt::format("'{}' takes '{}' by value, so its caller's deck never changes", function, deck().name),
                     "pass it by reference, or " + judge_it);
    }
    const Body& body = trials_.call.body();
    const auto may_use_it = [&](const Instruction& each) {
      const Function* callee = each.opcode == Opcode::call ? builder_.unit.program.callee_of(body, each) : nullptr;
      return each.opcode == Opcode::load ||
             (callee != nullptr && callee->name.find('~') == std::string::npos && !callee->name.starts_with("llvm."));
    };
    bool is_copy = proposal_.record.makes_up_cards;
    for (std::size_t index = 0; index < all_.size(); ++index)
      is_copy |= all_[index].outlives_call && trials_.before(index).has_cards() &&
                 trials_.before(index).values == trials_.before(deck_).values;
    if (!is_copy && std::any_of(body.instructions.begin() + trials_.call.region.value_or(Region{}).end,
                                body.instructions.end(), may_use_it))
      return std::nullopt;
    return problem(
        fmt::format("'{}' shuffles its local '{}', and its caller's deck stays as it was", function, deck().name),
        "shuffle that deck or copy the cards back, or " + judge_it);
  }

  // Made-up cards may lie where the program keeps none: in a grid that the call marks, or a list that it fills.
  std::optional<Problem> doubt_of_made_up_cards() const {
    const Row& given = trials_.before(deck_);
    const auto adds_cards = [&](const Row& row) { return count_different(row.cards()) > given.size() + 1; };
    if (source_ == deck_ && trials_.holds_when_done(deck_, adds_cards)) {
      return problem(fmt::format("'{}' adds cards of its own to '{}', which may be meant to start empty",
                                 builder_.function.name, deck().name),
                     "add a main that makes the call");
    }
    std::set<CardValue> written;
    for (const Change& change : changes()) written.insert(*change.after);
    if (written.size() != 1 || !proposal_.is_always_done) return std::nullopt;
    return problem(
        fmt::format("'{}' only marks places of '{}', and moves no card", builder_.function.name, deck().name),
        fmt::format("if it is meant to shuffle them, say so with --deck {}", deck().name));
  }

  // If one field moves, and tells the cards apart by itself, the others need not have been forgotten.
  std::optional<Problem> doubt_of_fields() const {
    const std::vector<Field> fields = deck().fields();
    std::set<std::size_t> changed;
    for (const auto& [before, after] : changes()) {
      if (before->size() != fields.size() || after->size() != fields.size()) return std::nullopt;
      for (std::size_t field = 0; field < fields.size(); ++field) {
        if ((*before)[field] != (*after)[field]) changed.insert(field);
      }
    }
    if (changed.size() != 1 || proposal_.merit != Merit::ruins_given_cards) return std::nullopt;
    const std::size_t moved = *changed.begin();
    const auto values_in = [&](const Row& row) {
      std::set<std::string> values;
      for (const CardValue& card : row.cards()) values.insert(card[moved]);
      return values;
    };
    const Row& given = trials_.before(deck_);
    const auto keeps_values = [&](const Row& row) { return values_in(row) == values_in(given); };
    if (fields[moved].name.empty() || values_in(given).size() < given.cards().size() ||
        !trials_.holds_when_done(deck_, keeps_values))
      return std::nullopt;
    return problem(
        fmt::format("'{}' moves only the field '{}' of '{}', and the others may belong to the card or to its place",
                    builder_.function.name, fields[moved].name, deck().name),
        fmt::format("if that field alone is the card, say so with --deck {0}.{1}; or else with --deck {0}", deck().name,
                    fields[moved].name));
  }

  // A call that makes equal cards as it goes, as one does that fills a grid, is seldom a shuffle as a whole.
  std::optional<Problem> doubt_of_own_cards() try {
    const auto has_equal_cards = [](const Row& row) { return count_different(row.cards()) < row.cards().size(); };
    if (trials_.holds_when_done(deck_, has_equal_cards))
      origin_of_cards(builder_.unit, builder_.prepare(proposal_.record, proposal_.cards));
    return std::nullopt;
  } catch (const Undecided& refusal) {
    return refusal.problem();
  }

  // Cards that are lost on every run may be dealt, or changed on purpose.
  std::optional<Problem> doubt_of_ruin() {
    const std::vector<CardValue> cards = (source_ ? trials_.before(*source_) : trials_.at_first_draw(deck_)).cards();
    if (may_be_row(*deck().card) && trials_.count_of(Ending::done) > 0 && !trials_.is_shuffled(deck_)) {
      return problem(fmt::format("the elements of '{}' may be rows of cards, and a table of this kind is not modelled",
                                 deck().name),
                     "keep the cards in one array");
    }
    const bool is_asked_for =
        !options_.deck.empty() || asks_for_sample(options_) || (!options_.function.empty() && !trials_.call.region);
    const bool may_return_card =
        !trials_.call.region && trials_.call.body().result_type->size > 0 && deck().path.root != Path::Root::result;
    if (is_asked_for || !trials_.holds_when_done(deck_, [&](const Row& row) { return row.cards() != cards; }))
      return std::nullopt;
    const auto is_of_cards = [&](const Row& row) {
      return std::ranges::all_of(row.cards(), [&](const CardValue& value) {
        for (std::size_t field = 0; field < value.size(); ++field) {
          const auto has_it = [&](const CardValue& card) { return card[field] == value[field]; };
          if (!is_filled_with({value[field]}, 0) && std::ranges::none_of(cards, has_it)) return false;
        }
        return true;
      });
    };
    const bool draws_for_most = 2 * proposal_.draws >= proposal_.cards;
    if (proposal_.printed == Printed::nothing && !may_return_card && draws_for_most &&
        trials_.holds_when_done(deck_, is_of_cards))
      return std::nullopt;
    return problem(fmt::format("'{}' seems to deal or change the cards of '{}', and not to shuffle them",
                               builder_.function.name, deck().name),
                   fmt::format("if it is meant to shuffle them, say so with --deck {}", deck().name));
  }

  CallBuilder& builder_;
  TrialRuns& trials_;
  std::size_t deck_;
  std::optional<std::size_t> source_;
  Proposal& proposal_;
  const ShuffleOptions& options_ = builder_.unit.source.options;
  const std::vector<Sequence>& all_ = trials_.call.variables.sequences;
};

}  // namespace

std::optional<Problem> made_up_cause(const PreparedCall& call, const Context& runs) {
  const auto cause = [&](const std::string& value, const std::string& remedy) {
    return Problem{runs.unit.source.name, {}, value, remedy};
  };
  std::vector<std::string> made_up;
  for (const std::uint32_t name : runs.made_up_values) made_up.push_back(runs.unit.names[name]);
  for (const GivenValue& value : call.record.values) {
    const bool is_deck = call.deck && value.name == call.sequence(call.deck).name;
    if (!is_deck && (value.role == Role::unchanged || value.role == Role::zeros || value.role == Role::empty))
      made_up.push_back(value.name);
  }
  if (!made_up.empty() && is_input(made_up[0]))
    return cause(made_up[0] + ", which is made up", "move the shuffle into a function that is given all that it needs");
  if (!made_up.empty()) {
    const bool is_number = std::ranges::count(call.variables.scalars, made_up[0], &Scalar::name) > 0;
    return cause(fmt::format("the made-up value of '{}'", made_up[0]),
                 (is_number ? fmt::format("give a number with --set {}=VALUE, or ", made_up[0]) : "") +
                     "add a main that makes the call");
  }
  if (const std::string& skipped = call.way->skipped_constructor; !skipped.empty())
    return cause(fmt::format("a deck that '{}' would not make", skipped), "define in this file all that it calls");
  return std::nullopt;
}

Problem resting_on(const Fault& fault, const Problem& cause) {
  return {cause.source, fault.place, fmt::format("{}, but that may rest on {}", fault.cause, cause.cause),
          cause.remedy};
}

void raise_doubts(CallBuilder& builder, TrialRuns& trials, std::size_t deck, std::optional<std::size_t> source,
                  Proposal& proposal) {
  proposal.doubt = Doubter(builder, trials, deck, source, proposal).doubt();
}

}  // namespace shuffleproof::c
