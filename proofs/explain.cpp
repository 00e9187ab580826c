#include "proofs/explain.hpp"

#include <fmt/format.h>

#include "languages/table.hpp"
#include "proofs/certificate.hpp"
#include "proofs/chance_words.hpp"
#include "proofs/path_count.hpp"
#include "proofs/sentences.hpp"
#include "support/numbers.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

// "card 3", "cards 1 and 2"
std::string cards_in_words(const std::vector<std::int64_t>& cards) {
  if (cards.size() == 1) return fmt::format("card {}", cards[0] + 1);
  return fmt::format("cards {} and {}", cards[0] + 1, cards[1] + 1);
}

Explanation at_one_size(std::string reason, std::string argument = {}) {
  return {std::move(reason), std::move(argument), true};
}

Explanation by_figure(std::string reason, std::string argument) {
  return {std::move(reason), std::move(argument), true, true};
}

Explanation chain_words(bool mirrored) {
  Explanation words{"it fills the positions one at a time, giving every remaining card the same chance",
                    "The first position to be filled gets each of the n cards with chance 1/n, the next gets each of "
                    "the others with chance 1/(n-1), and so on. So every order has chance 1/n * 1/(n-1) * ... * 1/2 = "
                    "1/n!."};
  if (mirrored) {
    words = {"it adds the cards one at a time, each equally likely to go to any position so far",
             "Suppose that all orders of the first k cards are equally likely. The next card goes to each of k + 1 "
             "positions with the same chance, and each order of the k + 1 cards can arise in just one way, so these "
             "are equally likely too. Once all n cards are in, every order has chance 1/n!."};
  }
  add_sentence(words.argument, "Any other moves, before or after, do no harm, as they do not depend on these draws.");
  return words;
}

Explanation words_of(Reduction reduction) {
  if (reduction == Reduction::wide_keys) {
    return {"it sorts the cards by random keys, and every order of the keys is equally likely",
            "Each card gets its key in the same way, and independently of the others, so exchanging the keys of two "
            "cards changes no chance. Only two equal keys could favour an order."};
  }
  return {"it draws again until it gets an unused card or position, and each of those is equally likely",
          "A try that fails changes nothing, so with k choices left each is the next with chance 1/k. Every sequence "
          "of choices is therefore equally likely, and the result is those choices in a fixed arrangement."};
}

// Has one call operator for each rule of the kernel.
class Explainer {
 public:
  Explainer(const ProvedStep& proved, const kernel::ShuffleSubject& subject, const Source& source)
      : proved_(proved), subject_(subject), source_(source), space_(proved.space), n_(proved.step.claim.sizes.first) {}

  // Every chance is a whole number of `cases`, and the number of outcomes does not divide that.
  Explanation operator()(const kernel::Divisibility& rule) const {
    const mpz_class& cases = proved_.figure.get_num();
    const mpz_class wanted = space_.wanted();
    const std::string_view noun = space_.noun();
    constexpr int most_cards_written_out = 7;
    const std::string outcomes =
        space_.is_every_order() && n_ > most_cards_written_out ? fmt::format("{}!", n_) : readable(wanted);
    if (cases == 1)
      return by_figure(fmt::format("it always deals the same {}", needs_whole_deck(space_.goal) ? "order" : noun), "");
    if (cases < wanted) {
      return at_one_size(fmt::format("no more than {} of the {} {}s can come up", readable(cases), outcomes, noun),
                         fmt::format("Whatever comes up has a chance of at least 1 in {}.", readable(cases)));
    }
    std::string argument = fmt::format(
        "For each {} to get as many cases as any other, {} would have to divide the number of cases.", noun, outcomes);
    if (const std::optional<std::int64_t> prime = rule.prime) {
      const auto exponent_in = [&](const mpz_class& number) {
        mpz_class rest;
        return mpz_remove(rest.get_mpz_t(), number.get_mpz_t(), mpz_class(*prime).get_mpz_t());
      };
      argument += fmt::format(" But the prime {} divides {} {}, and the number of cases {}.", *prime, outcomes,
                              times(exponent_in(wanted)), times(exponent_in(cases)));
    }
    return at_one_size(
        fmt::format("the draws amount to {} equally likely cases, which cannot be shared evenly among the {} {}s",
                    readable(cases), outcomes, noun),
        argument);
  }

