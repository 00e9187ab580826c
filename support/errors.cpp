#include "support/errors.hpp"

#include <new>

namespace shuffleproof {

Setback current_setback() {
  try {
    throw;
  } catch (const InputError& error) {
    return {Verdict::error, error.what()};
  } catch (const Undecided& limit) {
    return {Verdict::undecided, limit.what()};
  } catch (const std::bad_alloc&) {
    return {Verdict::undecided, std::string(out_of_memory)};
  }
}

std::string_view cause_of(std::string_view message) { return message.substr(0, message.rfind("; ")); }

}  // namespace shuffleproof
