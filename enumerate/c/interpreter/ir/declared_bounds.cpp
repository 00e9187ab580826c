// Clang prints a declaration in one form, with its macros expanded and its bounds worked out.
#include "enumerate/c/interpreter/ir/declared_bounds.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <set>
#include <vector>

#include "enumerate/c/interpreter/ir/compiler.hpp"

namespace shuffleproof::c {
namespace {

bool is_in_name(char symbol) { return std::isalnum(static_cast<unsigned char>(symbol)) != 0 || symbol == '_'; }

// Each declaration of this name, up to its body.
std::vector<std::string> declarations_of(const Source& source, const std::string& name) {
  const std::string printed = print_declarations(source, name);
  const std::string heading = fmt::format("Printing {}:\n", name);
  std::vector<std::string> lines;
  for (std::size_t at = printed.find(heading); at != std::string::npos; at = printed.find(heading, at)) {
    at += heading.size();
    lines.push_back(printed.substr(at, std::min(printed.find('{', at), printed.find("\n\n", at)) - at));
  }
  return lines;
}

// Of a text that starts with "[52]" or "[static 52]".
std::optional<std::uint32_t> bound_at(std::string_view text) {
  if (!text.starts_with('[')) return std::nullopt;
  text = text.substr(0, text.find(']'));
  text.remove_prefix(text.find_last_of("[ ") + 1);
  std::uint32_t bound = 0;
  const bool is_number = std::from_chars(text.begin(), text.end(), bound).ptr == text.end();
  return is_number && bound > 0 ? std::optional(bound) : std::nullopt;
}

// Follows typedefs. None if overloads disagree.
std::optional<std::uint32_t> bound_in(const Source& source, const std::string& owner, const std::string& name) {
  std::set<std::uint32_t> bounds;
  for (const std::string& line : declarations_of(source, owner)) {
    const std::size_t start = owner == name ? 0 : line.find('(');
    std::size_t at = std::string::npos;
    for (const std::string& lead : {" " + name, "*" + name}) {
      at = line.find(lead, start);
      while (at != std::string::npos && is_in_name(line[at + lead.size()])) at = line.find(lead, at + 1);
      if (at != std::string::npos) break;
    }
    if (at == std::string::npos) continue;
    const std::size_t end = line.starts_with("using ") ? line.find('[') : at + 1 + name.size();
    std::optional<std::uint32_t> bound = bound_at(std::string_view(line).substr(std::min(end, line.size())));
    std::size_t type = at;
    while (type > 0 && is_in_name(line[type - 1])) --type;
    const std::string type_name = line.substr(type, at - type);
    if (!bound && line[at] == ' ' && !type_name.empty() && type_name != name && line[at + 1 + name.size()] != '[')
      bound = bound_in(source, type_name, type_name);
    if (bound) bounds.insert(*bound);
  }
  return bounds.size() == 1 ? std::optional(*bounds.begin()) : std::nullopt;
}

}  // namespace

std::optional<std::uint32_t> declared_bound(const Source& source, const std::string& function,
                                            const std::string& parameter) {
  return bound_in(source, function, parameter);
}

}  // namespace shuffleproof::c
