// The arguments by long division, by congruence and by induction on a tower of powers.
#include <fmt/format.h>

#include "proofs/claims/argument.hpp"
#include "proofs/claims/formula.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof {
namespace {

using kernel::ClosedForm;

// In brackets, if it may be a sum or a quotient.
std::string as_factor(const std::string& text) {
  int depth = 0;
  for (const char letter : text) {
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    if (depth == 0 && std::string_view("+-/%").find(letter) != std::string_view::npos) return bracketed(text);
  }
  return text;
}

// The coefficients are the differences of the polynomial at 0, so they are whole if its values are.
std::string in_binomials(ClosedForm polynomial, kernel::Budget& budget) {
  std::vector<Multiple> sum;
  for (int k = 0; !polynomial.empty(); ++k) {
    const std::string binomial = k == 0 ? "" : k == 1 ? "n" : fmt::format("C(n,{})", k);
    sum.insert(sum.begin(), {kernel::coefficient(polynomial, 0).get_num(), binomial});
    polynomial = kernel::sum(kernel::shifted(polynomial, 1, budget), -1, polynomial, budget);
  }
  return formula(sum);
}

// "f(n+2) = 5 * f(n+1) - 4 * f(n)", from the polynomial that has these roots.
std::string recurrence_with(const std::vector<mpz_class>& roots, kernel::Budget& budget) {
  ClosedForm polynomial = kernel::constant_form(1);
  for (const mpz_class& root : roots) polynomial = kernel::product(polynomial, kernel::form_of({1, -root}), budget);
  const auto term = [](std::size_t ahead) { return ahead == 0 ? std::string("f(n)") : fmt::format("f(n+{})", ahead); };
  std::vector<Multiple> sum;
  for (std::size_t ahead = roots.size(); ahead-- > 0;) {
    sum.push_back({-kernel::coefficient(polynomial, ahead).get_num(), term(ahead)});
  }
  return term(roots.size()) + " = " + formula(sum);
}

void show_whole(const ClosedForm& quotient, const kernel::Progression& sizes, kernel::Budget& budget,
                Argument& argument) {
  const std::vector<mpz_class> roots = kernel::roots_of(quotient);
  if (sizes.step != 1) {
    argument.passages.emplace_back(
        fmt::format("It is whole at the first {0} of these $n$. Each later value is a sum of whole multiples of the "
                    "{0} before it, so it is whole too.",
                    roots.size()));
  } else if (kernel::is_polynomial(quotient)) {
    argument.passages.emplace_back(
        fmt::format("It equals ${}$, and binomial coefficients are whole numbers.", in_binomials(quotient, budget)));
  } else {
    argument.passages.emplace_back(
        fmt::format("Call it $f(n)$. Multiplying out shows that ${}$. So by induction every value of $f$ "
                    "is whole, since it starts with these:",
                    recurrence_with(roots, budget)));
    const auto value = [&](const mpz_class& n) { return kernel::value_at(quotient, n, budget).get_num(); };
    tabulate({{"f(n)", value}}, sizes.first, roots.size(), argument);
  }
}

// Returns the gist.
std::string show_division(const Setting& setting, const std::string& name, const ClosedForm& dividend,
                          const kernel::Progression& sizes, Argument& argument) {
  kernel::Budget& budget = setting.budget;
  const ClosedForm divisor = kernel::closed_form_of(setting.subject.divisor, setting.first, budget);
  const auto [quotient, remainder] = kernel::long_division(dividend, divisor, budget);
  const mpz_class scale = kernel::common_denominator(quotient);
  const auto times_divisor = [&](const ClosedForm& factor) {
    return as_factor(setting.divisor) + " * " + as_factor(formula(factor));
  };
  if (setting.divides) {
    if (scale == 1) {
      argument.passages.emplace_back(fmt::format("Dividing gives ${} = {}$, and the second factor is a whole number.",
                                                 name, times_divisor(quotient)));
    } else {
      argument.passages.emplace_back(
          fmt::format("Dividing ${}$ by ${}$ gives ${}$.", name, setting.divisor, formula(quotient)));
      show_whole(quotient, sizes, budget, argument);
    }
    return fmt::format("the quotient is ${}$, which is always a whole number", formula(quotient));
  }
  const ClosedForm left_over = kernel::sum({}, scale, remainder, budget);
  const std::string size = formula(kernel::with_positive_lead(left_over, budget));
  const std::string bounds = fmt::format("$0 < {} < {}$ for $n >= {}$", size,
                                         formula(kernel::with_positive_lead(divisor, budget)), sizes.first.get_str());
  if (quotient.empty()) {
    argument.passages.emplace_back(fmt::format("Now {}, and no number divides a smaller positive one.", bounds));
    return "the dividend is too small: " + bounds;
  }
  const std::string whole_part = times_divisor(kernel::sum({}, scale, quotient, budget));
  argument.passages.emplace_back(fmt::format(
      "Dividing gives ${} = {} + {}$. So if ${}$ divided ${}$, it would divide ${}$. It cannot, because {}.",
      scale == 1 ? name : scale.get_str() + " * " + as_factor(name), whole_part, as_factor(formula(left_over)),
      setting.divisor, name, size, bounds));
  return fmt::format("the division leaves ${}$, and {}", formula(left_over), bounds);
}

std::string replacement_in_words(const kernel::Replacement& replacement, const Setting& setting, std::int64_t period) {
  const std::string part = formula(*replacement.part);
  if (replacement.part->op == syntax::Operator::factorial) {
    return fmt::format("${}$ is one of the factors of ${}$, which is therefore congruent to 0.", setting.divisor, part);
  }
  const auto raised = [](const std::string& base, std::int64_t exponent) {
    return exponent == 1 ? base : fmt::format("{}^{}", bracketed(base), exponent);
  };
  const std::string base = formula(replacement.part->operands[0]);
  const int k = replacement.vanishing_power;
  if (replacement.form.empty()) return fmt::format("${}$ is congruent to 0, and so is ${}$.", raised(base, k), part);
  const std::string turn = raised(base, period);
  if (k == 1)
    return fmt::format("${}$ is congruent to 1, so ${}$ is congruent to ${}$.", turn, part, formula(replacement.form));
  return fmt::format(
      "Write ${} = 1 + u$. Then $u^{}$ is congruent to 0, so by the binomial theorem ${}$ is congruent to ${}$.", turn,
      k, part, formula(replacement.form));
}

}  // namespace

