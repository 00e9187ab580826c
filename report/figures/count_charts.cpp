#include "report/figures/count_charts.hpp"

#include <algorithm>
#include <utility>

#include "report/figures/axis.hpp"
#include "report/outcome_words.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using namespace figures;

// What a bar would stand at if the shuffle were fair.
std::string fair_label(const Counts& counts) {
  const mpq_class count = fair_count(counts);
  const std::string rounded = decimal(count, count < 100 ? 3 : 5);
  return (rounded == decimal(count, 30) ? "" : "≈") + rounded;
}

std::string subtitle(const Counts& counts) {
  const std::string orders = wanted_in_words(counts);
  const std::string_view verdict = name_of(verdict_of(counts));
  if (counts.total_is_paths) return fmt::format("{} to {}: {}", counted(counts.total, "path"), orders, verdict);
  return fmt::format("{} over {}: {}", counted(counts.total, "equally likely case"), orders, verdict);
}

std::string against_fair(const Counts& counts, const OrderCount& entry) {
  return counts.space.wants(entry.order) ? times_fair(ratio_to_fair(counts, entry.count)) + " times fair"
                                         : ruled_out(counts.space);
}

// "order, likeliest first"
std::string label_below_bars(const Distribution& distribution) {
  const Counts& counts = distribution.counts;
  return outcome_noun(counts.space) + (distribution.listing == Listing::by_count ? ", likeliest first" : "") +
         (counts.unwanted ? "; a hollow bar is " + ruled_out(counts.space) : "");
}

void draw_bar(Canvas& canvas, const Counts& counts, const OrderCount& bar, const Box& box) {
  const std::string order = to_text(bar.order);
  const mpq_class ratio = ratio_to_fair(counts, bar.count);
  canvas.group(fmt::format(R"(class="bar" data-order="{}" data-count="{}")", order, bar.count.get_str()), [&] {
    canvas.tooltip(fmt::format("{}: {}, {}", order, amount_in_words(counts, bar.count), against_fair(counts, bar)));
    const bool is_wanted = counts.space.wants(bar.order);
    canvas.box(box, is_wanted ? ink_for(ratio) : ink::paper);
    if (!is_wanted) canvas.frame(box, {ink::over, 1.25});
  });
}

// Returns the height that the labels take.
double label_orders(Canvas& canvas, const Distribution& distribution, double pitch) {
  constexpr std::size_t most_in_a_row = 6;
  constexpr std::size_t most_in_columns = 24;
  const std::vector<OrderCount>& bars = distribution.bars;
  const int cards = distribution.counts.space.size;
  double free_from = 0;  // the x from which a label has room
  for (std::size_t k = 0; k < bars.size(); ++k) {
    const Point at{plot.x + pitch * (k + 0.5), plot.bottom() + 13};
    const Order& order = bars[k].order;
    if (bars.size() <= most_in_a_row) {
      canvas.text(at, to_text(order), {.size = 14, .anchor = Anchor::middle, .room = pitch - 4});
    } else if (bars.size() <= most_in_columns) {
      for (int place = 0; place < cards; ++place) {
        canvas.text({at.x, at.y - 2 + 12 * place}, std::to_string(order[place] + 1), {11.5, Anchor::middle});
      }
    } else if (distribution.listing == Listing::by_order && (k == 0 || order.front() != bars[k - 1].order.front())) {
      const double x = plot.x + pitch * k;
      if (x < free_from) continue;
      free_from = x + width_of(to_text(order), {11.5}) + 8;
      canvas.line({x, plot.bottom()}, {x, plot.bottom() + 18});
      canvas.text({x + 4, at.y}, to_text(order), {.size = 11.5});
    }
  }
  return bars.size() > most_in_a_row && bars.size() <= most_in_columns ? 8 + 12 * cards : 24;
}

