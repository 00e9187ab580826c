#include "proofs/subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "languages/table.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

void add_new(std::vector<std::string>& known, const std::vector<std::string>& more) {
  for (const std::string& sentence : more) {
    if (std::find(known.begin(), known.end(), sentence) == known.end()) known.push_back(sentence);
  }
}

void gather(Notes& notes, const Notes& more) {
  for (std::string Notes::*words : {&Notes::scope, &Notes::subject, &Notes::call}) {
    if ((notes.*words).empty()) notes.*words = more.*words;
  }
  notes.origin = more.origin;
  notes.assumptions.add(more.assumptions);
  add_new(notes.warnings, more.warnings);
}

const std::vector<std::int64_t>* path_in(const kernel::Proof& proof, int cards) {
  for (const kernel::Step& step : proof.steps) {
    const auto* path = std::get_if<kernel::Path>(&step.rule);
    if (path != nullptr && step.claim.sizes.first == cards) return &path->draws;
  }
  return nullptr;
}

void put_in_constants(syntax::Expression& expression, std::string_view side,
                      const std::map<std::string, mpz_class>& constants, std::set<std::string>& used) {
  for (syntax::Expression& operand : expression.operands) put_in_constants(operand, side, constants, used);
  if (expression.op != syntax::Operator::variable || expression.name == "n") return;
  const auto constant = constants.find(expression.name);
  if (constant == constants.end()) {
    throw InputError(
        Problem{std::string(side), expression.place, fmt::format("'{:.40}' has no value", expression.name),
                expression.name.size() == 1
                    ? fmt::format("the variable is n; give a constant its value with --set {}=5", expression.name)
                    : "write a product as k*n, or give a constant its value with --set"});
  }
  used.insert(expression.name);
  expression = {.place = expression.place, .number = constant->second};
}

}  // namespace

kernel::ShuffleSubject subject_of(Shuffle& shuffle, Effort effort, Notes& notes, const kernel::Proof* proof) {
  const auto explore = [&shuffle, effort, &notes, proof](int cards) {
    Graph graph = shuffle.graph(cards, effort, proof != nullptr ? path_in(*proof, cards) : nullptr);
    gather(notes, graph.notes);
    return graph;
  };
  const auto fold = [&shuffle, &notes](int cards) {
    std::optional<Graph> folded = shuffle.folded_graph(cards);
    if (folded) gather(notes, folded->notes);
    return folded;
  };
  const auto key_sort = [&shuffle, &notes](int cards) {
    std::optional<KeySort> sort = shuffle.narrow_key_sort(cards);
    if (sort) gather(notes, sort->notes);
    return sort;
  };
  // A proof from the tree needs no graph, and what there is to say about the text holds at any size.
  if (shuffle.syntax_tree() != nullptr) gather(notes, shuffle.machine(1)->notes());
  // Under --rand-max the draws are not the fair ones that the tree shows, and under --take the result is not its deck.
  const ShuffleOptions& options = shuffle.source().options;
  return {explore,
          options.rand_max || options.take ? nullptr : shuffle.syntax_tree(),
          options.parameters,
          shuffle.memory_bytes(),
          fold,
          key_sort};
}

kernel::ArithmeticSubject subject_of(const Sides& sides) {
  std::set<std::string> used;
  const auto read = [&](std::string_view side, std::string_view text) {
    syntax::Expression expression = read_arithmetic(side, text);
    put_in_constants(expression, side, sides.constants, used);
    return expression;
  };
  kernel::ArithmeticSubject subject{read("the divisor", sides.divisor), read("the dividend", sides.dividend),
                                    sides.primes_only};
  for (const auto& [name, value] : sides.constants) {
    if (used.contains(name)) continue;
    throw InputError(Problem{
        .source = "--set " + printable(name),
        .cause = "the claim has no such constant",
        .remedy = name == "n" ? "give the values of n with -n" : "use the name in the claim, or leave this out"});
  }
  return subject;
}

}  // namespace shuffleproof
