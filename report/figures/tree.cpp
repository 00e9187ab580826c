#include "report/figures/tree.hpp"

#include <algorithm>
#include <array>

#include "report/outcome_words.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using namespace figures;

constexpr double row_height = 21;
constexpr double card_lettering = 13;
constexpr double first_row = below_heading + 28;
constexpr Lettering for_draws{.size = 12, .anchor = Anchor::middle, .ink = ink::under, .bold = true};

// The leaves from `first` up to `end`, which share their first `depth` draws.
struct TreeBranch {
  std::size_t first;
  std::size_t end;
  std::size_t depth;
};

class TreeDrawing {
 public:
  explicit TreeDrawing(const TreeResult& result) : result_(result), leaves_(result.figures.leaves) {
    deck_width_ = width_of(to_text(first_order(result.n)), {card_lettering}) + 10;
    double label_width = 0;
    for (const Leaf& leaf : leaves_) {
      depth_ = std::max(depth_, leaf.trace.steps.size());
      equally_likely_ &= leaf.chance == leaves_.front().chance;
      for (const TraceStep& step : leaf.trace.steps) {
        label_width = std::max(label_width, width_of(std::to_string(step.value), for_draws));
      }
    }
    for (const Leaf& leaf : leaves_) {
      if (!equally_likely_) chance_width_ = std::max(chance_width_, width_of(readable(leaf.chance), {12}) + 10);
    }
    const double room = usual_width - 2 * margin - deck_width_ - chance_width_;
    pitch_ = std::max(deck_width_ + label_width + 30, room / std::max<std::size_t>(depth_, 2));
  }

  Figure draw() && {
    constexpr std::size_t most_rows = 100;
    constexpr std::size_t most_columns = 8;
    const TreeBranch root{0, leaves_.size(), 0};
    const std::vector<TreeBranch> forks = leaves_.empty() ? std::vector<TreeBranch>{} : children_of(root);
    const bool is_cut = leaves_.size() > most_rows && forks.size() > 1 && forks.size() <= most_columns;
    const double width = margin + deck_width_ + column_width() * (is_cut ? forks.size() : 1);
    canvas_.heading(title_of(result_), subtitle(), std::max(usual_width, width));
    if (leaves_.empty()) return std::move(canvas_).finish(below_heading);
    const double height = is_cut ? draw_in_columns(root, forks) : draw_whole(root);
    return std::move(canvas_).finish(height);
  }

 private:
  // Where the part of the tree that is being drawn has its root's column and its first leaf.
  struct Placement {
    double left = 0;
    double top = 0;
    std::size_t first_leaf = 0;
  };

  double column_width() const { return pitch_ * depth_ + chance_width_ + margin; }

  // Returns the height.
  double draw_whole(const TreeBranch& root) {
    place_ = {margin, first_row, 0};
    draw_headings(0);
    draw_cards(root);
    draw_below(root);
    return first_row + row_height * leaves_.size();
  }

  // A tall tree is cut at its first draw, and the parts stand side by side. Returns the height.
  double draw_in_columns(const TreeBranch& root, const std::vector<TreeBranch>& forks) {
    const double rail = below_heading + 8;
    canvas_.text({margin + deck_width_ / 2, rail}, to_text(cards_at(root)), {card_lettering, Anchor::middle});
    double height = 0;
    for (std::size_t k = 0; k < forks.size(); ++k) {
      place_ = {margin + column_width() * k, first_row + 24, forks[k].first};
      draw_headings(2);
      draw_branch(forks[k], {margin + deck_width_, rail});
      height = std::max(height, place_.top + row_height * (forks[k].end - forks[k].first));
    }
    return height;
  }

  std::string subtitle() const {
    const std::optional<Order>& lit = result_.figures.lit;
    mpq_class chance;
    std::size_t paths = 0;
    for (const Leaf& leaf : leaves_) {
      if (lit && leaf.order != *lit) continue;
      ++paths;
      chance += leaf.chance;
    }
    std::string text = counted(paths, "path");
    if (lit) {
      text += fmt::format(" to {}, with chance {} in all", to_text(*lit), readable(chance));
    } else if (equally_likely_ && paths > 1) {
      text += ", each with chance " + readable(leaves_.front().chance);
    }
    return text + (result_.figures.leaves_out_tries ? "; failed tries are left out" : "");
  }

  void draw_headings(std::size_t first_depth) {
    const Lettering lettering{11.5, Anchor::middle, ink::muted};
    const double y = place_.top - row_height;
    if (first_depth == 0)
      canvas_.text({x_of(0) + deck_width_ / 2, y}, depth_ > 0 ? "cards" : outcome_noun(result_.space()), lettering);
    for (std::size_t depth = std::max<std::size_t>(first_depth, 1); depth <= depth_; ++depth) {
      // Over the draws, unless the last heading would then run into the next.
      const std::string heading = fmt::format("draw {}", depth);
      const double offset = std::max(label_offset(), depth == depth_ ? width_of(heading, lettering) / 2 + 2 : 0);
      canvas_.text({x_of(depth) - offset, y}, heading, lettering);
    }
    if (depth_ > 0) canvas_.text({x_of(depth_) + deck_width_ / 2, y}, outcome_noun(result_.space()), lettering);
  }

