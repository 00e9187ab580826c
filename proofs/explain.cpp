#include "proofs/explain.hpp"

#include <fmt/format.h>

#include "languages/table.hpp"
#include "proofs/kernel/normal_loop.hpp"
#include "support/numbers.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

using kernel::Linear;

std::string percent(const mpq_class& share) { return decimal(share * 100, 3) + "%"; }

// "1.25 times as often as", "0.0061% more often than"
std::string how_often(const mpq_class& ratio) {
  if (abs(ratio - 1) >= mpq_class(1, 10)) return decimal(ratio, 3) + " times as often as";
  return percent(abs(ratio - 1)) + (ratio > 1 ? " more" : " less") + " often than";
}

// "n", "(n-1)", "(2n)", "4", "(n^3+1)"
std::string in_n(const kernel::Polynomial& polynomial) {
  std::string text;
  for (std::size_t power = polynomial.size(); power-- > 0;) {
    const mpz_class& multiple = polynomial[power];
    if (multiple == 0) continue;
    text += multiple < 0 ? "-" : text.empty() ? "" : "+";
    if (power == 0 || abs(multiple) != 1) text += mpz_class(abs(multiple)).get_str();
    if (power > 0) text += power == 1 ? "n" : fmt::format("n^{}", power);
  }
  return text == "n" || text.find('n') == std::string::npos ? text : "(" + text + ")";
}

kernel::Polynomial as_polynomial(const Linear& form) { return {form[Linear::constant], form[Linear::size]}; }

// The number of paths, for loops whose widths depend on n alone: "n^n". An exponent that is not linear is "k".
std::string paths_in_n(const std::vector<kernel::NormalLoop>& loops) {
  std::vector<std::string> bases;
  std::vector<std::optional<Linear>> exponents;
  for (const kernel::NormalLoop& loop : loops) {
    std::vector<kernel::Polynomial> widths = loop.key_widths;
    for (const Linear& width : loop.draw_widths()) widths.push_back(as_polynomial(width));
    for (const kernel::Polynomial& width : widths) {
      if (bases.empty() || bases.back() != in_n(width)) {
        bases.push_back(in_n(width));
        exponents.emplace_back(Linear(0));
      }
      std::optional<Linear>& exponent = exponents.back();
      exponent = exponent && loop.passes ? std::optional(*exponent + loop.turns() * *loop.passes) : std::nullopt;
    }
  }
  for (std::size_t index = 0; index < bases.size(); ++index) {
    bases[index] += "^" + (exponents[index]    ? in_n(as_polynomial(*exponents[index]))
                           : bases.size() == 1 ? "k"
                                               : fmt::format("k{}", index + 1));
  }
  return fmt::format("{}", fmt::join(bases, " * "));
}

// A chance that rounding would make look fair is given by its distance from the fair one: "1/6 + about 1.2e-48".
std::string beside(const mpq_class& chance, const mpq_class& fair) {
  constexpr std::size_t longest_exact = 60;
  if (std::string exact = chance.get_str(); exact.size() <= longest_exact) return exact;
  if (decimal(chance, 3) != decimal(fair, 3)) return readable(chance);
  return fmt::format("{} {} about {}", fair.get_str(), chance > fair ? '+' : '-', decimal(abs(chance - fair), 2));
}

std::string beside_fair(const mpq_class& chance, const mpz_class& choices) {
  return beside(chance, fraction(1, choices));
}

// "card 3", "cards 1 and 2"
std::string cards_in_words(const std::vector<std::int64_t>& cards) {
  if (cards.size() == 1) return fmt::format("card {}", cards[0] + 1);
  return fmt::format("cards {} and {}", cards[0] + 1, cards[1] + 1);
}

Explanation chain_words(bool mirrored) {
  if (mirrored) {
    return {"each step sends one new card to each of the places so far with equal chance",
            "Suppose that the first k cards are in a uniformly random order. A step sends the next card to each of "
            "k + 1 places with equal chance, and each order of the k + 1 cards arises in just one way, so they are in "
            "a uniformly random order too. At k = n every order has chance 1/n!. Independent moves before or after "
            "this chain cannot change that."};
  }
  return {"each step fills one position with any of the unsettled cards, with equal chance",
          "A step brings each of the k unsettled cards with chance 1/k to a position that is fixed beforehand, and "
          "the chain leaves that card alone from then on. So every order has chance 1/n * 1/(n-1) * ... * 1/2 = 1/n!. "
          "Independent moves before or after this chain cannot change that."};
}

