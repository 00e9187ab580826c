#include "report/figures/growth.hpp"

#include <algorithm>
#include <array>
#include <climits>

#include "report/figures/axis.hpp"
#include "report/outcome_words.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using namespace figures;

mpq_class value_of(const DistributionResult& result, Measure measure) {
  const Counts& counts = result.figures.counts;
  if (measure == Measure::total_variation) return counts.total_variation;
  return ratio_to_fair(counts, counts.likeliest.front().count);
}

// Lines differ in their marks as well as their colours, for print in grey and for colour-blind readers.
class LineStyle {
 public:
  explicit LineStyle(std::size_t index) : ink_(inks[index % inks.size()]), shape_(shapes[index % shapes.size()]) {}

  Pen pen() const { return {ink_, 2}; }
  void mark(Canvas& canvas, Point at) const { canvas.fill(fmt::format("M{}{}", coordinates(at), shape_), ink_); }

 private:
  static constexpr std::array inks{ink::over, ink::under, Ink{"#009e73"}, Ink{"#cc79a7"}, ink::text};
  static constexpr std::array<std::string_view, 4> shapes{"m-4,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0z", "m-3.5,-3.5h7v7h-7z",
                                                          "m0,-5.5l5,9h-10z", "m0,-5l5,5l-5,5l-5,-5z"};
  Ink ink_;
  std::string_view shape_;
};

}  // namespace

Figure draw_growth(std::span<const Growth* const> growths, Measure measure) {
  int first = INT_MAX;
  int last = 0;
  double most = 0;
  std::string noun = outcome_noun(growths.front()->back().space());
  bool are_orders = true;
  for (const Growth* growth : growths) {
    first = std::min(first, growth->front().n);
    last = std::max(last, growth->back().n);
    if (outcome_noun(growth->back().space()) != noun) noun = "outcome";
    are_orders &= growth->back().space().is_every_order();
    for (const DistributionResult& result : *growth) most = std::max(most, value_of(result, measure).get_d());
  }
  const auto x_of = [&](int n) { return plot.x + plot.width * (n - first + 0.5) / (last - first + 1); };

  const Axis axis = most > most_on_a_linear_scale ? Axis::logarithmic(1, most) : Axis::linear(most);
  Canvas canvas;
  if (measure == Measure::total_variation) {
    canvas.heading("Distance from fair",
                   fmt::format("the share of all chance that lies on the wrong {}s; 0 is fair", noun));
    axis.draw(canvas, "total variation");
  } else {
    canvas.heading("The likeliest " + noun,
                   fmt::format("its chance against the fair {}; 1 is fair", are_orders ? "1/n!" : "one"));
    axis.draw(canvas, ratio_label);
  }
  for (int n = first; n <= last; n += (last - first) / 16 + 1)
    canvas.text({x_of(n), plot.bottom() + 14}, std::to_string(n), {12, Anchor::middle});
  canvas.text({plot.centre().x, plot.bottom() + 32}, "cards, n", {12, Anchor::middle, ink::muted});

  double y = plot.bottom() + 56;
  for (std::size_t k = 0; k < growths.size(); ++k, y += 19) {
    const Growth& growth = *growths[k];
    const LineStyle style(k);
    std::string path;
    for (const DistributionResult& result : growth) {
      const Point point{x_of(result.n), axis.y_of(value_of(result, measure).get_d())};
      path += (path.empty() ? "M" : " ") + coordinates(point);
      style.mark(canvas, point);
    }
    canvas.stroke(path, style.pen());

    const DistributionResult& end = growth.back();
    const std::string value =
        fmt::format("{} at n = {}",
                    measure == Measure::total_variation ? rounded_variation(end.figures.counts, 3)
                                                        : times_fair(value_of(end, measure)) + "×",
                    end.n);
    canvas.line({plot.x - 34, y}, {plot.x - 8, y}, style.pen());
    style.mark(canvas, {plot.x - 21, y});
    canvas.text({plot.x, y}, shortened(growth.front().shuffle, {.room = plot.width - width_of(value, {}) - 8}));
    canvas.text({plot.right(), y}, value, {13, Anchor::end, ink::muted});
  }
  return std::move(canvas).finish(y);
}

}  // namespace shuffleproof
