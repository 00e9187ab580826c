// The texts that are read before any code runs: headers, and the declared bounds of parameters.
#include <fmt/core.h>

#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("lines keep their numbers, wherever a header is included") {
  const Scratch scratch;
  scratch.write("long.h", "#pragma once /* and a\n comment */\n\n\n\ntypedef int Card; // \\");
  scratch.write("odd\"\\name.h", "typedef int Card;\n");
  REQUIRE(shell(fmt::format("cd {} && ln -s odd*name.h link.h", scratch.folder())).status == 0);
  for (const char* five_lines : {
           "#if 0\n#include \"long.h\"\n#endif\ntypedef int Card;\n\n",
           "#if 0\n#include \"long.h\"\n#else /* a\n comment */\n#include \"link.h\"\n",
           "#include \"long.h\" /* a\n comment */\n// \\\n#include \"long.h\"\n\n",
       }) {
    const std::string text = fmt::format("{}int rand(void);\nvoid shuffle(Card *a, int n) {{ a[n] = 0;{}}}\n{}",
                                         five_lines, fair_loop, contains(five_lines, "#else") ? "#endif\n" : "");
    const nlohmann::json result = result_of("check -n 3 " + scratch.write("deal.c", text));
    CHECK_MESSAGE(mentions(result["reason"], "line 7: this writes element 3"), result.dump());
  }
}

TEST_CASE("bytes that only look like UTF-8 are kept in a proof") {
  const Scratch scratch;
  const std::string file =
      scratch.write("deal.c", "_Static_assert(sizeof \"\xF6\xB0\xB0\xB0\" == 5, \"\");\n" + fair_file);
  CHECK(run({"check", file, "-n", "3", "--certificate", scratch.path("proof.json")}).status == 0);
  CHECK(run({"verify", scratch.path("proof.json")}).status == 0);
}

TEST_CASE("a proof cannot have a header read from the disk") {
  const Scratch scratch;
  scratch.write("other.h", "#error THE_SECRET\n");
  const std::string proof = scratch.path("proof.json");
  REQUIRE(run({"check", scratch.write("deal.c", fair_file), "-n", "3", "--certificate", proof}).status == 0);
  const Finished verified =
      shell(fmt::format(R"(sed -i 's/<stdlib.h>/\\"other.h\\"/' {0} && shuffleproof verify {0})", proof));
  CHECK(contains(verified.out, "Not found: other.h"));
  CHECK_FALSE(contains(verified.out + verified.err, "THE_SECRET"));
}

TEST_CASE("the declared bound of a parameter") {
  const Scratch scratch;
  const auto sizes_for = [&](const char* heading, const char* card) {
    const std::string text = fmt::format(
        "int rand(void);\n{} {{ for (int i = n - 1; i > 0; i--) {{\n"
        "int j = rand() % (i + 1); {} t = a[i]; a[i] = a[j]; a[j] = t; }} }}\n",
        heading, card);
    return result_of("check --timeout 20 " + scratch.write("deal.c", text))["sizes"];
  };
  CHECK(sizes_for("enum { n = 7 }; void shuffle(int a[static const 7])", "int") == "7");
  CHECK(sizes_for("enum { n = 7 }; int k = 4; void shuffle(int a[k + 3])", "int") == "7");
  CHECK(sizes_for("enum { n = 7 }; typedef int Row[7]; typedef Row Deck; void shuffle(Deck a)", "int") == "7");
  // Cards leads to Deck, and Deck back to Cards.
  CHECK(sizes_for("enum { n = 7 }; typedef int* Cards; typedef Cards Deck;\n"
                  "typedef Deck Cards; void shuffle(Cards a)",
                  "int") == "7");
}

}  // namespace
}  // namespace shuffleproof::testing