  Explanation operator()(const kernel::Position& rule) const {
    const auto position = [&](std::size_t index) { return rule.positions[index] + proved_.origin; };
    const std::string if_fair = fmt::format("If all {}s were equally likely", space_.noun());
    const char* of_result = space_.is_sample() ? " of the sample" : "";
    if (rule.cards.size() == 2) {
      return by_figure(fmt::format("{} end in positions {} and {}{} {}", cards_in_words(rule.cards), position(0),
                                   position(1), of_result, with_chance_not(fraction(1, n_ * (n_ - 1)))),
                       if_fair + ", two cards would be equally likely in every pair of positions.");
    }
    const mpq_class fair = space_.fair_chance(static_cast<Slot>(rule.cards[0]), static_cast<Slot>(rule.positions[0]));
    const std::string ends =
        fair == 0 ? "stays in place" : fmt::format("ends in position {}{}", position(0), of_result);
    return by_figure(
        fmt::format("{} {} {}", cards_in_words(rule.cards), ends, with_chance_not(fair)),
        needs_whole_deck(space_.goal)
            ? if_fair + ", no card would stay in place, and each would be equally likely in every other position."
            : if_fair + ", every card would be equally likely in every position.");
  }

  Explanation operator()(const kernel::Inclusion& rule) const {
    const bool two = rule.cards.size() == 2;
    const mpq_class fair = fraction(space_.size, n_) * (two ? fraction(space_.size - 1, n_ - 1) : 1);
    return by_figure(
        fmt::format("{} {} taken {}", cards_in_words(rule.cards), two ? "are both" : "is", with_chance_not(fair)),
        fmt::format("If all sets of {} were equally likely, every {} would be taken equally often.", space_.size,
                    two ? "pair of cards" : "card"));
  }

  Explanation operator()(const kernel::Parity& /*rule*/) const {
    return by_figure("the orders that take an even number of swaps to sort come up " + with_chance_not(fraction(1, 2)),
                     "Exactly half of all orders are of that kind, so a fair shuffle deals them half of the time.");
  }

  Explanation operator()(const kernel::Chain& rule) const {
    if (n_ == 1) return {"one card has only one order"};
    Explanation words = chain_words(rule.mirrored);
    if (space_.is_sample() && !rule.mirrored) {
      words.argument = fmt::format(
          "The first position to be filled gets each of the n cards with chance 1/n, the next gets each of the others "
          "with chance 1/(n-1), and so on. The sample is {0} of those positions, so every list of {0} different cards "
          "has the same chance.",
          space_.size);
    }
    return with_result(std::move(words));
  }

  Explanation operator()(const kernel::CycleChain& /*rule*/) const {
    return {"each step swaps one more card with any other in its range, but never with itself",
            "A swap of two cards from different cycles joins those cycles, so the n - 1 swaps leave a single cycle. "
            "The draws can fall in (n-1)! equally likely ways, each of which makes a different cycle, and there are "
            "just (n-1)! cycles."};
  }

  Explanation operator()(const kernel::Lumping& /*rule*/) const {
    return at_one_size(verdict_of("a count over every sequence of draws"),
                       "Cards that the rest of the program treats alike are counted together, so the chance of every "
                       "set is found exactly without listing the sets.");
  }

  Explanation operator()(const kernel::Excess& rule) const {
    const Order outcome(rule.cards.begin(), rule.cards.end());
    const mpq_class fair = fraction(space_.wants(outcome) ? 1 : 0, space_.wanted());
    return by_figure(fmt::format("the {} {} comes up with chance at least {}, where it should have {}",
                                 space_.wants(outcome) ? space_.noun() : "order", to_text(outcome),
                                 chance_beside(proved_.figure, fair), fair.get_str()),
                     fmt::format("That counts only the runs that end within {}. Longer runs can only add to it.",
                                 counted(rule.depth, "draw")));
  }

  Explanation operator()(const kernel::Extrapolation& /*rule*/) const {
    return at_one_size(verdict_of("adding up the chances over any number of tries"),
                       "After the first few draws, later tries only repeat the pattern of earlier ones with smaller "
                       "chances, so all the tries add up exactly, as a geometric series does.");
  }

  Explanation operator()(const kernel::LoopChain& rule) const { return chain_words(rule.mirrored); }

  Explanation operator()(const kernel::Branches& /*rule*/) const {
    return with_result(
        {"whatever was drawn before, each step places one more card, with every choice equally likely",
         "With k cards left, a step either fills one position with any of them or sends one of them to any of the k "
         "positions left, with chance 1/k each. So every order has chance 1/n * 1/(n-1) * ... * 1/2 = 1/n!."});
  }

  Explanation operator()(const kernel::Exhaustive& /*rule*/) const {
    return at_one_size(verdict_of("a count over every sequence of draws"));
  }

  Explanation operator()(const kernel::LongRun& /*rule*/) const {
    const bool is_of_orders = proved_.step.claim.goal == Goal::order && !source_.options.take;
    const char* outcomes = is_of_orders ? "orders" : "results";
    return at_one_size(
        fmt::format("the ways that the draws can fall cannot be shared evenly among the {}, however long the loop runs",
                    outcomes),
        fmt::format("Every chance is a whole number divided by a power of {0}. A fair chance is not, because the "
                    "number of {1} has a prime factor that {0} lacks. A longer loop can make the bias smaller, but "
                    "never remove it.",
                    readable(proved_.figure.get_num()), outcomes));
  }

