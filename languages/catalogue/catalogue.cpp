#include "languages/catalogue/catalogue.hpp"

#include <strings.h>

namespace shuffleproof {
namespace {

constexpr CatalogueEntry catalogue_entries[] = {
#include "catalogue.inc"
};

// The paragraph of the opening comment that starts with the heading, as one line.
std::string paragraph(std::string_view text, std::string_view heading) {
  const std::size_t start = text.find(heading);
  if (start == std::string_view::npos) return "";
  text.remove_prefix(start + heading.size());
  std::string result;
  while (true) {
    const std::size_t line_end = text.find('\n');
    result += text.substr(0, line_end);
    text.remove_prefix(line_end + 1);
    if (!text.starts_with("# ")) return result;
    text.remove_prefix(1);
  }
}

}  // namespace

std::string CatalogueEntry::summary() const { return paragraph(text, "# "); }
std::string CatalogueEntry::mistake() const { return paragraph(text, "# Wrong: "); }

std::span<const CatalogueEntry> catalogue() { return catalogue_entries; }

const CatalogueEntry* find_in_catalogue(std::string_view name) {
  for (const CatalogueEntry& entry : catalogue_entries) {
    if (entry.name.size() == name.size() && strncasecmp(entry.name.data(), name.data(), name.size()) == 0)
      return &entry;
  }
  return nullptr;
}

}  // namespace shuffleproof
