// Clang prints a declaration in one form, with its macros expanded and its bounds worked out.
#include "languages/c/interpreter/ir/declared_bounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <vector>

#include "languages/c/interpreter/project/outline.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::c {
namespace {

// Each declaration of this name, up to its body.
std::vector<std::string> declarations_of(const Translation& source, const std::string& name) {
  const std::string printed = print_declarations(source, name);
  const std::string heading = fmt::format("Printing {}:\n", name);
  std::vector<std::string> lines;
  for (std::size_t at = printed.find(heading); at != std::string::npos; at = printed.find(heading, at)) {
    at += heading.size();
    lines.push_back(printed.substr(at, std::min(printed.find('{', at), printed.find("\n\n", at)) - at));
  }
  return lines;
}

// Of a text that starts with "[52]" or "[static 52]", but not with "[n + 1]".
std::optional<std::uint32_t> bound_at(std::string_view text) {
  if (!text.starts_with('[')) return std::nullopt;
  text.remove_prefix(1);
  for (std::size_t length = 0; length != text.size();) {
    length = text.size();
    for (const std::string_view word : {"static ", "const ", "volatile ", "restrict ", "__restrict "}) {
      if (text.starts_with(word)) text.remove_prefix(word.size());
    }
  }
  std::uint32_t bound = 0;
  text.remove_prefix(std::from_chars(text.begin(), text.end(), bound).ptr - text.begin());
  return text.starts_with(']') && bound > 0 ? std::optional(bound) : std::nullopt;
}

// Where the declaration has this name as a whole word, after a space or a star.
std::size_t find_name(const std::string& declaration, const std::string& name, std::size_t from) {
  for (const std::string& lead : {" " + name, "*" + name}) {
    for (std::size_t at = declaration.find(lead, from); at != std::string::npos; at = declaration.find(lead, at + 1)) {
      if (!is_name_letter(declaration[at + lead.size()])) return at;
    }
  }
  return std::string::npos;
}

// Whether the text shows, without a run of clang, that the name is declared only as in `int *deck`.
bool is_plain_pointer(const ProjectFiles& files, const std::string& name) {
  bool is_declared = false;
  for (const ProjectFile& file : files) {
    const Outline outline(file.text);
    for (const Directive& directive : outline.directives) {
      if (std::ranges::count(directive.words, name) > 0) return false;
    }
    for (std::size_t at = 0; at < outline.code.size(); ++at) {
      if (outline.code[at] != name) continue;
      const std::vector<const Construct*> around = outline.around(at);
      if (!around.empty() && around.back()->scope == Scope::block) continue;
      if (!outline.reads(at - 1, {"*", name, ","}) && !outline.reads(at - 1, {"*", name, ")"})) return false;
      is_declared = true;
    }
  }
  return is_declared;
}

class BoundSearch {
 public:
  explicit BoundSearch(const Translation& source) : source_(source) {}

  // The owner is the function that has the name as a parameter, or else the name itself, as a typedef. None if
  // overloads disagree.
  std::optional<std::uint32_t> bound_in(const std::string& owner, const std::string& name) {
    // A name may be declared again, so following typedefs can go round in a circle.
    if (clang_runs_++ > limits::c_typedefs_followed) return std::nullopt;
    std::set<std::uint32_t> bounds;
    for (const std::string& declaration : declarations_of(source_, owner)) {
      const std::size_t at = find_name(declaration, name, owner == name ? 0 : declaration.find('('));
      if (at == std::string::npos) continue;
      if (const std::optional<std::uint32_t> bound = bound_of(declaration, at, name)) bounds.insert(*bound);
    }
    return bounds.size() == 1 ? std::optional(*bounds.begin()) : std::nullopt;
  }

 private:
  // `at` is the place of the space or star before the name.
  std::optional<std::uint32_t> bound_of(std::string_view declaration, std::size_t at, const std::string& name) {
    const std::size_t end = declaration.starts_with("using ") ? declaration.find('[') : at + 1 + name.size();
    const std::string_view after = declaration.substr(std::min(end, declaration.size()));
    if (after.starts_with('[')) return bound_at(after);
    std::size_t type = at;
    while (type > 0 && is_name_letter(declaration[type - 1])) --type;
    const std::string type_name(declaration.substr(type, at - type));
    const bool may_be_typedef = declaration[at] == ' ' && !type_name.empty() && type_name != name;
    return may_be_typedef ? bound_in(type_name, type_name) : std::nullopt;
  }

  const Translation& source_;
  int clang_runs_ = 0;
};

}  // namespace

std::optional<std::uint32_t> declared_bound(const Translation& source, const std::string& function,
                                            const std::string& parameter) {
  if (is_plain_pointer(source.files, parameter)) return std::nullopt;
  return BoundSearch(source).bound_in(function, parameter);
}

}  // namespace shuffleproof::c
