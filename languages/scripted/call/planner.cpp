#include "languages/scripted/call/planner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "support/limits.hpp"

namespace shuffleproof::scripted {
namespace {

using Fit = Plan::Fit;

// Something that the call can get at.
struct Holder {
  std::string path;
  Value value;
  bool is_local = false;
  int size = 0;  // that the code gives it, if that is a deck's
  bool may_be_deck = false;
  bool starts_with_placeholder = false;
  bool ends_with_placeholder = false;
};

// Whether this item may only fill a place that is not used, as in a list that is counted from 1.
bool may_be_placeholder(std::span<const Value> items, Value item) {
  const bool is_blank = item.is_nothing() || item.matches(Value::text(names::none)) ||
                        (item.is(Kind::integer) && (item.bits == 0 || item.bits == -1));
  return is_blank && items.size() > 2 &&
         std::ranges::count_if(items, [&](Value each) { return each.matches(item); }) == 1;
}

class Planner {
 public:
  Planner(LoadedProgram& loaded, const CallRecord& record, const std::set<Symbol>& mentioned)
      : loaded_(loaded),
        program_(loaded.unit.program),
        record_(record),
        function_(program_.functions[Subject(program_, record).function]),
        mentioned_(mentioned) {}

  Plan best() {
    try {
      find_holders();
    } catch (const Stuck& stuck) {
      return {Fit::no_draw, record_, stuck.problem()};
    }
    for (const Holder& holder : holders_) {
      if (!holder.may_be_deck || (holder.is_local && record_.from.line == 0)) continue;
      for (const bool is_text : {false, true}) {
        if (best_.fit == Fit::whole && (loaded_.options.deck.empty() || is_named(best_.record.source))) return best_;
        const bool must_be_text = holder.value.is(Kind::text) || is_declared_text(holder);
        if (is_text != must_be_text &&
            (!is_text || !holder.value.is(Kind::unknown) || program_.dialect == Dialect::java))
          continue;
        CallRecord record = record_;
        record.source = holder.path;
        record.is_terminated = is_text;
        record.cards = holder.size;
        record.makes_up_cards = holder.size == 0;
        consider(attempt(record));
      }
    }
    if (best_.fit < Fit::hidden) consider(attempt(record_));
    return best_;
  }

 private:
  void consider(Plan plan) {
    if (plan.fit > best_.fit || (plan.fit == best_.fit && is_named(plan.record.source))) best_ = std::move(plan);
  }

  bool is_named(const std::string& path) const {
    const std::string& wanted = loaded_.options.deck;
    return !wanted.empty() && (path == wanted || path.ends_with("." + wanted));
  }
  bool is_parameter(const std::string& path) const {
    return std::ranges::count(function_.parameters, program_.symbol(path), &Parameter::name) > 0;
  }
  bool is_local(const std::string& path) const {
    const auto holder = std::ranges::find(holders_, path, &Holder::path);
    return holder != holders_.end() && holder->is_local;
  }
  // "first" or "last", if that place of the result never changes and may hold no card.
  std::optional<std::string_view> unused_place(const std::string& source, const Sighting& result, int cards) const {
    const Holder& holder = *std::ranges::find(holders_, source, &Holder::path);
    if (!loaded_.options.deck.empty()) return std::nullopt;
    const bool gains_null = result.starts_with_null && result.cards == cards && result.size == cards + 1;
    if (gains_null || (holder.starts_with_placeholder && (result.keeps_first || result.starts_with_null)))
      return "first";
    if (holder.ends_with_placeholder && result.size == cards && result.reach < cards) return "last";
    return std::nullopt;
  }
  bool is_field_name(Symbol name) const {
    const auto code = std::span(program_.code).subspan(function_.begin, function_.end - function_.begin);
    return name != names::length && std::ranges::any_of(code, [&](const Instruction& each) {
             return each.op == Op::get_field && each.name == name;
           });
  }

  Declared declared(const Holder& holder) const {
    const Symbol name = program_.symbol(steps_of(holder.path).back());
    if (is_parameter(holder.path)) return std::ranges::find(function_.parameters, name, &Parameter::name)->declared;
    return holder.path.find('.') != std::string::npos && program_.field_types.contains(name)
               ? program_.field_types[name]
               : Declared{};
  }
  bool is_declared_text(const Holder& holder) const {
    return declared(holder).dimensions == 0 && program_.text_of(declared(holder).name) == "String";
  }

