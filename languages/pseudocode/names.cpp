#include "languages/pseudocode/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/limits.hpp"

namespace shuffleproof {

Names::Names(const SourceText& source, std::string deck) : source_(source), deck_(std::move(deck)) {
  arrays_.push_back({deck_, "a"});
}

ArrayUse* Names::find_array(const std::string& name) {
  const auto found = std::ranges::find(arrays_, name, &ArrayUse::name);
  return found == arrays_.end() ? nullptr : &*found;
}

ArrayUse& Names::array_of(const syntax::Expression& cell) {
  return *std::ranges::find(arrays_, cell.name, &ArrayUse::tree_name);
}

ArrayUse& Names::use_array(const std::string& name, Place place) {
  if (ArrayUse* known = find_array(name)) {
    if (known->first_use.line == 0) known->first_use = place;
    return *known;
  }
  if (mentions(name) > 0)
    source_.fail(place, fmt::format("'{}' is already a variable", name), "give the array another name");
  if (arrays_.size() > limits::arrays)
    source_.refuse(place, fmt::format("a program may have {} arrays besides the deck", limits::arrays), "use fewer");
  arrays_.push_back({name, name == "a" ? deck_ : name, place});
  return arrays_.back();
}

void Names::use_variable(const Token& name) {
  if (find_array(name.text) != nullptr) {
    source_.fail(name.place, fmt::format("'{}' is an array", name.text),
                 fmt::format("name one cell of it, as in {}[i]", name.text));
  }
  ++mentions_[name.text];
  note_spelling(name);
}

Names::Spellings& Names::note_spelling(const Token& name) {
  const std::string_view typed = source_.text.substr(name.span.begin, name.span.end - name.span.begin);
  Spellings& spellings = spellings_.try_emplace(name.text, Spellings{.first = typed}).first->second;
  if (typed != spellings.first) {
    spellings.other = typed;
    spellings.other_places.insert(name.place);
  }
  return spellings;
}

void Names::reject_clash(Place place, const Spellings& spellings) const {
  source_.fail(place,
               fmt::format("{} and the parameter {} would be one variable, as letter case makes no difference",
                           spellings.other, spellings.first),
               "rename one of them; the number of cards is n");
}

void Names::declare_parameter(const Token& name) {
  Spellings& spellings = note_spelling(name);
  if (std::exchange(spellings.is_parameter, true) && !spellings.other.empty()) reject_clash(name.place, spellings);
}

std::vector<std::string> Names::warnings() const {
  std::vector<std::string> warnings;
  for (const auto& [name, spellings] : spellings_) {
    if (spellings.other.empty()) continue;
    warnings.push_back(fmt::format("{} and {} are one variable, as letter case makes no difference.", spellings.first,
                                   spellings.other));
  }
  return warnings;
}

void Names::assign(const syntax::Expression& target) {
  if (const auto found = spellings_.find(target.name);
      found != spellings_.end() && found->second.is_parameter && found->second.other_places.contains(target.place)) {
    reject_clash(target.place, found->second);
  }
  if (target.op == syntax::Operator::cell) {
    array_of(target).is_written = true;
  } else if (target.name == "n") {
    source_.fail(target.place, "n is the number of cards, and cannot be changed", "use another name");
  } else {
    assigned_.insert(target.name);
  }
}

std::size_t Names::mentions(const std::string& variable) const {
  const auto found = mentions_.find(variable);
  return found == mentions_.end() ? 0 : found->second;
}

bool Names::assigns_every_variable() const {
  return std::ranges::all_of(mentions_, [&](const auto& entry) { return is_assigned(entry.first); });
}

}  // namespace shuffleproof
