#include "languages/c/interpreter/explore/notes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "languages/c/interpreter/project/linker.hpp"

namespace shuffleproof::c {
namespace {

std::string name_in(const std::string& label) { return label.substr(0, label.find('#')); }

std::string in_words(const GivenValue& value) {
  switch (value.role) {
    case Role::count:
      return value.number == 0
                 ? "their number"
                 : fmt::format("their number {} {}", value.number < 0 ? '-' : '+', std::abs(value.number));
    case Role::end:
      return "their end";
    case Role::number:
      if (is_draw(value.name)) return "one of its values";
      return is_input(value.name) && value.number >= 'a' && value.number <= 'z'
                 ? fmt::format("{} or '{:c}'", value.number, value.number)
                 : std::to_string(value.number);
    case Role::unknown:
      return "any value";
    case Role::unchanged:
      return "its first value";
    case Role::room:
      return "room to work in";
    default:
      return value.role == Role::zeros ? "zeros" : "nothing";
  }
}

std::string call_in_words(CallBuilder& builder, const CallRecord& record, std::uint32_t cards) {
  const bool is_resized = cards != static_cast<std::uint32_t>(record.cards);
  const bool is_made_up = record.entry == Entry::made_up;
  std::vector<std::string> given;
  const auto add = [&](const std::string& name, const std::string& value, bool marks) {
    given.push_back(fmt::format("{} = {}{}", name_in(name), value, marks ? " (made up)" : ""));
  };
  if (!record.source.empty()) add(record.source, "the cards", record.makes_up_cards || is_resized);
  for (const GivenValue& value : record.values) {
    if (set_by_user(builder.unit.source.options, value.name)) continue;
    const bool is_own = !is_resized && (value.role == Role::count || value.role == Role::end);
    add(value.name, in_words(value), !is_own);
  }
  for (const auto& [name, value] : builder.unit.source.options.parameters) add(name, value.get_str(), false);
  std::string call = fmt::format("{}({})", record.function, fmt::join(given, ", "));
  const std::optional<Callers> callers = is_made_up ? std::nullopt : builder.way_of_program(record, cards)->callers;
  if (is_made_up)
    return call + (builder.graph.is_called_by_program(builder.function)
                       ? ", because the program could not be run as far as its own call"
                       : "");
  if (!callers || callers->frames.empty()) return call;
  const Frame& caller = callers->frames.back();
  return fmt::format("{}, on line {}{}{}", call, caller.instruction().place.line,
                     caller.function->header.empty() ? "" : " of ", caller.function->header);
}

std::string lines_in_words(const Body& body, const CallRecord& record) {
  int first = record.from.line;
  int last = first;
  for (std::uint32_t index = index_at(body, record.from).value_or(0); index < index_at(body, record.until); ++index) {
    if (body.instructions[index].opcode == Opcode::unsupported) break;  // from here on it is for exceptions
    last = std::max(last, body.instructions[index].place.line);
  }
  return first == last ? fmt::format(", line {}", first) : fmt::format(", lines {}-{}", first, last);
}

}  // namespace

Notes notes_on(CallBuilder& builder, const CallRecord& record, std::uint32_t cards) {
  Notes notes{.origin = record.first,
              .scope = record.function + "()",
              .subject = "function " + record.function,
              .call = call_in_words(builder, record, cards),
              .warnings = warnings_on(builder.unit.sources)};
  if (!builder.function.header.empty()) notes.scope += " of " + builder.function.header;
  if (record.from != CodePoint{}) notes.scope += lines_in_words(builder.unit.program.body(builder.function), record);
  if (!record.deck.empty()) notes.subject += ", deck " + name_in(record.deck);
  if (!record.source.empty() && record.source != record.deck) notes.subject += " from " + name_in(record.source);
  if (record.first != 0) notes.subject += ", without its first place";
  for (const std::string& field : record.unused_fields)
    notes.warnings.push_back(fmt::format("{} does not move with the cards, and is not counted as part of them.",
                                         field.empty() ? "A field with no name" : "The field '" + field + "'"));
  if (builder.graph.reach(builder.function).sorts_with_qsort)
    notes.assumptions.conventions.insert(Convention::qsort_merges);
  return notes;
}

}  // namespace shuffleproof::c