  void add_holder(Interpreter& interpreter, const std::string& path, Value value, bool is_local, int depth) {
    if (std::ranges::count(holders_, path, &Holder::path) > 0 || value.is(Kind::function)) return;
    value = interpreter.behind_views(value);
    Holder holder{path, value, is_local};
    const bool is_passed = is_parameter(path);
    if (interpreter.has_shape(value, Shape::list)) {
      const Object& list = interpreter.at(value);
      const auto empty = std::ranges::count_if(list.items, &Value::is_nothing);
      const bool is_sized =
          list.missing.is(Kind::unset) && list.items.size() > 1 && std::ssize(list.items) <= limits::cards;
      holder.size = is_sized ? static_cast<int>(list.items.size()) : 0;
      holder.starts_with_placeholder = is_sized && may_be_placeholder(list.items, list.items.front());
      holder.ends_with_placeholder = is_sized && may_be_placeholder(list.items, list.items.back());
      const bool is_full =
          empty == 0 || (empty == 1 && (holder.starts_with_placeholder || holder.ends_with_placeholder));
      holder.may_be_deck = (is_full || empty == std::ssize(list.items)) && list.element != Type::boolean;
    } else if (value.is(Kind::text)) {
      holder.may_be_deck = is_passed || is_local || path == "this";
    } else {
      const bool is_open = (value.is(Kind::unknown) &&
                            !(value.is(Origin::outside) && value.ref == program_.symbol(path) && !is_passed)) ||
                           (value.is_nothing() && (is_passed || (!is_local && !value.is(Kind::unset))));
      holder.may_be_deck = is_open && declared(holder).primitive() == Type::any;
    }
    // A function's own variable that comes from something missing may be a mistake, and no deck.
    holder.may_be_deck &= !is_local || !value.is(Origin::outside) || loaded_.is_main(function_);
    holder.may_be_deck &= depth > 0 || path == "this" || mentioned_.contains(program_.symbol(path));
    holders_.push_back(holder);
    const Value range = interpreter.from_library(program_.symbol("_Range"));
    holds_range_ |= value.is(Kind::object) && interpreter.at(value).parent.is(Kind::object) &&
                    interpreter.at(value).parent.matches(range);
    // The fields of an object of the user's.
    const bool is_unknown_object = value.is(Origin::argument) && is_passed && program_.dialect != Dialect::java;
    const bool is_users = value.is(Kind::object) && value.ref >= interpreter.world.library_objects &&
                          !interpreter.has_shape(value, Shape::scope);
    if (depth >= 2 || (!is_users && !is_unknown_object)) return;
    for (const Symbol name : mentioned_) {
      const Field* field = is_users ? interpreter.find_member(value, name).field : nullptr;
      const std::string& text = program_.text_of(name);
      if (text.starts_with('<') || (field == nullptr && (is_users || !is_field_name(name)))) continue;
      add_holder(interpreter, fmt::format("{}.{}", path, text), field != nullptr ? field->value : value, is_local,
                 depth + 1);
    }
  }

  // The parameters come first, then the function's own object, and then the variables around it.
  void find_holders() {
    const CallSetup setup(loaded_, record_, 0);
    Interpreter interpreter = setup.start(Mode::trial);
    const Value own = Value::object(interpreter.world.frames[0].scope);
    for (Value scope = own; scope.is(Kind::object); scope = interpreter.at(scope).parent) {
      const Layout& layout = program_.layouts[interpreter.at(scope).site];
      for (std::size_t slot = 0; slot < layout.names.size(); ++slot) {
        const Symbol name = layout.names[slot];
        const std::string& text = program_.text_of(name);
        // A rest parameter is a new list, which the caller never sees.
        const bool is_passed =
            scope.matches(own) && slot != function_.rest && (slot < function_.parameters.size() || slot == layout.self);
        if (text.empty() || text[0] == '<' || !(scope.matches(own) || name == names::self || mentioned_.contains(name)))
          continue;
        add_holder(interpreter, text, setup.value_at(interpreter, text), scope.matches(own) && !is_passed, 0);
      }
    }
    std::stable_partition(holders_.begin(), holders_.end(), [&](const Holder& holder) {
      return (is_parameter(holder.path) && !holder.value.is_nothing()) ||
             interpreter.has_shape(holder.value, Shape::list);
    });
    watched_ = {std::string(returned)};
    for (const Holder& holder : holders_) watched_.push_back(holder.path);
    const std::string self = name_of_self(program_, function_);
    for (const Symbol name : mentioned_) {
      if (program_.field_types.contains(name) || is_field_name(name))
        watched_.push_back(fmt::format("{}.{}", returned, program_.text_of(name)));
      // A field that the call itself may make.
      if (!self.empty() && program_.dialect != Dialect::java) watched_.push_back(self + "." + program_.text_of(name));
    }
  }

