// One row for each primitive. A row may wait for a draw and be run again, so it changes nothing before it has all that
// it needs.
#include "languages/scripted/run/primitives.hpp"

#include <algorithm>
#include <stdexcept>

#include "languages/scripted/run/interpreter.hpp"
#include "support/limits.hpp"

namespace shuffleproof::scripted {

struct Primitives {
  using Arguments = std::span<Value>;
  using Self = Interpreter&;

  struct Row {
    std::string_view name;
    int arguments;
    Value (*run)(Self, Arguments);
  };
  static const Row rows[];
  static std::span<const Row> all();

  static Value whole(Self self, std::int64_t number) {
    return Value::integer(number, self.program.dialect == Dialect::java ? Type::int32 : Type::any);
  }
  static Value text(Self self, std::string_view text) { return Value::text(self.program.symbol(text)); }
  static const std::string& string(Self self, Value value) {
    if (!self.known(value).is(Kind::text)) self.unmodelled("this value in the place of a string");
    return self.program.text_of(value.ref);
  }

  // The languages count other letters in different ways.
  static const std::string& ascii(Self self, Value value) {
    const std::string& letters = string(self, value);
    if (std::ranges::any_of(letters, [](unsigned char letter) { return letter >= 0x80; })) {
      self.unmodelled("taking apart a string that is not ASCII");
    }
    return letters;
  }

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
    if (place != std::ssize(self.items_of(given[0]))) self.checked_index(given[0], given[1], true, false);
    std::vector<Value>& items = self.items_to_change(given[0]);
    self.steps += (items.size() - place) / 32;
    items.insert(items.begin() + place, given[2]);
    return given[0];
  }

