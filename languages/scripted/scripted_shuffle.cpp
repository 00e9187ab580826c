#include "languages/scripted/scripted_shuffle.hpp"

#include <fmt/core.h>

#include <utility>

#include "languages/scripted/bundle.hpp"
#include "languages/scripted/call/planner.hpp"
#include "languages/scripted/call/search.hpp"
#include "languages/scripted/reduce/reductions.hpp"

namespace shuffleproof {
namespace scripted {
namespace {

Source self_contained(Source source) {
  if (source.location) source.text = bundled_text(source, *source.location);
  source.location.reset();
  return source;
}

class ScriptedShuffle final : public Shuffle {
 public:
  ScriptedShuffle(Source source, std::uint64_t memory_bytes, bool trusts_seeds = false)
      : Shuffle(memory_bytes), source_(self_contained(std::move(source))), loaded_(source_) {
    loaded_.unit.trusts_seeds = trusts_seeds;
    check_options();
    record_ = source_.call ? *source_.call : find_call(loaded_);
    source_.call = record_;
    least_size_ = least_size_of(loaded_, record_);
    check_seeds();
  }

  const Source& source() const override { return source_; }
  std::optional<int> own_size() override { return record_.cards > 0 ? std::optional(record_.cards) : std::nullopt; }
  int own_least_size() const override { return least_size_; }

  std::unique_ptr<Shuffle> apart_from_seeds() const override {
    return std::make_unique<ScriptedShuffle>(source_, memory_bytes(), true);
  }

  std::unique_ptr<Machine> machine(int cards) override {
    return std::make_unique<CallMachine>(loaded_, record_, sized(cards).cards);
  }

  std::optional<Graph> reduced_graph(int cards) override { return graph_of_redraws(sized(cards)); }

  std::unique_ptr<Machine> variant_machine(Variant variant, int cards) override {
    return make_variant_machine(variant, sized(cards));
  }

  std::unique_ptr<Machine> folding_machine(int cards) override { return make_folding_machine(sized(cards)); }

  std::optional<KeySort> key_sort(int cards) override {
    const auto known = key_sorts_.find(cards);
    return known != key_sorts_.end() ? known->second : key_sorts_[cards] = find_key_sort(sized(cards));
  }

 private:
  SizedCall sized(int cards) {
    const bool fits = record_.sizing == Sizing::any || cards == record_.cards ||
                      (record_.sizing == Sizing::reached && cards > record_.cards);
    if (!fits)
      throw Undecided(Problem{source_.name,
                              {record_.line},
                              fmt::format("the code fixes its deck at {} cards", record_.cards),
                              "leave out -n"});
    loaded_.unit.search_steps = 0;
    return {loaded_, record_, cards};
  }

  void check_options() {
    Program& program = loaded_.unit.program;
    for (const auto& [name, draw] : loaded_.unit.fair_draws) {
      const auto calls_it = [&, name = name](const Instruction& each) { return each.is_callee && each.name == name; };
      if (std::ranges::any_of(program.users_code(), calls_it)) continue;
      throw InputError(Problem{.source = source_.name,
                               .cause = fmt::format("it calls no '{}' for --random to stand in for", draw.name()),
                               .remedy = "give the name that is called, without its class or module"});
    }
    for (const auto& parameter : source_.options.parameters) {
      if (std::ranges::count(program.users_code(), program.symbol(parameter.first), &Instruction::name) > 0) continue;
      throw InputError(Problem{.source = source_.name,
                               .cause = fmt::format("it uses no '{}' for --set to set", parameter.first),
                               .remedy = "name a parameter, field or global"});
    }
  }

  // A seed in code that was not followed may be a constant.
  void check_seeds() {
    if (loaded_.unit.asks_about_function) return;
    const Place seed = record_.entry == Entry::program
                           ? CallSetup(loaded_, record_, 0).world().skipped_seed
                           : loaded_.way_to(Subject(loaded_.unit.program, record_).function).seed;
    if (seed.line == 0) return;
    throw Undecided(Problem{
        source_.name, seed, "this seed is given where the program cannot be followed, and so cannot be shown to vary",
        "leave it out, as the generator seeds itself, or ask about the function alone with --function"});
  }

  Source source_;
  LoadedProgram loaded_;
  CallRecord record_;
  int least_size_ = 1;
  std::map<int, std::optional<KeySort>> key_sorts_;
};

}  // namespace
}  // namespace scripted

std::unique_ptr<Shuffle> open_scripted_shuffle(Source source, std::uint64_t memory_bytes) {
  return std::make_unique<scripted::ScriptedShuffle>(std::move(source), memory_bytes);
}

}  // namespace shuffleproof
