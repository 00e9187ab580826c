// Every table, as Markdown and as LaTeX, read by the real programs; and the worksheets.
#include <array>

#include "tests/report/readers.hpp"

namespace shuffleproof::testing {
namespace {

struct Table {
  const char* arguments;
  std::size_t rows;
  std::size_t columns;
};

constexpr std::array tables{
    Table{"count naive fisher-yates -n 5", 120, 3},
    Table{"count riffle -n 4 --top 5", 5, 2},
    Table{"count naive cut -n 2..5 --summary", 8, 8},
    Table{"count naive -n 3 --blank", 6, 2},
    Table{"paths naive -n 4", 256, 3},
    Table{"paths naive -n 3 --blank", 27, 3},
    Table{"paths sattolo -n 1", 1, 3},
    Table{"trace naive -n 3 --draws 0,1,2", 3, 5},
    Table{"positions naive -n 4", 4, 5},
};

std::string in_format(const std::string& arguments, const std::string& format) {
  return output_of("shuffleproof " + arguments + " --format " + format);
}

TEST_CASE("Markdown tables are well formed") {
  for (const Table& table : tables) {
    INFO(table.arguments);
    const std::string html = read_markdown(in_format(table.arguments, "markdown"));
    CHECK(occurrences(html, "<table>") == 1);
    CHECK(occurrences(html, "</th>") == table.columns);
    CHECK(occurrences(html, "</td>") == table.rows * table.columns);
    CHECK_FALSE(contains(html, "<p>"));
  }
  for (const char* arguments : {"list", "draws redraw -n 3..5", "check naive fisher-yates-forward || true"}) {
    INFO(arguments);
    const std::string html =
        read_markdown(output_of(std::string("f() { shuffleproof \"$@\" --format markdown; }; f ") + arguments));
    CHECK(occurrences(html, "<table>") == 1);
    CHECK_FALSE(contains(html, "<p>"));
  }
}

TEST_CASE("LaTeX tables compile, and a long one does not run off its page") {
  std::string all;
  for (const Table& table : tables) all += in_format(table.arguments, "latex") + "\n";
  for (const char* arguments : {"list", "draws redraw -n 3..5", "check fisher-yates", "divides --not 'n!' 'n^n' -n 3..",
                                "divides 7 '3^(2n+1)+2^(n+2)'", "divides n+1 'C(2n,n)'", "divides 2 '2n%2'",
                                "divides 'k^2' 'n!' --set k=3 -n 6..9 --table"}) {
    all += in_format(arguments, "latex") + "\n";
  }
  CHECK_FALSE(contains(compile_latex(all), "Overfull \\vbox"));
}

TEST_CASE("in LaTeX, reasons wrap to the page, and a class of them goes on over several") {
  std::string shuffles;
  for (int k = 0; k < 12; ++k) shuffles += " naive";
  const std::string log = compile_latex(shell("shuffleproof check" + shuffles + " -n 3 --format latex").out);
  CHECK_FALSE(contains(log, "Overfull"));
  CHECK(contains(log, " pages, "));
}

TEST_CASE("rounding gives no total variation of 1, and no zeros in place of whole digits") {
  const std::string summary = output_of("shuffleproof count cut -n 9 --summary");
  CHECK(contains(summary, "40319/40320 (0.99998)"));
  CHECK(contains(summary, "40,320x fair"));
  CHECK(contains(output_of("shuffleproof count cut -n 8..9 --summary --format svg"), ">0.99998 at n = 9<"));
}

TEST_CASE("a worksheet has the rows of its key, and none of the answers") {
  CHECK(in_format("paths fisher-yates -n 2", "csv") == "draws,order,probability\n0,2 1,1/2\n1,1 2,1/2\n");
  CHECK(in_format("paths fisher-yates -n 2 --blank", "csv") == "draws,order,probability\n0,,\n1,,\n");
  for (const char* format : {"text", "csv", "markdown", "latex"}) {
    INFO(format);
    const std::string worksheet = in_format("count naive -n 3 --blank", format);
    CHECK(contains(worksheet, "2 3 1"));
    CHECK(worksheet.find('5') == std::string::npos);
    CHECK_FALSE(contains(worksheet, "biased"));
  }
}

TEST_CASE("a format that a command lacks is refused with those that it has") {
  const Finished trace = run({"trace", "naive", "-n", "3", "--seed", "1", "--format", "svg"});
  CHECK(trace.status == 2);
  CHECK(contains(trace.err, "it has text, csv, json, markdown, latex\n"));
  const Finished report = run({"report", "naive", "--format", "json"});
  CHECK(report.status == 2);
  CHECK(contains(report.err, "it has html\n"));
  CHECK(run({"paths", "naive", "-n", "3", "--blank", "--format", "svg"}).status == 2);
}

}  // namespace
}  // namespace shuffleproof::testing
