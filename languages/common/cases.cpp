// A progression is cut, by residues or in two, until the term is monotone on each piece. Where its value changes is
// then found by bisection. So rand() % m takes m pieces, and a scaled rand() takes m searches.
#include "languages/common/cases.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "languages/common/shapes.hpp"
#include "support/limits.hpp"

namespace shuffleproof::native {
namespace {

class Splitter {
 public:
  Splitter(const Terms& terms, TermId term) : terms_(terms), term_(term), operation_(terms[term].operation) {}

  Split run(const Domain& domain) && {
    Domain pending(domain.rbegin(), domain.rend());
    while (!pending.empty() && result_.problem == Split::Problem::none) {
      const Progression values = pending.back();
      pending.pop_back();
      spend();
      const Analysis found = analyse_signed(terms_, term_, values);
      if (const Shape* shape = std::get_if<Shape>(&found)) {
        add_monotone(values, *shape);
      } else if (const Cut* how = std::get_if<Cut>(&found)) {
        cut(values, *how, pending);
      } else {
        result_.problem = Split::Problem::undefined;
      }
    }
    for (auto& [value, runs] : domains_) {
      result_.cases.push_back({low_bits(value, operation_.width), std::make_shared<const Domain>(std::move(runs))});
    }
    return std::move(result_);
  }

 private:
  void spend() {
    result_.steps += terms_[term_].size;
    if (domains_.size() > limits::c_draw_cases) result_.problem = Split::Problem::too_many;
  }

  void cut(const Progression& values, const Cut& how, Domain& pending) {
    for (Exact residue = how.residues - 1; residue >= 0; --residue) {
      pending.push_back(
          {values.at(residue), values.step * how.residues, (values.count - residue - 1) / how.residues + 1});
    }
    if (how.residues == 0) {
      pending.push_back({values.at(how.index), values.step, values.count - how.index});
      pending.push_back({values.first, values.step, how.index});
    }
    pieces_ += std::max<Exact>(how.residues, 1);
    if (pieces_ > limits::c_draw_pieces) result_.problem = Split::Problem::too_many;
  }

  std::uint64_t value_at(Exact draw) {
    spend();
    // The term is defined at both ends of a monotone stretch, and so in between.
    return terms_.evaluate(term_, [&](const Term&) { return static_cast<std::uint64_t>(draw); }).value_or(0);
  }

  void add_monotone(const Progression& values, const Shape& shape) {
    if (std::min(values.count, magnitude(shape.to - shape.from)) > limits::c_draw_cases) {
      result_.problem = Split::Problem::too_many;
    }
    for (Exact start = 0; start < values.count && result_.problem == Split::Problem::none;) {
      const std::uint64_t value = value_at(values.at(start));
      Exact same = shape.is_flat() ? values.count - 1 : start;
      for (Exact other = shape.is_affine ? same + 1 : values.count; other - same > 1;) {
        const Exact middle = same + (other - same) / 2;
        (value_at(values.at(middle)) == value ? same : other) = middle;
      }
      Domain& runs = domains_[sign_extended(value, operation_.width)];
      const Progression run{values.at(start), values.step, same + 1 - start};
      if (!runs.empty() && runs.back().step == run.step && runs.back().at(runs.back().count) == run.first) {
        runs.back().count += run.count;
      } else {
        runs.push_back(run);
      }
      start = same + 1;
    }
  }

  const Terms& terms_;
  TermId term_;
  Operation operation_;
  Exact pieces_ = 0;
  std::map<std::int64_t, Domain> domains_;
  Split result_;
};

}  // namespace

Split split(const Terms& terms, TermId term, const Domain& domain) { return Splitter(terms, term).run(domain); }

std::optional<Exact> values_at_most(const Terms& terms, TermId term, const Progression& range) {
  const Operation operation = terms[term].operation;
  const Term& right = terms[terms[term].right];
  if (operation.op == Op::trunc) return power_of_two(operation.width);
  if (operation.op == Op::urem || operation.op == Op::srem || operation.op == Op::bit_and) {
    if (right.sort != Term::Sort::constant) return std::nullopt;
    return operation.op == Op::bit_and ? power_of_two(std::popcount(right.bits)) : Exact{right.bits};
  }
  const Analysis found = analyse(terms, term, range);
  const Shape* shape = std::get_if<Shape>(&found);
  return shape ? std::optional(magnitude(shape->to - shape->from) + 1) : std::nullopt;
}

}  // namespace shuffleproof::native
