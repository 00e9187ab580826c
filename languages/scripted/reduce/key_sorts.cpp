// Finds out whether a call only sorts its cards by random keys, with the library's sort.
//
// It makes one run in which every draw stays a term, and none may be needed. At the sort, the comparison is run on each
// pair of items for each way in which their keys can compare. It must go by one key of each item, all drawn alike, and
// change nothing. The library is then trusted to sort. Its items are left as they are, and whatever else could tell
// them apart becomes unknown, so what follows can only move the sorted cards in a fixed way.
#include <algorithm>
#include <set>
#include <utility>

#include "enumerate/reductions/pattern.hpp"
#include "languages/common/key_spread.hpp"
#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/reduce/index_lists.hpp"
#include "languages/scripted/reduce/reductions.hpp"

namespace shuffleproof::scripted {
namespace {

using redraws::require;

// A key is a Kind::pending whose `bits` are its term. Its draw has a rank, and so cannot be given a value.
native::TermId term_of_key(Value key) { return static_cast<native::TermId>(key.bits); }

// It may be copied, counted on with and printed, and any other use is a Misguess.
const Value out_of_reach = Value::unknown(Origin::counter, names::none);

class KeySortFinder final : public CallMachine, Observer {
 public:
  explicit KeySortFinder(const SizedCall& call)
      : CallMachine(call.loaded, call.record, call.cards), count_(call.cards), has_sample_(call.loaded.options.take) {
    it_.observer = this;
    it_.timing = DrawTiming::as_terms;
    it_.cards.are_seen = false;
    first_ages_ = it_.ages.size();
  }

  KeySort run() {
    require(!setup_.fault_on_the_way());
    until_guesses_hold([&] { learning([&] { run_to_end(); }); });
    require(found_ && (has_sample_ || std::cmp_equal(arrival_.result_size, count_)));
    KeySort sort = found_.value();
    sort.is_stable = sort.is_stable && arrival_.move.empty();
    sort.notes = notes();
    return sort;
  }

 private:
  // Which item of two has the lower key, as the sign of their difference.
  struct Comparison {
    std::uint32_t first_draw = 0;
    int sign = 0;
    std::set<std::uint32_t> draws;  // that have been compared
  };

  void withdraw(const Misguess& wrong) override {
    require(wrong.subject == Misguess::About::frozen_object || wrong.subject == Misguess::About::card_equality);
    require(wrong.subject == Misguess::About::card_equality || !comparison_);
    it_.ages = comparison_ ? ages_outside_ : it_.ages;
    CallMachine::withdraw(wrong);
  }

  void run_to_end() {
    rewind();
    found_.reset();
    comparison_.reset();
    key_.reset();
    it_.cards.are_seen = false;
    while (it_.run(limits::script_steps_between_draws) == Stop::draw) {
      const std::uint32_t awaited = it_.world.wait.value().draw;
      require(!found_ && awaited < count_);
      if (awaited > 0) make_keys(awaited - 1);
      const PendingDraw& draw = it_.world.draws[awaited];
      it_.domain = std::make_shared<native::Domain>(1, values_of(draw));
      it_.settled_terms.clear();
      it_.answer_with_term();
    }
    arrive_at_end();
  }

  static native::Progression values_of(const PendingDraw& draw) { return {draw.low, 1, native::Exact{draw.span} + 1}; }

  // Of the terms of the last draw.
  void make_keys(std::uint32_t draw) {
    for_each_value([&](Value& value) {
      const Value term = it_.current(value);
      if (term.is(Kind::term)) value = {Kind::pending, term.type, term.is_boxed, 0, draw, term.ref};
    });
    it_.world.draws[draw].drawn = {};
    it_.world.draws[draw].rank = 0;
  }