  Explanation operator()(const kernel::SortByKeys& /*rule*/) const {
    const KeySort sort = subject_.key_sort(static_cast<int>(n_)).value();
    if (sort.riffles > 0) {
      return at_one_size(
          "riffles leave the deck as it began more often than they reverse it",
          "Undoing k riffles is the same as giving each card a random key of k bits and sorting by the keys. Cards "
          "with equal keys stay in order, which can spoil the reversed order but never the starting one.");
    }
    if (sort.is_stable) {
      return at_one_size(
          "cards with equal keys stay in order, so the starting order comes up more often than its reverse",
          "The keys are as likely to rise along the deck as to fall. The reverse needs all of them to differ, but the "
          "starting order also comes up when some are equal.");
    }
    return at_one_size(
        fmt::format("the keys can fall in {0}^{1} equally likely ways, which cannot be shared evenly among the {1}! "
                    "orders",
                    sort.values.get_str(), n_),
        fmt::format("Only equal keys spoil it: two given cards get the same key with a chance of up to {}.",
                    readable(fraction(sort.most_alike, sort.values))));
  }

  Explanation operator()(const kernel::Path& /*rule*/) const {
    const std::string file = front_end_of(source_.language).is_real_code ? printable(source_.name) + ", " : "";
    return at_one_size(proved_.fault ? file + describe(*proved_.fault) : "");
  }

  Explanation operator()(const kernel::LoopCoprime& rule) const {
    const std::string paths = paths_in_n(kernel::fault_free_loops(subject_, proved_.step.claim.sizes));
    if (paths.empty()) return {"it makes no draw, so it always deals the same order"};
    return {fmt::format("the draws can fall in {} equally likely ways, which cannot be shared evenly among the n! "
                        "orders",
                        paths),
            fmt::format("An even share needs n! to divide {0}. But from n = {2}, {1} is a factor of n! that is greater "
                        "than 1 and has no prime in common with {0}.",
                        paths, to_text(rule.factor), rule.factor.with_n ? 2 - rule.factor.offset : rule.factor.offset)};
  }

  Explanation operator()(const kernel::LoopFewPaths& /*rule*/) const {
    return {"the draws can fall in fewer than n! ways, so some of the n! orders never come up",
            "The number of ways is the product of the sizes of the draws' ranges. These sizes are different numbers "
            "up to n, but not all of 2, 3, ..., n, so their product is less than n!."};
  }

  // The rules on arithmetic say nothing of a shuffle.
  Explanation operator()(const auto& /*rule*/) const { return {}; }

 private:
  std::string with_chance_not(const mpq_class& fair) const {
    return fmt::format("with chance {}, not {}", chance_beside(proved_.figure, fair), fair.get_str());
  }

  std::string verdict_of(std::string_view method) const {
    const bool uniform = proved_.step.claim.outcome == kernel::Outcome::uniform;
    if (space_.wanted() == 1) {
      return fmt::format("{} shows that the only {} {} up", method, space_.noun(),
                         uniform ? "always comes" : "does not always come");
    }
    const char* others = !needs_whole_deck(space_.goal) ? ""
                         : uniform                      ? ", and that no other order comes up"
                                                        : ", or that another order comes up";
    return fmt::format("{} shows that the {} are {}equally likely{}", method, counted(space_.wanted(), space_.noun()),
                       uniform ? "" : "not ", others);
  }

  // Ends an argument about orders with what follows for the goal, if that is another.
  Explanation with_result(Explanation words) const {
    if (!space_.is_every_order())
      add_sentence(words.argument, fmt::format("So all {}s are equally likely.", space_.noun()));
    return words;
  }

  static std::string times(std::uint64_t count) {
    return count == 0 ? "not at all" : count == 1 ? "once" : fmt::format("{} times", count);
  }

  const ProvedStep& proved_;
  const kernel::ShuffleSubject& subject_;
  const Source& source_;
  const OutcomeSpace& space_;
  std::int64_t n_;
};

}  // namespace

Explanation explain(const ProvedStep& proved, const kernel::ShuffleSubject& subject, const Source& source) {
  // A reduction replaces the program's steps by simpler ones, so the reader needs its argument and not the rule's.
  if (proved.reduction && proved.reduction != Reduction::postponed_draws &&
      proved.step.claim.outcome == kernel::Outcome::uniform)
    return words_of(*proved.reduction);
  return std::visit(Explainer(proved, subject, source), proved.step.rule);
}

}  // namespace shuffleproof
