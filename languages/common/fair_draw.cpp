#include "languages/common/fair_draw.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::native {
namespace {

constexpr char number_step = '0';
constexpr char parameter_step = 'k';

}  // namespace

class FairDraw::Parser {
 public:
  Parser(FairDraw& draw, std::uint64_t rand_max) : draw_(draw), text_(draw.declaration_), rand_max_(rand_max) {
    std::erase_if(text_, [](unsigned char symbol) { return std::isspace(symbol); });
    rest_ = text_;
  }

  void run() {
    if (text_.size() > limits::nesting) refuse("a shorter text");
    draw_.name_ = word();
    if (draw_.name_.ends_with("operator") && accept("()")) draw_.name_ += "()";
    if (accept("(") && !accept(")")) {
      do {
        draw_.parameters_.emplace_back(word());
      } while (accept(","));
      expect(")");
    }
    expect("=");
    if (rest_ == "real") return;
    sum();
    expect("..");
    sum();
    if (!rest_.empty()) refuse("the end");
  }

 private:
  [[noreturn]] void refuse(std::string_view wanted) const {
    throw InputError(Problem{.source = fmt::format("--random '{}'", draw_.declaration_),
                             .cause = fmt::format("expected {} at '{}'", wanted, rest_),
                             .remedy = "write it as in 'myrand(k)=0..k-1'"});
  }

  bool accept(std::string_view token) {
    const bool is_next = rest_.starts_with(token);
    if (is_next) rest_.remove_prefix(token.size());
    return is_next;
  }

  void expect(std::string_view token) {
    if (!accept(token)) refuse(fmt::format("'{}'", token));
  }

  std::string_view word() {
    const auto is_letter = [](char symbol) { return is_name_letter(symbol) || symbol == ':'; };
    const std::string_view found(rest_.begin(), std::ranges::find_if_not(rest_, is_letter));
    if (found.empty()) refuse("a name or a number");
    rest_.remove_prefix(found.size());
    return found;
  }

  void chain(std::string_view symbols, void (Parser::*operand)()) {
    (this->*operand)();
    while (!rest_.empty() && symbols.find(rest_[0]) != std::string::npos) {
      const char symbol = rest_[0];
      rest_.remove_prefix(1);
      (this->*operand)();
      draw_.steps_.push_back({symbol});
    }
  }
  void sum() { chain("+-", &Parser::product); }
  void product() { chain("*/", &Parser::power); }

  void power() {
    const bool is_negated = accept("-");
    if (is_negated) draw_.steps_.push_back({number_step, 0});
    atom();
    if (accept("^")) {
      power();
      draw_.steps_.push_back({'^'});
    }
    if (is_negated) draw_.steps_.push_back({'-'});
  }

  void atom() {
    if (accept("(")) {
      sum();
      return expect(")");
    }
    const std::string_view before = rest_;
    const std::string_view found = word();
    if (const auto parameter = std::ranges::find(draw_.parameters_, found); parameter != draw_.parameters_.end()) {
      return draw_.steps_.push_back({parameter_step, parameter - draw_.parameters_.begin()});
    }
    std::uint64_t number = rand_max_;
    const bool is_hex = found.starts_with("0x");
    const auto read = std::from_chars(found.begin() + (is_hex ? 2 : 0), found.end(), number, is_hex ? 16 : 10);
    if (found != "RAND_MAX" && (read.ec != std::errc() || read.ptr != found.end())) {
      rest_ = before;
      refuse("a parameter or a number");
    }
    draw_.steps_.push_back({number_step, number});
  }

  FairDraw& draw_;
  std::string text_;
  std::string_view rest_;
  std::uint64_t rand_max_;
};

FairDraw::FairDraw(std::string declaration, std::uint64_t rand_max) : declaration_(std::move(declaration)) {
  Parser(*this, rand_max).run();
}

bool FairDraw::uses(std::size_t parameter) const {
  return std::ranges::any_of(
      steps_, [&](const Step& step) { return step.symbol == parameter_step && step.number == parameter; });
}

FairDraw::Bounds FairDraw::bounds(std::span<const Exact> arguments) const {
  // No bound is larger than this, and neither is a step towards one, so a product of two may overflow but no sum.
  constexpr Exact largest = power_of_two(64);
  const auto require = [&](bool holds) {
    if (!holds)
      throw Undecided({fmt::format("--random '{}'", declaration_), {}, "a bound is undefined or has over 64 bits"});
  };
  const auto product = [&](Exact left, Exact right) {
    require(left == 0 || magnitude(right) <= largest / magnitude(left));
    return left * right;
  };
  std::vector<Exact> stack;
  for (const Step& step : steps_) {
    if (step.symbol == number_step || step.symbol == parameter_step) {
      stack.push_back(step.symbol == number_step ? step.number : arguments[step.number]);
      continue;
    }
    const Exact right = stack.back();
    stack.pop_back();
    Exact& left = stack.back();
    if (step.symbol == '^') {
      require(right >= 0 && right <= 64);
      const Exact base = std::exchange(left, 1);
      for (Exact times = 0; times < right; ++times) left = product(left, base);
    } else if (step.symbol == '/') {
      require(right != 0);
      left /= right;
    } else {
      left = step.symbol == '*' ? product(left, right) : step.symbol == '+' ? left + right : left - right;
    }
    require(magnitude(left) <= largest);
  }
  require(stack[1] - stack[0] < largest);
  return {stack[0], stack[1]};
}

}  // namespace shuffleproof::native
