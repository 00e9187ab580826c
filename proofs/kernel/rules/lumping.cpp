// Uniform or biased as a set, by lumping: the weight of every set is worked out exactly, but alike sets only once.
//
// It works back from the end. At a node, each set of K slots has a weight with which its cards go on to be the sample.
// Two slots are alike if exchanging them changes no weight. A weight then depends only on how many slots the set has
// from each class of alike ones, and a sampler has few classes: say, the cards that it holds and those still to come.
#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

constexpr Slot never_taken = UINT16_MAX;  // in place of a class
static_assert(limits::cards < never_taken);

using Labels = std::vector<Slot>;   // the class of each slot
using Profile = std::vector<Slot>;  // how many slots a set has from each class
using Classes = std::vector<std::vector<Slot>>;

struct SetWeights {
  Labels labels;
  std::map<Profile, mpz_class> of_profile;  // the weight of one set, for every profile of K slots
};

// The ways on from a node: a target, with its labels taken back through the move.
using Ways = std::map<std::pair<std::size_t, Labels>, mpz_class>;

// `alike` must be an equivalence.
Classes classes_of(const std::vector<Slot>& items, const auto& alike) {
  Classes classes;
  for (const Slot item : items) {
    const auto own =
        std::find_if(classes.begin(), classes.end(), [&](const auto& each) { return alike(each[0], item); });
    (own != classes.end() ? *own : classes.emplace_back()).push_back(item);
  }
  return classes;
}

class Lumper {
 public:
  Lumper(const Flow& flow, std::size_t size, std::uint64_t memory_bytes)
      : flow_(flow), size_(size), budget_("adding up the sets", memory_bytes), nodes_(flow.nodes.size()) {}

  SetWeights at_start() && {
    nodes_.back() = {Labels(flow_.cards, never_taken), {{{static_cast<Slot>(size_)}, 1}}};
    std::fill_n(nodes_.back().labels.begin(), size_, 0);
    for (std::size_t node = nodes_.size() - 1; node-- > 0;) {
      const Ways ways = ways_from(node);
      const Classes classes = plainly_alike(ways);
      std::map<Profile, mpz_class> weights;
      for (const Profile& profile : profiles_of(classes)) weights[profile] = weight_of(profile, classes, ways);
      nodes_[node] = joined(classes, weights);
    }
    return std::move(nodes_.front());
  }

 private:
  Ways ways_from(std::size_t node) {
    Ways ways;
    for (const Bundle& bundle : flow_.nodes[node]) {
      const Labels& after = nodes_[bundle.target].labels;
      for (const Arc& arc : bundle.arcs) {
        budget_.spend(100 + 10 * flow_.cards);
        Labels before = after;
        for (const Shift& shift : *arc.move) before[shift.from] = after[shift.to];
        ways[{bundle.target, std::move(before)}] += arc.weight;
      }
    }
    return ways;
  }

  // Slots are alike if exchanging them turns each way into one of the same weight.
  Classes plainly_alike(const Ways& ways) {
    std::vector<Slot> slots;
    for (Slot slot = 0; slot < flow_.cards; ++slot) {
      const auto may_take = [&](const auto& way) { return way.first.second[slot] != never_taken; };
      if (std::any_of(ways.begin(), ways.end(), may_take)) slots.push_back(slot);
    }
    return classes_of(slots, [&](Slot left, Slot right) {
      budget_.spend(10 * ways.size());
      return std::all_of(ways.begin(), ways.end(), [&](const auto& way) {
        if (way.first.second[left] == way.first.second[right]) return true;
        budget_.spend(100 + 10 * flow_.cards);
        auto image = way.first;
        std::swap(image.second[left], image.second[right]);
        const auto other = ways.find(image);
        return other != ways.end() && other->second == way.second;
      });
    });
  }

