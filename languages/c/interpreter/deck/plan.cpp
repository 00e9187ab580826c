#include "languages/c/interpreter/deck/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.hpp"

namespace shuffleproof::c {

std::string Plan::subject() const {
  std::string text = fmt::format("function {}, deck {}", function->name, cards().name);
  if (source && source != deck) text += " from " + sized().name;
  int last_line = 0;
  for (std::size_t index = 0; index < setting.pauses.size(); ++index) {
    if (!setting.pauses[index]) last_line = std::max(last_line, setting.body().instructions[index].place.line);
  }
  if (!setting.pauses.empty()) text += fmt::format(" as of line {}", last_line);
  if (cards().first == 0) return text;
  return text + (cards().is_contiguous() ? fmt::format(" from index {}", cards().first) : " after its dummy node");
}

std::string placed(const Unit& unit, const Plan& plan, const std::string& cause) {
  return fmt::format("{}:{}: {}", unit.source.name, plan.function->line, cause);
}

void give_up(const Unit& unit, const Plan& plan, const std::string& cause) {
  throw Undecided(placed(unit, plan, cause));
}

}  // namespace shuffleproof::c
