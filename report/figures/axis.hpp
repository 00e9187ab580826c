// The upright axis of a chart. Floating point only places marks here; every label of a value is made from exact ones.
#pragma once

#include <string_view>
#include <vector>

#include "report/figures/canvas.hpp"

namespace shuffleproof::figures {

// Where a chart has its marks.
inline constexpr Box plot{66, below_heading, 350, 190};

// For ratios to the fair chance.
inline constexpr std::string_view ratio_label = "times the fair chance";
inline constexpr double most_on_a_linear_scale = 16;

// A ruler along so many cards numbers every step-th.
constexpr int ruler_step(int cards) {
  return cards <= 16 ? 1 : cards <= 40 ? 5 : cards <= 120 ? 10 : cards <= 400 ? 50 : 100;
}

class Axis {
 public:
  static Axis linear(double most);  // from 0
  static Axis logarithmic(double least, double most);

  // A log scale has no place for 0. This gives it the foot, which then bears no other value.
  Axis with_zero() const;

  // A value below the axis is put at its foot.
  double y_of(double value) const;

  // The grid, the values on its left, and the label beside those.
  void draw(Canvas& canvas, std::string_view label) const;

 private:
  bool is_logarithmic_ = false;
  double foot_ = 0;  // as exponents, if logarithmic
  double top_ = 1;
  std::vector<double> ticks_;
};

// Over, under or just fair.
Ink ink_for(const mpq_class& times_fair);

// On an axis of ratios to the fair chance. `count` is what a bar would stand at there.
void draw_fair_line(Canvas& canvas, const Axis& axis, std::string_view count = "");

}  // namespace shuffleproof::figures