Figure draw_bars(const DistributionResult& result, const Axis& axis) {
  const Distribution& distribution = result.figures;
  const Counts& counts = distribution.counts;
  Canvas canvas;
  canvas.heading(title_of(result), subtitle(counts));
  axis.draw(canvas, ratio_label);
  const double pitch = plot.width / distribution.bars.size();
  const bool is_broad = pitch > 40;
  const double width = std::min(pitch * (is_broad ? 0.72 : 0.86), 80.0);
  const auto box_of = [&](std::size_t k) {
    const double top = axis.y_of(ratio_to_fair(counts, distribution.bars[k].count).get_d());
    return Box{plot.x + pitch * (k + 0.5) - width / 2, top, width, plot.bottom() - top};
  };
  for (std::size_t k = 0; k < distribution.bars.size(); ++k) {
    draw_bar(canvas, counts, distribution.bars[k], box_of(k));
  }
  draw_fair_line(canvas, axis, fair_label(counts));

  const double size = is_broad ? 15 : 10;
  if (width_of(with_commas(counts.likeliest.front().count), {.size = size, .bold = is_broad}) < width + 1) {
    for (std::size_t k = 0; k < distribution.bars.size(); ++k) {
      // Inside a tall bar, a count keeps clear of the fair line.
      const Box box = box_of(k);
      const bool inside = box.height > 2 * size;
      canvas.text({box.centre().x, inside ? plot.bottom() - size : box.y - 0.65 * size},
                  with_commas(distribution.bars[k].count),
                  {.size = size,
                   .anchor = Anchor::middle,
                   .ink = inside && counts.space.wants(distribution.bars[k].order) ? ink::paper : ink::text,
                   .bold = inside && is_broad,
                   .halo = !inside});
    }
  }
  const double below = plot.bottom() + label_orders(canvas, distribution, pitch) + 12;
  canvas.text({plot.centre().x, below}, label_below_bars(distribution), {12, Anchor::middle, ink::muted});
  return std::move(canvas).finish(below + 16);
}

// Lying down, so that long orders can be read.
Figure draw_top(const DistributionResult& result, double most) {
  constexpr double pitch = 21;
  const Distribution& distribution = result.figures;
  const Counts& counts = distribution.counts;
  const auto label_of = [&](const OrderCount& bar) {
    const std::string ratio =
        counts.space.wants(bar.order) ? times_fair(ratio_to_fair(counts, bar.count)) + "×" : "ruled out";
    return bar.count < 1'000'000'000 ? fmt::format("{} ({})", with_commas(bar.count), ratio) : ratio;
  };
  Canvas canvas;
  canvas.heading(title_of(result), subtitle(counts));
  const double left =
      margin + std::max(width_of(to_text(counts.space.at(counts.space.possible().get_ui() - 1)), {13}), 50.0) + 10;
  const double unit = (usual_width - left - 135) / most;
  double y = below_heading + 14;
  canvas.text({left - 8, y - 8}, "likeliest", {12, Anchor::end, ink::muted});
  for (const OrderCount& bar : distribution.bars) {
    const Box box{left, y + 3, unit * ratio_to_fair(counts, bar.count).get_d(), pitch - 6};
    canvas.text({left - 8, box.centre().y}, to_text(bar.order), {13, Anchor::end});
    draw_bar(canvas, counts, bar, box);
    canvas.text({std::max(box.right(), left + unit) + 6, box.centre().y}, label_of(bar), {.size = 12});
    y += pitch;
  }
  canvas.line({left + unit, below_heading + 12}, {left + unit, y + 4}, {ink::text, 1.25, true});
  canvas.text({left + unit - 3, below_heading + 6}, "fair: " + fair_label(counts), {.size = 12});
  return std::move(canvas).finish(y + 16);
}