  std::optional<int> compare_keys(Binary operation, Value left, Value right) override {
    require(comparison_.has_value());
    if (!key_) key_ = left;
    const native::Progression values = values_of(it_.world.draws[key_->ref]);
    for (const Value key : {left, right}) {
      const PendingDraw& draw = it_.world.draws[key.ref];
      require(key.bits == key_->bits && draw.low == values.first && values_of(draw).count == values.count);
      comparison_->draws.insert(key.ref);
    }
    // Equal boxes may be different objects, and a difference must not overflow.
    require(operation != Binary::same ||
            (it_.program.dialect != Dialect::python && !(left.is_boxed && right.is_boxed)));
    require(operation != Binary::subtract || is_real(left.type) ||
            native::is_never_negative(it_.unit.terms, term_of_key(left), values));
    return left.ref == right.ref ? 0 : left.ref == comparison_->first_draw ? comparison_->sign : -comparison_->sign;
  }

  bool sorts(Value keys, Value values, Value is_less) override {
    if (it_.world.draws.empty()) return false;
    require(!found_ && !comparison_ && it_.world.draws.size() == count_ && it_.items_of(keys).size() == count_);
    make_keys(count_ - 1);
    const bool keeps_ties = goes_by_keys(keys, is_less);
    const PendingDraw& draw = it_.world.draws[key_.value().ref];
    const native::KeySpread spread = native::spread_of(it_.unit.terms, term_of_key(*key_), values_of(draw), true);
    allow({spread.evened_out, draw.place.line});
    const bool is_in_order = hide_all_but(values.is(Kind::null) ? keys : values);
    found_ = {spread.values, spread.most_alike, keeps_ties && is_in_order, 0, it_.place().line};
    return true;
  }

  // Requires that the comparison does. Returns whether equal keys leave two items as they are.
  bool goes_by_keys(Value list, Value is_less) {
    const std::vector<Value> items = it_.items_of(list);
    // The comparison may change nothing that outlives it, and may not look at the list, which would be half sorted.
    it_.at(list).missing = out_of_reach;
    ages_outside_ = std::exchange(it_.ages, std::vector(it_.world.used, Interpreter::Age::frozen));
    const auto comes_first = [&](std::size_t one, std::size_t other, std::uint32_t first_draw, int sign) {
      require(it_.steps < limits::script_key_sort_steps);
      comparison_ = {first_draw, sign};
      it_.allow(limits::script_statement_steps);
      const Value answer = it_.call_now(is_less, {}, std::array{items[one], items[other]});
      require(answer.is(Kind::boolean));
      it_.world.used = static_cast<std::uint32_t>(it_.ages.size());
      return answer.bits != 0;
    };

    // An item's draw is the one that two of its comparisons share.
    std::vector<std::uint32_t> draw_of;
    for (std::size_t item = 0; item < count_; ++item) {
      comes_first(item, (item + 1) % count_, 0, 1);
      const std::set<std::uint32_t> seen = comparison_.value().draws;
      comes_first(item, (item + 2) % count_, 0, 1);
      const auto shared = std::ranges::find_first_of(seen, comparison_.value().draws);
      require(shared != seen.end());
      draw_of.push_back(*shared);
    }
    require(std::set(draw_of.begin(), draw_of.end()).size() == count_);

    const auto answer_for = [&](std::size_t one, std::size_t other, int sign) {
      const bool answer = comes_first(one, other, draw_of[one], sign);
      require(comparison_.value().draws == std::set{draw_of[one], draw_of[other]});
      return answer;
    };
    const bool ascends = answer_for(0, 1, -1);
    bool keeps_ties = true;
    for (std::size_t one = 0; one < count_; ++one) {
      for (std::size_t other = 0; other < count_; ++other) {
        if (one == other) continue;
        require(answer_for(one, other, -1) == ascends && answer_for(one, other, 1) != ascends);
        if (one < other) continue;
        // Ties may go by the cards, as between Python's tuples.
        it_.cards.are_seen = true;
        keeps_ties &= !answer_for(one, other, 0);
        it_.cards.are_seen = false;
      }
    }
    comparison_.reset();
    it_.ages = ages_outside_;
    it_.at(list).missing = {};
    return keeps_ties;
  }

  // The same part of each item.
  using Column = std::vector<Value*>;

