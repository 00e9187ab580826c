// The real programs that read what shuffleproof writes. Each call fails the test if its program refuses the text.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "tests/support/process.hpp"

namespace shuffleproof::testing {

inline std::string output_of(const std::string& command) {
  const Finished finished = shell(command);
  INFO(command, "\n", finished.err, finished.out.substr(0, 4000));
  REQUIRE(finished.status == 0);
  return finished.out;
}

// The HTML that GitHub's Markdown reader makes of it, with any raw HTML let through.
inline std::string read_markdown(const std::string& markdown) {
  const Scratch scratch;
  return output_of("cmark-gfm --unsafe -e table -e strikethrough " + shell_quoted(scratch.write("in.md", markdown)));
}

// Sets it in a document that loads no package, and returns LaTeX's log.
inline std::string compile_latex(const std::string& tables) {
  const Scratch scratch;
  scratch.write("tables.tex", tables);
  scratch.write("main.tex", "\\documentclass{article}\\begin{document}\\input{tables}\\end{document}\n");
  return output_of("cd " + shell_quoted(scratch.folder()) +
                   " && pdflatex -halt-on-error -interaction=nonstopmode -no-shell-escape main && test -s main.pdf");
}

// The bytes of a PNG.
inline std::string render_svg(const std::string& svg) {
  const Scratch scratch;
  return output_of("rsvg-convert " + shell_quoted(scratch.write("in.svg", svg)));
}

inline std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace shuffleproof::testing
