// The program language: its meaning, its errors, its faults, and the size of its graphs.
#include "support/errors.hpp"
#include "tests/enumerate/shuffles.hpp"
#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

std::string dealt(const std::string& program, int cards) {
  return to_text(counts_of(program, cards).likeliest[0].order);
}
bool is_true(const std::string& condition) { return dealt("if " + condition + " { swap a[0], a[1] }", 2) == "2 1"; }

template <class Error>
std::string message_of(const std::string& program) {
  try {
    graph_of(program, 3);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int k = 0; k < times; ++k) result += text;
  return result;
}

TEST_CASE("expressions") {
  for (const char* condition : {"1 + 2 * 3 == 7",
                                "10 - 3 - 2 == 5",
                                "2 ^ 3 ^ 2 == 512",
                                "-2 ^ 2 == -4",
                                "(-1) ^ -3 == -1",
                                "0 ^ 0 == 1",
                                "-7 / 2 == -3",
                                "-7 % 3 == -1",
                                "7 % -3 == 1",
                                "not 1 == 2",
                                "1 or 0 and 0",
                                "(3 and 4) == 1",
                                "1 or 1 / 0",
                                "not (0 and 1 / 0)",
                                "-5",
                                "010 == 10",
                                "2 ^ 64 / 2 ^ 62 == 4",
                                "9223372036854775807 + 1 > 0",
                                "(-9223372036854775807 - 1) / -1 == 2 ^ 63",
                                "a[0] == 1 and a[1] * 3 == 6",
                                "-7 mod 3 == 2 and 7 mod -3 == -2",
                                "-7 div 2 == -4 and ⌊7 / 2⌋ = 3",
                                "2³ − 2 × 3 ≠ 1",
                                "1 --1 == 2",
                                "not 0 == a[0]",
                                "1 < 2 == 1"}) {
    INFO(std::string(condition));
    CHECK(is_true(condition));
  }
  CHECK_FALSE(is_true("2 ^ 100 == 2 ^ 100 + 1"));
}

TEST_CASE("statements") {
  CHECK(dealt("move a[0] to 2", 4) == "2 3 1 4");
  CHECK(dealt("move a[3] to 1", 4) == "1 4 2 3");
  CHECK(dealt("origin 1\nmove a[1] to n", 3) == "2 3 1");
  CHECK(dealt("array key\nkey[0] = 5; key[3] = -1\nsort a by key\nswap a[0], a[key[0] - 4]", 4) == "2 4 3 1");
  CHECK(dealt("m = 1\nfor i = 0 to m { m = 5; swap a[i], a[i + 1] }", 4) == "2 3 1 4");
  CHECK(dealt("for i = 1 to 0 { a[9] = 0 }", 2) == "1 2");
  CHECK(dealt("for i = 0 to 1 { }; swap a[0], a[i]", 4) == "3 2 1 4");
  CHECK(dealt("for i = 3 downto 2 { }; swap a[0], a[i]", 4) == "2 1 3 4");
  CHECK(dealt("for i = 3 to 0 { }; swap a[0], a[i]", 4) == "4 2 3 1");
  CHECK(dealt("for i = 1 to 3 { for i = 1 to 2 { }; move a[0] to 3 }", 4) == "2 3 4 1");
  CHECK(dealt("if 0 { }\nelse if n == 3\n{ swap a[0], a[2] }\nelse { swap a[0], a[1] }", 3) == "3 2 1");
  CHECK(dealt("repeat { swap(a[0], a[1]) }\nuntil 1", 2) == "2 1");
  CHECK(dealt("i = 0; j = 1; swap i, a[i]; swap a[j], i; a[0] = i", 2) == "2 1");
  CHECK(dealt("for k = 1 to 2 { array seen; if seen[0] == 0 { move a[0] to 2 }; seen[0] = 1 }", 3) == "3 1 2");
  CHECK(dealt("", 2) == "1 2");
  CHECK(listed(counts_of(
            "origin 1\narray b\noffset = random(1, n)\nfor i = 1 to n { b[(i + offset - 1) % n + 1] = a[i] }\n"
            "for i = 1 to n { a[i] = b[i] }",
            3)) == "1 0 0 1 1 0 of 3");
}

