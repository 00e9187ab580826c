// A file name or comment that looks like markup stays text in every format.
#include "tests/report/readers.hpp"

namespace shuffleproof::testing {
namespace {

constexpr std::string_view name = R"(=1+1 <script>|_a_%\input{b}&"é'$[c](d).shuffle)";
constexpr std::string_view in_html = R"(=1+1 &lt;script&gt;|_a_%\input{b}&amp;&quot;é&#39;$[c](d).shuffle)";

struct AwkwardFile {
  AwkwardFile() {
    scratch.write(name,
                  "# </code></pre><script>alert(1)</script> | \\input{x} \xFF\x01\nswap a[0], a[random(0, n - 1)]\n");
  }

  std::string output(const std::string& command, const std::string& options) const {
    return output_of("cd " + shell_quoted(scratch.folder()) + "; shuffleproof " + command + " " + shell_quoted(name) +
                     " -n 2 " + options);
  }

  Scratch scratch;
};

TEST_CASE_FIXTURE(AwkwardFile, "in CSV a name is one field, and no formula") {
  for (const char* command : {"count", "draws", "check"}) {
    CHECK(contains(output(command, "--format csv"),
                   "\n"
                   R"("'=1+1 <script>|_a_%\input{b}&""é'$[c](d).shuffle",)"));
  }
}

TEST_CASE_FIXTURE(AwkwardFile, "in JSON a name reads back as itself") {
  const std::string json = scratch.write("out.json", output("count", "--format json"));
  CHECK(output_of(R"(node -e 'process.stdout.write(require(process.argv[1])[0].shuffle)' )" + shell_quoted(json)) ==
        name);
}

TEST_CASE_FIXTURE(AwkwardFile, "in Markdown a name is one cell of plain text") {
  for (const char* command : {"count", "count --summary", "draws", "check"}) {
    INFO(command);
    const std::string html = read_markdown(output(command, "--format markdown"));
    CHECK(contains(html, R"(>=1+1 &lt;script&gt;|_a_%\input{b}&amp;&quot;é'$[c](d).shuffle)"));
    CHECK(occurrences(html, "<table>") == 1);
  }
}

TEST_CASE_FIXTURE(AwkwardFile, "in LaTeX a name runs no command and hides no line") {
  std::string all;
  for (const char* command : {"count", "count --summary", "draws", "check"})
    all += output(command, "--format latex") + "\n";
  CHECK(occurrences(all, R"(\textbar{}\_a\_\%\textbackslash{}input\{b\}\&)") == 4);
  compile_latex(all);
}

TEST_CASE_FIXTURE(AwkwardFile, "in SVG a name is text") {
  for (const char* command : {"count", "count --summary", "count --top 1", "paths", "positions"}) {
    INFO(command);
    const std::string svg = output(command, "--format svg");
    CHECK(contains(svg, in_html));
    CHECK_FALSE(contains(svg, "<script"));
    render_svg(svg);
  }
}

TEST_CASE_FIXTURE(AwkwardFile, "on the page a name and a comment are text") {
  const std::string page = output("report", "");
  CHECK(contains(page, in_html));
  CHECK(contains(page, "&lt;/code&gt;&lt;/pre&gt;&lt;script&gt;alert(1)&lt;/script&gt; | \\input{x} \uFFFD\uFFFD"));
  CHECK(occurrences(page, "<script") == 1);
}

}  // namespace
}  // namespace shuffleproof::testing