Argument argue(const kernel::Quotient& /*rule*/, const Setting& setting) {
  Argument argument;
  const ClosedForm dividend = kernel::closed_form_of(setting.subject.dividend, setting.first, setting.budget);
  argument.gist = show_division(setting, setting.dividend, dividend, {setting.first}, argument);
  return argument;
}

Argument argue(const kernel::Congruence& rule, const Setting& setting) {
  Argument argument{fmt::format("modulo ${}$, ${}$ is {} congruent to 0", setting.divisor, setting.dividend,
                                setting.divides ? "always" : "never")};
  const ClosedForm divisor = kernel::closed_form_of(setting.subject.divisor, setting.first, setting.budget);
  for (std::int64_t offset = 0; offset < rule.period; ++offset) {
    const kernel::Progression sizes{setting.first + offset, rule.period};
    const kernel::Reduction reduction = kernel::reduced(setting.subject.dividend, divisor, sizes, setting.budget);
    std::string paragraph = offset == 0 ? fmt::format("Work modulo ${}$. ", setting.divisor) : "";
    if (rule.period > 1) {
      paragraph += fmt::format("Suppose that $n$ leaves the remainder {} when divided by {}. ",
                               mpz_class(sizes.first % rule.period).get_str(), rule.period);
    }
    for (const kernel::Replacement& replacement : reduction.replacements) {
      paragraph += replacement_in_words(replacement, setting, rule.period) + " ";
    }
    const std::string rest = formula(reduction.form);
    if (reduction.replacements.empty() || reduction.replacements.back().part != &setting.subject.dividend) {
      paragraph += fmt::format("Hence ${}$ is congruent to ${}$. ", setting.dividend, rest);
    }
    paragraph.pop_back();
    argument.passages.emplace_back(paragraph);
    if (!reduction.form.empty()) show_division(setting, rest, reduction.form, sizes, argument);
  }
  return argument;
}

Argument argue(const kernel::Lifting& /*rule*/, const Setting& setting) {
  const syntax::Expression& dividend = setting.subject.dividend;
  const kernel::Growth growth = kernel::growth_of(setting.subject, setting.first, setting.budget);
  const std::string g = growth.of_divisor.get_str();
  const std::string k = growth.of_exponents.get_str();
  const std::string y = formula(dividend.operands[1]);
  const std::string sum = growth.of_exponents == 2 ? "x + y"
                          : growth.of_exponents == 3
                              ? "x^2 + xy + y^2"
                              : fmt::format("x^{0} + ... + y^{0}", mpz_class(growth.of_exponents - 1).get_str());
  Argument argument{fmt::format("by induction, as each step in $n$ gives both sides another factor of {}", g)};
  argument.passages.emplace_back(fmt::format(
      "Use induction on $n$. At $n = {}$ the divisor is {}, and the claim is checked directly.",
      setting.first.get_str(), kernel::value_of(setting.subject.divisor, setting.first, setting.budget).get_str()));
  argument.passages.emplace_back(fmt::format(
      "Let $x = {0}$ and $y = {1}$, and suppose that ${2}$ divides $x - y$. At $n + 1$ the dividend is "
      "$x^{3} - y^{3} = (x - y)({4})$. Since {5} divides $x - y$, the {3} terms of the second bracket all leave the "
      "same "
      "remainder modulo {5}, so their sum is a multiple of {5}. Hence ${5} * {6}$, the divisor at $n + 1$, divides the "
      "product.",
      formula(dividend.operands[0]), dividend.op == syntax::Operator::add ? "-" + y : y, setting.divisor, k, sum, g,
      setting.divisor));
  return argument;
}

}  // namespace shuffleproof
