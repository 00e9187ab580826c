// Any bytes, as Python, Java and JavaScript: they are refused with a message, or they give a graph.
// Seeds: tests/scripted/cases/*.py tests/scripted/cases/*.java tests/scripted/cases/*.js tests/scripted/cases/*.ts
#include <cstddef>
#include <cstdint>

#include "languages/shuffle.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shuffleproof;
  for (const Language language : {Language::python, Language::java, Language::javascript}) {
    const DeadlineScope deadline(Deadline::after(2));
    on_the_side([&] { open_shuffle({"fuzz", language, std::string(data, data + size)})->graph(3, Effort::glance); });
  }
  return 0;
}
