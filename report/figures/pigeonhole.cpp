#include "report/figures/pigeonhole.hpp"

#include <algorithm>
#include <cmath>

#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using namespace figures;

constexpr int holes_in_a_row = 6;
constexpr int most_holes = 24;
constexpr int most_dots = 25;
constexpr double pitch = (usual_width - 2 * margin + 8) / holes_in_a_row;

std::string short_number(const mpz_class& number) {
  return number < 100'000'000 ? with_commas(number) : decimal(number, 3);
}

void fill_hole(Canvas& canvas, const Box& hole, const mpz_class& share) {
  canvas.box(hole, ink::wash, 5);
  canvas.frame(hole, {ink::muted}, 5);
  if (share > most_dots) {
    return canvas.text(hole.centre(), short_number(share),
                       {.size = 12.5, .anchor = Anchor::middle, .room = hole.width - 4});
  }
  const auto dots = static_cast<int>(share.get_si());
  const int columns = static_cast<int>(std::ceil(std::sqrt(dots)));
  for (int k = 0; k < dots; ++k) {
    const int rows = (dots + columns - 1) / columns;
    const int row = k / columns;
    const double step = std::min(17.0, (hole.height - 6) / rows);
    canvas.dot({hole.centre().x + step * (k % columns - (columns - 1) / 2.0),
                hole.centre().y + step * (row - (rows - 1) / 2.0)},
               step * 0.36, ink::muted);
  }
}

// Returns the y below them. Where they are too many, it draws the first few and the last.
double draw_holes(Canvas& canvas, const OutcomeSpace& space, const mpz_class& share) {
  const mpz_class orders = space.wanted();
  std::vector<std::string> labels;
  for (std::uint64_t rank = 0; orders <= most_holes && labels.size() < orders; ++rank) {
    if (const Order outcome = space.at(rank); space.wants(outcome)) labels.push_back(to_text(outcome));
  }
  const int holes = orders <= most_holes ? static_cast<int>(labels.size()) : holes_in_a_row;
  const double height = holes > holes_in_a_row ? 40 : 58;
  double bottom = 0;
  for (int k = 0; k < holes; ++k) {
    const int row = k / holes_in_a_row;
    const Box hole{margin + pitch * (k % holes_in_a_row), below_heading + (height + 26) * row, pitch - 8, height};
    bottom = hole.bottom() + 24;
    if (orders > most_holes && k == holes - 2) {
      canvas.text(hole.centre(), "· · ·", {20, Anchor::middle, ink::muted});
      continue;
    }
    fill_hole(canvas, hole, share);
    const mpz_class number = k == holes - 1 ? orders : mpz_class(k + 1);
    canvas.text({hole.centre().x, hole.bottom() + 11}, labels.empty() ? "no. " + short_number(number) : labels[k],
                {.size = labels.empty() ? 10.5 : 12.5, .anchor = Anchor::middle, .room = pitch + 8});
  }
  return bottom;
}

}  // namespace

Figure draw_pigeonhole(const DistributionResult& result) {
  const Counts& counts = result.figures.counts;
  const mpz_class orders = counts.space.wanted();
  const mpz_class share = counts.total / orders;
  const mpz_class left = counts.total % orders;
  Canvas canvas;
  canvas.heading(title_of(result), fmt::format("{} {} evenly into {}", counted(counts.total, unit_of(counts)),
                                               counts.total == 1 ? (left == 0 ? "goes" : "does not go")
                                                                 : (left == 0 ? "go" : "do not go"),
                                               wanted_in_words(counts)));
  double y = draw_holes(canvas, counts.space, share) + 18;

  const std::string left_over = left == 0 ? "None left over" : readable(left) + " left over";
  const Lettering stressed{.size = 14, .ink = left == 0 ? ink::text : ink::over, .bold = true};
  canvas.text({margin, y}, left_over, stressed);
  const double first_dot = margin + width_of(left_over, stressed) + 12;
  const int dots = left < most_holes ? static_cast<int>(left.get_si()) : 0;
  for (int k = 0; k < dots; ++k) canvas.dot({first_dot + 14 * k, y}, 6, ink::over);
  y += 24;
  if (counts.total < 1'000'000'000'000'000'000) {
    canvas.text({margin, y}, fmt::format("{} = {} × {} + {}", with_commas(counts.total), with_commas(orders),
                                         with_commas(share), with_commas(left)));
    y += 20;
  }
  canvas.text({margin, y},
              left != 0          ? fmt::format("Wherever those go, some {}s get more than others.", counts.space.noun())
              : counts.uniform() ? "An even split is possible, and this shuffle makes one."
                                 : "An even split is possible, but this shuffle does not make one.",
              {.ink = ink::muted});
  return std::move(canvas).finish(y + 18);
}

}  // namespace shuffleproof