TEST_CASE("a program means the same however it is saved or typed") {
  CHECK(
      listed(counts_of(
          "\xEF\xBB\xBF# caf\xE9\r\n\r\nFOR I = 0 To N-1\r\n{\r\n\tSwap A[i],\u00A0a[RANDOM(0,n-1)]; // x\r\n}\r\n\r\n",
          3)) == "4 5 5 5 4 4 of 27");
}

TEST_CASE("an error gives the line, the column, the cause and the remedy") {
  struct Mistake {
    const char* program;
    const char* message;
  };
  for (const Mistake& mistake :
       {Mistake{"x = 1\r\ny = (2 +\r\n", "test:2:9: expected a value, but found the end of the line; write"},
        {"for i = 0 to 2 {\n x = 1",
         "test:2:7: expected '}', but found the end of the text; close the block of line 1"},
        {"x = 1 }", "test:1:7: this '}' closes nothing"},
        {"n = 3", "test:1:1: n is the number of cards"},
        {"for n = 1 to 2 {}", "test:1:5: n is the number of cards"},
        {"if b[0] { swap a[0], a[1] }", "`array b`"},
        {"x = 1; array x", "'x' is already a variable"},
        {"x = rand(3)", "there is no function 'rand'"},
        {"if 1 && 2 {}", "write 'and'"},
        {"swap a[0], a[1]; origin 1", "origin holds for the whole program"},
        {"x = “1”", "'“' (U+201C) is a curly quote"},
        {"x = random（0, 1)", "test:1:11: '（' (U+FF08) is a full-width bracket"},
        {"\xFF\xFEx", "save the file as UTF-8"},
        {"x = 0.5", "numbers are whole"},
        {"x = 2 ^ -1", "negative exponent"},
        {"x = 1; y = x = 2", "compare with =="},
        {"if 0 ≤ 1 ≤ 2 {}", "comparisons do not chain"},
        {"for i = 0 to 2\nx = 1", "test:1:1: nothing shows where this 'for' ends"},
        {"for i = 0 to 2\n    x = 1\n  y = 1", "test:3:3: this line is indented neither like line 2 nor like line 1"},
        {"if 1 x = 1", "put the body in braces"},
        {"x = 1\nend", "this 'end' closes nothing"},
        {"(* x = 1", "this comment has no end"},
        {"PICK(A, k)\n  return A[1..k]", "test:1:9: the parameter k has no value; give one, as in --set k=2"},
        {"MIX(A)\n  let B[0..n - 1] be a new array", "put `origin 0` at the top"},
        {"MIX(A)\n  STIR(A)", "there is no procedure 'stir'"},
        {"MIX(A)\n  MIX(A)", "does not start with one `if` for its base case"},
        {"MIX(A, n)\n  if n > 1\n    MIX(A, n / 2)", "each perhaps plus or minus a number"},
        {"MIX(A, n)\n  if n > 1\n    j = RANDOM(1, n)\n    MIX(A, n - 1)\n    swap A[j], A[n]",
         "j is used both before and after the call"},
        {"MIX(A, n)\n  if n > 1\n    for i = 1 to 2 do MIX(A, n - 1)", "inside a loop"},
        {"let b[0..n] be a new array", "at most n cells"},
        {"return a[0:2]", "leaves it out in Python"},
        {"x = random number between 0 and 1", "looks like a real number"},
        {"goal fair", "one of order, set, derangement, cycle"}}) {
    const std::string message = message_of<InputError>(mistake.program);
    CHECK_MESSAGE(contains(message, mistake.message), message);
  }
}

TEST_CASE("a fault comes with its line and the shortest draws") {
  struct Known {
    const char* program;
    FaultKind kind;
    int line;
    std::vector<std::int64_t> draws;
  };
  for (const Known& known :
       {Known{"for i = 0 to n - 1 {\n swap a[i], a[random(0, n)] }", FaultKind::out_of_bounds, 2, {3}},
        {"origin 1\nswap a[0], a[1]", FaultKind::out_of_bounds, 2, {}},
        {"x = random(0, 2)\ny = random(x, 1)", FaultKind::empty_range, 2, {2}},
        {"x = random(0, 2^40)\nunused = 1 / (x / 123456789 - 1)", FaultKind::division_by_zero, 2, {123456789}},
        {"if random(0, 1) { t = 0 }\nx = random(0, 1)\nt = t + 1", FaultKind::never_set, 3, {0, 0}},
        {"a[0] = a[random(0, 1)]", FaultKind::card_lost, 1, {1}},
        {"a[1] = 0", FaultKind::card_lost, 1, {}},
        {"x = random(0, 1)\nrepeat { y = random(0, 1) } until y > x", FaultKind::endless, 2, {1}},
        {"x = random(0, 1)\nwhile x { swap a[0], a[1] }", FaultKind::endless, 2, {1}}}) {
    INFO(std::string(known.program));
    const FaultPath path = find_fault(graph_of(known.program, 3)).value();
    CHECK(path.fault.kind == known.kind);
    CHECK(path.fault.place.line == known.line);
    CHECK(path.draws == known.draws);
  }
}