Explanation words_of(Reduction reduction) {
  if (reduction == Reduction::wide_keys) {
    return {"the cards are sorted by random keys, which are equally likely to be in each order",
            "Each card gets its key in the same way and independently, so exchanging the keys of two cards changes no "
            "chance. Only ties could favour an order."};
  }
  return {"it draws again until it gets a card or a place that is still free, and each of those is equally likely",
          "Every try gives each the same chance, whatever has been taken, and a try that fails changes nothing. With k "
          "left, each is taken next with chance 1/k. So every sequence of choices is equally likely, and the result "
          "is those choices in a fixed arrangement."};
}

class Explainer {
 public:
  Explainer(const ProvedStep& proved, const kernel::ShuffleSubject& subject, const Source& source)
      : proved_(proved), subject_(subject), source_(source), space_(proved.space), n_(proved.step.claim.sizes.first) {}

  Explanation operator()(const kernel::Divisibility& rule) const {
    const mpz_class& total = proved_.figure.get_num();
    const mpz_class wanted = space_.wanted();
    const bool by_factorial = space_.is_every_order();
    const std::string name = by_factorial ? fmt::format("{}!", n_) : "N";
    std::string argument =
        fmt::format("Here D is {0}. A chance of 1/{1} would need D to be a multiple of {1}, which is {2}",
                    readable(total), name, readable(wanted));
    if (const std::optional<std::int64_t> prime = rule.prime) {
      const auto exponent_in = [&](const mpz_class& number) {
        mpz_class rest;
        return mpz_remove(rest.get_mpz_t(), number.get_mpz_t(), mpz_class(*prime).get_mpz_t());
      };
      argument += fmt::format("; but the prime {} divides {} {}, and D {}", *prime, name, times(exponent_in(wanted)),
                              times(exponent_in(total)));
    }
    argument += total < wanted ? fmt::format(". As D is the smaller, some {}s never come up.", space_.noun()) : ".";
    return {fmt::format("the chance of every {} is a whole multiple of 1/D, and {} does not divide D", space_.noun(),
                        by_factorial ? name : fmt::format("N, the number of {}s,", space_.noun())),
            argument, true};
  }

  Explanation operator()(const kernel::Position& rule) const {
    const auto position = [&](std::size_t index) { return rule.positions[index] + proved_.origin; };
    const std::string if_fair = fmt::format("If all {}s were equally likely", space_.noun());
    const char* of_result = space_.is_sample() ? " of the sample" : "";
    if (rule.cards.size() == 2) {
      return {
          fmt::format("{} end in positions {} and {}{} with chance {}, not 1/{}", cards_in_words(rule.cards),
                      position(0), position(1), of_result, beside_fair(proved_.figure, n_ * (n_ - 1)), n_ * (n_ - 1)),
          if_fair + ", two cards would be equally likely in every pair of positions.", true};
    }
    const mpq_class fair = space_.fair_chance(static_cast<Slot>(rule.cards[0]), static_cast<Slot>(rule.positions[0]));
    const std::string ends =
        fair == 0 ? "stays in place" : fmt::format("ends in position {}{}", position(0), of_result);
    return {fmt::format("{} {} with chance {}, not {}", cards_in_words(rule.cards), ends, beside(proved_.figure, fair),
                        fair.get_str()),
            needs_whole_deck(space_.goal)
                ? if_fair + ", no card would stay in place, and each would be equally likely in every other position."
                : if_fair + ", every card would be equally likely in every position.",
            true};
  }

  Explanation operator()(const kernel::Inclusion& rule) const {
    const bool two = rule.cards.size() == 2;
    const mpq_class fair = fraction(space_.size, n_) * (two ? fraction(space_.size - 1, n_ - 1) : 1);
    return {fmt::format("{} {} taken with chance {}, not {}", cards_in_words(rule.cards), two ? "are both" : "is",
                        beside(proved_.figure, fair), fair.get_str()),
            fmt::format("If all sets of {} were equally likely, every {} would be taken equally often.", space_.size,
                        two ? "pair of cards" : "card"),
            true};
  }

  Explanation operator()(const kernel::Parity& /*rule*/) const {
    return {fmt::format("an even order comes up with chance {}, not 1/2", beside_fair(proved_.figure, 2)),
            "An order is even if an even number of swaps sorts it. Half of all orders are even, so a fair shuffle "
            "deals one half of the time.",
            true};
  }

  Explanation operator()(const kernel::Chain& rule) const {
    if (n_ == 1) return {"one card has only one order"};
    Explanation words = chain_words(rule.mirrored);
    if (space_.is_sample() && !rule.mirrored) {
      words.argument = fmt::format(
          "A step brings each of the k unsettled cards with chance 1/k to a position that is fixed beforehand. The "
          "sample is {0} of those positions, so every list of {0} different cards has the same chance.",
          space_.size);
    }
    return with_result(std::move(words));
  }

