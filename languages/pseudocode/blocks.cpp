// Where a block begins and ends: by braces, by begin and end, by indentation, or by do or then and a closing word.
// A layout that could be meant in two ways is an error.
#include <fmt/core.h>

#include "languages/pseudocode/program_parser.hpp"

namespace shuffleproof {

bool ProgramParser::at_closer(std::size_t ahead) const {
  return in_.peek(ahead).kind == TokenKind::end ||
         in_.sees_word({"}", "until", "else", "elseif", "elsif", "elif", "end", "endfor", "endwhile", "endif", "od",
                        "fi", "done"},
                       ahead);
}

void ProgramParser::statements(Block& block) {
  while (in_.skip(in_.breaks_ahead()) && !at_closer()) statement(block);
}

void ProgramParser::rest_of_line(Block& block) {
  while (!in_.at_line_end() && !at_closer()) {
    if (!in_.accept(";")) statement(block);
  }
}

void ProgramParser::indented_lines(const Token& head, Block& block) {
  const Token& first = in_.peek(in_.breaks_ahead());
  while (in_.at_line_end() && !at_closer(in_.breaks_ahead()) &&
         in_.peek(in_.breaks_ahead()).indentation > head.indentation) {
    in_.skip(in_.breaks_ahead());
    if (in_.peek().indentation != first.indentation) {
      in_.source().fail(
          in_.peek().place,
          fmt::format("this line is indented neither like line {} nor like line {}", first.place.line, head.place.line),
          "line it up with the block that it belongs to");
    }
    rest_of_line(block);
  }
}

// The block that follows the clause. `head` is the word that opened the whole statement.
ProgramParser::Style ProgramParser::body(const Token& head, const Token& clause, Block& block) {
  const TokenReader::Nested nested(in_);
  sites_.close_clause(clause, in_.last_taken());
  const bool follows_word = &in_.last_taken() == &clause;  // else, repeat or do
  const bool has_word = follows_word || in_.accept_word_on_any_line({head.text == "if" ? "then" : "do"});
  const bool is_introduced = in_.accept(":") || has_word;
  const bool starts_on_line = !in_.at_line_end();
  const Style style = in_.accept_word_on_any_line({"{"})       ? Style::braces
                      : in_.accept_word_on_any_line({"begin"}) ? Style::begin_end
                      : starts_on_line || in_.peek(in_.breaks_ahead()).indentation > head.indentation
                          ? Style::indented
                          : Style::unindented;
  enclosing_.push_back(style);
  if (style == Style::indented) {
    if (starts_on_line && !is_introduced)
      in_.unexpected("'{', 'do', 'then' or a new line", "put the body in braces, or indent it on the next line");
    if (in_.sees({";"})) in_.unexpected("a statement", "remove this ';'");
    rest_of_line(block);
    indented_lines(head, block);
  } else {
    statements(block);
  }
  enclosing_.pop_back();
  if (style == Style::braces || style == Style::begin_end) {
    in_.expect(style == Style::braces ? "}" : "end", fmt::format("close the block of line {}", clause.place.line));
  }
  return style;
}

// Whether one of these words comes next and belongs to the statement, and not to one further out.
bool ProgramParser::continues(const Token& head, TokenReader::Texts words) const {
  const std::size_t ahead = in_.breaks_ahead();
  const Token& word = in_.peek(ahead);
  return in_.sees_word(words, ahead) &&
         (enclosing_.empty() || enclosing_.back() != Style::indented ||
          word.place.line == in_.last_taken().place.line || word.indentation >= head.indentation);
}

// Takes the closing word of a for, while or if. Only a block that is not indented must have one.
void ProgramParser::close(const Token& head, Style style) {
  if (style == Style::braces || style == Style::begin_end) return;
  const std::size_t ahead = in_.breaks_ahead();
  const bool is_labelled =
      in_.sees({"end"}, ahead) && in_.sees({head.text, head.text == "if" ? "if" : "do"}, ahead + 1);
  const bool is_bare =
      in_.sees({"end"}, ahead) && !in_.sees({"for", "while", "if", "procedure", "function", "algorithm"}, ahead + 1);
  const bool may_be_bare = style == Style::unindented || enclosing_.empty() || enclosing_.back() != Style::begin_end;
  const std::string joined = "end" + head.text;
  const bool is_if = head.text == "if";
  if ((is_labelled || (is_bare && may_be_bare))
          ? continues(head, {"end"})
          : continues(head, {joined, is_if ? "fi" : "od", is_if ? "fi" : "done"})) {
    in_.skip(ahead + (is_labelled ? 2 : 1));
  } else if (style == Style::unindented) {
    in_.source().fail(head.place, fmt::format("nothing shows where this '{}' ends", head.text),
                      "indent its body, put it in braces, or close it with 'end'");
  }
}

}  // namespace shuffleproof
