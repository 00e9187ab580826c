#include "languages/scripted/reduce/watching_machine.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "enumerate/reductions/pattern.hpp"
#include "enumerate/reductions/redraws.hpp"
#include "languages/scripted/reduce/index_lists.hpp"

namespace shuffleproof::scripted {

WatchingMachine::WatchingMachine(const SizedCall& call, IndexLists index_lists)
    : CallMachine(call.loaded, call.record, call.cards), index_lists_(std::move(index_lists)), namer_(it_) {
  it_.observer = this;
  it_.cards.are_seen = false;
  it_.cards.keep_numbers = true;
}

void WatchingMachine::resume_from(const WatchedState& state, Outcomes& outcomes) {
  runs_.clear();
  given_ = static_cast<const Saved*>(state.own.get());
  resume({}, outcomes);
  branches_[state.control] = std::move(last_branches_);
}

bool WatchingMachine::resume_some_from(const WatchedState& state, std::span<const DrawRun> values, Outcomes& outcomes) {
  const auto known = branches_.find(state.control);
  if (known == branches_.end()) return false;
  const std::vector<Branch>& branches = known->second;
  const auto is_stray = [&](const DrawRun& value) { return value.first < 0 || value.first >= std::ssize(branches); };
  if (!branches.empty() && std::ranges::any_of(values, is_stray)) return false;
  runs_.clear();
  given_ = static_cast<const Saved*>(state.own.get());
  return resume_some({}, values, branches, outcomes);
}

WatchedRun WatchingMachine::take_run(std::size_t number) { return std::move(runs_.at(number)); }

void WatchingMachine::withdraw(const Misguess& wrong) {
  redraws::require(wrong.subject != Misguess::About::card_values);
  if (wrong.subject != Misguess::About::position) return CallMachine::withdraw(wrong);
  namer_.searched[wrong.id] = Members::anything;
}

// An older object goes by its id, which is never that of the library's scope, 0.
std::optional<ObjectName> WatchingMachine::name_of_object(ObjectId id) const {
  const std::size_t older = it_.ages.size();
  if (from_ == nullptr || (id < older ? it_.ages[id] == Interpreter::Age::frozen : id - older >= from_->names.size()))
    return std::nullopt;
  return id < older ? id : from_->names[id - older];
}

// A new object gets the least name that is free, so that like states have like names.
std::vector<ObjectName> WatchingMachine::name_saved_objects() const {
  std::vector<ObjectName> given;
  for (const ObjectId id : snapshot_.reached()) given.push_back(name_of_object(id).value_or(0));
  auto free = static_cast<ObjectName>(it_.ages.size());
  for (ObjectName& name : given) {
    while (name == 0 && std::ranges::count(given, free) > 0) ++free;
    if (name == 0) name = free;
  }
  return given;
}

void WatchingMachine::begin_run(const Saved* from) {
  from_ = from;
  accesses_.clear();
  concealed_names_.clear();
  it_.concealed.clear();
}

void WatchingMachine::rewind() {
  CallMachine::rewind();
  runs_.clear();
  begin_run(nullptr);
}

void WatchingMachine::load(std::string_view state) {
  const bool is_rehearsal = !state.empty();
  begin_run(is_rehearsal ? static_cast<const Saved*>(runs_.back().next.value().own.get()) : given_);
  redraws::require(is_rehearsal || runs_.size() <= most_runs_of(static_cast<int>(it_.cards.values.size())));
  CallMachine::load(from_->bytes);
  for (std::uint32_t place = 0; place < it_.world.stack.size(); ++place)
    note(Access::Kind::read, name_of_cell(0, CellKind::item, place));
  for_each_object([&](ObjectId id) {
    Object& object = it_.world.objects[id];
    const ObjectName name = name_of_object(id).value_or(0);
    const bool is_sparse = object.shape == Shape::list && namer_.sparse.contains(name);
    if (is_sparse) {
      redraws::require(object.items.size() <= it_.cards.values.size() + 1);
      object.items.resize(it_.cards.values.size() + 1);
    }
    if (name >= loaded_lists_.size()) loaded_lists_.resize(name + 1);
    loaded_lists_[name] = {it_.concealed.size(), object.items.size(), is_sparse};
    for_each_cell(object, name, [&](CellName cell, Value& value) {
      concealed_names_.push_back(cell);
      it_.concealed.push_back(std::exchange(value, {.kind = Kind::concealed, .bits = std::ssize(it_.concealed)}));
    });
  });
}

void WatchingMachine::note(Access::Kind kind, CellName name) {
  if (!accesses_.empty() && kind != Access::Kind::names_card && accesses_.back().kind == kind) {
    Access& last = accesses_.back();
    if (name - last.first <= last.count) {
      last.count += name == last.first + last.count;
      return;
    }
  }
  accesses_.push_back({kind, name});
}

void WatchingMachine::reads(Value concealed) { note(Access::Kind::read, concealed_names_[concealed.bits]); }

bool WatchingMachine::names(std::uint32_t card) {
  note(Access::Kind::names_card, card);
  return true;
}

void WatchingMachine::looks_up(ObjectId object, Symbol name) {
  if (it_.program.dialect != Dialect::javascript || !namer_.is_numbered_field(name)) return;
  if (const std::optional<ObjectName> own = name_of_object(object))
    note(Access::Kind::read, name_of_cell(*own, CellKind::field, name));
}

void WatchingMachine::opens(Value object, bool needs_length) {
  const std::optional<ObjectName> name = name_of_object(object.ref);
  if (!name) return;
  // Which numbered fields an object has is not in the control.
  redraws::require(it_.has_shape(object, Shape::list));
  make_indices(object.ref);
  if (!needs_length || !std::exchange(loaded_lists_[*name].is_padded, false)) return;
  std::vector<Value>& items = it_.at(object).items;
  while (!items.empty() && it_.is_hole(items.back())) items.pop_back();
}

void WatchingMachine::make_indices(ObjectId list) {
  if (!index_names_.contains(name_of_object(list).value_or(0))) return;
  for (Value& item : it_.world.objects[list].items) {
    if (!item.is(Kind::integer) && !item.is(Kind::term)) continue;
    item = it_.settled(item);
    const native::Exact card = native::Exact{item.bits} - index_lists_.first;
    if (!item.is(Kind::integer) || card < 0 || card >= std::ssize(it_.cards.values)) continue;
    make_index(item, index_lists_.first);
    names(item.ref);
  }
}

// The items that this run has put into a list that is searched. It may only have filled empty places, or added some.
std::vector<Value> WatchingMachine::new_members(ObjectId list, ObjectName name, Members& members) {
  const auto require_guess = [&](bool holds) {
    if (holds) return;
    members = Members::anything;
    throw WrongGuess();
  };
  const LoadedList loaded = name_of_object(list) ? loaded_lists_[name] : LoadedList{};
  const std::vector<Value>& items = it_.world.objects[list].items;
  require_guess(items.size() >= loaded.size);
  std::vector<Value> added;
  for (std::uint32_t place = 0; place < items.size(); ++place) {
    const Value marker{.kind = Kind::concealed, .bits = static_cast<std::int64_t>(loaded.first + place)};
    if (place < loaded.size && items[place].matches(marker)) continue;
    if (place < loaded.size) {
      reads(marker);
      require_guess(it_.concealed[marker.bits].is_nothing());
    }
    const Value item = it_.settled(it_.current(items[place]));
    if (item.is_nothing()) continue;
    require_guess(CellNamer::member_key(item, members).has_value());
    if (item.is_tag()) names(item.ref);
    added.push_back(item);
  }
  return added;
}

std::optional<Value> WatchingMachine::find(Value list, Value wanted) {
  const std::optional<ObjectName> name = name_of_object(list.ref);
  const Members kind = wanted.is(Kind::card) ? Members::cards : Members::numbers;
  const std::optional<std::uint32_t> key = CellNamer::member_key(wanted, kind);
  if (!name || !key) return std::nullopt;
  if (kind == Members::cards && !it_.cards.are_distinct) throw Misguess(Misguess::About::card_equality);
  if (kind == Members::cards && !*it_.cards.are_distinct) return std::nullopt;
  const auto [search, is_new] = namer_.searched.try_emplace(*name, kind);
  if (is_new) throw WrongGuess();
  if (search->second != kind) return std::nullopt;

  if (wanted.is_tag()) names(wanted.ref);
  note(Access::Kind::read, name_of_cell(*name, CellKind::member, *key));
  const auto is_wanted = [&](Value item) { return CellNamer::member_key(item, kind) == key; };
  const std::vector<Value> added = new_members(list.ref, *name, search->second);
  const auto loaded = std::span(it_.concealed).subspan(loaded_lists_[*name].first, loaded_lists_[*name].size);
  const Type whole = it_.program.dialect == Dialect::java ? Type::int32 : Type::any;
  return std::ranges::any_of(added, is_wanted) || std::ranges::any_of(loaded, is_wanted)
             ? Value{.kind = Kind::position, .type = whole, .ref = *name}
             : Value::integer(-1, whole);
}

void WatchingMachine::note_change(CellName name, Value value) {
  if (value.is(Kind::concealed) && concealed_names_[value.bits] == name) return;
  if (value.is(Kind::concealed)) reads(value);
  note(Access::Kind::write, name);
}

void WatchingMachine::note_changes(ObjectId id, ObjectName name) {
  Object& object = it_.world.objects[id];
  const auto search = object.shape == Shape::list ? namer_.searched.find(name) : namer_.searched.end();
  if (search != namer_.searched.end() && search->second != Members::anything) {
    for (const Value item : new_members(id, name, search->second)) {
      const std::uint32_t key = CellNamer::member_key(item, search->second).value_or(0);
      note(Access::Kind::write, name_of_cell(name, CellKind::member, key));
    }
  }
  for_each_cell(object, name, [&](CellName cell, Value value) { note_change(cell, value); });
}

// An array that has grown by a hole is guessed to be sparse. The holes behind the end of one are taken off again.
void WatchingMachine::trim_sparse(ObjectId list) {
  const std::optional<ObjectName> name = name_of_object(list);
  std::vector<Value>& items = it_.world.objects[list].items;
  if (!name || it_.world.objects[list].shape != Shape::list) return;
  const LoadedList& loaded = loaded_lists_[*name];
  if (!namer_.sparse.contains(*name)) {
    if (list < it_.ages.size() || items.size() <= loaded.size || !items[loaded.size].is(Kind::unset)) return;
    namer_.sparse.insert(*name);
    throw WrongGuess();
  }
  redraws::require(loaded.is_padded);
  while (!items.empty() && items.back().is(Kind::concealed) && it_.concealed[items.back().bits].is(Kind::unset))
    items.pop_back();
}

void WatchingMachine::arrive_at_draw() {
  if (from_ == nullptr && !index_lists_.lists.empty()) for_each_value(fix_if_card);
  for (ObjectId id = 0; from_ != nullptr && id < older_.size() + from_->names.size(); ++id) {
    const ObjectId list = id < older_.size() ? older_[id] : static_cast<ObjectId>(id - older_.size() + it_.ages.size());
    make_indices(list);
    trim_sparse(list);
  }
  snapshot_.save(it_, older_);
  auto saved = std::make_shared<const Saved>(Saved{std::string(snapshot_.bytes()), name_saved_objects()});

  // The objects are numbered anew when they are loaded.
  std::vector<std::pair<ObjectId, ObjectName>> objects;
  const auto add = [&](ObjectId id, std::size_t new_id, ObjectName name) {
    if (from_ == nullptr && index_lists_.lists.contains(id)) index_names_.insert(name);
    note_changes(id, name);
    objects.emplace_back(new_id, name);
  };
  for (const ObjectId id : older_) add(id, id, id);
  for (std::size_t index = 0; index < saved->names.size(); ++index)
    add(snapshot_.reached()[index], it_.ages.size() + index, saved->names[index]);
  for (std::uint32_t place = 0; place < it_.world.stack.size(); ++place) {
    if (CellNamer::is_cell(nullptr, it_.world.stack[place]))
      note(Access::Kind::write, name_of_cell(0, CellKind::item, place));
  }
  CallMachine::load(saved->bytes);
  WatchedRun run{.next = namer_.describe(objects)};
  run.next->own = std::move(saved);
  end_run(std::move(run));
}

void WatchingMachine::arrive_at_end() {
  CallMachine::arrive_at_end();
  std::vector<Slot> result(it_.cards.values.size());
  std::iota(result.begin(), result.end(), 0);
  for (const Shift shift : arrival_.move) result[shift.to] = shift.from;
  result.resize(arrival_.result_size);
  end_run({.result = std::move(result)});
  arrival_.kind = NodeKind::end;
  arrival_.result_size = static_cast<int>(runs_.size()) - 1;
}

// Each run is an arrival of its own, as those that come to the same state may have read other cells.
void WatchingMachine::end_run(WatchedRun run) {
  run.accesses = accesses_;
  arrival_ = {.kind = NodeKind::draw, .state = std::to_string(runs_.size())};
  runs_.push_back(std::move(run));
}

}  // namespace shuffleproof::scripted
