#include "questions/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/deadline.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using syntax::Operator;
using Part = Question::Part;

// Partial evaluation: whatever does not read the deck is worked out, and quantifiers with such bounds are unrolled.
class Analysis {
 public:
  explicit Analysis(const Question& question) : question_(question), evaluator_(question) {}

  Term term(const Part& node, std::int64_t coefficient) {
    Term term{coefficient, &node, {evaluator_.variables().begin(), evaluator_.variables().end()}};
    cards_.emplace();
    positions_.emplace();
    collect(node);
    const auto listed = [](const Slots& slots) -> std::optional<std::vector<Slot>> {
      if (!slots) return std::nullopt;
      return slots->empty() ? std::vector<Slot>{0} : std::vector(slots->begin(), slots->end());
    };
    term.cards = listed(cards_);
    term.positions = listed(positions_);
    return term;
  }

  void expand(const Part& node, std::int64_t coefficient, std::vector<Term>& terms) {
    const std::vector<Part>& operands = node.operands;
    const auto times = [&](std::int64_t factor) { return question_.multiply(coefficient, factor, node.place); };
    if (node.op == Operator::negate) return expand(operands[0], times(-1), terms);
    if (node.op == Operator::add || node.op == Operator::subtract) {
      expand(operands[0], coefficient, terms);
      return expand(operands[1], times(node.op == Operator::add ? 1 : -1), terms);
    }
    for (std::size_t side = 0; node.op == Operator::multiply && side < 2; ++side) {
      if (const auto factor = constant(operands[side])) return expand(operands[1 - side], times(*factor), terms);
    }
    if (node.op == Operator::sum && unroll(node, [&] { expand(operands[2], coefficient, terms); })) return;
    terms.push_back(term(node, coefficient));
  }

  bool is_past_limit() const { return turns_ > limits::question_terms; }

 private:
  using Slots = std::optional<std::set<Slot>>;

  // None too for a part that has no value; that is an error only if evaluation reaches it.
  std::optional<std::int64_t> constant(const Part& node) try {
    if (node.reads_deck || (node.variables & varying_) != 0) return std::nullopt;
    const std::int64_t value = evaluator_.evaluate(node);
    turns_ += evaluator_.turns();
    return value;
  } catch (const InputError&) {
    return std::nullopt;
  }

  bool unroll(const Part& quantifier, const std::function<void()>& visit) {
    const std::optional<std::int64_t> first = constant(quantifier.operands[0]);
    const std::optional<std::int64_t> last = constant(quantifier.operands[1]);
    if (!first || !last) return false;
    const std::int64_t end = question_.add(*last, 1, quantifier.place);
    for (std::int64_t index = *first; index < end && !is_past_limit(); ++index, ++turns_) {
      evaluator_.variable(quantifier.number) = index;
      visit();
    }
    return true;
  }

  // `from` is the number of the first slot. A number outside the deck needs no slot, as no deck gives it a card.
  void note(Slots& slots, std::optional<std::int64_t> number, int from) const {
    if (!number) {
      slots.reset();
    } else if (slots && *number >= from && *number - from < question_.cards()) {
      slots->insert(static_cast<Slot>(*number - from));
    }
  }

  // `a[p] == c` and `place(c) == p` say the same, so either the card or the position decides them. `other` is what the
  // read is compared with, if anything.
  void collect_read(const Part& read, std::optional<std::int64_t> other) {
    const std::optional<std::int64_t> own = constant(read.operands[0]);
    const bool is_cell = read.op == Operator::cell;
    if (!is_cell && other == question_.cards()) other.reset();  // n is the place of every card that is left out
    note(cards_, is_cell ? other : own, 1);
    note(positions_, is_cell ? own : other, 0);
    collect(read.operands[0]);
  }