  static Value remove(Self self, Arguments given) {
    const std::size_t place = index(self, given, false);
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

  static Value kind(Self self, Arguments given) {
    const Value value = self.current(given[0]);
    if (value.is(Kind::unknown)) self.need(value);
    if (value.is(Kind::object)) {
      constexpr std::string_view shapes[] = {"object", "list", "module", "class", "iterator", "iterator", "function"};
      const bool is_text =
          self.at(value).shape == Shape::list && self.at(value).parent.matches(self.from_library(names::string));
      return text(self, is_text ? "text" : shapes[static_cast<int>(self.at(value).shape)]);
    }
    if (value.is(Kind::card)) return text(self, self.cards.are_letters ? "text" : "card");
    if (value.is(Kind::integer) || value.kind > Kind::object)
      return text(self, is_real(value.type) ? "real" : "integer");
    constexpr std::string_view kinds[] = {"undefined", "null", "undefined", "boolean", "", "real", "text", "function"};
    return text(self, kinds[static_cast<int>(value.kind)]);
  }

  static Value to_text(Self self, Arguments given) {
    Value value = self.current(given[0]);
    if (value.is(Kind::unknown)) return value.is(Origin::card) ? value : Value::unknown(Origin::text, names::none);
    if (value.is(Kind::card) && !self.cards.are_letters) {
      if (!self.cards.are_seen) return Value::unknown(Origin::card, names::none);
      value = self.cards.values[value.ref];
    }
    if (value.is(Kind::card)) value.type = Type::any;
    if (self.program.text_of(kind(self, std::span(&given[0], 1)).ref) == "text") return value;
    const std::optional<std::string> written = self.as_text(value);
    return written ? self.make_text(*written) : Value::unknown(Origin::text, names::none);
  }

  template <native::Op rounding>
  static Value round(Self self, Arguments given) {
    const bool is_unknown = given[0].is(Kind::unknown) && !given[0].is(Origin::counter);
    return is_unknown ? given[0] : self.rounded(self.as_number(given[0]), rounding);
  }

  template <bool is_stored>
  static Value draw(Self self, Arguments given) {
    if (self.mode == Mode::setup) return self.new_draw({}, {});
    const std::int64_t low = self.as_integer(given[1]);
    return self.draw_integer(given[0], low, self.as_integer(given[2]), string(self, given[3]), is_stored);
  }

  static Value clock(Self self, Arguments given) {
    const native::Seed seed =
        native::Seed::from(given[0].bits != 0 ? native::Seed::fast_clock : native::Seed::slow_clock, 48);
    return Value::unknown(Origin::seed, self.program.symbol("the clock"), self.unit.seeds.add(seed));
  }

  // The names of an object's own fields: in JavaScript, the indices in ascending order and then the others.
  static Value keys(Self self, Arguments given) {
    const Value object = self.known(given[0]);
    const bool is_users = self.has_shape(object, Shape::instance) && object.ref >= self.world.library_objects;
    if (!is_users && !self.has_shape(object, Shape::list)) self.unmodelled("the keys of this value");
    if (self.at(object).missing.is(Kind::unknown)) self.need(self.at(object).missing);
    if (self.observer != nullptr) self.observer->opens(object, true);
    std::vector<Value> found;
    for (std::size_t index = 0; index < self.at(object).items.size(); ++index) {
      if (!self.is_hole(self.at(object).items[index])) found.push_back(self.make_text(std::to_string(index)));
    }
    for (const Field& field : self.at(object).fields) found.push_back(Value::text(field.name));
    std::ranges::stable_sort(found, {}, [&](Value key) { return self.array_index(key).value_or(INT64_MAX); });
    return self.make_list(found);
  }

  static Value has(Self self, Arguments given) {
    const Value object = self.known(given[0]);
    const Value key = self.settled(given[1].is(Kind::card) ? self.value_of_card(given[1]) : self.known(given[1]));
    if (self.has_shape(object, Shape::list) && key.is(Kind::integer)) {
      std::vector<Value>& items = self.items_of(object, false);
      if (key.bits < 0 || key.bits >= std::ssize(items)) return Value::boolean(false);
      return Value::boolean(!self.is_hole(items[key.bits]));
    }
    const Interpreter::Member member =
        self.find_member(object.is(Kind::object) ? object : self.class_of(object), self.property_key(key));
    if (member.unknown.is(Kind::unknown)) self.need(member.unknown);
    // A field that an earlier call may have made need not be there in the first.
    const bool is_older = member.field != nullptr && member.holder.ref < self.ages.size();
    if (is_older && self.read(member.field->value).is(Origin::leftover)) self.need(self.read(member.field->value));
    return Value::boolean(member.field != nullptr);
  }

  static Value bind(Self self, Arguments given) {
    const Value bound = self.allocate(Shape::bound, self.from_library(names::function));
    self.at(bound).items = {given[0], given[1]};
    return bound;
  }

  // A function of JavaScript's as an object, from its base and its code.
  static Value derive(Self self, Arguments given) {
    const Value base = given[0];
    Value inherited = base.is(Kind::unknown) ? base : self.from_library(names::object);
    if (self.has_shape(base, Shape::klass)) inherited = self.read(self.at(base).field(names::prototype)->value);
    if (!base.is(Kind::null) && !base.is(Kind::unknown) && !self.has_shape(base, Shape::klass))
      self.unmodelled("this base class");
    if (!inherited.is(Kind::object) && !inherited.is(Kind::unknown)) inherited = {};
    const Value klass = self.allocate(Shape::klass, base.is(Kind::null) ? self.from_library(names::function) : base);
    const Value prototype = self.allocate(Shape::instance, inherited);
    self.at(klass).items = {given[1]};
    self.at(klass).fields = {{.name = names::prototype, .value = prototype}};
    self.at(prototype).fields = {{.name = names::constructor, .value = klass}};
    return klass;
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

  // Python's `from module import *`.
  static Value import_all(Self self, Arguments given) {
    const Value scope = Value::object(self.frame().scope);
    const std::vector<Symbol> variables = self.program.layouts[self.at(scope).site].names;
    for (std::size_t slot = 0; slot < variables.size() && given[0].is(Kind::object); ++slot) {
      if (variables[slot] == names::none || self.program.text_of(variables[slot])[0] == '_') continue;
      const bool is_file = self.has_shape(given[0], Shape::scope);
      if (!is_file && self.find_member(given[0], variables[slot]).field == nullptr) continue;
      self.get_field(given[0], variables[slot]);
      const Value value = self.pop();
      if (!value.is(Origin::outside)) self.change({scope.ref}).items[slot] = value;
    }
    return {};
  }
};

const Primitives::Row Primitives::rows[] = {
    // Lists and strings
    {"size", 1, size},
    {"get", 2, get},
    {"set", 3, set},
    {"insert", 3, insert},
    {"remove", 2, remove},
    {"extend", 4, extend},
    {"like", 1, like},
    {"find", 2, find},
    {"text", 1, to_text},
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
    {"is_cursor", 1, [](Self self, Arguments given) { return Value::boolean(self.has_shape(self.known(given[0]), Shape::cursor)); }},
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
       return code > 0 && code < 0x80 ? text(self, std::string(1, static_cast<char>(code))) : Value::unknown(Origin::text, names::none);
     }},

    // Numbers
    {"power", 2, [](Self self, Arguments given) { return self.compute(Binary::power, self.as_number(given[0]), self.as_number(given[1])); }},
    {"zero", 1,
     [](Self self, Arguments given) {
       const Type type = self.at(given[0]).element;
       return type == Type::any ? Value{Kind::null} : type == Type::boolean ? Value::boolean(false) : self.converted(whole(self, 0), type);
     }},
    {"floor", 1, round<native::Op::floor>},
    {"ceil", 1, round<native::Op::ceil>},
    {"trunc", 1, round<native::Op::ftrunc>},
    {"round_away", 1, round<native::Op::round>},
    {"round_even", 1, round<native::Op::rint>},