  // What has been read as input goes by the names of the variables that hold it.
  std::vector<std::string> names_of(Value unknown) const {
    if (unknown.is(Origin::argument) || unknown.is(Origin::skipped)) return {program_.text_of(unknown.ref)};
    std::vector<std::string> names;
    for (const Holder& holder : holders_) {
      if (holder.is_local && unknown.is(Origin::outside) && holder.value.matches(unknown)) names.push_back(holder.path);
    }
    return names;
  }

  // A value that is needed and not known may be the number of cards, or an argument that can be left out.
  Trials with_roles(CallRecord& record, int cards, int depth = 0) {
    Trials trials = run_trials(loaded_, record, cards, watched_);
    const Value unknown = trials.stuck ? trials.stuck->unknown : Value{};
    if (depth == 2) return trials;
    for (const std::string& name : names_of(unknown)) {
      if (std::ranges::count(record.values, name, &GivenValue::name) > 0 || steps_of(record.source).back() == name)
        continue;
      for (const Role role : {Role::count, Role::empty}) {
        if (role == Role::empty && (program_.dialect != Dialect::javascript || !is_parameter(name))) continue;
        CallRecord tried = record;
        tried.values.push_back({name, role});
        Trials outcome = with_roles(tried, cards, depth + 1);
        if (outcome.stuck || (role == Role::empty && outcome.faults > 0) || outcome.most_draws == 0) continue;
        if (role == Role::count && !record.source.empty() && !is_surely_count(tried, name, cards, outcome)) continue;
        record = std::move(tried);
        return outcome;
      }
    }
    return trials;
  }

  // One more must run off the deck. If this many does, one less must too, or it may be meant as the last index.
  bool is_surely_count(CallRecord record, const std::string& name, int cards, const Trials& outcome) {
    const auto runs_off = [&](const Trials& trials) {
      return trials.faults > 0 || std::ranges::any_of(trials.sightings, [&](const Sighting& seen) {
               return seen.cards > 0 && seen.size > cards;
             });
    };
    std::ranges::find(record.values, name, &GivenValue::name)->number = runs_off(outcome) ? -1 : 1;
    return runs_off(run_trials(loaded_, record, cards, watched_));
  }