TEST_CASE("a fault is found even where the graph is too large to finish") {
  const Graph graph =
      shuffle_of("array used; for i = 0 to n - 1 { repeat { j = random(1, n - 1) } until used[j] == 0; used[j] = 1 }")
          ->graph(20, Effort::glance);
  CHECK(graph.unfinished);
  CHECK(find_fault(graph).value().fault.kind == FaultKind::endless);
}

TEST_CASE("what cannot matter makes no new states") {
  constexpr std::size_t start_and_end = 2;
  CHECK(graph_of("naive", 52).nodes.size() == 52 + start_and_end);
  CHECK(graph_of("tries = 0; array hits\nfor i = 0 to n - 1 { repeat { j = random(0, n - 1); tries = tries + 1; "
                 "hits[j] = hits[j] + 1 } until j >= i; swap a[i], a[j] }",
                 52)
            .nodes.size() == 52 + start_and_end);
  CHECK(graph_of("array b; for i = 0 to n - 1 { j = random(0, i); b[i] = b[j]; b[j] = a[i] }\n"
                 "for i = 0 to n - 1 { a[i] = b[i] }",
                 52)
            .nodes.size() == 52 + start_and_end);
  CHECK(graph_of("array b; for i = n - 1 downto 0 { j = random(0, i); b[i] = a[j]; a[j] = a[i] }\n"
                 "for i = 0 to n - 1 { a[i] = b[i] }",
                 52)
            .nodes.size() == 52 + start_and_end);
  CHECK(graph_of("array b; for i = 0 to n - 1 { b[i] = a[i] }\n"
                 "for i = 0 to n - 1 { j = random(i, n - 1); a[i] = b[j]; b[j] = b[i] }",
                 52)
            .nodes.size() == 52 + start_and_end);
  // Only the turns that are left.
  CHECK(graph_of("for t = 1 to random(10, 20) { move a[0] to random(0, n - 1) }", 5).nodes.size() ==
        1 + 20 + start_and_end);
  // An overhand shuffle, whose last packet can be copied back to where it came from: a state for each packet.
  CHECK(graph_of(R"(array b
    for pass = 1 to 3 {
      top = 0
      for i = 0 to n - 1 {
        if i == n - 1 or random(0, 1) { for j = top to i { b[n - 1 - i + j - top] = a[j] }; top = i + 1 }
      }
      for i = 0 to n - 1 { a[i] = b[i] }
    })",
                 12)
            .nodes.size() == 3 * 66 + start_and_end);
  CHECK(counts_of(
            "for i = n - 1 downto 1 { repeat { m = random(0, 2^32 - 1) * (i + 1) } until m % 2^32 >= 2^32 % (i + 1)\n"
            "swap a[i], a[m / 2^32] }",
            6)
            .uniform());
  CHECK(graph_of("rejection", 52, {.parameters = {{"rand_max", 2147483647}}}).edges.size() < 1500);
}

TEST_CASE("a sampler has a state for each card and each number of cards taken") {
  const std::string reservoir = "for i = 5 to n - 1 { j = random(0, i); if j < 5 { a[j] = a[i] } }";
  CHECK(graph_of(reservoir, 52, {.take = 5}).nodes.size() == 47 + 2);
  const Graph selection = graph_of(
      "array b; t = 0; for i = 0 to n - 1 { if random(1, n - i) <= 5 - t { b[t] = a[i]; t = t + 1 } }\nreturn b[0..4]",
      52);
  CHECK(selection.sample == 5);
  CHECK(selection.nodes.size() < 52 * 6);
}