  Explanation operator()(const kernel::CycleChain& /*rule*/) const {
    return {"each step swaps one more card with any of the others in its range, but never with itself",
            "A swap of two cards from different cycles joins those cycles, so the n - 1 swaps leave a single cycle. "
            "Each of the (n-1)! equally likely paths makes a different one, and there are just (n-1)! cycles."};
  }

  Explanation operator()(const kernel::Lumping& /*rule*/) const {
    return {verdict_of("a count of every path"),
            "Cards that the rest of the program treats alike are counted together, so the chance of every set is found "
            "exactly without listing the sets.",
            true};
  }

  Explanation operator()(const kernel::Excess& rule) const {
    const Order outcome(rule.cards.begin(), rule.cards.end());
    const mpq_class fair = fraction(space_.wants(outcome) ? 1 : 0, space_.wanted());
    return {fmt::format("the {} {} comes up with chance at least {}, where a fair shuffle gives it {}",
                        space_.wants(outcome) ? space_.noun() : "order", to_text(outcome), beside(proved_.figure, fair),
                        fair.get_str()),
            fmt::format("That is its chance from the paths of up to {} alone. Longer paths can only add to it.",
                        counted(rule.depth, "draw")),
            true};
  }

  Explanation operator()(const kernel::Extrapolation& /*rule*/) const {
    return {verdict_of("a sum over any number of tries"),
            "After the first few draws, later tries only repeat the pattern of earlier ones with smaller chances, so "
            "all the tries add up exactly, as a geometric series does.",
            true};
  }

  Explanation operator()(const kernel::LoopChain& rule) const { return chain_words(rule.mirrored); }

  Explanation operator()(const kernel::Branches& /*rule*/) const {
    return with_result(
        {"whatever was drawn before, each step settles one more card, with every choice equally likely",
         "With k cards left, a step either fills one position with any of them or sends one of them to any of the k "
         "positions left, with chance 1/k each. That is so on every branch, so every order has chance 1/n * 1/(n-1) "
         "* ... * 1/2 = 1/n!."});
  }

  Explanation operator()(const kernel::Exhaustive& /*rule*/) const {
    return {verdict_of("a count of every path"), "", true};
  }

  Explanation operator()(const kernel::LongRun& /*rule*/) const {
    const bool is_of_orders = proved_.step.claim.goal == Goal::order && !source_.options.take;
    return {fmt::format("however many turns the loop takes, every chance is a whole multiple of a power of 1/{}",
                        readable(proved_.figure.get_num())),
            fmt::format("A fair chance is no such multiple, since the number of {} has a prime factor that {} lacks. "
                        "More turns can make the bias smaller, but never end it.",
                        is_of_orders ? "orders" : "outcomes", readable(proved_.figure.get_num())),
            true};
  }

  Explanation operator()(const kernel::SortByKeys& /*rule*/) const {
    const KeySort sort = subject_.key_sort(static_cast<int>(n_)).value();
    if (sort.riffles > 0) {
      return {"riffles leave the deck in its first order more often than they reverse it",
              "Riffling k times is the inverse of giving each card a random key of k bits and sorting by the keys. "
              "Cards with equal keys stay in order, so a tie can spoil the reversed order but never the first.",
              true};
    }
    if (sort.is_stable) {
      return {"cards with equal keys stay in order, so the first order comes up more often than its reverse",
              "The keys are as likely to rise along the deck as to fall. The reverse needs them to fall strictly, but "
              "the first order also comes up when some are equal.",
              true};
    }
    return {fmt::format("there are {0}^{1} equally likely ways to draw the keys, and {1}! does not divide that",
                        sort.values.get_str(), n_),
            fmt::format("Only ties between keys spoil it: two given cards tie with a chance of up to {}.",
                        readable(fraction(sort.most_alike, sort.values))),
            true};
  }

  Explanation operator()(const kernel::Path& /*rule*/) const {
    const std::string file = front_end_of(source_.language).is_real_code ? printable(source_.name) + ", " : "";
    return {proved_.fault ? file + describe(*proved_.fault) : "", "", true};
  }

  Explanation operator()(const kernel::LoopCoprime& rule) const {
    const std::string paths = paths_in_n(kernel::fault_free_loops(subject_, proved_.step.claim.sizes));
    if (paths.empty()) return {"it makes no draw, so only one order comes up"};
    return {fmt::format("there are {0} equally likely paths, and n! does not divide {0}", paths),
            fmt::format("A fair shuffle would give each of the n! orders the same number of paths, so n! would divide "
                        "{0}. But from n = {2}, {1} is a factor of n! that is greater than 1 and has no prime in "
                        "common with {0}.",
                        paths, to_text(rule.factor), rule.factor.with_n ? 2 - rule.factor.offset : rule.factor.offset)};
  }

