// What `cmake --install` puts in place works outside the checkout.
#include <doctest/doctest.h>

#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("the installed program counts, checks C, reads a zip, and has its manual page") {
  const Scratch scratch;
  const std::string prefix = shell_quoted(scratch.path("an install"));
  // Naming the one component spares the manifest of a real install.
  const std::string options = " --component Unspecified --prefix " + prefix;
  REQUIRE(shell("cmake --install " + shell_quoted(build_folder()) + options).status == 0);
  const auto installed = [&](const std::string& arguments) {
    return shell("cd " + prefix + " && bin/shuffleproof " + arguments).out;
  };
  CHECK(contains(installed("count naive -n 3 --format csv"), "naive,3,1 3 2,5,27"));
  CHECK(contains(installed("check share/doc/shuffleproof/examples/deal.c"), "deal.c: biased at n = 52"));
  CHECK(contains(installed("grade --one share/doc/shuffleproof/examples/class/student-03.zip -n 3"), "1 biased"));
  CHECK(contains(scratch.read("an install/share/man/man1/shuffleproof.1"), ".TH SHUFFLEPROOF 1"));
}

}  // namespace
}  // namespace shuffleproof::testing
