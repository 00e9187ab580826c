#include "languages/scripted/explore/snapshot.hpp"

#include <algorithm>

namespace shuffleproof::scripted {
namespace {

std::uint64_t mixed(std::uint64_t one, std::uint64_t other) {
  const std::uint64_t sum = (one + 1) * 0x9e3779b97f4a7c15 + other;
  return (sum ^ sum >> 31) * 0xbf58476d1ce4e5b9 >> 3;
}

// Cards and markers are most of a state, and have short forms.
struct ShortCard {
  Kind kind;
  std::uint8_t type : 6;
  bool is_boxed : 1;
  bool is_fixed : 1;
  Slot number;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : next_(bytes.data()) {}

  template <class Plain>
  Plain get() {
    Plain plain;
    std::memcpy(&plain, next_, sizeof plain);
    next_ += sizeof plain;
    return plain;
  }
  template <class... Plain>
  void fill(Plain&... plain) {
    ((plain = get<Plain>()), ...);
  }

  Value value() {
    const auto kind = static_cast<Kind>(*next_);
    if (kind == Kind::card) {
      const auto card = get<ShortCard>();
      return {kind, static_cast<Type>(card.type), card.is_boxed, 0, card.number, card.is_fixed};
    }
    if (kind > Kind::undefined && kind != Kind::forgotten) return get<Value>();
    ++next_;
    return {.kind = kind, .bits = kind == Kind::forgotten ? get<std::uint32_t>() : 0};
  }

  void object(Object& object) {
    fill(object.shape, object.element, object.site);
    object.parent = value();
    object.missing = value();
    object.items.resize(get<std::uint32_t>());
    for (Value& item : object.items) item = value();
    object.fields.resize(get<std::uint32_t>());
    for (Field& field : object.fields) {
      fill(field.name, field.is_static, field.type);
      field.value = value();
    }
  }