  Explanation operator()(const kernel::LoopFewPaths& /*rule*/) const {
    return {"there are fewer paths than the n! orders, so some orders never come up",
            "The number of paths is the product of the sizes of the draws' ranges. These sizes are different numbers "
            "up to n, but not all of 2, 3, ..., n, so their product is less than n!."};
  }

  // The rules on arithmetic say nothing of a shuffle.
  Explanation operator()(const auto& /*rule*/) const { return {}; }

 private:
  std::string verdict_of(std::string_view method) const {
    const bool uniform = proved_.step.claim.outcome == kernel::Outcome::uniform;
    if (space_.wanted() == 1) {
      return fmt::format("{} finds that the only {} {} up", method, space_.noun(),
                         uniform ? "always comes" : "does not always come");
    }
    const char* others = !needs_whole_deck(space_.goal) ? ""
                         : uniform                      ? ", and that no other order comes up"
                                                        : ", or that another order comes up";
    return fmt::format("{} finds that the {} are {}equally likely{}", method, counted(space_.wanted(), space_.noun()),
                       uniform ? "" : "not ", others);
  }

  // Goes on from fair orders to the goal.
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
  // The steps of a reduced graph are not the program's, so the argument to give is the one that reduced it.
  if (proved.reduction && proved.reduction != Reduction::postponed_draws &&
      proved.step.claim.outcome == kernel::Outcome::uniform)
    return words_of(*proved.reduction);
  return std::visit(Explainer(proved, subject, source), proved.step.rule);
}

void add_sentence(std::string& paragraph, const std::string& sentence) {
  if (!sentence.empty()) paragraph += (paragraph.empty() ? "" : " ") + sentence;
}

std::string witness_in_words(const Counts& counts) {
  const OutcomeSpace& space = counts.space;
  if (counts.unwanted) {
    return fmt::format("the order {} has chance {}, though it is not a {}", to_text(counts.unwanted->order),
                       readable(fraction(counts.unwanted->count, counts.total)), space.noun());
  }
  const OrderCount& likeliest = counts.likeliest.front();
  const auto chance = [&](const mpz_class& count) {
    return beside_fair(fraction(count, counts.total), space.wanted());
  };
  return fmt::format("the {} {} has chance {} and {} has {}, where a fair shuffle gives each {}", space.noun(),
                     to_short_text(likeliest.order), chance(likeliest.count), to_short_text(counts.rarest.order),
                     chance(counts.rarest.count), readable(fraction(1, space.wanted())));
}

std::string bias_in_words(const Counts& counts) {
  const std::string_view noun = counts.space.noun();
  const mpz_class wanted = counts.space.wanted();
  std::string spread = fmt::format("some deals are not {}s", noun);
  if (counts.reached < wanted) {
    spread = fmt::format("only {} of the {} can come up", readable(counts.reached), counted(wanted, noun));
  } else if (!counts.unwanted) {
    spread = fmt::format("the likeliest {} comes up {} the rarest", noun,
                         how_often(fraction(counts.likeliest.front().count, counts.rarest.count)));
  }
  return fmt::format("At n = {} {}, and {} of all deals would have to change to make it fair.", counts.cards, spread,
                     percent(counts.total_variation));
}

std::string bias_in_words(const PositionBias& bias) {
  const mpq_class fair = bias.space.fair_chance(bias.card, bias.position);
  const bool is_set = bias.space.goal == Goal::set;
  const std::string card = fmt::format("At n = {} card {}", bias.cards, bias.card + 1);
  const std::string ends =
      is_set ? "ends in the sample" : fmt::format("ends in position {}", bias.position + bias.origin);
  if (bias.chance == 0) {
    return fmt::format("{} never {}, where a fair shuffle puts it with chance {}.", card, ends, fair.get_str());
  }
  if (fair == 0) return fmt::format("{} stays in place with chance {}, and never should.", card, readable(bias.chance));
  return fmt::format("{} {} with chance {}, which is {} it should.", card, ends, beside(bias.chance, fair),
                     how_often(bias.chance / fair));
}

std::int64_t seed_bits_for(const mpz_class& outcomes) {
  const mpz_class greatest = outcomes - 1;
  return greatest == 0 ? 0 : static_cast<std::int64_t>(mpz_sizeinbase(greatest.get_mpz_t(), 2));
}

}  // namespace shuffleproof
