// Reads a whole text, and settles what only the whole text can tell: its layout, its deck and its result.
#include "languages/pseudocode/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/pseudocode/program_parser.hpp"
#include "languages/pseudocode/tree_building.hpp"

namespace shuffleproof {

using namespace syntax;

ProgramParser::ProgramParser(const SourceText& source, const Layout& layout, const std::string& deck)
    : in_(source, Grammar::program, layout), names_(source, deck), read_(in_, names_, sites_) {}

Program ProgramParser::parse() {
  Block& body = program_.body;
  program_.end = {1, 1};
  statements(body);
  if (const Token& closer = in_.peek(); closer.kind != TokenKind::end) {
    in_.source().fail(closer.place, fmt::format("this '{}' closes nothing", closer.text),
                      "remove it, or line it up with the start of its block");
  }
  program_.origin = read_.origin;
  for (const Token& parameter : heading_parameters_) {
    if (parameter.text == "n" || names_.mentions(parameter.text) == 0 ||
        std::ranges::count(program_.parameters, parameter.text) > 0)
      continue;
    names_.assign(variable_at(parameter.place, parameter.text));
    program_.parameters.push_back(parameter.text);
    program_.inputs.push_back({parameter.text, parameter.place});
    body.insert(body.begin(), {parameter.place, Parameter{parameter.text, number_at(parameter.place, 0)}});
  }
  settle_arrays();
  if (const auto* last = body.empty() ? nullptr : std::get_if<Return>(&body.back().action);
      last && last->array == "a" && !last->slice) {
    body.pop_back();  // the deck is the result anyway
  }
  if (program_.returns_part && !program_.goal) program_.goal = Goal::set;
  return std::move(program_);
}

void ProgramParser::settle_arrays() {
  std::vector<const ArrayUse*> used;
  std::vector<const ArrayUse*> given;  // the heading's arrays, or without any, those that are not declared
  for (const Token& parameter : heading_parameters_) {
    if (const ArrayUse* array = names_.find_array(parameter.text)) given.push_back(array);
  }
  const bool is_named = !given.empty();
  for (const ArrayUse& array : names_.arrays()) {
    if (array.first_use.line > 0) used.push_back(&array);
    if (array.first_use.line > 0 && !array.is_declared && !is_named) given.push_back(&array);
  }
  const auto is_source = [](const ArrayUse* array) { return array->is_copied && !array->is_written; };
  const auto source = std::ranges::find_if(given, is_source);
  const ArrayUse* deck = &names_.arrays().front();
  if (is_named) {
    deck = given.front();
  } else if (source != given.end() && used.size() == 2) {
    deck = *source;
  } else if (deck->first_use.line == 0 && !given.empty()) {
    const auto moved = std::ranges::find_if(given, &ArrayUse::is_copied);
    deck = moved != given.end() ? *moved : given.front();
  }
  program_.deck_name = deck->name;
  if (deck->name != names_.deck()) return;

  if (deck->is_declared)
    in_.source().fail(deck->first_use, fmt::format("{} is the deck, and is always there", deck->name),
                      "remove its declaration");
  if (deck->last)
    in_.source().fail(deck->first_use, fmt::format("{} is the deck, which has n cards", deck->name), "call its size n");
  for (const ArrayUse* array : used) {
    if (array == deck || array->is_declared || array->is_written) continue;
    in_.source().fail(
        array->first_use, fmt::format("nothing is ever put in '{}'", array->name),
        fmt::format("the deck is {}, and `array {}` declares another, of zeros", deck->name, array->name));
  }
  // A program that only copies from its deck to one other array that it was given leaves its result there.
  if (!has_return_ && given.size() == 2 && is_source(deck)) {
    return_array(*given[given[0] == deck ? 1 : 0], {}, {}, program_.end, program_.body);
  }
  program_.arrays.clear();
  for (const ArrayUse& array : names_.arrays()) program_.arrays.push_back(array.tree_name);
}

namespace {

struct Reading {
  Program program;
  std::vector<EditSite> sites;
  bool assigns_every_variable;
  std::vector<std::string> warnings;
};

Reading read_program(const SourceText& source, const Layout& layout, const std::string& deck = "a") {
  ProgramParser parser(source, layout, deck);
  Program program = parser.parse();
  if (program.deck_name != deck) return read_program(source, layout, program.deck_name);
  return {std::move(program), std::move(parser.edit_sites()), parser.names().assigns_every_variable(),
          parser.names().warnings()};
}

// `x = y -- 1` has always meant y + 1, so dashes after code start a comment only if the text makes no sense otherwise.
Reading read_with_dashes(const SourceText& source, Layout layout) {
  if (source.text.find("--") != std::string_view::npos) {
    try {
      Reading reading = read_program(source, layout);
      if (reading.assigns_every_variable) return reading;
    } catch (const InputError&) {
      // The other reading is tried below, and reports any error that both have.
    }
    layout.dashes_end_code = true;
  }
  return read_program(source, layout);
}

Reading read_in_any_layout(const SourceText& source) {
  try {
    return read_with_dashes(source, {.has_lines = true});
  } catch (const InputError& first_error) {
    try {
      return read_with_dashes(source, {.has_lines = true, .numbers_are_unpadded = true});
    } catch (const InputError& error) {
      throw InputError(std::max(first_error.problem(), error.problem()));  // the reading that got further
    }
  }
}

Expression parse_alone(const SourceText& source, Grammar grammar, std::string_view remedy) {
  TokenReader in(source, grammar);
  Names names(source, "a");
  EditSites sites;
  Expression expression = ExpressionParser(in, names, sites).condition();
  while (in.peek().kind == TokenKind::newline) in.take();
  if (in.peek().kind != TokenKind::end) in.unexpected("an operator", remedy);
  return expression;
}

}  // namespace

Program parse_program(std::string_view name, std::string_view text, std::vector<EditSite>* sites,
                      std::vector<std::string>* warnings) {
  Reading reading = read_in_any_layout({name, text});
  if (sites != nullptr) *sites = std::move(reading.sites);
  if (warnings != nullptr) *warnings = std::move(reading.warnings);
  return std::move(reading.program);
}

Expression parse_arithmetic(std::string_view name, std::string_view text) {
  return parse_alone({name, text}, Grammar::claim, "a claim may use + - * / % ^ ! and brackets");
}

Expression parse_question(std::string_view name, std::string_view text) {
  return parse_alone({name, text}, Grammar::question, "a question is one expression, such as a[0] == 1");
}

}  // namespace shuffleproof
