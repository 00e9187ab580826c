#include "languages/pseudocode/small_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>

#include "languages/pseudocode/edit_sites.hpp"
#include "languages/pseudocode/parser.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

// The expression plus a little, with the number at its end taken in: "i - 1" plus 1 is "i".
std::string shifted(std::string_view text, int amount) {
  constexpr std::size_t most_digits = 9;
  const std::vector<Token> tokens = tokenise({"", text}, {});
  const std::size_t count = tokens.size() - 1;
  if (const Token& last = tokens[count - 1]; last.kind == TokenKind::number && last.text.size() <= most_digits) {
    if (count == 1) return std::to_string(std::stoi(last.text) + amount);
    if (const Token& sign = tokens[count - 2]; count > 2 && (sign.text == "+" || sign.text == "-")) {
      amount += std::stoi(sign.text + last.text);
      text = text.substr(0, tokens[count - 3].span.end);
    }
  }
  return amount == 0 ? std::string(text) : fmt::format("{} {} {}", text, amount > 0 ? '+' : '-', std::abs(amount));
}

// What mends a slip by one.
std::vector<std::string> neighbours(const EditSite& site, std::string_view text, int origin) {
  if (site.role == EditSite::Role::origin) return {std::to_string(1 - origin)};
  if (site.role != EditSite::Role::comparison) return {shifted(text, 1), shifted(text, -1)};
  const std::string sign = tokenise({"", text}, {}).front().text;
  if (sign[0] != '<' && sign[0] != '>') return {};
  return {sign.size() == 1 ? sign + "=" : sign.substr(0, 1)};
}

// The positions that a loop has to do with.
std::vector<std::string> landmarks(const EditSite& site, int origin) {
  if (site.role == EditSite::Role::origin || site.role == EditSite::Role::comparison) return {};
  constexpr std::ptrdiff_t most_counters = 2;
  std::vector<std::string> marks;
  std::for_each_n(site.counters.rbegin(), std::min(most_counters, std::ssize(site.counters)),
                  [&](const std::string& counter) {
                    marks.insert(marks.end(), {counter, counter + " + 1", counter + " - 1"});
                    if (site.role != EditSite::Role::draw_low)
                      marks.insert(marks.end(), {"n - " + counter, "n - " + counter + " - 1"});
                  });
  if (site.role == EditSite::Role::draw_low) marks.push_back(std::to_string(origin));
  if (site.role == EditSite::Role::draw_high) marks.push_back(shifted("n", origin - 1));
  return marks;
}

// Books narrow a draw from below in a loop that runs up, and from above in one that runs down.
int priority_of(const EditSite& site) {
  if (site.role == EditSite::Role::origin) return -1;
  if (site.role == EditSite::Role::comparison) return 0;
  if (site.role == EditSite::Role::draw_low || site.role == EditSite::Role::draw_high)
    return (site.role == EditSite::Role::draw_high) == site.counts_down ? 1 : 2;
  return site.role == EditSite::Role::loop_bound ? 3 : 4;
}

Edit::Kind kind_of(EditSite::Role role) {
  if (role == EditSite::Role::origin) return Edit::Kind::origin;
  return role == EditSite::Role::comparison || role == EditSite::Role::value ? Edit::Kind::other : Edit::Kind::bound;
}

}  // namespace

std::vector<Edit> small_edits_of_program(const Source& source) {
  const std::string_view text = source.text;
  std::vector<EditSite> sites;
  const syntax::Program program = parse_program(source.name, text, &sites);
  std::ranges::stable_sort(sites, {}, priority_of);

  std::vector<Edit> edits;
  if (sites.empty() || sites.front().role != EditSite::Role::origin) {
    const std::size_t top = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    edits.push_back({Edit::Kind::origin, {top, top}, fmt::format("origin {}", 1 - program.origin), {top, top}, 1});
  }
  for (const std::string& array : program.arrays) {
    if (array == "a" || array.starts_with('(')) continue;
    const Span end{text.size(), text.size()};
    edits.push_back({Edit::Kind::other, end, "return " + (array == program.deck_name ? "a" : array), end});
  }
  for (const bool is_near : {true, false}) {
    for (const EditSite& site : sites) {
      const std::string_view old = text.substr(site.text.begin, site.text.end - site.text.begin);
      for (const std::string& replacement :
           is_near ? neighbours(site, old, program.origin) : landmarks(site, program.origin)) {
        const auto is_same = [&](const Edit& edit) {
          return edit.text == site.text && edit.replacement == replacement;
        };
        if (replacement == old || std::ranges::any_of(edits, is_same)) continue;
        edits.push_back({kind_of(site.role), site.text, replacement, site.clause.value_or(site.text), site.line});
      }
    }
  }
  return edits;
}

}  // namespace shuffleproof
