#include "languages/pseudocode/program_shuffle.hpp"

#include <fmt/core.h>

#include "languages/pseudocode/key_sorts.hpp"
#include "languages/pseudocode/parser.hpp"
#include "languages/pseudocode/postponed_draws.hpp"
#include "languages/pseudocode/sample_size.hpp"
#include "languages/pseudocode/watched_program.hpp"
#include "support/errors.hpp"

namespace shuffleproof {
namespace {

using namespace language;

class ProgramShuffle final : public Shuffle {
 public:
  ProgramShuffle(Source source, std::uint64_t memory_bytes)
      : Shuffle(memory_bytes),
        source_(std::move(source)),
        program_(parse_program(source_.name, source_.text, nullptr, &warnings_)),
        compiled_(compile(program_, source_.options.parameters)) {
    compiled_.code.warnings = warnings_;
    const SourceText text{source_.name, source_.text};
    for (const syntax::HeadingParameter& input : program_.inputs) {
      if (source_.options.parameters.contains(input.name)) continue;
      text.fail(input.place, fmt::format("the parameter {} has no value", input.name),
                fmt::format("give one, as in --set {}=2; or if it is the number of cards, name it n", input.name));
    }
    if (program_.returns_part) least_size_ = fixed_sample_size(text, compiled_.code, compiled_.liveness).value_or(1);
  }

  const Source& source() const override { return source_; }
  const syntax::Program* syntax_tree() const override { return &program_; }
  std::optional<Goal> own_goal() const override { return program_.goal; }
  int own_least_size() const override { return least_size_; }

  std::unique_ptr<Machine> machine(int cards) override {
    return std::make_unique<ProgramMachine>(source_, compiled_, cards);
  }

  std::optional<Graph> reduced_graph(int cards) override { return reduced_graph_of(source_, compiled_, cards); }
  std::optional<KeySort> key_sort(int cards) override { return key_sort_of(source_, compiled_, cards); }

  std::unique_ptr<Machine> variant_machine(Variant variant, int cards) override {
    return variant == Variant::postponed_draws ? postponing_machine(source_, compiled_, cards) : nullptr;
  }

  std::unique_ptr<Machine> folding_machine(int cards) override {
    if (!compiled_.code.has_foldable_loop) return nullptr;
    if (!folded_) folded_.emplace(compile(program_, source_.options.parameters, LongLoops::folded));
    return std::make_unique<ProgramMachine>(source_, *folded_, cards);
  }

 private:
  Source source_;
  std::vector<std::string> warnings_;
  syntax::Program program_;
  Compiled compiled_;
  std::optional<Compiled> folded_;
  int least_size_ = 1;
};

}  // namespace

std::unique_ptr<Shuffle> open_program_shuffle(Source source, std::uint64_t memory_bytes) {
  return std::make_unique<ProgramShuffle>(std::move(source), memory_bytes);
}

}  // namespace shuffleproof
