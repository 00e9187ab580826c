#include "report/count_listing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "report/cell_text.hpp"
#include "report/outcome_words.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using Limbs = std::span<const mp_limb_t>;

struct Row {
  const Order& order;
  Limbs count;
  std::uint64_t rank;  // only for Listing::by_order
};

// The first shuffle decides the rows; but in lexicographic order there is a row for each order that any of them lists.
template <class Visitor>
void for_each_row(std::span<const CountResult* const> results, Listing listing, Visitor visit) {
  const Counts& counts = results.front()->figures;
  const OutcomeSpace& space = counts.space;
  Order order = first_order(counts.cards);
  if (listing == Listing::top) {
    for (const OrderCount& entry : counts.likeliest) {
      if (entry.count == 0 && !space.wants(entry.order)) continue;
      visit(Row{entry.order, {mpz_limbs_read(entry.count.get_mpz_t()), mpz_size(entry.count.get_mpz_t())}, 0});
    }
  } else if (!space.is_every_order()) {
    const std::vector<std::uint64_t> by_count =
        listing == Listing::by_count ? counts.table.ranks_by_count() : std::vector<std::uint64_t>();
    for (std::uint64_t k = 0; k < counts.table.size(); ++k) {
      const std::uint64_t rank = by_count.empty() ? k : by_count[k];
      if (std::ranges::none_of(results, [&](const CountResult* result) { return is_listed(result->figures, rank); }))
        continue;
      visit(Row{space.at(rank), counts.table.limbs_at(rank), rank});
    }
  } else if (listing == Listing::by_count) {
    for (const std::uint64_t rank : counts.table.ranks_by_count()) {
      set_to_rank(order, rank);
      visit(Row{order, counts.table.limbs_at(rank), rank});
    }
  } else {
    for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank) {
      visit(Row{order, counts.table.limbs_at(rank), rank});
      std::next_permutation(order.begin(), order.end());
    }
  }
}

bool deals_unwanted(std::span<const CountResult* const> results) {
  return std::ranges::any_of(results, [](const CountResult* result) { return result->figures.unwanted.has_value(); });
}

// The bars of one shuffle, in eighths of a character. On a terminal the colour tells over, under and just fair.
class Bars {
 public:
  Bars(const Output& output, const Counts& counts, std::size_t width, const mpq_class& longest_chance)
      : eighths_per_count_(8 * width / (longest_chance * counts.total)),
        fair_count_(fair_count(counts)),
        has_colour_(output.has_colour()),
        longest_(8 * width) {
    constexpr std::array<std::string_view, 8> tips{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    for (const Colour colour : {Colour::blue, Colour::green, Colour::yellow}) {
      for (std::size_t eighths = 0; eighths <= longest_; ++eighths) {
        std::string bar;
        for (std::size_t k = 0; k < eighths / 8; ++k) bar += "█";
        bars_.push_back(output.painted(bar.append(tips[eighths % 8]), colour) +
                        std::string(width - (eighths + 7) / 8, ' '));
      }
    }
  }

  std::string_view of(Limbs count) const {
    const double length = count.size() == 1 ? static_cast<double>(count[0]) * rough_eighths_per_count_
                                            : mpq_class(from_limbs(count) * eighths_per_count_).get_d();
    const std::size_t eighths = length > 0 ? std::clamp<std::size_t>(std::lround(length), 1, longest_) : 0;
    const int side = has_colour_ ? sgn(from_limbs(count) - fair_count_) : 0;
    return bars_[(side + 1) * (longest_ + 1) + eighths];
  }

 private:
  mpq_class eighths_per_count_;
  double rough_eighths_per_count_ = eighths_per_count_.get_d();
  mpq_class fair_count_;
  bool has_colour_;
  std::size_t longest_;
  std::vector<std::string> bars_;
};

constexpr std::size_t narrowest_bar = 8;
constexpr std::size_t widest_bar = 30;

std::vector<Column> columns_for(const ListingStyle& style, std::span<const CountResult* const> results) {
  const OutcomeSpace& space = results.front()->figures.space;
  std::vector<Column> columns{{outcome_noun(space), Content::list, outcome_width(space)}};
  for (const CountResult* result : results) {
    const Counts& counts = result->figures;
    const std::string out_of = fmt::format("{}s of {}", unit_of(counts), readable(counts.total));
    if (style.format == Format::text && !style.blank) {
      columns.push_back({result->shuffle, Content::number, counts.likeliest.front().count.get_str().size()});
      columns.push_back({out_of, Content::drawing, narrowest_bar});
    } else {
      columns.push_back({fmt::format("{}: {}", result->shuffle, out_of), Content::number});
    }
  }
  if (deals_unwanted(results) && !style.blank) columns.push_back({"", Content::words, ruled_out(space).size()});
  fit_columns(columns, {});
  return columns;
}

void write_side_by_side(Output& output, const ListingStyle& style, std::span<const CountResult* const> results,
                        const mpq_class& longest_chance) {
  std::vector<Column> columns = columns_for(style, results);
  std::vector<Bars> bars;
  if (style.format == Format::text && !style.blank) {
    // One scale for all, as wide as fits.
    const auto with_bars = [&](std::size_t width) {
      std::vector<Column> wider = columns;
      for (Column& column : wider) {
        if (column.content == Content::drawing) column.width = std::max(column.width, width);
      }
      return wider;
    };
    std::size_t width = widest_bar;
    while (width > narrowest_bar && text_width(with_bars(width)) > output.width()) --width;
    columns = with_bars(width);
    for (std::size_t k = 0; k < results.size(); ++k) {
      bars.emplace_back(output, results[k]->figures, columns[2 * k + 2].width,
                        longest_chance * columns[2 * k + 2].width / width);
    }
  }

  separate(output);
  std::vector<std::string_view> cells(columns.size(), answer_blank(style.format));
  std::vector<CellText> texts(results.size() + 1);
  TableWriter table(output, style.format, std::move(columns));
  const OutcomeSpace& space = results.front()->figures.space;
  const std::string mark = deals_unwanted(results) && !style.blank ? ruled_out(space) : "";
  for_each_row(results, style.listing, [&](const Row& row) {
    cells[0] = texts.back().order(row.order);
    if (!mark.empty()) cells.back() = space.wants(row.order) ? std::string_view() : mark;
    for (std::size_t k = 0, cell = 1; k < results.size() && !style.blank; ++k) {
      const Limbs count = k == 0 ? row.count : results[k]->figures.table.limbs_at(row.rank);
      cells[cell++] = texts[k].count(count);
      if (!bars.empty()) cells[cell++] = bars[k].of(count);
    }
    table.row(cells);
  });
  table.finish();
}

}  // namespace

