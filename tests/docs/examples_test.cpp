// Runs every command that the README and the docs show, and compares what it prints with what they show.
//
// In a ```console block, a line that starts with "$ " is a command, and the lines below it are its output, errors
// included. A line "..." stands for any number of lines. The commands of one page run in turn, in a scratch folder
// that has a copy of examples/ and tests/.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <sstream>

#include "support/files.hpp"
#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

using Lines = std::vector<std::string>;

struct Example {
  std::string command;
  Lines output;
};

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  return lines;
}

std::vector<Example> examples_in(const std::string& page) {
  std::vector<Example> examples;
  bool in_console = false;
  for (const std::string& line : lines_of(read_file(page, SIZE_MAX))) {
    if (line.starts_with("```")) {
      in_console = line == "```console";
    } else if (in_console && line.starts_with("$ ")) {
      examples.push_back({line.substr(2)});
    } else if (in_console && examples.back().command.ends_with('\\')) {
      examples.back().command += "\n" + line;
    } else if (in_console) {
      examples.back().output.push_back(line);
    }
  }
  for (Example& example : examples) {
    while (!example.output.empty() && example.output.back().empty()) example.output.pop_back();
  }
  return examples;
}

bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
  for (; !shown.empty() && shown[0] != "..."; shown = shown.subspan(1), printed = printed.subspan(1)) {
    if (printed.empty() || printed[0] != shown[0]) return false;
  }
  if (shown.empty()) return printed.empty();
  for (std::size_t skipped = 0; skipped <= printed.size(); ++skipped) {
    if (matches(shown.subspan(1), printed.subspan(skipped))) return true;
  }
  return false;
}

TEST_CASE("the docs show real output") {
  std::size_t commands = 0;
  for (const std::string& page : lines_of(shell("ls README.md docs/*.md").out)) {
    const Scratch scratch;
    const std::string folder = shell_quoted(scratch.folder());
    // The script would build into build/, and this test is of whichever build it is part of.
    scratch.write("scripts/run", "#!/bin/sh\nexec shuffleproof \"$@\"\n");
    REQUIRE(shell(fmt::format("cp -r examples tests {0} && chmod +x {0}/scripts/run", folder)).status == 0);
    for (const Example& example : examples_in(page)) {
      const std::string printed = shell("cd " + folder + "; exec 2>&1\n" + example.command).out;
      CHECK_MESSAGE(matches(example.output, lines_of(printed)), page, ": $ ", example.command, "\n", printed);
      ++commands;
    }
  }
  CHECK(commands > 10);
}

TEST_CASE("the manual page names every command and option") {
  const std::string manual = shell(R"(sed 's/\\-/-/g' docs/shuffleproof.1)").out;
  const Lines commands = lines_of(shell(R"(shuffleproof --help | grep -oP '^  \K[a-z]+')").out);
  CHECK(commands.size() == 13);
  for (const std::string& command : commands) {
    CHECK_MESSAGE(contains(manual, command), command);
    for (const std::string& option :
         lines_of(shell(fmt::format("shuffleproof {} --help | grep -oP -- '--(?!help)[a-z-]+'", command)).out)) {
      CHECK_MESSAGE(contains(manual, option), option);
    }
  }
}

TEST_CASE("links between the docs lead somewhere") {
  for (const std::string& page : lines_of(shell("ls README.md docs/*.md").out)) {
    for (const std::string& target : lines_of(shell(R"(grep -oP '\]\(\K(?!https?:)[^)#]+' )" + page).out)) {
      CHECK_MESSAGE(shell("test -e \"$(dirname " + page + ")\"/" + shell_quoted(target)).status == 0, page, " -> ",
                    target);
    }
  }
}

}  // namespace
}  // namespace shuffleproof::testing
