#include "report/figures/heat_map.hpp"

#include <algorithm>
#include <map>

#include "report/figures/axis.hpp"
#include "report/figures/cards_taken.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using namespace figures;

constexpr Box map{54, below_heading + 30, 390, 390};
constexpr double legend_top = map.y + map.height + 8;
constexpr double legend_height = 44;
constexpr int shades = 32;  // on each side of fair

// Shades run in equal steps from the fair chance, as far on each side as the furthest cell is on either. Only a cell
// that is exactly fair has shade 0.
class Scale {
 public:
  explicit Scale(const PositionTable& table) : total_(table.total), choices_(fair_chance_in(table).get_den()) {
    const auto [rarest, likeliest] = table.extremes();
    least = table.weights[rarest.row][rarest.position];
    most = table.weights[likeliest.row][likeliest.position];
    reach_over_ = std::max<mpz_class>(excess(most), -excess(least));
    reach_under_ = std::min(reach_over_, total_);
  }

  int shade_of(const mpz_class& weight) const {
    const mpz_class over = excess(weight);
    if (over == 0) return 0;
    const mpz_class& reach = over > 0 ? reach_over_ : reach_under_;
    return sgn(over) * static_cast<int>(mpz_class((abs(over) * shades + reach - 1) / reach).get_si());
  }

  std::string label_of(const mpz_class& weight) const {
    return times_fair(fraction(weight * choices_, total_)) + " × fair";
  }

  mpz_class least;
  mpz_class most;

 private:
  mpz_class excess(const mpz_class& weight) const { return weight * choices_ - total_; }

  mpz_class total_;
  mpz_class choices_;  // the fair chance is 1 in so many
  mpz_class reach_over_;
  mpz_class reach_under_;
};

bool has_numbers(const OutcomeSpace& space) { return space.cards <= 9; }

// Numbers in the cells must stay legible.
double strongest_shade(const OutcomeSpace& space) { return has_numbers(space) ? 0.6 : 1; }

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
  const auto places = static_cast<std::size_t>(table.space.places());
  std::vector<int> row(places);
  for (std::size_t card = 0; card < cards; ++card) {
    for (std::size_t place = 0; place < places; ++place) {
      const mpz_class& weight = table.weights[card][place];
      // Where the goal wants no card, any chance at all is too much.
      const bool is_wanted = place != card || table.fair_chance(card, place) != 0;
      row[place] = is_wanted ? scale.shade_of(weight) : sgn(weight) * shades;
    }
    for (std::size_t start = 0, end = 0; start < places; start = end) {
      while (end < places && row[end] == row[start]) ++end;
      if (row[start] != 0) paths[row[start]] += fmt::format("M{0},{1}h{2}v1h-{2}z", start, card, end - start);
    }
  }
  canvas.group(R"(class="cells" )" + in_cells(map, map.width / places, map.height / cards), [&] {
    canvas.box({0, 0, 1.0 * places, 1.0 * cards}, ink::wash);
    for (const auto& [shade, path] : paths) fill_shade(canvas, path, shade, strongest);
  });
}

// Exact fractions if all of them fit, and else rounded ones.
void write_chances(Canvas& canvas, const PositionTable& table) {
  const int cards = table.space.cards;
  const int places = table.space.places();
  const Point cell{map.width / places, map.height / cards};
  const double size = std::min({17.0, cell.x / 4.2, cell.y / 2});
  bool fractions_fit = true;
  for (int k = 0; k < cards * places; ++k) {
    fractions_fit &= width_of(table.chance(k / places, k % places).get_str(), {size}) < cell.x;
  }
  for (int card = 0; card < cards; ++card) {
    for (int place = 0; place < places; ++place) {
      const mpq_class chance = table.chance(card, place);
      canvas.text({map.x + cell.x * (place + 0.5), map.y + cell.y * (card + 0.5)},
                  fractions_fit ? chance.get_str() : decimal(chance, 3),
                  {.size = size, .anchor = Anchor::middle, .room = cell.x - 3});
    }
  }
}

