// Files as users save them, the compiler's options, a folder of submissions, and accidents.
#include <fmt/core.h>

#include <map>

#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("Chinese comments and strings, in any of their encodings") {
  // In GBK and Big5, the second byte of the character here is a backslash.
  const std::map<std::string, std::string> characters{
      {"utf8", "\xE8\xA8\xB1"}, {"gbk", "\xD5\x5C"}, {"big5", "\xB3\x5C"}};
  const Scratch scratch;
  for (const auto& [encoding, character] : characters) {
    const std::string text = fmt::format(
        "{0}#include <stdio.h>\r\n#include <stdlib.h>\r\nvoid shuffle(int *a, int n) {{\r\n"
        "  puts(\"{1}\"); /* {1} */\r\n  // {1}\r\n  a[n] = 0;{2}}}\r\n",
        encoding == "utf8" ? "\xEF\xBB\xBF" : "", character, fair_loop);
    const std::string file = shell_quoted(scratch.write("a folder \xC3\xA9/" + encoding + ".C", text));
    const nlohmann::json result =
        result_of(fmt::format("check {} -n 3 --certificate {}", file, scratch.path("proof.json")));
    INFO(result.dump());
    CHECK(mentions(result["reason"], "line 6: this writes element 3"));
    CHECK(run({"verify", scratch.path("proof.json")}).status == 0);
  }
}

TEST_CASE("-I, -D and --std reach the compiler") {
  const Scratch scratch;
  scratch.write("include/bound.h", "#define BOUND (i + EXTRA)\n");
  const std::string file = scratch.write("code/deal.c", R"(#include <stdlib.h>
#include <bound.h>
void shuffle(int *a, int n) {
  int i, j, t, restrict;
  for (i = n - 1; i > 0; i--) j = rand() % BOUND, t = a[i], a[i] = a[j], a[j] = t;
})");
  const std::string command = fmt::format("check {} -n 4 -I {}", file, scratch.path("include"));
  CHECK(result_of(command + " --std c89 -D EXTRA=1")["verdict"] == "uniform");
  CHECK(result_of(command + " --std c89 -D EXTRA=0")["verdict"] == "biased");
  CHECK(mentions(result_of(command + " --std c99 -D EXTRA=1")["reason"], "deal.c:4:16: does not compile"));
  CHECK(mentions(result_of("check " + file)["reason"], "'bound.h', which was not found"));
}

TEST_CASE("options that do not fit the file") {
  const Scratch scratch;
  const std::string check = "check " + scratch.write("fair.c", fair_file);
  for (const auto& [options, words] :
       std::map<std::string, std::string>{{" --function mix", "it defines 'shuffle' (line 2)"},
                                          {" --deck b", "no deck named 'b'"},
                                          {" --random 'pick(k)=0..m'", "a parameter or a number"},
                                          {" --std c++3", "does not compile"}}) {
    const nlohmann::json result = result_of(check + options);
    INFO(result.dump());
    CHECK(result["verdict"] == "error");
    CHECK(mentions(result["reason"], words));
  }
}

TEST_CASE("each submission costs only its own row, and none can quote a file outside its folder") {
  const Scratch scratch;
  const std::string secret = scratch.write("answers.h", "#error THE_SECRET\n");
  scratch.write("class/a/good.c", fair_file);
  scratch.write("class/a/notes.txt", "no submission");
  scratch.write("class/b/broken.c", "void shuffle(int *a, int n) { a[0] = }");
  scratch.write(
      "class/c/counts.c",
      "#include <stdlib.h>\nvoid shuffle(int *a, int n) { for (long k = 0; k >= 0; k++) {}" + fair_loop + "}");
  scratch.write("class/d/endless_header.c", "#include \"/dev/zero\"\n");
  scratch.write("class/e/outside.c", "#include \"../../answers.h\"\n" + fair_file);
  scratch.write("class/f/absolute.c", fmt::format("#define NAME \"{}\"\n#include NAME\n", secret));
  scratch.write("class/g/linked.c", "#include \"link.h\"\n");
  scratch.write("class/h/waits.c", fmt::format("#include \"{}\"\n", scratch.path("pipe")));
  scratch.write("class/i/sattolo.shuffle", "for i = n - 1 downto 1 { swap a[i], a[random(0, i - 1)] }");
  REQUIRE(shell(fmt::format("cd {0} && mkfifo pipe && ln -s {1} class/g/link.h && ln -s {1} class/g/link.c",
                            scratch.folder(), secret))
              .status == 0);

  const nlohmann::json rows = results_of("check " + scratch.path("class") +
                                         " --function shuffle -n 2..6 --timeout 4 --threads 4 --max-memory 500M");
  INFO(rows.dump(1));
  CHECK_FALSE(mentions(rows, "THE_SECRET"));
  std::vector<std::string> verdicts;
  for (const nlohmann::json& row : rows) verdicts.push_back(row["verdict"]);
  REQUIRE(verdicts.size() == 11);
  CHECK(verdicts == std::vector<std::string>{"uniform", "error", "undecided", "error", "uniform", "error", "error",
                                             "error", "error", "error", "biased"});
}

TEST_CASE("an interpreter that is missing, or crashes") {
  const Scratch scratch;
  const std::string check =
      fmt::format("{} check naive {} -n 3", scratch.path("shuffleproof"), scratch.write("fair.c", fair_file));
  REQUIRE(shell("cp \"$(command -v shuffleproof)\" " + scratch.folder()).status == 0);
  const Finished missing = shell(check);
  CHECK(missing.status == 2);
  CHECK(contains(missing.out + missing.err, "install the packages clang and llvm-dev"));

  REQUIRE(shell("chmod +x " + scratch.write("shuffleproof-c", "#!/bin/sh\nkill -SEGV $$\n")).status == 0);
  const Finished crashed = shell(check + " --format csv");
  CHECK(crashed.status == 3);
  CHECK(contains(crashed.out, "naive,biased"));
  CHECK(contains(crashed.out, "the C interpreter crashed"));
}

TEST_CASE("ending the program ends its interpreter and its compiler") {
  const Scratch scratch;
  std::string text = "#define M0 1 +\n";
  for (int level = 1; level < 40; ++level) text += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
  const std::string file = scratch.write("slow.c", text + "#if M39 1\n#endif\n");
  // The compiler would take hours. Each process holds descriptor 3, so cat ends only when all have gone.
  for (const char* signal : {"INT", "KILL"}) {
    const Finished finished = shell(
        fmt::format("TMPDIR={0} timeout --foreground -s {1} 0.5 shuffleproof check {2} 3>&1 | timeout 20 cat && ls {0}",
                    scratch.folder(), signal, file));
    CHECK(finished.out == "slow.c\n");
  }
}

}  // namespace
}  // namespace shuffleproof::testing