  // Every way to take K slots from the classes.
  std::vector<Profile> profiles_of(const Classes& classes) {
    std::size_t later = 0;  // the slots of the classes still to come
    for (const std::vector<Slot>& members : classes) later += members.size();
    std::vector<Profile> profiles(1);
    for (const std::vector<Slot>& members : classes) {
      later -= members.size();
      for (const Profile& start : std::exchange(profiles, {})) {
        const std::size_t lacking = size_ - std::accumulate(start.begin(), start.end(), std::size_t{0});
        for (std::size_t count = lacking - std::min(lacking, later); count <= std::min(lacking, members.size());
             ++count) {
          budget_.spend(100 + start.size());
          profiles.emplace_back(start).push_back(static_cast<Slot>(count));
        }
        require(profiles.size() * classes.size() <= limits::kernel_class_counts, Premise::classes_few,
                "too few of the cards are treated alike");
      }
    }
    return profiles;
  }

  // Any set with the profile will do, so this takes the first slots of each class.
  mpz_class weight_of(const Profile& profile, const Classes& classes, const Ways& ways) {
    std::vector<Slot> slots;
    for (std::size_t index = 0; index < classes.size(); ++index) {
      slots.insert(slots.end(), classes[index].begin(), classes[index].begin() + profile[index]);
    }
    mpz_class sum;
    for (const auto& [way, weight] : ways) {
      budget_.spend(200 + 2 * size_ + limbs(flow_.total) * limbs(weight));
      const Labels& labels = way.second;
      if (std::any_of(slots.begin(), slots.end(), [&](Slot slot) { return labels[slot] == never_taken; })) continue;
      const std::map<Profile, mpz_class>& after = nodes_[way.first].of_profile;
      Profile there(after.begin()->first.size());
      for (const Slot slot : slots) ++there[labels[slot]];
      add_product(sum, after.at(there), weight);
    }
    return sum;
  }

  // Two classes are one after all if taking a slot of one, in place of a slot of the other, changes no weight.
  SetWeights joined(const Classes& classes, const std::map<Profile, mpz_class>& weights) {
    std::vector<Slot> indices(classes.size());
    std::iota(indices.begin(), indices.end(), 0);
    const Classes groups = classes_of(indices, [&](Slot gaining, Slot losing) {
      return std::all_of(weights.begin(), weights.end(), [&](const auto& entry) {
        budget_.spend(100 + 10 * classes.size());
        Profile other = entry.first;
        if (other[gaining]++ == classes[gaining].size() || other[losing]-- == 0) return true;
        return weights.at(other) == entry.second;
      });
    });

    SetWeights result{Labels(flow_.cards, never_taken)};
    std::vector<Slot> group_of(classes.size());
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (const Slot index : groups[group]) {
        group_of[index] = static_cast<Slot>(group);
        for (const Slot slot : classes[index]) result.labels[slot] = group_of[index];
      }
    }
    for (const auto& [profile, weight] : weights) {
      Profile coarser(groups.size());
      for (const Slot index : indices) coarser[group_of[index]] += profile[index];
      result.of_profile.emplace(std::move(coarser), weight);
    }
    budget_.hold(2 * flow_.cards + result.of_profile.size() * (120 + 2 * groups.size() + 8 * limbs(flow_.total)));
    return result;
  }

  const Flow& flow_;
  std::size_t size_;
  Budget budget_;
  std::vector<SetWeights> nodes_;
};

}  // namespace

// At the start a slot is a card. The weights of all sets add up to the total, so if each that comes up has its share
// then none is missing.
Conclusion derive(const Lumping& /*rule*/, const Context& context) {
  const Flow& flow = context.flow();
  const WantedOutcomes wanted = context.wanted();
  const mpz_class sets = wanted.count();
  const SetWeights start = Lumper(flow, wanted.size, context.shuffle().memory_bytes).at_start();
  const bool uniform = std::all_of(start.of_profile.begin(), start.of_profile.end(),
                                   [&](const auto& entry) { return entry.second * sets == flow.total; });
  return {uniform ? Outcome::uniform : Outcome::biased};
}

}  // namespace shuffleproof::kernel
