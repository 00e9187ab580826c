// Uniform, by a chain. A step runs from one gate to the next, so its move is independent of all the others.
//
// Some slots are settled: every choice of different cards for them is equally likely. They stay so in a step that
// takes each to a fixed slot. If the step also brings every other card to one slot with equal chance, that slot is
// settled too. Once n - 1 slots are settled the order is uniform, and no independent move can undo that.
// A sample is uniform, too, if its own slots are settled after the last step.
//
// The mirror image is the same argument for the inverse of the shuffle: the steps backwards, and each move reversed.
#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

// The weight with which the card of each slot has come to each slot: `weight` times the identity, plus the changes.
struct Matrix {
  mpz_class weight;
  std::unordered_map<std::size_t, mpz_class> changes;  // by from * n + to
};

// Adds the shifts of moves to a matrix. Arcs that follow each other mostly have one weight, and send a slot's card to
// the same place. So such streaks are only counted, and each is added once.
class ShiftAdder {
 public:
  explicit ShiftAdder(std::size_t cards) : streaks_(cards) {}

  void add(Matrix& matrix, const Move& move, const mpz_class& weight) {
    if (weight != weight_) {
      finish(matrix);
      weight_ = weight;
    }
    for (const Shift& shift : move) {
      Streak& streak = streaks_[shift.from];
      if (streak.length == 0) open_.push_back(shift.from);
      if (streak.length > 0 && streak.to != shift.to) close(matrix, shift.from);
      streak = {shift.to, streak.length + 1};
    }
  }

  void finish(Matrix& matrix) {
    for (const Slot from : open_) close(matrix, from);
    open_.clear();
  }

 private:
  struct Streak {
    Slot to = 0;
    std::uint32_t length = 0;  // at most the number of arcs
  };

  void close(Matrix& matrix, Slot from) {
    const Streak streak = std::exchange(streaks_[from], {});
    const mpz_class weight = weight_ * streak.length;
    matrix.changes[from * streaks_.size() + streak.to] += weight;
    matrix.changes[from * streaks_.size() + from] -= weight;
  }

  std::vector<Streak> streaks_;  // for each slot
  std::vector<Slot> open_;
  mpz_class weight_;
};

// None if the step is too tangled to be worth following; it then counts as one that disturbs every slot.
std::optional<Matrix> matrix_of(const Flow& flow, std::size_t first, std::size_t last) {
  const std::size_t n = flow.cards;
  std::vector<Matrix> matrices(last - first + 1);
  matrices[0].weight = 1;
  std::vector<std::size_t> image(n);
  std::iota(image.begin(), image.end(), 0);
  ShiftAdder shifts(n);
  std::size_t carried = 0;
  for (std::size_t node = first; node < last; ++node) {
    poll_deadline();
    const Matrix before = std::move(matrices[node - first]);
    for (const Bundle& bundle : flow.nodes[node]) {
      carried += before.changes.size() * bundle.arcs.size();
      if (carried > limits::kernel_chain_entries) return std::nullopt;
      Matrix& after = matrices[bundle.target - first];
      for (const Arc& arc : bundle.arcs) {
        const mpz_class weight = before.weight * arc.weight;
        after.weight += weight;
        shifts.add(after, *arc.move, weight);
        if (before.changes.empty()) continue;
        for (const Shift& shift : *arc.move) image[shift.from] = shift.to;
        for (const auto& [key, change] : before.changes) {
          add_product(after.changes[key - key % n + image[key % n]], change, arc.weight);
        }
        for (const Shift& shift : *arc.move) image[shift.from] = shift.from;
      }
      shifts.finish(after);
    }
  }
  return std::move(matrices.back());
}

// A step may fill several slots evenly, as a cut does. Any one of these candidates may be counted as settled, but
// never two, and the choice is left until a later step shows which one is kept.
enum class Status { unsettled, candidate, settled };

std::vector<Status> after_step(const std::vector<Status>& before, Matrix matrix, bool mirrored) {
  const std::size_t n = before.size();
  const auto source = [&](std::size_t key) { return mirrored ? key % n : key / n; };
  const auto target = [&](std::size_t key) { return mirrored ? key / n : key % n; };
  for (std::size_t slot = 0; slot < n; ++slot) matrix.changes[slot * n + slot] += matrix.weight;

  std::vector<Status> after(n, Status::unsettled);
  for (const auto& [key, weight] : matrix.changes) {
    if (weight == matrix.weight) after[target(key)] = before[source(key)];
  }
  const auto kept = [&](Status status) {
    return static_cast<std::size_t>(std::count(after.begin(), after.end(), status));
  };
  // A slot that gets each of `others` cards with equal chance gets no card that has a fixed slot, as others >= 2.
  // So those cards are all but the settled ones and one candidate.
  const std::size_t candidates = kept(Status::candidate);
  const std::size_t others = n - kept(Status::settled) - candidates;
  if (candidates > 1 || others < 2) return after;

  std::vector<std::size_t> even_sources(n);
  for (const auto& [key, weight] : matrix.changes) even_sources[target(key)] += weight * others == matrix.weight;
  if (std::find(even_sources.begin(), even_sources.end(), others) == even_sources.end()) return after;
  for (std::size_t slot = 0; slot < n; ++slot) {
    if (after[slot] == Status::candidate) after[slot] = Status::settled;
    if (even_sources[slot] == others) after[slot] = Status::candidate;
  }
  return after;
}

bool complete(const std::vector<Status>& slots) {
  const bool has_candidate = std::find(slots.begin(), slots.end(), Status::candidate) != slots.end();
  return std::count(slots.begin(), slots.end(), Status::settled) + has_candidate + 1 >= std::ssize(slots);
}

bool all_settled(std::span<const Status> slots) {
  return std::count(slots.begin(), slots.end(), Status::unsettled) == 0 &&
         std::count(slots.begin(), slots.end(), Status::candidate) <= 1;
}

}  // namespace

Conclusion derive(const Chain& rule, const Context& context) {
  const Flow& flow = context.flow();
  const std::size_t steps = flow.gates.size() - 1;
  std::vector<Status> slots(flow.cards, Status::unsettled);
  for (std::size_t done = 0; done < steps && !complete(slots); ++done) {
    const std::size_t step = rule.mirrored ? steps - 1 - done : done;
    std::optional<Matrix> matrix = matrix_of(flow, flow.gates[step], flow.gates[step + 1]);
    slots = matrix ? after_step(slots, std::move(*matrix), rule.mirrored) : std::vector(flow.cards, Status::unsettled);
  }
  // The mirror image settles cards and not positions, which says nothing of a sample.
  const bool settles_result = !rule.mirrored && all_settled(std::span(slots).first(context.wanted().size));
  require(complete(slots) || settles_result, Premise::chain_complete, "the steps do not settle every position");
  return {Outcome::uniform};
}

}  // namespace shuffleproof::kernel
