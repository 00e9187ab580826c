#include "support/errors.hpp"
#include "support/unicode.hpp"

#include <new>
#include <utility>

namespace shuffleproof {

std::string Problem::message() const {
  std::string text = printable(source);
  if (place.line > 0) text += (source.empty() ? "line " : ":") + std::to_string(place.line);
  if (place.column > 0 && !source.empty()) text += ":" + std::to_string(place.column);
  text += (text.empty() ? "" : ": ") + cause;
  if (!remedy.empty()) text += "; " + remedy;
  return excerpt.empty() ? text : text + "\n" + excerpt;
}

Error::Error(Problem problem) : std::runtime_error(problem.message()), problem_(std::move(problem)) {}

Error::Error(std::string cause, std::string remedy)
    : Error(Problem{.cause = std::move(cause), .remedy = std::move(remedy)}) {}

Setback current_setback() {
  try {
    throw;
  } catch (const InputError& error) {
    return {Verdict::error, error.problem()};
  } catch (const Undecided& limit) {
    return {Verdict::undecided, limit.problem()};
  } catch (const std::bad_alloc&) {
    return {Verdict::undecided, {.cause = std::string(out_of_memory), .remedy = "try a smaller n"}};
  }
}

}  // namespace shuffleproof
