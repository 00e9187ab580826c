// The primitives on lists and strings.
#include <algorithm>

#include "languages/scripted/run/primitive_rows.hpp"

namespace shuffleproof::scripted {

struct ListPrimitives : PrimitiveRows {
  static const Row rows[];

  static Value size(Self self, Arguments given) {
    if (given[0].is(Kind::card) && self.cards.are_letters) return whole(self, 1);
    if (given[0].is(Kind::text)) return whole(self, std::ssize(ascii(self, given[0])));
    const bool is_open = self.has_shape(given[0], Shape::list) && self.at(given[0]).missing.is(Kind::unknown);
    return is_open ? self.at(given[0]).missing : whole(self, std::ssize(self.items_of(given[0])));
  }

  static std::size_t index(Self self, Arguments given, bool is_write) {
    return self.checked_index(given[0], given[1], is_write, self.program.dialect == Dialect::python);
  }

  static Value get(Self self, Arguments given) {
    if (given[0].is(Kind::card) && self.cards.are_letters && self.as_integer(given[1]) == 0) return given[0];
    if (const std::optional<Value> card = self.card_at(given[0], given[1])) return *card;
    const std::size_t place = index(self, given, false);
    if (!given[0].is(Kind::text)) return self.read(self.items_of(given[0])[place]);
    const char letter = ascii(self, given[0])[place];
    return self.program.dialect == Dialect::java ? Value::integer(letter, Type::char16) : text(self, {&letter, 1});
  }

  static Value set(Self self, Arguments given) {
    const std::size_t place = index(self, given, true);
    const Type element = self.at(given[0]).element;
    const Value value = self.program.dialect == Dialect::java ? self.converted(given[2], element) : given[2];
    Interpreter::overwrite(self.items_to_change(given[0])[place], value);
    return value;
  }

  static Value insert(Self self, Arguments given) {
    const std::int64_t place = self.as_integer(given[1]);
    self.permits(given[0], Integrity::no_adding);
    if (place != std::ssize(self.items_of(given[0]))) self.checked_index(given[0], given[1], true, false);
    std::vector<Value>& items = self.items_to_change(given[0]);
    self.steps += (items.size() - place) / 32;
    items.insert(items.begin() + place, given[2]);
    return given[0];
  }

  static Value remove(Self self, Arguments given) {
    const std::size_t place = index(self, given, false);
    self.permits(given[0], Integrity::no_removing);
    std::vector<Value>& items = self.items_to_change(given[0]);
    const Value item = self.read(items[place]);
    self.steps += (items.size() - place) / 32;
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(place));
    return item.is(Kind::unset) ? Value{Kind::undefined} : item;
  }

  // Adds the items of a list from one index up to another.
  static Value extend(Self self, Arguments given) {
    const std::int64_t from = self.as_integer(given[2]);
    const std::int64_t to = self.as_integer(given[3]);
    self.permits(given[0], from < to ? Integrity::no_adding : Integrity::no_writing);
    std::vector<Value>& source = self.items_of(given[1]);
    std::vector<Value>& items = self.items_to_change(given[0]);
    for (std::int64_t at = std::max<std::int64_t>(from, 0); at < std::min(to, std::ssize(source)); ++at, ++self.steps) {
      self.check_size(items.size());
      items.push_back(self.read(source[at]));
    }
    return given[0];
  }

  // An empty list of the same kind.
  static Value like(Self self, Arguments given) {
    if (!self.has_shape(self.known(given[0]), Shape::list)) self.unmodelled("using this value as a list");
    const Value made = self.allocate(Shape::list, self.at(given[0]).parent);
    self.at(made).element = self.at(given[0]).element;
    return made;
  }

