// What can go wrong while values are turned into text, although the text itself is not followed.
#include <fmt/core.h>

#include <algorithm>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {
namespace {

// The letter of each conversion, as "ds" for "%2d: %s". None if one does not simply take the next value.
std::optional<std::string> conversions_in(std::string_view format) {
  std::string letters;
  for (std::size_t at = format.find('%'); at != std::string::npos; at = format.find('%', at + 1)) {
    at = format.find_first_not_of("0123456789.,+-# ", at + 1);
    if (at == std::string::npos || std::string_view("(*$<").find(format[at]) != std::string::npos) return std::nullopt;
    if (format[at] != '%' && format[at] != 'n') letters += format[at];
  }
  return letters;
}

// One letter for each "{}" of Python's str.format().
std::optional<std::string> fields_in(std::string_view format) {
  if (format.find("{{") != std::string::npos) return std::nullopt;
  std::string letters;
  for (std::size_t at = format.find('{'); at != std::string::npos; at = format.find('{', at + 1)) {
    if (format.substr(at + 1, 1).find_first_of("}:!") == 0) letters += 's';
  }
  return letters;
}

}  // namespace

void Interpreter::check_format(Value format, std::span<Value> values, bool has_braces) {
  if (!format.is(Kind::text)) return;
  const std::optional<std::string> letters = (has_braces ? fields_in : conversions_in)(program.text_of(format.ref));
  if (!letters) return;
  const bool is_java = program.dialect == Dialect::java;
  const char* exception = is_java ? "IllegalFormatException" : has_braces ? "IndexError" : "TypeError";
  if (values.size() < letters->size() || (values.size() > letters->size() && !is_java && !has_braces)) {
    fail(FaultKind::other,
         fmt::format("{}: this format takes {} values, and is given {}", exception, letters->size(), values.size()),
         "give one value for each field");
  }
  for (std::size_t index = 0; index < letters->size(); ++index) {
    const char letter = (*letters)[index];
    if (letter != 'd' && letter != 'f') continue;
    Value value = current(read(values[index]));
    const auto is_unfit = [&](Value each) {
      return each.is(Kind::text) || (is_java && each.is_number() && is_real(each.type) != (letter == 'f'));
    };
    if (std::ranges::any_of(values_of(value), is_unfit)) {
      if (!cards.are_seen) throw Misguess(Misguess::About::card_values, 0, true);
      value = value_of_card(value);
    }
    if (is_unfit(value))
      fail(FaultKind::other, fmt::format("{}: %{} does not fit this value", exception, letter), "use %s");
  }
}

// Whether the program's own __str__() or toString() must be called, because it fails or changes something. One that
// cannot be followed is left out, so that it keeps no shuffle from a verdict.
bool Interpreter::must_show(Value value, Symbol method) {
  const auto matters = [&](Value each) {
    const Field* field =
        each.is(Kind::object) && !has_shape(each, Shape::klass) ? find_member(each, method).field : nullptr;
    if (field == nullptr || !field->value.is(Kind::function) || program.functions[field->value.bits].is_library())
      return false;
    const std::size_t depth = world.frames.size();
    return dry_run([&] {
             invoke(each, {}, method, {}, 0);
             run_above(depth);
           }) == DryRun::matters;
  };
  if (mode == Mode::setup) return false;
  if (!value.is(Kind::card)) return matters(value);
  if (cards.are_seen) return matters(cards.values[value.ref]);
  if (!harmless_to_show_.contains(method) && std::ranges::any_of(cards.values, matters))
    throw Misguess(Misguess::About::card_values, 0, true);
  harmless_to_show_.insert(method);
  return false;
}

}  // namespace shuffleproof::scripted