TEST_CASE("the values of cards cost only the states that are needed") {
  const std::string fair = "for i = n - 1 downto 1 { swap a[i], a[random(0, i)] }\n";
  const auto states = [](const std::string& program) { return graph_of(program, 52).nodes.size() - 2; };
  CHECK(states(fair + "if a[0] == 0 or a[1] > n or a[0] == a[1] { swap a[0], a[1] }") == 51);
  CHECK(states(fair + "total = a[0] + a[1]") == 51);
  CHECK(states("if a[0] < a[1] { swap a[0], a[1] }\n" + fair) == 51);
  CHECK(states("for i = 0 to n - 1 { a[i] = n - i }\n" + fair) == 51);
  CHECK(states(fair + "if a[0] == 1 { swap a[0], a[1] }") <= 51 * 52);
  CHECK(states("swap a[0], a[random(0, 1)]; if a[0] < a[1] { swap a[2], a[3] }\n" + fair) == 52);
}

TEST_CASE("the result is what is returned, or the places that --take names") {
  CHECK(dealt("array b; for i = 0 to n - 1 { b[i] = a[n - 1 - i] }; return b", 3) == "3 2 1");
  CHECK(dealt("goal order; move a[3] to 1; return a[1..2]", 5) == "4 2");
  CHECK(dealt("x = a[2]; a[2] = 0; return x", 4) == "3");
  CHECK(dealt("for i = 1 to 9 { move a[0] to 2; if a[0] == 3 { return } }", 3) == "3 1 2");
  CHECK(to_text(counts_of("a[0] = 0", 4, {.take = -2}).likeliest[0].order) == "3 4");
  CHECK(find_fault(graph_of("a[1] = a[0]; return a[0..1]", 4)).value().fault.kind == FaultKind::card_lost);
  CHECK(shuffle_of("return a[0..n - 1]")->goal() == Goal::order);
  CHECK(shuffle_of("param k = 5; return a[0..k - 1]")->goal() == Goal::set);
  CHECK(shuffle_of("param k = 5; return a[0..k - 1]")->least_size() == 5);
  CHECK(shuffle_of("return a[0..n / 2]")->least_size() == 1);
}

TEST_CASE("a program that never reads its deck may make the cards 0..n-1") {
  CHECK(dealt("for i = 0 to n - 1 { a[i] = (i + 1) % n }", 4) == "2 3 4 1");
  CHECK(listed(counts_of("for i = 0 to n - 1 { a[i] = i }\nfor i = 0 to n - 1 { swap a[i], a[random(0, n - 1)] }",
                         3)) == "4 5 5 5 4 4 of 27");
  CHECK(listed(counts_of("array b; for i = 0 to n - 1 { j = random(0, i); b[i] = b[j]; b[j] = i }; if b[0] == 2 { swap "
                         "b[0], b[1] }; return b",
                         3)) == "1 2 1 2 0 0 of 6");
  for (const char* lost : {"for i = 0 to n - 1 { a[i] = a[i] - 1 }",
                           "k = random(0, 1); for i = 0 to n - 1 { a[i] = i + k }", "a[2] = 0"}) {
    CHECK(find_fault(graph_of(lost, 3)).value().fault.kind == FaultKind::card_lost);
  }
}

TEST_CASE("a stored program may use the words of books as names") {
  CHECK(dealt("array length, exchange; end = 1; do = 0; return = 2; mod = 1; goal = mod; let = 0; true = 0; then = 1\n"
              "exchange[0] = 1; length[let] = end -- mod\n"
              "for from = do to true { swap a[from], a[length[0]] }\nif then\n{ begin = 1 }\nend = 2",
              3) == "3 2 1");
}

TEST_CASE("input past a limit is refused") {
  CHECK(contains(message_of<Undecided>("x = " + repeated("(", 100'000)), "nested more than 200"));
  CHECK(contains(message_of<Undecided>("x = " + repeated("-", 100'000)), "nested more than 200"));
  CHECK(contains(message_of<Undecided>(repeated("if 1 {", 100'000)), "nested more than 200"));
  CHECK(contains(message_of<Undecided>("x = 1" + repeated("+1", 100'000)), "more than 1000 operators"));
  CHECK(contains(graph_of("x = 2^2^2^2^2^2", 3).unfinished.value().message(), "more than 65,536 bits"));
  CHECK(contains(graph_of("x = random(0, 2^70)", 3).unfinished.value().message(), "smaller range"));
  CHECK(contains(shuffle_of("i = 0; while i >= 0 { i = i + 1 }")->graph(3, Effort::glance).unfinished.value().message(),
                 "steps"));
}

}  // namespace
}  // namespace shuffleproof::testing
