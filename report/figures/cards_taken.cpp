#include "report/figures/cards_taken.hpp"

#include <utility>

#include "report/figures/axis.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {

Figure draw_cards_taken(const PositionsResult& result) {
  using namespace figures;
  const PositionTable& table = result.figures;
  const mpq_class fair = fair_chance_in(table);
  Canvas canvas;
  canvas.heading(title_of(result), fmt::format("{}; {} is fair", subject_of_table(table.space), fair.get_str()));
  const Axis axis = Axis::linear(mpq_class(table.chance(table.extremes().likeliest.row, 0) / fair).get_d());
  axis.draw(canvas, ratio_label);

  const double pitch = plot.width / result.n;
  for (int card = 0; card < result.n; ++card) {
    const mpq_class chance = table.chance(card, 0);
    const mpq_class ratio = chance / fair;
    const double x = plot.x + pitch * (card + 0.5);
    const double top = axis.y_of(ratio.get_d());
    canvas.group(R"(class="card")", [&] {
      canvas.tooltip(fmt::format("card {}: {}, {} times fair", card + 1, readable(chance), times_fair(ratio)));
      canvas.box({x - 0.4 * pitch, top, 0.8 * pitch, plot.bottom() - top}, ink_for(ratio));
    });
    if (card == 0 || (card + 1) % ruler_step(result.n) == 0) {
      canvas.text({x, plot.bottom() + 13}, std::to_string(card + 1), {11.5, Anchor::middle});
    }
  }
  draw_fair_line(canvas, axis);
  canvas.text({plot.centre().x, plot.bottom() + 31}, "card", {12, Anchor::middle, ink::muted});
  if (!table.is_flat()) return std::move(canvas).finish(plot.bottom() + 47);
  canvas.text({usual_width / 2, plot.bottom() + 55}, "Even bars do not prove that every set is equally likely.",
              {12.5, Anchor::middle, ink::muted});
  return std::move(canvas).finish(plot.bottom() + 71);
}

}  // namespace shuffleproof