  Plan attempt(CallRecord record) {
    int cards = record.cards > 0 ? record.cards : trial_size(loaded_.options);
    Trials trials = with_roles(record, cards);
    // The code may fix its own size.
    for (const int more : {pack, many_cards}) {
      if (record.cards > 0 || trials.stuck || trials.ends > 0 || record.source.empty()) break;
      if (Trials larger = run_trials(loaded_, record, more, watched_); larger.ends > 0) {
        trials = std::move(larger);
        cards = more;
      }
    }
    const auto refused = [&](Fit fit, const std::string& cause, const std::string& remedy) {
      return Plan{fit, record, {program_.files[0].name, function_.place, cause, remedy}};
    };
    if (trials.stuck) return {trials.most_draws > 0 ? Fit::stuck : Fit::no_draw, record, trials.stuck->problem()};
    if (trials.ends == 0 && !record.source.empty() && !record.is_terminated) {
      record.deck = record.source;
      return {Fit::faulting, record};
    }
    if (trials.ends == 0 && trials.fault && record.source.empty()) {
      record.deck = returned;
      const Fit fit = record.entry != Entry::program ? Fit::no_draw : holds_range_ ? Fit::faulting : Fit::failing;
      Plan failing = refused(fit, trials.fault->cause, trials.fault->remedy);
      failing.problem.place = trials.fault->place;
      failing.problem.kind = ProblemKind::no_shuffle;
      return failing;
    }
    const bool is_deal = trials.returns_one_card && trials.most_draws + 1 < static_cast<std::uint64_t>(cards);
    if (trials.most_draws == 0 || is_deal) return {};
    if (record.source.empty()) return own_numbers(record, trials, cards);

    const Sighting* result = result_among(trials, record, cards);
    if (result == nullptr) {
      Plan idle = refused(Fit::idle, "this draws, but no deck that it returns or that outlives it is changed",
                          "return the cards, or name their sequence with --deck");
      idle.problem.kind = ProblemKind::no_shuffle;
      return idle;
    }
    if (is_local(result->path) && record.until.line == 0 && !is_named(result->path)) {
      return refused(
          Fit::hidden,
          fmt::format("the shuffled cards are only in the local variable '{}', and the caller never gets them",
                      result->path),
          fmt::format("return them or copy them back; to judge that variable, give --deck {}", result->path));
    }
    record.deck = result->path;
    if (const std::optional<std::string_view> place = unused_place(record.source, *result, cards);
        place && trials.most_draws + 2 >= static_cast<std::uint64_t>(cards)) {
      return refused(Fit::doubtful,
                     fmt::format("the {} place of '{}' never changes, and may hold no card", *place, record.deck),
                     fmt::format("if it does hold one, say so with --deck {}", record.deck));
    }
    const bool is_whole = result->cards == cards && result->size == cards;
    // A deal takes a card or a few from the deck.
    if (result->size < cards && record.deck == record.source &&
        trials.most_draws * 2 < static_cast<std::uint64_t>(cards))
      return {};
    const bool is_one_step = trials.most_draws <= 2 && cards > 3 && !loaded_.options.take;
    return {!is_whole ? Fit::imperfect : is_one_step ? Fit::one_step : Fit::whole, record};
  }

  const Sighting* result_among(const Trials& trials, const CallRecord& record, int cards) const {
    const Sighting* best = nullptr;
    const auto rank = [&](const Sighting& seen) {
      const bool is_lasting = !is_local(seen.path) || record.until.line != 0;
      return std::tuple(is_named(seen.path), seen.path == returned, is_lasting, seen.size >= cards, seen.cards,
                        seen.path == record.source);
    };
    for (const Sighting& seen : trials.sightings) {
      const bool is_source = seen.path == record.source;
      const bool has_changed = seen.reach > 0 || (is_source && seen.size != cards);
      const bool holds_cards = (seen.cards > 0 || (is_source && seen.size > 0)) && !seen.has_strangers;
      if (holds_cards && (has_changed || seen.path == returned || is_named(seen.path)) &&
          (best == nullptr || rank(seen) > rank(*best)))
        best = &seen;
    }
    return best;
  }

  // A function that is given no cards may make the numbers from 0 or 1.
  Plan own_numbers(const CallRecord& record, const Trials& trials, int cards) const {
    for (const Sighting& seen : trials.sightings) {
      const bool is_result = seen.path == returned || is_named(seen.path) || record.until.line != 0;
      if (!is_result || seen.size < 2 || seen.size > limits::cards || !seen.has_only_numbers || seen.least_number < 0 ||
          seen.least_number > 1)
        continue;
      const bool has_count = std::ranges::count(record.values, Role::count, &GivenValue::role) > 0;
      if (has_count && seen.size != cards) continue;
      CallRecord tried = record;
      tried.deck = seen.path;
      tried.first = static_cast<int>(seen.least_number);
      tried.cards = has_count ? 0 : seen.size;
      // Numbers that are not all there, each once, were never meant as a deck. One that draws nothing is none either.
      if (trials.most_draws + 1 >= static_cast<std::uint64_t>(seen.size) && record.from.line == 0 &&
          run_trials(loaded_, tried, seen.size, {}).is_clean())
        return {Fit::imperfect, tried};
    }
    return {};
  }

  LoadedProgram& loaded_;
  Program& program_;
  const CallRecord& record_;
  const Function& function_;
  const std::set<Symbol>& mentioned_;
  std::vector<Holder> holders_;
  std::vector<std::string> watched_;
  bool holds_range_ = false;  // Python's, which may be meant as a deck although it is no list
  Plan best_;
};

}  // namespace

Plan plan_call(LoadedProgram& loaded, const CallRecord& record, const std::set<Symbol>& mentioned) {
  return Planner(loaded, record, mentioned).best();
}

}  // namespace shuffleproof::scripted
