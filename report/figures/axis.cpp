#include "report/figures/axis.hpp"

#include <algorithm>
#include <cmath>

#include "support/numbers.hpp"

namespace shuffleproof::figures {
namespace {

constexpr double most_steps = 5;

}  // namespace

Axis Axis::linear(double most) {
  constexpr double least_drawn = 1e-300;
  Axis axis;
  axis.top_ = most > least_drawn ? most * 1.1 : 1;
  const double power = std::pow(10, std::floor(std::log10(axis.top_ / most_steps)));
  double step = 10 * power;
  for (const double multiple : {5, 2, 1}) {
    if (axis.top_ / (multiple * power) <= most_steps + 1) step = multiple * power;
  }
  for (int k = 0; k * step <= axis.top_; ++k) axis.ticks_.push_back(k * step);
  return axis;
}

Axis Axis::logarithmic(double least, double most) {
  constexpr double lowest_exponent = -12;
  Axis axis;
  axis.is_logarithmic_ = true;
  axis.foot_ = least > 0 ? std::max(lowest_exponent, std::floor(std::log10(least))) : lowest_exponent;
  axis.top_ = std::max(axis.foot_ + 1, std::log10(most) + 0.3);
  const int step = static_cast<int>(std::ceil((axis.top_ - axis.foot_) / (most_steps + 1)));
  for (auto exponent = static_cast<int>(axis.foot_); exponent <= axis.top_; ++exponent) {
    if (exponent % step == 0) axis.ticks_.push_back(std::pow(10, exponent));
  }
  return axis;
}

Axis Axis::with_zero() const {
  Axis axis = *this;
  std::erase_if(axis.ticks_, [&](double tick) { return y_of(tick) > plot.bottom() - 1; });
  axis.ticks_.insert(axis.ticks_.begin(), 0);
  return axis;
}

double Axis::y_of(double value) const {
  const double level = !is_logarithmic_ ? value : value > 0 ? std::log10(value) : foot_;
  return plot.bottom() - plot.height * std::max(0.0, level - foot_) / (top_ - foot_);
}

void Axis::draw(Canvas& canvas, std::string_view label) const {
  for (const double tick : ticks_) {
    const double y = y_of(tick);
    const mpq_class value(tick);
    const bool is_long = tick > 1e4 && is_logarithmic_;
    canvas.line({plot.x, y}, {plot.right(), y}, {ink::rule, 0.75});
    canvas.text({plot.x - 5, y}, is_long ? fmt::format("1e{}", std::lround(std::log10(tick))) : decimal(value, 3),
                {.size = 11, .anchor = Anchor::end, .ink = ink::muted, .room = plot.x - 2 * margin - 5});
  }
  canvas.line({plot.x, plot.bottom()}, {plot.right(), plot.bottom()});
  canvas.text({margin + 4, plot.centre().y}, fmt::format("{}{}", label, is_logarithmic_ ? " (log scale)" : ""),
              {.size = 12, .anchor = Anchor::middle, .ink = ink::muted, .upright = true});
}

Ink ink_for(const mpq_class& times_fair) {
  return times_fair > 1 ? ink::over : times_fair < 1 ? ink::under : ink::fair;
}

void draw_fair_line(Canvas& canvas, const Axis& axis, std::string_view count) {
  const double y = axis.y_of(1);
  const bool has_count = !count.empty() && display_width(count) <= 5;
  canvas.line({plot.x, y}, {plot.right() + 4, y}, {ink::text, 1.25, true});
  canvas.text({plot.right() + 8, has_count ? y - 7 : y}, "fair", {.size = 12});
  if (has_count) canvas.text({plot.right() + 8, y + 7}, count, {.size = 12});
}

}  // namespace shuffleproof::figures
