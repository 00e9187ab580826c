// Values that stay symbolic: functions of the current draw, or of cards. No term is a function of both.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "languages/common/operation.hpp"

namespace shuffleproof::native {

using TermId = std::uint32_t;

struct Term {
  enum class Sort : std::uint8_t { constant, draw, card, operation };

  Sort sort = Sort::constant;
  Operation operation;     // every term has a width
  TermId left = 0;         // for a card: its number
  TermId right = 0;        // for a card: the offset of the bytes
  std::uint64_t bits = 0;  // of a constant
  bool has_draw = false;
  std::uint32_t size = 1;  // written out as a tree

  bool operator==(const Term&) const = default;
};

// Equal terms have equal ids.
class Terms {
 public:
  static constexpr std::uint32_t largest = 200;

  const Term& operator[](TermId id) const { return terms_[id]; }

  TermId constant(std::uint64_t bits, std::uint8_t width);
  TermId draw();
  TermId card(std::uint32_t card, std::uint32_t offset, std::uint8_t width);

  // Sums and XORs of cards are simplified, so that a swap written with them gives the cards back.
  TermId combine(Operation operation, TermId left, TermId right);

  // The same term with each card renamed.
  TermId renamed(TermId id, const std::function<std::uint32_t(std::uint32_t)>& new_name);

  // `leaf` gives the bits of a draw or a card. None where some operation is undefined.
  template <class Leaf>
  std::optional<std::uint64_t> evaluate(TermId id, const Leaf& leaf) const {
    const Term& term = terms_[id];
    if (term.sort == Term::Sort::constant) return term.bits;
    if (term.sort != Term::Sort::operation) return leaf(term);
    const std::optional<std::uint64_t> left = evaluate(term.left, leaf);
    const std::optional<std::uint64_t> right = evaluate(term.right, leaf);
    return left && right ? apply(term.operation, *left, *right) : std::nullopt;
  }

 private:
  struct Hash {
    std::size_t operator()(const Term& term) const;
  };

  TermId intern(const Term& term);
  TermId node(Operation operation, TermId left, TermId right);
  TermId truncated(TermId id, std::uint8_t width);
  TermId collected(Operation operation, TermId left, TermId right);
  void count_parts(TermId id, bool is_xor, int sign, std::map<TermId, int>& counts) const;

  std::vector<Term> terms_;
  std::unordered_map<Term, TermId, Hash> ids_;
};

}  // namespace shuffleproof::native
