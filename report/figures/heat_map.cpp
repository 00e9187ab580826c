#include "report/figures/heat_map.hpp"

#include <algorithm>
#include <map>

#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using namespace figures;

constexpr Box map{54, below_heading + 30, 390, 390};
constexpr int shades = 32;  // on each side of fair

// Shades run in equal steps from the fair chance, as far on each side as the furthest cell is on either. Only a cell
// that is exactly fair has shade 0.
class Scale {
 public:
  Scale(const PositionTable& table, int cards) : total_(table.total), cards_(cards) {
    const auto [rarest, likeliest] = table.extremes();
    least = table.weights[rarest.row][rarest.position];
    most = table.weights[likeliest.row][likeliest.position];
    reach_over_ = std::max<mpz_class>(excess(most), -excess(least));
    reach_under_ = std::min(reach_over_, total_);
  }

  bool is_flat() const { return reach_over_ == 0; }

  int shade_of(const mpz_class& weight) const {
    const mpz_class over = excess(weight);
    if (over == 0) return 0;
    const mpz_class& reach = over > 0 ? reach_over_ : reach_under_;
    return sgn(over) * static_cast<int>(mpz_class((abs(over) * shades + reach - 1) / reach).get_si());
  }

  std::string label_of(const mpz_class& weight) const {
    return times_fair(fraction(weight * cards_, total_)) + " × fair";
  }

  mpz_class least;
  mpz_class most;

 private:
  mpz_class excess(const mpz_class& weight) const { return weight * cards_ - total_; }

  mpz_class total_;
  int cards_;
  mpz_class reach_over_;
  mpz_class reach_under_;
};

// For a group in which a cell is one unit square, so that neighbours meet without a seam.
std::string in_cells(const Box& box, double cell_width, double cell_height) {
  return fmt::format(R"x(transform="translate({}) scale({:.6f},{:.6f})" shape-rendering="crispEdges")x",
                     coordinates({box.x, box.y}), cell_width, cell_height);
}

void fill_shade(Canvas& canvas, std::string_view path, int shade, double strongest) {
  canvas.fill(path, shade > 0 ? ink::over : ink::under, strongest * (std::abs(shade) + 1) / (shades + 1));
}

// One path for each shade, in which a run of like cells is one rectangle.
void draw_cells(Canvas& canvas, const PositionTable& table, const Scale& scale, double strongest) {
  std::map<int, std::string> paths;
  const std::size_t cards = table.weights.size();
  std::vector<int> row(cards);
  for (std::size_t card = 0; card < cards; ++card) {
    std::ranges::transform(table.weights[card], row.begin(), [&](const mpz_class& w) { return scale.shade_of(w); });
    for (std::size_t start = 0, end = 0; start < cards; start = end) {
      while (end < cards && row[end] == row[start]) ++end;
      if (row[start] != 0) paths[row[start]] += fmt::format("M{0},{1}h{2}v1h-{2}z", start, card, end - start);
    }
  }
  canvas.group(R"(class="cells" )" + in_cells(map, map.width / cards, map.height / cards), [&] {
    canvas.box({0, 0, 1.0 * cards, 1.0 * cards}, ink::wash);
    for (const auto& [shade, path] : paths) fill_shade(canvas, path, shade, strongest);
  });
}

// Exact fractions if all of them fit, and else rounded ones.
void write_chances(Canvas& canvas, const PositionTable& table, int cards) {
  const double cell = map.width / cards;
  const double size = std::min(17.0, cell / 4.2);
  bool fractions_fit = true;
  for (int k = 0; k < cards * cards; ++k) {
    fractions_fit &= width_of(table.chance(k / cards, k % cards).get_str(), {size}) < cell;
  }
  for (int card = 0; card < cards; ++card) {
    for (int position = 0; position < cards; ++position) {
      const mpq_class chance = table.chance(card, position);
      canvas.text({map.x + cell * (position + 0.5), map.y + cell * (card + 0.5)},
                  fractions_fit ? chance.get_str() : decimal(chance, 3),
                  {.size = size, .anchor = Anchor::middle, .room = cell - 3});
    }
  }
}

