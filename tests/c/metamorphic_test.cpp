// Changes to a file that leave its truth as it is may make a verdict undecided, but never another verdict.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <regex>
#include <set>

#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

using Change = std::function<std::string(const std::string&)>;

std::string replaced(const std::string& text, const std::regex& pattern, const Change& change) {
  std::string result;
  auto rest = text.begin();
  for (auto match = std::sregex_iterator(text.begin(), text.end(), pattern); match != std::sregex_iterator(); ++match) {
    result.append(rest, (*match)[0].first).append(change(match->str()));
    rest = (*match)[0].second;
  }
  return result.append(rest, text.end());
}

// The variables get names that say nothing, or that mislead.
std::string with_other_names(const std::string& text, const std::string& options) {
  static const std::regex declaration(
      R"(\b(?:int|long|char|size_t|unsigned|bool|double|Card|card)[ *&]+(\w+)(?= ?[\[=;,)]))");
  // These may also name something of the library's.
  const std::set<std::string> kept{"int",  "long", "char", "size", "count",  "first", "second",
                                   "last", "data", "end",  "top",  "next",   "left",  "right",
                                   "max",  "min",  "swap", "seed", "length", "index"};
  std::vector<std::string> unused{"n_players", "size_of_hand", "DECK_LENGTH", "num_rounds", "len"};
  std::map<std::string, std::string> names;
  for (auto match = std::sregex_iterator(text.begin(), text.end(), declaration); match != std::sregex_iterator();
       ++match) {
    const std::string name = (*match)[1];
    if (kept.contains(name) || names.contains(name) || contains(options, name)) continue;
    names[name] = unused.empty() ? "v" + std::to_string(names.size()) : unused.back() + "_";
    if (!unused.empty()) unused.pop_back();
  }
  static const std::regex word(R"(#include[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\b\w+)");
  return replaced(text, word, [&](const std::string& found) { return names.contains(found) ? names[found] : found; });
}

// Every free function is declared where it stood, and defined at the end, last first.
std::string with_functions_reversed(const std::string& text) {
  static const std::regex heading(R"(^((?:static )?(?:void|int|unsigned|size_t)[ *]+\w+\([^=;()]*\))\s*(\{.*)?$)");
  std::istringstream lines(text);
  std::string declarations;
  std::string definitions;
  std::string previous;
  for (std::string line; std::getline(lines, line); previous = line) {
    std::smatch match;
    if (previous.starts_with("template") || !std::regex_match(line, match, heading)) {
      declarations += line + "\n";
      continue;
    }
    declarations += match.str(1) + ";\n";
    std::string function = line + "\n";
    const auto is_open = [&] {
      return !contains(function, "{") || std::ranges::count(function, '{') > std::ranges::count(function, '}');
    };
    while (is_open() && std::getline(lines, line)) function += line + "\n";
    definitions.insert(0, function);
  }
  return declarations + definitions;
}

// Only where the file states its size once, by name; and not where the answer rests on that very number.
std::string with_size_changed(const std::string& text, int by) {
  static const std::regex constant(R"((#define \w+ |const int \w+ = )(\d+)\b)");
  std::smatch match;
  if (!std::regex_search(text, match, constant) || std::stoi(match[2]) < 5 || contains(text, "= {")) return text;
  const std::string rest = match.prefix().str() + match.suffix().str();
  const int size = std::stoi(match[2]);
  static const std::regex number(R"(\b\d+\b)");
  for (auto other = std::sregex_iterator(rest.begin(), rest.end(), number); other != std::sregex_iterator(); ++other) {
    if (other->length() > 3 || std::stoi(other->str()) > 2) return text;
  }
  return match.prefix().str() + match.str(1) + std::to_string(size + by) + match.suffix().str();
}

// A size that the code does not fix is changed through -n.
std::string with_n_changed(const std::string& options) {
  static const std::regex one_size(R"(-n \d(?![\d.]))");
  return replaced(options, one_size,
                  [](const std::string& found) { return "-n " + std::to_string(found[3] - '0' + 1); });
}

bool is_decided(const std::string& verdict) {
  return verdict == "uniform" || verdict == "biased" || verdict == "faulty";
}

void check_folder(const std::string& folder) {
  const Scratch scratch;
  int changes = 0;
  int still_decided = 0;
  for (const Row& row : rows_of(folder)) {
    if (!is_decided(row.verdicts) || row.file.ends_with(".shuffle")) continue;
    const std::string text = shell("cat " + folder + row.file).out;
    const std::string changed =
        with_functions_reversed(with_other_names(with_size_changed(text, changes % 2 == 0 ? 1 : -1), row.options));
    const std::string options = row.verdicts == "uniform" ? with_n_changed(row.options) : row.options;
    const nlohmann::json result =
        result_of(fmt::format("check -I {} {} {}", folder, scratch.write(row.file, changed), options));
    INFO(row.file, " ", options, "\n", result.dump());
    CHECK((result["verdict"] == row.verdicts || result["verdict"] == "undecided"));
    ++changes;
    still_decided += result["verdict"] == row.verdicts;
  }
  CHECK(still_decided * 10 >= changes * 9);
}

TEST_CASE("other names, another size and another order of functions change no verdict") {
  for (const char* folder : {"", "styles/", "decks/", "trust/"}) check_folder(std::string("tests/c/cases/") + folder);
}

}  // namespace
}  // namespace shuffleproof::testing
