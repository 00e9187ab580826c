#include "report/figures/growth.hpp"

#include <algorithm>
#include <array>
#include <deque>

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

// What runs along the foot of the chart.
struct Along {
  std::string name;
  std::string label;
  mpz_class (*value_in)(const DistributionResult&);
};

Figure draw_lines(std::span<const Growth* const> growths, Measure measure, const Along& along) {
  mpz_class first = along.value_in(growths.front()->front());
  mpz_class last = first;
  double most = 0;
  std::string noun = outcome_noun(growths.front()->back().space());
  bool are_orders = true;
  for (const Growth* growth : growths) {
    first = std::min(first, along.value_in(growth->front()));
    last = std::max(last, along.value_in(growth->back()));
    if (outcome_noun(growth->back().space()) != noun) noun = "outcome";
    are_orders &= growth->back().space().is_every_order();
    for (const DistributionResult& result : *growth) most = std::max(most, value_of(result, measure).get_d());
  }
  const auto x_of = [&](const mpz_class& at) {
    return plot.x + plot.width * (mpz_class(at - first).get_d() + 0.5) / mpz_class(last - first + 1).get_d();
  };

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
  const int most_labels = last < 100 ? 16 : 8;
  for (mpz_class at = first; at <= last; at += (last - first) / most_labels + 1)
    canvas.text({x_of(at), plot.bottom() + 14}, at.get_str(), {12, Anchor::middle});
  canvas.text({plot.centre().x, plot.bottom() + 32}, along.label, {12, Anchor::middle, ink::muted});

  double y = plot.bottom() + 56;
  for (std::size_t k = 0; k < growths.size(); ++k, y += 19) {
    const Growth& growth = *growths[k];
    const LineStyle style(k);
    std::string path;
    for (const DistributionResult& result : growth) {
      const Point point{x_of(along.value_in(result)), axis.y_of(value_of(result, measure).get_d())};
      path += (path.empty() ? "M" : " ") + coordinates(point);
      style.mark(canvas, point);
    }
    canvas.stroke(path, style.pen());

    const DistributionResult& end = growth.back();
    const std::string value =
        fmt::format("{} at {} = {}",
                    measure == Measure::total_variation ? rounded_variation(end.figures.counts, 3)
                                                        : times_fair(value_of(end, measure)) + "×",
                    along.name, along.value_in(end).get_str());
    canvas.line({plot.x - 34, y}, {plot.x - 8, y}, style.pen());
    style.mark(canvas, {plot.x - 21, y});
    canvas.text({plot.x, y}, shortened(growth.front().shuffle, {.room = plot.width - width_of(value, {}) - 8}));
    canvas.text({plot.right(), y}, value, {13, Anchor::end, ink::muted});
  }
  return std::move(canvas).finish(y);
}

}  // namespace

Figure draw_growth(std::span<const Growth* const> growths, Measure measure) {
  return draw_lines(growths, measure,
                    {"n", "cards, n", [](const DistributionResult& result) { return mpz_class(result.n); }});
}

std::vector<Figure> draw_growths(std::span<const Growth* const> growths) {
  constexpr std::int64_t most_on_an_axis = 1'000'000'000'000;
  const auto fits = [](const Growth* growth) {
    return std::ranges::all_of(*growth, [](const DistributionResult& result) {
      return value_of(result, Measure::likeliest_order) < most_on_an_axis;
    });
  };
  std::vector<Figure> drawn{draw_growth(growths, Measure::total_variation)};
  if (std::ranges::all_of(growths, fits)) drawn.push_back(draw_growth(growths, Measure::likeliest_order));
  return drawn;
}

Figure draw_runs(std::span<const DistributionResult* const> runs) {
  const auto value_in = [](const DistributionResult& result) { return result.run.value().values.begin()->second; };
  std::deque<Growth> by_shuffle;
  std::vector<const Growth*> growths;
  for (const DistributionResult* run : runs) {
    const std::string name = fmt::format("{}, n = {}", run->run.value().shuffle, run->n);
    if (growths.empty() || growths.back()->back().shuffle != name ||
        value_in(growths.back()->back()) >= value_in(*run)) {
      growths.push_back(&by_shuffle.emplace_back());
    }
    by_shuffle.back().emplace_back(*run).shuffle = name;
  }
  const std::string& parameter = runs.front()->run.value().values.begin()->first;
  return draw_lines(growths, Measure::total_variation, {parameter, parameter, value_in});
}

}  // namespace shuffleproof