void draw_rulers(Canvas& canvas, int cards, int origin) {
  const double cell = map.width / cards;
  const int every = cards <= 16 ? 1 : cards <= 40 ? 5 : cards <= 120 ? 10 : cards <= 400 ? 50 : 100;
  for (int k = 0; k < cards; ++k) {
    const double offset = cell * (k + 0.5);
    if (k == 0 || (k + origin) % every == 0) {
      canvas.text({map.x + offset, map.y - 11}, std::to_string(k + origin), {11.5, Anchor::middle});
      canvas.line({map.x + offset, map.y - 4}, {map.x + offset, map.y});
    }
    if (k == 0 || (k + 1) % every == 0) {
      canvas.text({map.x - 7, map.y + offset}, std::to_string(k + 1), {11.5, Anchor::end});
      canvas.line({map.x - 4, map.y + offset}, {map.x, map.y + offset});
    }
  }
  canvas.text({map.centre().x, map.y - 28}, "final position", {12, Anchor::middle, ink::muted});
  canvas.text({margin + 4, map.centre().y}, "card",
              {.size = 12, .anchor = Anchor::middle, .ink = ink::muted, .upright = true});
}

// Runs from the rarest cell to the likeliest.
void draw_legend(Canvas& canvas, const Scale& scale, double strongest) {
  const Box strip{map.x, map.bottom() + 14, map.width, 10};
  const int first = scale.shade_of(scale.least);
  const int last = scale.shade_of(scale.most);
  const double step = strip.width / (last - first + 1);
  canvas.box(strip, ink::wash);
  canvas.group(in_cells(strip, step, strip.height), [&] {
    for (int shade = first; shade <= last; ++shade) {
      if (shade != 0) fill_shade(canvas, fmt::format("M{},0h1v1h-1z", shade - first), shade, strongest);
    }
  });
  const double y = strip.bottom() + 12;
  const double fair = strip.x + step * (0.5 - first);
  constexpr double label_room = 125;
  canvas.line({fair, strip.y}, {fair, strip.bottom() + 3}, {ink::text});
  canvas.text({strip.x, y}, scale.label_of(scale.least), {.size = 12});
  if (std::min(fair - strip.x, strip.right() - fair) > label_room) canvas.text({fair, y}, "fair", {12, Anchor::middle});
  canvas.text({strip.right(), y}, scale.label_of(scale.most), {12, Anchor::end});
}

}  // namespace

void require_mappable(int cards) {
  if (cards <= limits::mapped_cards) return;
  throw Undecided(fmt::format("a heat map shows up to {}", counted(limits::mapped_cards, "card")),
                  "try a smaller n, or --format csv");
}

Figure draw_heat_map(const PositionsResult& result) {
  constexpr int most_cards_with_numbers = 9;
  const bool has_numbers = result.n <= most_cards_with_numbers;
  const double strongest = has_numbers ? 0.6 : 1;  // the numbers must stay legible
  const Scale scale(result.figures, result.n);
  const std::string fair = fraction(1, result.n).get_str();
  Canvas canvas;
  canvas.heading(title_of(result), fmt::format("the chance of each card in each position; {} is fair", fair));
  draw_cells(canvas, result.figures, scale, strongest);
  if (has_numbers) {
    for (int k = 1; k < result.n; ++k) {
      const double offset = map.width * k / result.n;
      canvas.line({map.x + offset, map.y}, {map.x + offset, map.bottom()}, {ink::paper, 1.5});
      canvas.line({map.x, map.y + offset}, {map.right(), map.y + offset}, {ink::paper, 1.5});
    }
    write_chances(canvas, result.figures, result.n);
  } else if (scale.is_flat()) {
    canvas.text(map.centre(), fmt::format("exactly {} everywhere", fair), {17, Anchor::middle, ink::muted});
  }
  canvas.frame(map, {ink::muted, 0.75});
  draw_rulers(canvas, result.n, result.notes.origin);
  if (scale.is_flat()) {
    canvas.text({map.centre().x, map.bottom() + 24}, "A flat map does not prove a shuffle fair: a cut has one too.",
                {12.5, Anchor::middle, ink::muted});
  } else {
    draw_legend(canvas, scale, strongest);
  }
  return std::move(canvas).finish(map.bottom() + 52);
}

}  // namespace shuffleproof
