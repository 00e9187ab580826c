#include "report/figures/chance_chart.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "report/figures/axis.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

using namespace figures;

// Two bars side by side.
struct Pair {
  std::string label;
  mpq_class own;
  mpq_class fair;
};

// A pair for each whole number from the least value to the greatest, or for each of some ranges of equal length.
std::vector<Pair> pairs_of(const ChanceFigures& figures) {
  const std::vector<ValueChance>& rows = figures.distribution;
  if (figures.is_condition)
    return {{"false", 1 - figures.mean, 1 - figures.fair_mean}, {"true", figures.mean, figures.fair_mean}};
  if (rows.empty()) return {};
  const mpz_class least = rows.front().value;
  const mpz_class width = (rows.back().value - least) / (limits::drawn_bars * 2 / 3) + 1;
  std::vector<Pair> pairs;
  for (mpz_class first = least; first <= rows.back().value; first += width) {
    pairs.push_back({width == 1 ? first.get_str() : first.get_str() + ".." + mpz_class(first + width - 1).get_str()});
  }
  for (const ValueChance& row : rows) {
    Pair& pair = pairs[mpz_class((row.value - least) / width).get_ui()];
    pair.own += row.chance;
    pair.fair += row.fair_chance;
  }
  return pairs;
}

void draw_pairs(Canvas& canvas, const std::vector<Pair>& pairs, const Axis& axis) {
  axis.draw(canvas, "chance");
  const double pitch = plot.width / static_cast<double>(pairs.size());
  const double width = std::min(pitch * 0.4, 60.0);
  double widest_label = 0;
  for (const Pair& pair : pairs) widest_label = std::max(widest_label, width_of(pair.label, {12}));
  const auto between_labels = static_cast<std::size_t>((widest_label + 8) / pitch) + 1;
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    const Pair& pair = pairs[k];
    const double middle = plot.x + pitch * (static_cast<double>(k) + 0.5);
    const auto bar = [&](double left, const mpq_class& chance, Ink colour) {
      const double top = axis.y_of(chance.get_d());
      canvas.box({left, top, width, plot.bottom() - top}, colour);
    };
    canvas.group(fmt::format(R"(class="bar" data-value="{}")", pair.label), [&] {
      canvas.tooltip(fmt::format("{}: {}, and {} if fair", pair.label, readable(pair.own), readable(pair.fair)));
      bar(middle - width, pair.own, ink::over);
      bar(middle, pair.fair, ink::fair);
    });
    if (k % between_labels == 0) canvas.text({middle, plot.bottom() + 13}, pair.label, {12, Anchor::middle});
  }
}

Figure draw_chance(const ChanceResult& result, const std::vector<Pair>& pairs, const Axis& axis,
                   std::string_view question) {
  const ChanceFigures& figures = result.figures;
  Canvas canvas;
  canvas.heading(title_of(result), shortened(printable(question), {.room = usual_width - 2 * margin}));
  double y = below_heading;
  if (pairs.empty()) {
    canvas.text({plot.x, y}, "The distribution is out of reach.", {.ink = ink::muted});
  } else {
    draw_pairs(canvas, pairs, axis);
    y = plot.bottom() + 16;
  }
  const auto key = [&](Ink colour, std::string_view name, const mpq_class& mean) {
    y += 20;
    canvas.box({plot.x, y - 6, 12, 12}, colour);
    canvas.text({plot.x + 18, y},
                fmt::format("{}: {} {}", name, figures.is_condition ? "chance" : "mean", readable(mean)));
  };
  key(ink::over, "this shuffle", figures.mean);
  key(ink::fair, "a fair one", figures.fair_mean);
  return std::move(canvas).finish(y + 20);
}

}  // namespace

std::vector<Figure> draw_chances(std::span<const ChanceResult* const> results, std::string_view question) {
  std::vector<std::vector<Pair>> pairs;
  double most = 0;
  for (const ChanceResult* result : results) {
    for (const Pair& pair : pairs.emplace_back(pairs_of(result->figures)))
      most = std::max({most, pair.own.get_d(), pair.fair.get_d()});
  }
  std::vector<Figure> charts;
  for (std::size_t k = 0; k < results.size(); ++k)
    charts.push_back(draw_chance(*results[k], pairs[k], Axis::linear(most > 0 ? most : 1), question));
  return charts;
}

}  // namespace shuffleproof