  // Takes the items apart as far as they are objects of one build, which are then their own.
  void add_columns(const Column& column, std::vector<Column>& columns, std::set<ObjectId>& owned, int depth) {
    constexpr int deepest = 8;
    require(depth <= deepest);
    const Value first = *column[0];
    const auto is_like_first = [&](const Value* each) {
      if (!each->is(Kind::object) || each->ref < first_ages_ || owned.contains(each->ref)) return false;
      const Object& object = it_.at(*each);
      const Object& model = it_.at(first);
      return object.shape <= Shape::list && object.shape == model.shape && object.parent.matches(model.parent) &&
             object.missing.is(Kind::unset) && object.items.size() == model.items.size() &&
             std::ranges::equal(object.fields, model.fields, {}, &Field::name, &Field::name);
    };
    std::set<ObjectId> objects;
    for (const Value* each : column) objects.insert(each->ref);
    if (objects.size() < count_ || !std::ranges::all_of(column, is_like_first)) return columns.push_back(column);
    owned.merge(objects);
    const std::size_t items = it_.at(first).items.size();
    for (std::size_t part = 0; part < items + it_.at(first).fields.size(); ++part) {
      Column parts;
      for (const Value* each : column) {
        Object& object = it_.at(*each);
        parts.push_back(part < items ? &object.items[part] : &object.fields[part - items].value);
      }
      add_columns(parts, columns, owned, depth + 1);
    }
  }

  // Leaves each item its card, or else its index. Returns whether those are in their first order, or its reverse.
  bool hide_all_but(Value list) {
    Column items;
    for (Value& item : it_.items_of(list)) items.push_back(&item);
    require(items.size() == count_);
    std::vector<Column> columns;
    std::set<ObjectId> owned;
    add_columns(items, columns, owned, 0);

    const auto holds = [&](Kind kind) {
      return [&, kind](const Column& column) {
        std::set<std::int64_t> numbers;
        for (const Value* each : column) {
          if (each->is(kind)) numbers.insert(each->ref + each->bits);
        }
        return numbers.size() == count_ && *numbers.begin() + std::ssize(numbers) - 1 == *numbers.rbegin();
      };
    };
    auto kept = std::ranges::find_if(columns, holds(Kind::card));
    const bool has_indices = kept == columns.end();
    if (has_indices) {
      kept = std::ranges::find_if(columns, holds(Kind::integer));
      require(kept != columns.end());
      const std::int64_t first = std::ranges::min(*kept, {}, &Value::bits)->bits;
      for (Value* each : *kept) make_index(*each, first);
    }

    const auto hide = [&](Value& value) {
      const bool is_item = value.is(Kind::object) && owned.contains(value.ref);
      if (is_item || value.is(Kind::pending) || (value.is(Kind::card) && !has_indices)) value = out_of_reach;
      fix_if_card(value);
    };
    for (const Column& column : columns) {
      const Value first = *column[0];
      const bool is_constant = std::ranges::all_of(column, [&](const Value* each) { return each->matches(first); });
      for (Value* each : &column == &*kept ? Column{} : column) is_constant ? hide(*each) : void(*each = out_of_reach);
    }
    for_each_value(hide, [&](ObjectId id) { return id == list.ref || owned.contains(id); });
    return std::ranges::is_sorted(*kept, {}, &Value::ref) || std::ranges::is_sorted(*kept, std::greater(), &Value::ref);
  }

  std::uint32_t count_;
  bool has_sample_;
  std::size_t first_ages_ = 0;  // how many objects are older than the call
  std::vector<Interpreter::Age> ages_outside_;
  std::optional<Comparison> comparison_;  // that is being run
  std::optional<Value> key_;              // the first that was compared
  std::optional<KeySort> found_;
};

}  // namespace

std::optional<KeySort> find_key_sort(const SizedCall& call) try {
  const Program& program = call.loaded.unit.program;
  const auto sorts = [&](const Instruction& each) {
    const std::string name = each.is_callee ? program.bare_name(each.name) : "";
    return name == "sort" || name == "sorted" || name == "toSorted";
  };
  if (call.cards < 3 || std::ranges::none_of(program.users_code(), sorts)) return std::nullopt;
  return KeySortFinder(call).run();
} catch (const NotReducible&) {
  return std::nullopt;
} catch (const Fork&) {
  return std::nullopt;
} catch (const Faulted&) {
  return std::nullopt;
} catch (const Undecided&) {
  return std::nullopt;
}

}  // namespace shuffleproof::scripted