  void collect(const Part& node) {
    if (!node.reads_deck || (!cards_ && !positions_)) return;
    const std::vector<Part>& operands = node.operands;
    const auto is_read = [](const Part& part) { return part.op == Operator::cell || part.op == Operator::place; };
    if (is_read(node)) return collect_read(node, std::nullopt);
    for (std::size_t side = 0; (node.op == Operator::equal || node.op == Operator::not_equal) && side < 2; ++side) {
      const std::optional<std::int64_t> other = is_read(operands[side]) ? constant(operands[1 - side]) : std::nullopt;
      if (other) return collect_read(operands[side], other);
    }
    const bool binds = operands.size() == 3;
    if (binds && unroll(node, [&] { collect(operands[2]); })) return;
    const std::uint64_t outer = varying_;
    if (binds) varying_ |= Question::bit_of(node.number);
    for (const Part& operand : operands) collect(operand);
    varying_ = outer;
  }

  const Question& question_;
  Evaluator evaluator_;
  Slots cards_;
  Slots positions_;
  std::uint64_t varying_ = 0;  // the variables whose range depends on the deck
  std::uint64_t turns_ = 0;
};

}  // namespace

std::optional<Support> Term::support() const {
  if (positions && (!cards || positions->size() <= cards->size())) return Support{Followed::positions, *positions};
  return cards ? std::optional(Support{Followed::cards, *cards}) : std::nullopt;
}

std::int64_t Term::value(const Question& question, Evaluator& evaluator) const {
  std::ranges::copy(variables, evaluator.variables().begin());
  return question.multiply(coefficient, evaluator.evaluate(*node), node->place);
}

Term whole_of(const Question& question) {
  Analysis analysis(question);
  const Term term = analysis.term(question.root(), 1);
  return analysis.is_past_limit() ? Term{.node = &question.root()} : term;
}

std::vector<Term> terms_of(const Question& question) {
  Analysis analysis(question);
  std::vector<Term> terms;
  analysis.expand(question.root(), 1, terms);
  if (analysis.is_past_limit()) return {Term{.node = &question.root()}};
  return terms;
}

void for_each_placing(const Support& support, int cards, const Placing& visit) {
  poll_deadline();
  std::vector<Slot> digits(support.slots.size());
  const std::size_t states = chain_states(cards, digits.size());
  const bool follows_cards = support.followed == Followed::cards;
  for (std::size_t state = 0; state < states; ++state) {
    const bool has_repeat =
        std::ranges::any_of(digits, [&](Slot digit) { return std::ranges::count(digits, digit) > 1; });
    if (!has_repeat) visit(state, follows_cards ? support.slots : digits, follows_cards ? digits : support.slots);
    for (auto digit = digits.rbegin(); digit != digits.rend() && ++*digit == cards; ++digit) *digit = 0;
  }
}

std::vector<std::int64_t> tabulate(const Question& question, const Support& support,
                                   std::span<const Term* const> terms) {
  std::vector<std::int64_t> values(chain_states(question.cards(), support.slots.size()));
  Evaluator evaluator(question);
  for_each_placing(support, question.cards(), [&](std::size_t state, auto cards, auto positions) {
    for (std::size_t k = 0; k < cards.size(); ++k) evaluator.put(cards[k], positions[k]);
    for (const Term* term : terms)
      values[state] = question.add(values[state], term->value(question, evaluator), term->node->place);
    for (std::size_t k = 0; k < cards.size(); ++k) evaluator.remove(cards[k], positions[k]);
  });
  return values;
}

void require_workable(const Question& question, const mpz_class& steps) {
  if (steps <= limits::question_work) return;
  question.refuse(question.root().place,
                  fmt::format("working this out for every deck takes {}, and the limit is {}", counted(steps, "step"),
                              readable(mpz_class(limits::question_work))),
                  "try a smaller n");
}

std::uint64_t steps_for(const Question& question, const Term& term) {
  Evaluator evaluator(question);
  for (int slot = 0; slot < question.size(); ++slot) evaluator.put(slot, slot);
  term.value(question, evaluator);
  return 1 + evaluator.turns();
}

}  // namespace shuffleproof