Figure draw_curve(const DistributionResult& result, const Axis& axis) {
  const Distribution& distribution = result.figures;
  const Counts& counts = distribution.counts;
  Canvas canvas;
  canvas.heading(title_of(result), subtitle(counts));
  axis.draw(canvas, ratio_label);

  const double fair = axis.y_of(1);
  std::string curve;
  std::string over = "M" + coordinates({plot.x, fair});
  std::string under = over;
  for (std::size_t k = 0; k < distribution.curve.size(); ++k) {
    const double x = plot.x + plot.width * k / (distribution.curve.size() - 1);
    const double y = axis.y_of(ratio_to_fair(counts, distribution.curve[k]).get_d());
    curve += (k == 0 ? "M" : " ") + coordinates({x, y});
    over += " " + coordinates({x, std::min(y, fair)});
    under += " " + coordinates({x, std::max(y, fair)});
  }
  const std::string close = " " + coordinates({plot.right(), fair}) + "Z";
  canvas.fill(over + close, ink::over, 0.75);
  canvas.fill(under + close, ink::under, 0.75);
  canvas.stroke(curve, {counts.uniform() ? ink::fair : ink::text, counts.uniform() ? 4 : 1.25});
  draw_fair_line(canvas, axis);

  for (int quarter = 0; quarter <= 4; ++quarter) {
    const double x = plot.x + plot.width * quarter / 4;
    canvas.line({x, plot.bottom()}, {x, plot.bottom() + 4});
    canvas.text({x, plot.bottom() + 13}, fmt::format("{}%", 25 * quarter), {11, Anchor::middle, ink::muted});
  }
  canvas.text({plot.centre().x, plot.bottom() + 31},
              fmt::format("all the {}s, likeliest first", counts.unwanted ? "order" : counts.space.noun()),
              {12, Anchor::middle, ink::muted});

  double y = plot.bottom() + 56;
  const auto mark = [&](std::string_view label, const OrderCount& extreme, double x) {
    const mpq_class ratio = ratio_to_fair(counts, extreme.count);
    canvas.dot({x, axis.y_of(ratio.get_d())}, 3.5, ink_for(ratio));
    canvas.dot({plot.x - 10, y}, 3.5, ink_for(ratio));
    canvas.text({plot.x, y}, label);
    canvas.text({plot.x + 58, y}, to_text(extreme.order), {.bold = true});
    canvas.text({plot.x + 68 + width_of(to_text(extreme.order), {.bold = true}), y},
                ratio == 0 ? "never comes up" : against_fair(counts, extreme));
    y += 19;
  };
  if (counts.uniform()) {
    canvas.text({plot.x, y}, fmt::format("Every {} has chance exactly 1/{}.", counts.space.noun(),
                                         with_commas(counts.space.wanted())));
  } else {
    mark("likeliest", counts.likeliest.front(), plot.x);
    mark("rarest", counts.rarest, plot.right());
  }
  return std::move(canvas).finish(plot.bottom() + 92);
}

}  // namespace

std::vector<Figure> draw_distributions(std::span<const DistributionResult* const> results) {
  double most = 1;
  double least = 0.1;
  bool has_zero = false;
  for (const DistributionResult* result : results) {
    const Distribution& distribution = result->figures;
    const Counts& counts = distribution.counts;
    most = std::max(most, ratio_to_fair(counts, counts.likeliest.front().count).get_d());
    for (const mpz_class& count : distribution.curve) {
      has_zero |= count == 0;
      // A little lower, so that only an order that never comes up lies on the foot of the axis.
      if (count != 0) least = std::min(least, ratio_to_fair(counts, count).get_d() / 2);
    }
  }
  const Axis linear = Axis::linear(most);
  const Axis for_curves = most > most_on_a_linear_scale ? Axis::logarithmic(least, most) : linear;
  std::vector<Figure> drawn;
  drawn.reserve(results.size());
  for (const DistributionResult* result : results) {
    drawn.push_back(result->figures.listing == Listing::top ? draw_top(*result, most)
                    : result->figures.curve.empty()
                        ? draw_bars(*result, linear)
                        : draw_curve(*result, has_zero ? for_curves.with_zero() : for_curves));
  }
  return drawn;
}

}  // namespace shuffleproof
