#include "report/figures/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "report/format.hpp"

namespace shuffleproof {
namespace {

constexpr std::string_view font = R"(font-family="Helvetica, Arial, 'Liberation Sans', sans-serif")";

// To a hundredth, which also hides any difference between machines in the last bits.
double tidy(double length) { return std::round(length * 100) / 100 + 0.0; }

std::string paint(std::string_view property, figures::Ink ink, double opacity = 1) {
  std::string attributes = fmt::format(R"({}="{}")", property, ink.colour);
  if (!ink.role.empty()) attributes += fmt::format(R"( class="{}-{}")", property, ink.role);
  if (opacity != 1) attributes += fmt::format(R"( {}-opacity="{}")", property, tidy(opacity));
  return attributes;
}

std::string paint(const figures::Pen& pen) {
  return fmt::format(R"(fill="none" {} stroke-width="{}"{})", paint("stroke", pen.ink), pen.width,
                     pen.dashed ? R"( stroke-dasharray="5 3")" : "");
}

std::string rectangle(const figures::Box& box, double radius, std::string_view painted) {
  return fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"{} {}/>\n", tidy(box.x), tidy(box.y),
                     tidy(box.width), tidy(box.height), radius > 0 ? fmt::format(R"( rx="{}")", radius) : "", painted);
}

// In ems, and rounded up.
double breadth_of(const Character& character) {
  constexpr double east_asian = 1.3;
  if (character.columns != 1) return character.columns == 0 ? 0 : east_asian;
  const char32_t code = character.code.value_or(U'\uFFFD');
  const auto is_among = [&](std::u32string_view letters) { return letters.find(code) != std::u32string_view::npos; };
  if (is_among(U" ,.'ijlI")) return 0.32;
  if (is_among(U"!()-/:;[]|frt")) return 0.42;
  if (is_among(U"#&+<=>^~w×≈")) return 0.84;
  if (is_among(U"%@MWm") || code > 0x7F) return 1;
  return code >= 'A' && code <= 'Z' ? 0.79 : 0.64;
}

}  // namespace

std::string inline_svg(const Figure& figure) {
  // Its size follows that of the page's text, so that it grows on a projector.
  constexpr double units_per_em = 14;
  return fmt::format("<svg viewBox=\"0 0 {} {}\" style=\"width:{}em\" role=\"img\" aria-label=\"{}\" {}>\n{}</svg>\n",
                     tidy(figure.width), tidy(figure.height), tidy(figure.width / units_per_em),
                     escaped(figure.description, Format::html), font, figure.elements);
}

void write_svg(Output& output, std::span<const Figure> figures) {
  if (figures.empty()) return;
  const std::size_t columns = figures.size() == 4 ? 2 : 3;
  std::vector<figures::Point> corners;
  figures::Point next;
  figures::Point size;
  std::string description;
  for (const Figure& figure : figures) {
    if (corners.size() % columns == 0) next = {0, size.y};
    corners.push_back(next);
    next.x += figure.width;
    size = {std::max(size.x, next.x), std::max(size.y, next.y + figure.height)};
    description += (description.empty() ? "" : " ") + figure.description;
  }
  output.print(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" role=\"img\" "
      "{2}>\n<title>{3}</title>\n",
      std::ceil(size.x), std::ceil(size.y), font, escaped(description, Format::svg));
  output.write(rectangle({0, 0, std::ceil(size.x), std::ceil(size.y)}, 0, paint("fill", figures::ink::paper)));
  for (std::size_t k = 0; k < figures.size(); ++k) {
    output.print("<g transform=\"translate({})\">\n{}</g>\n", figures::coordinates(corners[k]), figures[k].elements);
  }
  output.write("</svg>\n");
}

