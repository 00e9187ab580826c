// A drawing in SVG. Every colour is a plain attribute, so that any renderer shows it, and also has a class, by which
// the page's style sheet recolours it for a dark screen.
#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "report/result.hpp"

namespace shuffleproof {

// A finished drawing, for the page or for a file.
struct Figure {
  double width = 0;
  double height = 0;
  std::string description;  // for readers who cannot see it
  std::string elements;
};

// The <svg> element alone, to stand in a page.
std::string inline_svg(const Figure& figure);

// One SVG file, with the figures side by side on white. Writes nothing if there are none.
void write_svg(Output& output, std::span<const Figure> figures);

namespace figures {

// Narrow enough that the lettering can still be read on a phone.
inline constexpr double usual_width = 460;
inline constexpr double margin = 12;
inline constexpr double below_heading = 62;

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  Point centre() const { return {x + width / 2, y + height / 2}; }
};

struct Ink {
  std::string_view colour;
  std::string_view role = "";  // none for a colour that suits a dark screen too
};

// Over and under are orange and blue, which stay apart in every common kind of colour blindness.
namespace ink {
inline constexpr Ink text{"#1c2128", "text"};
inline constexpr Ink muted{"#59636e", "muted"};
inline constexpr Ink rule{"#d5d9de", "rule"};
inline constexpr Ink wash{"#f1f2f4", "wash"};
inline constexpr Ink paper{"#ffffff", "paper"};
inline constexpr Ink over{"#cc5500", "over"};
inline constexpr Ink under{"#1f6fb2", "under"};
inline constexpr Ink fair{"#737d88", "fair"};
inline constexpr Ink on_colour{"#1c2128"};
}  // namespace ink

enum class Anchor { start, middle, end };

struct Lettering {
  double size = 13;
  Anchor anchor = Anchor::start;
  Ink ink = ink::text;
  bool bold = false;
  bool upright = false;                                   // reads from the bottom up
  bool halo = false;                                      // stays legible over lines
  double room = std::numeric_limits<double>::infinity();  // words that would be wider are set smaller
};

struct Pen {
  Ink ink = ink::muted;
  double width = 1;
  bool dashed = false;
};

class Canvas {
 public:
  // Comes first, and fixes the width of the drawing. The title may be users' text of any length.
  void heading(std::string_view title, std::string_view subtitle, double width = usual_width);

  // The point is at the middle of the height of a digit. Words that would run off the drawing are set smaller.
  void text(Point at, std::string_view words, const Lettering& lettering = {});
  void box(const Box& box, Ink fill, double radius = 0, double opacity = 1);
  void frame(const Box& box, const Pen& pen, double radius = 0);
  void dot(Point centre, double radius, Ink fill);
  void line(Point from, Point to, const Pen& pen = {});
  void stroke(std::string_view path, const Pen& pen);
  void fill(std::string_view path, Ink fill, double opacity = 1);

  // What is drawn by `draw` goes in a <g> with these attributes, which must already be escaped.
  template <class Draw>
  void group(std::string_view attributes, Draw draw) {
    elements_.append("<g ").append(attributes).append(">");
    draw();
    elements_ += "</g>\n";
  }
  void tooltip(std::string_view words);  // for the group that has just been opened

  Figure finish(double height) &&;

 private:
  double fitting_size(Point at, std::string_view words, const Lettering& lettering) const;

  double width_ = usual_width;
  std::string elements_;
  std::string description_;
};

// "naive, n = 3": a heading has no room for the function and deck of a C file.
std::string title_of(const ResultHead& result);

// "12.5,40", for a path.
std::string coordinates(Point point);

// The font is the reader's, so this is the width in the widest that is common: DejaVu Sans, or Verdana.
double width_of(std::string_view words, const Lettering& lettering);

// Loses its middle if it is wider than the lettering's room.
std::string shortened(std::string_view words, const Lettering& lettering);

}  // namespace figures
}  // namespace shuffleproof
