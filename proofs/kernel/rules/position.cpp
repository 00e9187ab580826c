// Biased, by where one or two cards end. Each goal fixes the chance that they end in given positions, or for a set, the
// chance that they are taken.
#include <algorithm>
#include <numeric>
#include <utility>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

// The weight of each placing of the cards. One card in slot s is placing s; two in s and t are placing s n + t.
using Table = std::vector<mpz_class>;

std::size_t placing_of(const std::vector<std::int64_t>& slots, std::size_t cards) {
  std::size_t placing = 0;
  for (const std::int64_t slot : slots) {
    require(slot >= 0 && std::cmp_less(slot, cards) && std::count(slots.begin(), slots.end(), slot) == 1,
            Premise::cards_in_deck, "the cards and the positions must be different ones of the deck");
    placing = placing * cards + static_cast<std::size_t>(slot);
  }
  return placing;
}

// Adds the bundle as if it moved nothing, and then corrects the placings that each arc does move.
void push(const Table& from, const Bundle& bundle, std::size_t cards, Table& to) {
  for (std::size_t placing = 0; placing < from.size(); ++placing)
    add_product(to[placing], from[placing], bundle.weight);
  std::vector<std::size_t> image(cards);
  std::iota(image.begin(), image.end(), 0);
  for (const Arc& arc : bundle.arcs) {
    const auto correct = [&](std::size_t before, std::size_t after) {
      add_product(to[after], from[before], arc.weight);
      mpz_submul(to[before].get_mpz_t(), from[before].get_mpz_t(), arc.weight.get_mpz_t());
    };
    if (from.size() == cards) {
      for (const Shift& shift : *arc.move) correct(shift.from, shift.to);
      continue;
    }
    for (const Shift& shift : *arc.move) image[shift.from] = shift.to;
    for (const Shift& shift : *arc.move) {
      if (shift.from == shift.to) continue;
      for (std::size_t other = 0; other < cards; ++other) {
        correct(shift.from * cards + other, shift.to * cards + image[other]);
        if (image[other] == other) correct(other * cards + shift.from, other * cards + shift.to);
      }
    }
    for (const Shift& shift : *arc.move) image[shift.from] = shift.from;
  }
}

// The weight of each placing of the cards at the end.
Table follow(const std::vector<std::int64_t>& cards, const Context& context) {
  const Flow& flow = context.flow();
  const bool two = cards.size() == 2;
  require(cards.size() == 1 || two, Premise::cards_in_deck, "the rule follows one or two cards");
  const std::size_t first = placing_of(cards, flow.cards);
  const std::size_t placings = two ? flow.cards * flow.cards : flow.cards;
  const std::uint64_t table_bytes = placings * (40 + 8 * limbs(flow.total));  // no weight exceeds the total

  Budget budget("following the cards", context.shuffle().memory_bytes);
  std::vector<Table> tables(flow.nodes.size());
  const auto table_at = [&](std::size_t node) -> Table& {
    if (tables[node].empty()) budget.hold(table_bytes);
    tables[node].resize(placings);
    return tables[node];
  };
  table_at(0)[first] = 1;
  for (std::size_t node = 0; node + 1 < flow.nodes.size(); ++node) {
    for (const Bundle& bundle : flow.nodes[node]) {
      std::uint64_t products = placings;
      for (const Arc& arc : bundle.arcs) products += arc.move->size() * (two ? 4 * flow.cards : 2);
      budget.spend(products * (8 + limbs(flow.total) * limbs(bundle.weight) / 2));
      push(tables[node], bundle, flow.cards, table_at(bundle.target));
    }
    tables[node] = Table();
    budget.release(table_bytes);
  }
  return std::move(tables.back());
}

Conclusion biased_by(const mpq_class& chance, const std::optional<mpq_class>& stated, const mpq_class& fair) {
  require(!stated || *stated == chance, Premise::chance_as_stated, "the chance is not the one stated");
  require(chance != fair, Premise::chance_unfair, "the chance is just what a uniform shuffle gives");
  return {Outcome::biased, chance};
}

// The lists of one or two different things, out of so many.
mpq_class lists(std::size_t things, std::size_t length) { return length == 1 ? things : things * things - things; }

}  // namespace

Conclusion derive(const Position& rule, const Context& context) {
  const WantedOutcomes wanted = context.wanted();
  require(rule.positions.size() == rule.cards.size() &&
              std::all_of(rule.positions.begin(), rule.positions.end(),
                          [&](std::int64_t position) { return std::cmp_less(position, wanted.size); }),
          Premise::cards_in_deck, "each card needs a position of the result");
  const Table table = follow(rule.cards, context);
  const mpq_class chance = mpq_class(table[placing_of(rule.positions, wanted.cards)]) / context.flow().total;
  if (wanted.goal == Goal::order) return biased_by(chance, rule.chance, 1 / lists(wanted.cards, rule.cards.size()));

  // Derangements and cycles leave no card in place, and treat all the other positions alike.
  require(rule.cards.size() == 1 && wanted.cards >= 2, Premise::goal_served,
          "for this goal the rule follows one card out of several");
  return biased_by(chance, rule.chance, mpq_class(rule.cards == rule.positions ? 0 : 1) / (wanted.cards - 1));
}

Conclusion derive(const Inclusion& rule, const Context& context) {
  const WantedOutcomes wanted = context.wanted();
  const Table table = follow(rule.cards, context);
  mpq_class weight;
  for (std::size_t placing = 0; placing < table.size(); ++placing) {
    if (placing % wanted.cards < wanted.size && placing / wanted.cards < wanted.size) weight += table[placing];
  }
  return biased_by(weight / context.flow().total, rule.chance,
                   lists(wanted.size, rule.cards.size()) / lists(wanted.cards, rule.cards.size()));
}

}  // namespace shuffleproof::kernel