  // The first index of a value, -1 if it is not there, and -2 if the library must compare.
  static Value find(Self self, Arguments given) {
    const Value wanted = self.settled(self.current(given[1]));
    if (wanted.is(Kind::pending)) return whole(self, -2);
    const Binary test = self.program.dialect == Dialect::javascript ? Binary::same : Binary::equal;
    std::vector<Value>& items = self.items_of(given[0]);
    if (self.observer != nullptr) {
      if (const std::optional<Value> found = self.observer->find(given[0], wanted)) return *found;
    }
    for (Value& cell : items) {
      const Value item = self.current(self.read(cell));
      ++self.steps;
      if (item.is(Kind::pending) || item.is(Kind::unset)) return whole(self, -2);
      const std::optional<bool> is_equal = self.are_equal(test, item, wanted);
      if (!is_equal || *is_equal) return whole(self, is_equal ? &cell - items.data() : -2);
    }
    return whole(self, -1);
  }

  // Java's `new int[2][3]`, from its sizes and the value of each element.
  static Value new_array(Self self, std::span<const std::int64_t> sizes, Value zero) {
    if (sizes.empty()) return zero;
    if (sizes[0] < 0) self.fail(FaultKind::other, "NegativeArraySizeException: this array has a negative size");
    self.check_size(sizes[0]);
    const Value array = self.make_list({}, names::tuple);
    self.at(array).element = sizes.size() > 1 ? Type::any : zero.is(Kind::boolean) ? Type::boolean : zero.type;
    self.spend(sizes[0]);
    for (std::int64_t index = 0; index < sizes[0]; ++index)
      self.at(array).items.push_back(new_array(self, sizes.subspan(1), zero));
    return array;
  }
};

const PrimitiveRows::Row ListPrimitives::rows[] = {
    {"size", 1, size},
    {"get", 2, get},
    {"set", 3, set},
    {"copy_item", 4,  // which may be a hole
     [](Self self, Arguments given) {
       self.permits(given[0], Integrity::no_writing);
       const Value item = self.read(self.items_of(given[2])[index(self, given.last(2), false)]);
       self.items_to_change(given[0])[index(self, given, true)] = item;
       return given[0];
     }},
    {"insert", 3, insert},
    {"remove", 2, remove},
    {"extend", 4, extend},
    {"like", 1, like},
    {"find", 2, find},
    {"add", 2,
     [](Self self, Arguments given) {
       self.items_to_change(given[0]).push_back(given[1]);
       return given[0];
     }},
    {"clear", 1,
     [](Self self, Arguments given) {
       like(self, given);
       self.change({given[0].ref}).missing = {};
       self.at(given[0]).items.clear();
       return given[0];
     }},
    {"cursor", 1,
     [](Self self, Arguments given) {
       const Value cursor = self.allocate(Shape::cursor, self.from_library(names::iterator));
       self.at(cursor).items = {given[0], Value::integer(0)};
       return cursor;
     }},
    {"is_cursor", 1,
     [](Self self, Arguments given) { return Value::boolean(self.has_shape(self.known(given[0]), Shape::cursor)); }},
    {"new_array", 2,
     [](Self self, Arguments given) {
       std::vector<std::int64_t> sizes;
       for (Value& size : self.items_of(given[0])) sizes.push_back(self.as_integer(self.read(size)));
       return new_array(self, sizes, given[1]);
     }},
    {"make_typed", 1,
     [](Self self, Arguments given) {
       self.at(given[0]).element = Type::int64;
       return given[0];
     }},
    {"code", 1,
     [](Self self, Arguments given) {
       const std::string& letters = ascii(self, given[0].is(Kind::card) ? self.value_of_card(given[0]) : given[0]);
       if (letters.size() != 1) self.unmodelled("the code of a string that is not one letter");
       return whole(self, letters[0]);
     }},
    {"letter", 1,
     [](Self self, Arguments given) {
       const std::int64_t code = self.as_integer(given[0]);
       return code > 0 && code < 0x80 ? text(self, std::string(1, static_cast<char>(code)))
                                      : Value::unknown(Origin::text, names::none);
     }},
};

std::span<const PrimitiveRows::Row> list_primitives() { return ListPrimitives::rows; }

}  // namespace shuffleproof::scripted
