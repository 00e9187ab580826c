#include "languages/c/interpreter/deck/row.hpp"

#include <algorithm>

namespace shuffleproof::c {

bool Row::has_cards() const {
  return std::ranges::count(contents, Content::unknown) == 0 && count_different(cards()) > 1;
}

std::vector<CardValue> Row::cards() const {
  std::vector<CardValue> known;
  for (std::size_t element = 0; element < size(); ++element) {
    if (contents[element] == Content::known) known.push_back(values[element]);
  }
  std::ranges::sort(known);
  return known;
}

Row row_of(Memory& memory, const Sequence& sequence) try {
  Row row{.places = elements_of(memory, sequence)};
  std::vector<Field> fields = row.places.empty() ? std::vector<Field>{} : sequence.fields();
  std::erase_if(fields, [&](const Field& field) { return std::ranges::count(sequence.unused_fields, field.name) > 0; });
  for (const Address place : row.places) {
    row.contents.push_back(is_unknown(memory, place, fields) ? Content::unknown
                           : is_blank(memory, place, fields) ? Content::blank
                                                             : Content::known);
    row.values.push_back(row.contents.back() == Content::unknown ? CardValue{} : value_of_card(memory, place, fields));
  }
  return row;
} catch (const Faulted&) {
  return {};
} catch (const Undecided&) {
  return {};
}

Extent extent_of(const Row& row, const Sequence& sequence) {
  auto end = static_cast<std::uint32_t>(row.size());
  if (!sequence.is_contiguous()) return {end};
  const auto is_zero = [](const CardValue& value) { return is_filled_with(value, 0); };
  const auto is_letter = [](const CardValue& value) { return !value.empty() && value[0] >= "# "; };
  const auto zero = std::ranges::find_if(row.values, is_zero);
  const bool ends_text = sequence.card->form == Form::character && std::all_of(row.values.begin(), zero, is_letter);
  if (zero != row.values.end() && zero != row.values.begin() && (ends_text || sequence.card->form == Form::pointer))
    return {static_cast<std::uint32_t>(zero - row.values.begin()), true};

  while (end > 0 && row.is_blank(end - 1)) --end;
  if (end == 0 || end < row.size() || row.contents.back() == Content::unknown) return {end};
  std::uint32_t filler = end;
  while (filler > 0 && row.values[filler - 1] == row.values.back()) --filler;
  // Two equal cards at the end may be the jokers.
  return {filler > 0 && end - filler >= (is_end_mark(row.values.back()) ? 2U : 3U) ? filler : end};
}

std::size_t count_different(std::vector<CardValue> values) {
  std::ranges::sort(values);
  return std::unique(values.begin(), values.end()) - values.begin();
}

}  // namespace shuffleproof::c