    // Draws. The first argument is the SeedFlaw of the generator, and the last names the exception for an empty range.
    {"draw", 4, draw<false>},
    {"draw_later", 4, draw<true>},
    {"real", 2, [](Self self, Arguments given) { return self.draw_real(given[0], static_cast<std::uint8_t>(given[1].bits)); }},
    {"seed", 1, [](Self self, Arguments given) { return self.seed_flaw(given[0]); }},
    {"clock", 1, clock},
    // The function in library/sort.js, which is lowered first and uses no variable but its own.
    {"timsort", 0, [](Self, Arguments) { return Value{.kind = Kind::function, .bits = 1}; }},
    {"is_sorted_by_observer", 3,
     [](Self self, Arguments given) { return Value::boolean(self.observer != nullptr && self.observer->sorts(given[0], given[1], given[2])); }},
    {"has_random_keys", 0, [](Self self, Arguments) { return Value::boolean(self.world.ranked > 0 && !self.has_sorted_at_random); }},
    {"sorting", 1,
     [](Self self, Arguments given) {
       return Value::integer(static_cast<int>(std::exchange(self.world.sorting, static_cast<Sorting>(self.as_integer(given[0])))));
     }},

    // Values and objects
    {"kind", 1, kind},
    {"are_equal", 2,
     [](Self self, Arguments given) {
       const bool has_object = self.current(given[0]).is(Kind::object) || self.current(given[1]).is(Kind::object);
       const std::optional<Value> found = self.combine(Binary::equal, self.current(given[0]), self.current(given[1]));
       if (!found || has_object) self.unmodelled("equals() of these values");
       return *found;
     }},
    {"keys", 1, keys},
    {"has", 2, has},
    {"bind", 2, bind},
    {"derive", 2, derive},
    {"is_unknown", 1, [](Self, Arguments given) { return Value::boolean(given[0].is(Kind::unknown) && !given[0].is(Origin::counter)); }},
    {"look", 1, [](Self self, Arguments given) { return given[0].is(Kind::card) ? self.value_of_card(given[0]) : given[0]; }},
    {"class_of", 1, [](Self self, Arguments given) { return self.class_of(self.known(given[0])); }},
    {"create", 1,
     [](Self self, Arguments given) {
       const bool has_parent = self.known(given[0]).is(Kind::object);
       const bool is_list = has_parent && self.find_member(given[0], names::is_list).field != nullptr;
       return self.allocate(is_list ? Shape::list : Shape::instance, has_parent ? given[0] : Value{});
     }},
    {"derives", 2, [](Self self, Arguments given) { return Value::boolean(self.derives_from(self.known(given[0]), self.known(given[1]))); }},
    {"base", 1,
     [](Self self, Arguments given) {
       self.prepare(self.known(given[0]));
       return self.class_of(given[0]);
     }},
    {"enclosing", 2,
     [](Self self, Arguments given) {
       const Value found = self.enclosing(given[0], given[1]);
       return found.is(Kind::unset) ? Value::unknown(Origin::outside, names::self) : found;
     }},
    {"with_properties", 1,
     [](Self self, Arguments given) {
       Value both[] = {{Kind::null}, given[0]};
       return derive(self, both);
     }},
    {"leave_open", 1,
     [](Self self, Arguments given) {
       self.at(given[0]).missing = Value::unknown(Origin::outside, names::none);
       return given[0];
     }},

    // The program
    {"import_all", 1, import_all},
    {"module_name", 0, [](Self self, Arguments) { return text(self, self.world.runs_as_main ? "__main__" : "module"); }},
    {"is_python_2", 0, [](Self self, Arguments) { return Value::boolean(self.program.is_python_2); }},
    {"is_left_out", 1,
     [](Self self, Arguments given) {
       const Value value = self.read(self.world.objects[self.frame().scope].items[given[0].bits]);
       return Value::boolean(value.is(Kind::unset) || value.is(Kind::undefined));
     }},
    {"unknown", 1, [](Self, Arguments given) { return Value::unknown(Origin::outside, given[0].ref); }},
    {"unknown_text", 0, [](Self, Arguments) { return Value::unknown(Origin::text, names::none); }},
    {"unmodelled", 1, [](Self self, Arguments given) -> Value { self.unmodelled(string(self, given[0])); }},
    {"fail", 1, [](Self self, Arguments given) -> Value { self.fail(FaultKind::other, string(self, given[0])); }},
};

std::span<const Primitives::Row> Primitives::all() { return rows; }

int primitive_number(std::string_view name, int arguments) {
  const auto rows = Primitives::all();
  const auto found = std::ranges::find(rows, name, &Primitives::Row::name);
  if (found == rows.end() || found->arguments != arguments) throw std::logic_error("no primitive " + std::string(name));
  return static_cast<int>(found - rows.begin());
}

Value Interpreter::primitive(int number, std::span<Value> arguments) {
  return Primitives::rows[number].run(*this, arguments);
}

}  // namespace shuffleproof::scripted
