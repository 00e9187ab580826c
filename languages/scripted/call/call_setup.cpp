#include "languages/scripted/call/call_setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "languages/scripted/call/made_up_call.hpp"

namespace shuffleproof::scripted {
namespace {

bool are_different(const std::vector<Value>& values) {
  std::set<std::tuple<Kind, std::uint32_t, std::int64_t>> seen;
  return std::ranges::all_of(values, [&](Value each) {
    return each.kind > Kind::undefined && each.kind <= Kind::object &&
           seen.emplace(each.kind, each.ref, each.bits).second;
  });
}

}  // namespace

bool are_successive(std::span<const Value> values) {
  for (std::size_t place = 0; place < values.size(); ++place) {
    const native::Exact expected = native::Exact{values[0].bits} + place;
    if (!values[place].is(Kind::integer) || values[place].bits != expected) return false;
  }
  return !values.empty();
}

Subject::Subject(const Program& program, const CallRecord& record) {
  const auto found = std::ranges::find_if(program.functions, [&](const Function& each) {
    return each.file == 0 && each.place.line == record.line && program.full_name(each) == record.function;
  });
  if (found != program.functions.end()) {
    function = static_cast<FunctionId>(found - program.functions.begin());
    for (const Statement& first : found->statements) {
      if (program.code[first.begin].place != Place{record.from.line, record.from.column}) continue;
      from = first.begin;
      for (const Statement& last : found->statements) {
        if (last.block == first.block && last.last == Place{record.until.line, record.until.column}) until = last.end;
      }
    }
  }
  if (found == program.functions.end() || from.has_value() != (record.from.line != 0) ||
      until.has_value() != (record.until.line != 0)) {
    throw InputError(
        Problem{.source = program.files[0].name, .cause = "it has no such function as the record of the call names"});
  }
}

CallSetup::CallSetup(LoadedProgram& loaded, const CallRecord& record, int cards)
    : loaded_(loaded), record_(record), subject_(loaded.unit.program, record), has_own_size_(cards == record.cards) {
  Program& program = loaded.unit.program;
  const Type whole = program.dialect == Dialect::java ? Type::int32 : Type::any;
  const Value left_out{program.dialect == Dialect::javascript ? Kind::undefined : Kind::null};
  std::map<Symbol, Value> given;
  for (const GivenValue& value : record.values) {
    const bool is_count = value.role == Role::count;
    if (!is_count || cards > 0)
      given[program.symbol(value.name)] =
          is_count ? Value::integer(cards + static_cast<std::int16_t>(value.number), whole) : left_out;
  }
  for (const auto& [name, value] : loaded.options.parameters) {
    if (!value.fits_sint_p()) throw InputError(fmt::format("--set {}: the value does not fit in 32 bits", name));
    given[program.symbol(name)] = Value::integer(value.get_si(), whole);
  }

  Interpreter interpreter(loaded.unit, {}, Mode::setup);
  arrive(interpreter, given);
  give_values(interpreter, given, true);
  if (record.entry == Entry::made_up) open_unset_fields(interpreter, false);
  interpreter.is_in_repeated_call = !is_called_once_;
  interpreter.pause = subject_.from;
  if (subject_.from && (!loaded.run_setup(interpreter) || interpreter.world.frames.size() != 1)) {
    refuse("the way to the shuffle in this function cannot be followed", "make it a function of its own");
  }
  if (!fault_on_the_way_ && record.entry == Entry::program) fault_on_the_way_ = interpreter.first_fault;
  scope_ = interpreter.world.frames[0].scope;
  if (cards > 0) give_cards(interpreter, cards);
  if (are_successive(cards_.values)) first_number_ = cards_.values[0].bits;
  give_values(interpreter, given, false);
  arguments_ = interpreter.world.objects[older_objects_].items;
  arguments_.resize(function().parameters.size());
  changing_.push_back(scope_);
  describe(interpreter, given);
  world_ = std::move(interpreter.world);
  world_.result = {};
  world_.objects.resize(world_.used);
}

void CallSetup::refuse(const std::string& cause, const std::string& remedy) const {
  throw Stuck({loaded_.unit.program.files[0].name, function().place, cause, remedy});
}

void CallSetup::arrive(Interpreter& interpreter, const std::map<Symbol, Value>& given) {
  bool has_arrived = false;
  if (record_.entry == Entry::program) {
    const LoadedProgram::Way& way = loaded_.way_to(subject_.function);
    has_arrived = way.world.has_value();
    if (way.world) interpreter.world = *way.world;
    if (!loaded_.unit.asks_about_function) fault_on_the_way_ = way.fault;
    is_called_once_ =
        loaded_.is_called_once(subject_.function) && (!loaded_.unit.asks_about_function || loaded_.is_main(function()));
  } else {
    interpreter.world = loaded_.as_module();
    has_arrived = make_up_call(loaded_, interpreter, subject_.function, given);
  }
  if (function().is_decorated) refuse("this function has a decorator, which is not modelled", "leave it out");
  if (!has_arrived) refuse("no call of this function can be set up", "move it to the top level of the file");
  World& world = interpreter.world;
  world.frames = {{world.frames.back().function, world.frames.back().next, world.frames.back().scope}};
  world.stack.clear();
  world.sorting = Sorting::none;
  scope_ = older_objects_ = world.frames[0].scope;
}

// What a constructor leaves empty for another method to set is no fault of the shuffle.
void CallSetup::open_unset_fields(Interpreter& interpreter, bool is_deck_empty) const {
  const Program& program = interpreter.program;
  std::set<Symbol> mentioned;
  for (Address at = program.first_of_users(); at < program.code.size(); ++at) {
    const Op op = program.code[at].op;
    const bool is_outer = (op == Op::load || op == Op::load_global) && program.code[at].b > 0;
    if (op == Op::get_field || op == Op::load_member || is_outer) mentioned.insert(program.code[at].name);
  }
  mentioned.erase(names::none);
  const std::string self = name_of_self(program, function());
  const bool has_object =
      function().owner != names::none && !function().is_constructor && program.dialect != Dialect::java;
  for (const Symbol name : mentioned) {
    const std::string& text = program.text_of(name);
    for (const std::string& path : {text, fmt::format("{}.{}", self, text)}) {
      const Location found = locate(interpreter, path, false);
      if (path == text ? found.value == nullptr || found.cell.object == scope_ : found.value == nullptr && !has_object)
        continue;
      const Value value = found.value != nullptr ? *found.value : Value{};
      const bool is_empty = value.is_nothing() || (is_deck_empty && value.matches(Value::integer(0)));
      const bool is_made_up = value.is(Origin::argument) || value.is(Origin::skipped);
      if (!is_made_up && !(is_empty && is_assigned_elsewhere(program, function(), name))) continue;
      if (Value* cell = locate(interpreter, path, true).value) *cell = Value::unknown(Origin::argument, name);
    }
  }
}

void CallSetup::give_values(Interpreter& interpreter, const std::map<Symbol, Value>& given, bool parameters) const {
  for (const auto& [name, value] : given) {
    const bool is_parameter = std::ranges::count(function().parameters, name, &Parameter::name) > 0;
    const std::string path = is_parameter == parameters ? path_of(interpreter, interpreter.program.text_of(name)) : "";
    if (!path.empty()) *locate(interpreter, path, true).value = value;
  }
}

// Of the kind that Java's declaration asks for.
Value CallSetup::new_deck(Interpreter& interpreter) const {
  Program& program = interpreter.program;
  if (record_.is_terminated) return interpreter.make_list({}, names::string);
  const Symbol name = program.symbol(steps_of(record_.source).back());
  const auto parameter = std::ranges::find(function().parameters, name, &Parameter::name);
  const bool is_parameter = parameter != function().parameters.end() && record_.source.find('.') == std::string::npos;
  const Declared type = is_parameter ? parameter->declared : program.field_types[name];
  const Value deck = interpreter.make_list({}, type.dimensions > 0 ? names::tuple : names::list);
  if (type.dimensions == 1) interpreter.at(deck).element = type.type;
  const Value klass = type.name == names::none || type.dimensions > 0 ? Value{} : interpreter.from_library(type.name);
  if (klass.is(Kind::object) && interpreter.find_member(klass, names::is_list).field != nullptr)
    interpreter.at(deck).parent = klass;
  return deck;
}

void CallSetup::give_cards(Interpreter& interpreter, int count) {
  Program& program = interpreter.program;
  const bool is_java = program.dialect == Dialect::java;
  const Type whole = is_java ? Type::int32 : Type::any;
  if (record_.source.empty()) {
    for (int card = 0; card < count; ++card)
      cards_.values.push_back(Value::integer(std::int64_t{record_.first} + card, whole));
    cards_.are_seen = true;
    return;
  }
  const Location place = locate(interpreter, record_.source, true);
  if (place.value == nullptr) refuse(fmt::format("there is no deck '{}' here", record_.source), "check --deck");
  Value list = interpreter.behind_views(*place.value);
  if (!interpreter.has_shape(list, Shape::list)) list = *place.value = new_deck(interpreter);
  Object& deck = interpreter.at(list);
  const std::vector<Value> own = std::exchange(deck.items, {});
  const bool is_whole = std::exchange(deck.missing, {}).is(Kind::unset);
  cards_.are_letters = record_.is_terminated;
  cards_.are_made_up = !is_whole || std::ssize(own) != count || !are_different(own);
  const Type element = is_java ? deck.element : Type::any;
  const Type type = cards_.are_letters && is_java ? Type::char16 : element;
  for (int card = 0; card < count; ++card) {
    Value value =
        is_real(type) ? Value::real(card + 1, type) : Value::integer(card + 1, type != Type::any ? type : whole);
    if (type == Type::char16) value.bits = 'A' + card;
    if (cards_.are_letters && !is_java)
      value =
          Value::text(program.symbol(card < 26 ? std::string(1, static_cast<char>('a' + card)) : std::to_string(card)));
    value.is_boxed = is_java && type == Type::any;
    cards_.values.push_back(cards_.are_made_up ? value : own[card]);
    deck.items.push_back(
        {.kind = Kind::card, .type = element, .is_boxed = value.is_boxed, .ref = static_cast<std::uint32_t>(card)});
  }
  if (cards_.are_made_up) cards_.are_distinct = true;
  changing_.push_back(list.ref);
  deck_cell_ = place.cell;
  if (record_.entry == Entry::made_up && (own.empty() || own[0].is_nothing())) open_unset_fields(interpreter, true);
}

bool CallSetup::is_renewed(const Cell& cell) const {
  const bool is_librarys = cell.part == Cell::Part::field && (cell.key == names::flaw || cell.key == names::version);
  return is_called_once_ || is_librarys || cell.object >= older_objects_ || cell == deck_cell_;
}

void CallSetup::describe(Interpreter& interpreter, const std::map<Symbol, Value>& given) {
  const Program& program = interpreter.program;
  const auto shown = [&](Symbol name, Value value) -> std::string {
    const std::string& text = program.text_of(name);
    if (text == record_.source) return "";
    const auto role = std::ranges::find(record_.values, text, &GivenValue::name);
    if (loaded_.options.parameters.contains(text)) return fmt::format("{} = {}", text, value.bits);
    if (role != record_.values.end() && role->role != Role::count) return text + " left out (made up)";
    if (role != record_.values.end()) {
      return fmt::format("{} = n{}{}", text, role->number == 0 ? "" : fmt::format(" {:+}", role->number),
                         record_.entry == Entry::made_up ? " (made up)" : "");
    }
    if (value.is(Kind::unknown)) return text + " unknown";
    if (value.is(Kind::integer) || value.is(Kind::boolean))
      return text + " = " + interpreter.as_text(value).value_or("?");
    if (!value.is(Kind::object) || record_.entry == Entry::program) return "";
    return text + (interpreter.find_member(value, names::flaw).field != nullptr ? " = a fair generator (made up)"
                                                                                : " = a new object (made up)");
  };
  std::vector<std::string> parts;
  if (!record_.source.empty()) {
    const char* noun = cards_.are_letters ? "letters" : "cards";
    parts.push_back(fmt::format("{} = the {}{}", record_.source, noun, cards_.are_made_up ? " (made up)" : ""));
  }
  std::map<Symbol, Value> others = given;
  for (std::size_t slot = 0; slot < function().parameters.size() && !loaded_.is_main(function()); ++slot) {
    const Symbol name = function().parameters[slot].name;
    const auto value = others.extract(name);
    parts.push_back(shown(name, value ? value.mapped() : interpreter.world.objects[older_objects_].items[slot]));
  }
  for (const auto& [name, value] : others) parts.push_back(shown(name, value));
  std::erase(parts, "");
  description_ = fmt::format("{}({}), {}", record_.function.empty() ? "main" : record_.function, fmt::join(parts, ", "),
                             record_.entry == Entry::program ? "as the program runs it" : "a made-up call");
}

Interpreter CallSetup::start(Mode mode) const {
  Interpreter interpreter(loaded_.unit, world_, mode);
  interpreter.cards = cards_;
  interpreter.cards.are_seen |= mode == Mode::trial;
  interpreter.pause = subject_.until;
  interpreter.is_in_repeated_call = !is_called_once_;
  return interpreter;
}

}  // namespace shuffleproof::scripted