 private:
  const char* next_;
};

}  // namespace

std::uint32_t Snapshot::guess_for(std::uint64_t object, std::uint64_t part) {
  const auto [entry, is_new] = guesses_.try_emplace(mixed(object, part), keeps_.size());
  if (is_new) keeps_.push_back(Keep::nothing);
  return entry->second;
}

ObjectId Snapshot::number_of(ObjectId id) {
  const auto older = static_cast<ObjectId>(interpreter_->ages.size());
  if (id < older) return id;
  std::uint32_t& number = number_of_object_[id - older];
  if (number == 0) {
    reached_.push_back(id);
    number = static_cast<std::uint32_t>(reached_.size());
  }
  return older + number - 1;
}

Slot Snapshot::slot_of(std::uint32_t card) {
  if (interpreter_->cards.are_seen || interpreter_->cards.keep_numbers) return static_cast<Slot>(card);
  if (number_of_card_[card] == 0) {
    cards_.push_back(static_cast<Slot>(card));
    number_of_card_[card] = static_cast<Slot>(cards_.size());
  }
  return number_of_card_[card] - 1;
}

void Snapshot::write_value(Value value) {
  if (value.is(Kind::pending) || value.is(Kind::term)) value = interpreter_->settled(interpreter_->current(value));
  switch (value.kind) {
    case Kind::unset:
    case Kind::null:
    case Kind::undefined:
      return put(value.kind);
    case Kind::forgotten:
      return put(value.kind, static_cast<std::uint32_t>(value.bits));
    case Kind::card:
      return put(ShortCard{value.kind, static_cast<std::uint8_t>(value.type), value.is_boxed, value.is_fixed_card(),
                           static_cast<Slot>(value.is_tag() ? slot_of(value.ref) : value.ref)});
    case Kind::index:
      value.ref = slot_of(value.ref);
      value.mark = false;
      break;
    case Kind::function:
    case Kind::object:
      value.ref = number_of(value.ref);
      break;
    case Kind::pending:
      if (number_of_draw_[value.ref] == 0) {
        draws_.push_back(value.ref);
        number_of_draw_[value.ref] = static_cast<std::uint32_t>(draws_.size());
      }
      value.ref = number_of_draw_[value.ref] - 1;
      break;
    default:
      break;
  }
  put(value);
}

void Snapshot::write_cell(const Value& cell, std::uint32_t guess, bool is_in_list) {
  Value value = cell.is(Kind::concealed) && cell.bits >= 0 ? interpreter_->concealed[cell.bits] : cell;
  if (value.is(Kind::pending)) value = interpreter_->current(value);
  // A hole is part of the shape of a list.
  const bool is_hole = is_in_list && value.is(Kind::unset);
  const Keep keep = is_hole || value.is(Kind::function) || value.is(Kind::concealed) ? Keep::everything : keeps_[guess];
  if (keep == Keep::nothing || (keep == Keep::unread && value.is_tag() && value.mark != 0))
    return put(Kind::forgotten, guess);
  const bool is_integer =
      value.is(Kind::integer) || (value.is(Kind::term) && !is_real(value.type)) || value.is(Origin::counter);
  write_value(keep == Keep::unread && is_integer ? Value::unknown(Origin::counter, names::none, guess) : value);
}

void Snapshot::write_object(ObjectId id) {
  const Object& object = interpreter_->world.objects[id];
  const std::size_t older = interpreter_->ages.size();
  put(object.shape, object.element, object.site);
  write_value(object.parent);
  write_value(object.missing);
  const std::uint64_t site =
      id < older ? mixed(id, 1)
                 : mixed(object.site, address_in_scope_[id - older] * 8 + static_cast<int>(object.shape) + 2);
  const std::uint64_t key = mixed(occasion_, site);
  put(static_cast<std::uint32_t>(object.items.size()));
  if (object.shape == Shape::list) {
    const std::uint32_t guess = guess_for(key, 0);
    for (const Value& item : object.items) write_cell(item, guess, true);
  } else {
    for (std::size_t slot = 0; slot < object.items.size(); ++slot) {
      object.shape == Shape::scope ? write_cell(object.items[slot], guess_for(key, 2 * slot + 1))
                                   : write_value(object.items[slot]);
    }
  }
  put(static_cast<std::uint32_t>(object.fields.size()));
  for (const Field& field : object.fields) {
    put(field.name, field.is_static, field.type);
    const bool is_fixed = field.value.is(Kind::function) || field.name == names::class_name;
    is_fixed ? write_value(field.value) : write_cell(field.value, guess_for(key, 2 * field.name + 2));
  }
}

void Snapshot::save(Interpreter& interpreter, const std::vector<ObjectId>& older) {
  const World& world = interpreter.world;
  interpreter_ = &interpreter;
  size_ = 0;
  cards_.clear();
  reached_.clear();
  draws_.clear();
  number_of_object_.assign(world.used - interpreter.ages.size(), 0);
  address_in_scope_.assign(number_of_object_.size(), 0);
  number_of_card_.assign(interpreter.cards.values.size(), 0);
  number_of_draw_.assign(world.draws.size(), 0);

  // A recursion stands at the same places however deep it is.
  occasion_ = 0;
  for (auto frame = world.frames.begin(); frame != world.frames.end(); ++frame) {
    if (std::ranges::find(world.frames, frame->next, &Frame::next) == frame) occasion_ += mixed(frame->next, 0);
    if (frame->scope >= interpreter.ages.size())
      address_in_scope_[frame->scope - interpreter.ages.size()] = frame->next;
  }

  for (const ObjectId id : older) write_object(id);
  put(static_cast<std::uint32_t>(world.frames.size()));
  for (const Frame& frame : world.frames) {
    put(frame.function, frame.next, number_of(frame.scope), frame.base);
    write_value(frame.self);
  }
  put(static_cast<std::uint32_t>(world.stack.size()));
  for (const Value& value : world.stack) write_value(value);
  write_value(world.result);
  const Wait wait = world.wait.value_or(Wait{});
  write_value({.kind = Kind::pending, .ref = wait.draw});
  put(wait.for_rank);
  for (std::size_t next = 0; next < reached_.size(); ++next) {
    put(true);
    write_object(reached_[next]);
  }
  put(false, static_cast<std::uint32_t>(draws_.size()));
  bool has_ranks = false;
  for (const std::uint32_t index : draws_) {
    const PendingDraw& draw = world.draws[index];
    put(draw.low, draw.span, draw.scale, draw.fraction_bits, draw.is_enumerated, draw.is_loop_test, draw.type,
        draw.rank, draw.place);
    has_ranks |= draw.rank >= 0;
  }
  // Once all the keys that had ranks are gone, later ones are independent of them.
  put(has_ranks ? world.ranked : std::uint32_t{0}, world.sorting, world.last_seed, world.folded);
  interpreter.steps += size_ / 12;
}

void Snapshot::load(std::string_view bytes, Interpreter& interpreter, const std::vector<ObjectId>& older) {
  World& world = interpreter.world;
  Reader reader(bytes);
  for (const ObjectId id : older) reader.object(world.objects[id]);
  world.frames.resize(reader.get<std::uint32_t>());
  for (Frame& frame : world.frames) {
    reader.fill(frame.function, frame.next, frame.scope, frame.base);
    frame.self = reader.value();
  }
  world.stack.resize(reader.get<std::uint32_t>());
  for (Value& value : world.stack) value = reader.value();
  world.result = reader.value();
  const std::uint32_t awaited = reader.value().ref;
  world.wait = Wait{awaited, reader.get<bool>()};
  for (world.used = static_cast<std::uint32_t>(interpreter.ages.size()); reader.get<bool>(); ++world.used) {
    if (world.used == world.objects.size()) world.objects.emplace_back();
    reader.object(world.objects[world.used]);
  }
  world.draws.assign(reader.get<std::uint32_t>(), {});
  for (PendingDraw& draw : world.draws)
    reader.fill(draw.low, draw.span, draw.scale, draw.fraction_bits, draw.is_enumerated, draw.is_loop_test, draw.type,
                draw.rank, draw.place);
  reader.fill(world.ranked, world.sorting, world.last_seed, world.folded);
  world.has_drawn = true;
}

}  // namespace shuffleproof::scripted