namespace figures {

void Canvas::heading(std::string_view title, std::string_view subtitle, double width) {
  width_ = width;
  description_ = fmt::format("{}: {}.", title, subtitle);
  const Lettering for_title{.size = 16, .bold = true, .room = width - 2 * margin};
  text({margin, 18}, shortened(title, for_title), for_title);
  text({margin, 39}, subtitle, {.ink = ink::muted});
}

double Canvas::fitting_size(Point at, std::string_view words, const Lettering& lettering) const {
  constexpr double edge = 2;
  if (lettering.upright) return lettering.size;
  const double left = at.x - edge;
  const double right = width_ - edge - at.x;
  const double free = lettering.anchor == Anchor::start ? right
                      : lettering.anchor == Anchor::end ? left
                                                        : 2 * std::min(left, right);
  const double room = std::min(free, lettering.room);
  const double width = width_of(words, lettering);
  return width <= room ? lettering.size : std::floor(4 * lettering.size * room / width) / 4;
}

void Canvas::text(Point at, std::string_view words, const Lettering& lettering) {
  const double size = fitting_size(at, words, lettering);
  // Renderers differ on dominant-baseline, so the baseline is placed by hand.
  const double drop = 0.35 * size;
  std::string attributes =
      lettering.upright ? fmt::format(R"x(transform="translate({}) rotate(-90)")x", coordinates({at.x + drop, at.y}))
                        : fmt::format(R"(x="{}" y="{}")", tidy(at.x), tidy(at.y + drop));
  attributes += fmt::format(R"( font-size="{}")", tidy(size));
  if (lettering.anchor == Anchor::middle) attributes += R"( text-anchor="middle")";
  if (lettering.anchor == Anchor::end) attributes += R"( text-anchor="end")";
  if (lettering.bold) attributes += R"( font-weight="bold")";
  const std::string content = escaped(words, Format::svg);
  if (lettering.halo) {
    elements_ += fmt::format("<text {} {} stroke-linejoin=\"round\">{}</text>\n", attributes,
                             paint({.ink = ink::paper, .width = 4}), content);
  }
  elements_ += fmt::format("<text {} {}>{}</text>\n", attributes, paint("fill", lettering.ink), content);
}

void Canvas::box(const Box& box, Ink fill, double radius, double opacity) {
  elements_ += rectangle(box, radius, paint("fill", fill, opacity));
}

void Canvas::frame(const Box& box, const Pen& pen, double radius) { elements_ += rectangle(box, radius, paint(pen)); }

void Canvas::dot(Point centre, double radius, Ink fill) {
  elements_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {}/>\n", tidy(centre.x), tidy(centre.y), tidy(radius),
                           paint("fill", fill));
}

void Canvas::line(Point from, Point to, const Pen& pen) {
  stroke(fmt::format("M{}L{}", coordinates(from), coordinates(to)), pen);
}

void Canvas::stroke(std::string_view path, const Pen& pen) {
  elements_ += fmt::format("<path d=\"{}\" {}/>\n", path, paint(pen));
}

void Canvas::fill(std::string_view path, Ink fill, double opacity) {
  elements_ += fmt::format("<path d=\"{}\" {}/>\n", path, paint("fill", fill, opacity));
}

void Canvas::tooltip(std::string_view words) {
  elements_ += fmt::format("<title>{}</title>", escaped(words, Format::svg));
}

Figure Canvas::finish(double height) && { return {width_, height, std::move(description_), std::move(elements_)}; }

std::string title_of(const ResultHead& result) { return fmt::format("{}, n = {}", result.shuffle, result.n); }

std::string coordinates(Point point) { return fmt::format("{},{}", tidy(point.x), tidy(point.y)); }

double width_of(std::string_view words, const Lettering& lettering) {
  double ems = 0;
  while (!words.empty()) {
    const Character character = first_character(words);
    ems += breadth_of(character);
    words.remove_prefix(character.bytes);
  }
  return ems * lettering.size * (lettering.bold ? 1.15 : 1);
}

std::string shortened(std::string_view words, const Lettering& lettering) {
  const double room = lettering.room;
  if (width_of(words, lettering) <= room) return std::string(words);
  std::vector<std::string_view> letters;
  for (; !words.empty(); words.remove_prefix(letters.back().size())) {
    letters.push_back(words.substr(0, first_character(words).bytes));
  }
  // A path says most at its end.
  std::string start;
  std::string end;
  for (std::size_t k = 0; width_of(start, lettering) < room / 4; ++k) start += letters[k];
  start += "…";
  while (width_of(start, lettering) + width_of(letters.back(), lettering) + width_of(end, lettering) <= room) {
    end.insert(0, letters.back());
    letters.pop_back();
  }
  return start + end;
}

}  // namespace figures
}  // namespace shuffleproof