  bool is_leaf(const TreeBranch& branch) const { return leaves_[branch.first].trace.steps.size() == branch.depth; }

  std::vector<TreeBranch> children_of(const TreeBranch& branch) const {
    std::vector<TreeBranch> children;
    for (std::size_t k = branch.first; k < branch.end && !is_leaf(branch); ++k) {
      if (children.empty() || value_of(children.back()) != leaves_[k].trace.steps[branch.depth].value) {
        children.push_back({k, k, branch.depth + 1});
      }
      ++children.back().end;
    }
    return children;
  }

  std::int64_t value_of(const TreeBranch& branch) const {
    return leaves_[branch.first].trace.steps[branch.depth - 1].value;
  }

  const Order& cards_at(const TreeBranch& branch) const {
    const Trace& trace = leaves_[branch.first].trace;
    return branch.depth == 0 ? trace.first_cards : trace.steps[branch.depth - 1].cards;
  }

  double x_of(std::size_t depth) const { return place_.left + pitch_ * depth; }
  double y_of(const TreeBranch& branch) const {
    return place_.top + row_height * ((branch.first + branch.end - 1) / 2.0 - place_.first_leaf);
  }
  double label_offset() const { return (pitch_ - deck_width_ - 10) / 2; }

  void draw_below(const TreeBranch& branch) {
    for (const TreeBranch& child : children_of(branch))
      draw_branch(child, {x_of(branch.depth) + deck_width_, y_of(branch)});
  }

  void draw_branch(const TreeBranch& branch, Point from) {
    const std::optional<Order>& lit = result_.figures.lit;
    const bool is_faint = lit && std::none_of(leaves_.begin() + branch.first, leaves_.begin() + branch.end,
                                              [&](const Leaf& leaf) { return leaf.order == *lit; });
    const double y = y_of(branch);
    const std::string path =
        fmt::format("M{}H{:.2f}V{:.2f}H{:.2f}", coordinates(from), x_of(branch.depth - 1) + deck_width_ + 10, y,
                    x_of(is_leaf(branch) ? depth_ : branch.depth));
    canvas_.group(fmt::format(R"(class="branch{}" data-first="{}" data-end="{}"{})", is_leaf(branch) ? " leaf" : "",
                              branch.first, branch.end, is_faint ? R"( opacity="0.3")" : ""),
                  [&] {
                    canvas_.stroke(path, lit && !is_faint ? Pen{ink::text, 2} : Pen{ink::fair, 1});
                    const std::string value = std::to_string(value_of(branch));
                    const double width = width_of(value, for_draws) + 6;
                    const Point at{x_of(branch.depth) - label_offset(), y};
                    canvas_.box({at.x - width / 2, y - 7.5, width, 15}, ink::paper);
                    canvas_.text(at, value, for_draws);
                    draw_cards(branch);
                  });
    draw_below(branch);
  }

  void draw_cards(const TreeBranch& branch) {
    const Box box{x_of(is_leaf(branch) ? depth_ : branch.depth), y_of(branch) - 9, deck_width_, 18};
    if (!is_leaf(branch))
      return canvas_.text(box.centre(), to_text(cards_at(branch)), {card_lettering, Anchor::middle});
    const Leaf& leaf = leaves_[branch.first];
    canvas_.box(box, {colour_of(leaf.order, result_.space())}, 4);
    canvas_.text(box.centre(), to_text(leaf.order), {card_lettering, Anchor::middle, ink::on_colour});
    if (!equally_likely_) canvas_.text({box.right() + 8, box.centre().y}, readable(leaf.chance), {.size = 12});
  }

  const TreeResult& result_;
  const std::vector<Leaf>& leaves_;
  Canvas canvas_;
  Placement place_;
  std::size_t depth_ = 0;
  bool equally_likely_ = true;
  double deck_width_ = 0;
  double chance_width_ = 0;
  double pitch_ = 0;
};

}  // namespace

Figure draw_tree(const TreeResult& result) { return TreeDrawing(result).draw(); }

std::string colour_of(const Order& outcome, const OutcomeSpace& space) {
  // From Paul Tol's light scheme, which is made for labelled cells and for colour-blind readers.
  constexpr std::array<unsigned, 6> hues{0x77aadd, 0xee8866, 0xeedd88, 0x44bb99, 0xffaabb, 0x99ddff};
  constexpr unsigned tints = 6;
  const std::uint64_t rank = space.rank_of(outcome);
  const bool by_first_card = space.is_every_order() && space.cards > 3;
  const unsigned hue = hues[(by_first_card ? outcome.front() : rank) % hues.size()];
  const auto tint = static_cast<unsigned>((by_first_card ? rank : 3 * (rank / hues.size())) % tints);
  std::string colour = "#";
  for (const int shift : {16, 8, 0}) {
    const unsigned channel = hue >> shift & 255;
    colour += fmt::format("{:02x}", channel + (255 - channel) * tint / (tints + 1));
  }
  return colour;
}

}  // namespace shuffleproof
