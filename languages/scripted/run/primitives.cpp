// The primitives on numbers, draws, objects and the program, and the numbering of them all.
#include "languages/scripted/run/primitives.hpp"

#include <algorithm>
#include <stdexcept>

#include "languages/scripted/run/primitive_rows.hpp"

namespace shuffleproof::scripted {

struct Primitives : PrimitiveRows {
  static const Row rows[];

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
    if (value.is(Kind::unknown))
      return value.is(Origin::card) ? Interpreter::some_string() : Value::unknown(Origin::text, names::none);
    if (value.is(Kind::card) && !self.cards.are_letters) {
      if (!self.cards.are_seen) return Interpreter::some_string();
      value = self.cards.values[value.ref];
    }
    if (value.is(Kind::card)) value.type = Type::any;
    if (self.program.text_of(kind(self, std::span(&given[0], 1)).ref) == "text") return value;
    const std::optional<std::string> written = self.as_text(value);
    return written ? self.make_text(*written) : Value::unknown(Origin::text, names::none);
  }

  template <native::Op rounding>
  static Value round(Self self, Arguments given) {
    const std::span<const Value> values = self.values_of(given[0]);
    if (given[0].is(Origin::card) && !values.empty() && std::ranges::all_of(values, &Value::is_number)) {
      std::vector<Value> wholes;
      for (const Value each : values) wholes.push_back(self.rounded(each, rounding));
      return Value::unknown(Origin::card, names::none, self.value_sets_.add(std::move(wholes)));
    }
    const bool is_unknown = given[0].is(Kind::unknown) && !given[0].is(Origin::counter);
    return is_unknown ? given[0].derived() : self.rounded(self.as_number(given[0]), rounding);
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
    for (const Field& field : self.at(object).fields) {
      if (field.name != names::integrity) found.push_back(Value::text(field.name));
    }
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

  // Raises the Integrity of an object. A card cannot be changed in any case.
  static Value restrict(Self self, Arguments given) {
    if (!given[0].is(Kind::object)) return given[0];
    Field* level = self.at(given[0]).field(names::integrity);
    if (level == nullptr || self.known(self.read(level->value)).bits < given[1].bits)
      self.define(given[0], {.name = names::integrity, .value = given[1]});
    return given[0];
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
    {"text", 1, to_text},
    {"are_equal", 2,
     [](Self self, Arguments given) {
       const bool has_object = self.current(given[0]).is(Kind::object) || self.current(given[1]).is(Kind::object);
       const std::optional<Value> found = self.combine(Binary::equal, self.current(given[0]), self.current(given[1]));
       if (!found || has_object) self.unmodelled("equals() of these values");
       return *found;
     }},
    {"keys", 1, keys},
    {"has", 2, has},
    {"restrict", 2, restrict},
    {"bind", 2, bind},
    {"derive", 2, derive},
    {"is_unknown", 1, [](Self, Arguments given) { return Value::boolean(given[0].is(Kind::unknown) && !given[0].is(Origin::counter)); }},
    {"derived", 1, [](Self, Arguments given) { return given[0].derived(); }},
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

    // Output
    {"must_show", 2, [](Self self, Arguments given) { return Value::boolean(self.must_show(given[0], given[1].ref)); }},
    {"format", 3,
     [](Self self, Arguments given) {
       self.check_format(given[0], self.items_of(given[1]), given[2].bits != 0);
       return Value::unknown(Origin::text, names::none);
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

namespace {

// Those on lists are numbered after the others.
const PrimitiveRows::Row& primitive_row(std::size_t number) {
  const std::size_t others = std::size(Primitives::rows);
  return number < others ? Primitives::rows[number] : list_primitives()[number - others];
}

}  // namespace

int primitive_number(std::string_view name, int arguments) {
  for (std::size_t number = 0; number < std::size(Primitives::rows) + list_primitives().size(); ++number) {
    const PrimitiveRows::Row& row = primitive_row(number);
    if (row.name == name && row.arguments == arguments) return static_cast<int>(number);
  }
  throw std::logic_error("no primitive " + std::string(name));
}

Value Interpreter::primitive(int number, std::span<Value> arguments) {
  return primitive_row(number).run(*this, arguments);
}

}  // namespace shuffleproof::scripted