void draw_grid(Canvas& canvas, const OutcomeSpace& space) {
  for (int k = 1; k < space.cards; ++k) {
    const double x = map.x + map.width * k / space.places();
    const double y = map.y + map.height * k / space.cards;
    if (k < space.places()) canvas.line({x, map.y}, {x, map.bottom()}, {ink::paper, 1.5});
    canvas.line({map.x, y}, {map.right(), y}, {ink::paper, 1.5});
  }
}

void draw_rulers(Canvas& canvas, const OutcomeSpace& space, int origin) {
  for (int k = 0; k < space.cards; ++k) {
    if (k < space.places() && (k == 0 || (k + origin) % ruler_step(space.places()) == 0)) {
      const double x = map.x + map.width / space.places() * (k + 0.5);
      canvas.text({x, map.y - 11}, std::to_string(k + origin), {11.5, Anchor::middle});
      canvas.line({x, map.y - 4}, {x, map.y});
    }
    if (k == 0 || (k + 1) % ruler_step(space.cards) == 0) {
      const double y = map.y + map.height / space.cards * (k + 0.5);
      canvas.text({map.x - 7, y}, std::to_string(k + 1), {11.5, Anchor::end});
      canvas.line({map.x - 4, y}, {map.x, y});
    }
  }
  canvas.text({map.centre().x, map.y - 28}, space.is_sample() ? "place in the sample" : "final position",
              {12, Anchor::middle, ink::muted});
  canvas.text({margin + 4, map.centre().y}, "card",
              {.size = 12, .anchor = Anchor::middle, .ink = ink::muted, .upright = true});
}

// Runs from the rarest cell to the likeliest.
void draw_legend(Canvas& canvas, const PositionTable& table, double top) {
  const Scale scale(table);
  if (table.is_flat()) {
    return canvas.text({map.centre().x, top + 16},
                       fmt::format("A flat map does not prove a shuffle fair{}.",
                                   needs_whole_deck(table.space.goal) ? "" : ": a cut has one too"),
                       {12.5, Anchor::middle, ink::muted});
  }
  const double strongest = strongest_shade(table.space);
  const Box strip{map.x, top + 6, map.width, 10};
  const int first = scale.shade_of(scale.least);
  const int last = std::max(0, scale.shade_of(scale.most));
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

Canvas draw_map(const PositionsResult& result) {
  const PositionTable& table = result.figures;
  const OutcomeSpace& space = table.space;
  const std::string fair = fair_chance_in(table).get_str();
  Canvas canvas;
  canvas.heading(title_of(result), fmt::format("{}; {} is fair", subject_of_table(space), fair));
  draw_cells(canvas, table, Scale(table), strongest_shade(space));
  if (has_numbers(space)) {
    draw_grid(canvas, space);
    write_chances(canvas, table);
  } else if (table.is_flat()) {
    canvas.text(map.centre(),
                fmt::format("exactly {} {}", fair, needs_whole_deck(space.goal) ? "off the diagonal" : "everywhere"),
                {17, Anchor::middle, ink::muted});
  }
  canvas.frame(map, {ink::muted, 0.75});
  draw_rulers(canvas, space, result.notes.origin);
  return canvas;
}

}  // namespace

void require_mappable(int cards) {
  if (cards <= limits::mapped_cards) return;
  throw Undecided(fmt::format("a heat map shows up to {}", counted(limits::mapped_cards, "card")),
                  "try a smaller n, or --format csv");
}

Figure draw_positions(const PositionsResult& result) {
  if (result.figures.space.goal == Goal::set) return draw_cards_taken(result);
  Canvas canvas = draw_map(result);
  draw_legend(canvas, result.figures, legend_top);
  return std::move(canvas).finish(legend_top + legend_height);
}

Figure draw_map_alone(const PositionsResult& result) { return draw_map(result).finish(legend_top); }

Figure draw_legend_alone(const PositionsResult& result) {
  Canvas canvas;
  draw_legend(canvas, result.figures, 0);
  Figure legend = std::move(canvas).finish(legend_height);
  legend.description = "The legend of the map.";
  return legend;
}

}  // namespace shuffleproof