void write_count_listing(Output& output, const ListingStyle& style, std::span<const CountResult* const> results) {
  mpq_class longest_chance;
  for (const CountResult* result : results) {
    longest_chance = std::max(longest_chance, chance_of(result->figures, result->figures.likeliest.front().count));
  }
  while (!results.empty()) {
    const auto fit = [&](std::size_t count) {
      if (results[count - 1]->figures.space != results.front()->figures.space) return false;
      return style.format != Format::text || text_width(columns_for(style, results.first(count))) <= output.width();
    };
    std::size_t count = 1;
    while (style.listing == Listing::by_order && count < results.size() && fit(count + 1)) ++count;
    write_side_by_side(output, style, results.first(count), longest_chance);
    results = results.subspan(count);
  }
}

void write_count_json(JsonResults& json, Listing listing, const CountResult& result) {
  if (!json.begin(result)) return;
  const Counts& counts = result.figures;
  json.text("verdict", name_of(verdict_of(result)));
  json.text("total", counts.total.get_str());
  // Many JSON parsers would round a larger number.
  if (counts.reached <= mpz_class(1) << 53) {
    json.raw("reached", counts.reached.get_str());
  } else {
    json.text("reached", counts.reached.get_str());
  }
  if (!counts.space.is_every_order()) json.text("wanted", counts.space.wanted().get_str());
  json.text("min", counts.rarest.count.get_str());
  json.text("max", counts.likeliest.front().count.get_str());
  json.text("total_variation", counts.total_variation.get_str());
  if (listing == Listing::none) return;
  json.list("counts");
  CellText text;
  for_each_row(std::array{&result}, listing, [&](const Row& row) {
    Output& output = json.item();
    output.write(R"({"order": [)");
    output.write(text.order(row.order, ','));
    output.write(R"(], "count": ")");
    output.write(text.count(row.count));
    output.write(counts.unwanted && !counts.space.wants(row.order) ? R"(", "wanted": false})" : R"("})");
  });
}

void CountCsv::add(const CountResult& result) {
  if (result.failure) return write_failure(output_, Format::csv, result);
  if (!table_) {
    // The name is escaped once, here, and not again for each row.
    table_.emplace(output_, Format::csv,
                   std::vector<Column>{{"shuffle", Content::list},
                                       {"n", Content::number},
                                       {"order", Content::list},
                                       {"count", Content::number},
                                       {"total", Content::number}});
  }
  const std::string name = escaped(result.shuffle, Format::csv);
  const std::string n = std::to_string(result.n);
  const std::string total = result.figures.total.get_str();
  CellText order;
  CellText count;
  for_each_row(std::array{&result}, style_.listing, [&](const Row& row) {
    table_->row(std::array<std::string_view, 5>{name, n, order.order(row.order),
                                                style_.blank ? "" : count.count(row.count), total});
  });
}

}  // namespace shuffleproof
