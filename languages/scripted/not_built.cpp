// Stands in for the interpreter where tree-sitter or its grammars are missing.
#include "languages/scripted/scripted_shuffle.hpp"
#include "support/errors.hpp"

namespace shuffleproof {

// NOLINTNEXTLINE(performance-unnecessary-value-param): the table of languages fixes the signature
std::unique_ptr<Shuffle> open_scripted_shuffle(Source source, std::uint64_t /*memory_bytes*/) {
  throw InputError(
      Problem{.source = source.name,
              .cause = "Python, Java and JavaScript need tree-sitter and its grammars, and this build has none",
              .remedy = "install libtree-sitter-dev, run `npm ci` in languages/scripted/grammars, and "
                        "configure and build again (scripts/run does all that)"});
}

}  // namespace shuffleproof
