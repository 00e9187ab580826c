#include "questions/chance.hpp"

#include <utility>

#include "questions/methods.hpp"
#include "support/deadline.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

ChanceFigures by_best_method(const Graph& graph, const Question& question, const Resources& resources) {
  const Term whole = whole_of(question);
  const std::optional<Support> support = whole.support();
  const std::size_t states = support ? chain_states(graph.cards, support->slots.size()) : SIZE_MAX;
  const mpz_class outcomes = OutcomeSpace{Goal::order, graph.cards, graph.result_size()}.possible();
  std::optional<Problem> obstacle;
  const auto attempt = [&](const auto& method) -> std::optional<ChanceFigures> {
    try {
      return method();
    } catch (const Undecided& limit) {
      poll_deadline();
      if (!obstacle) obstacle = limit.problem();
      return std::nullopt;
    }
  };
  std::optional<ChanceFigures> figures;
  if (states != SIZE_MAX && states < outcomes)
    figures = attempt([&] { return answer_by_joint_chain(graph, question, whole, resources); });
  if (!figures && outcomes <= factorial(limits::counted_cards - 1))
    figures = attempt([&] { return answer_by_counting(graph, question, resources); });
  if (!figures) figures = attempt([&] { return answer_by_linearity(graph, question, resources); });
  if (!figures) throw Undecided(obstacle.value_or(Problem{}));
  return std::move(*figures);
}

}  // namespace

void check_question(std::string_view text) { const Question question(text, 1, 1); }

ChanceFigures answer_question(const Graph& graph, std::string_view text, const Resources& resources) {
  const Question question(text, graph.cards, graph.result_size());
  ChanceFigures figures = by_best_method(graph, question, resources);
  figures.is_condition = question.is_condition();
  return figures;
}

Tally::Weights& Tally::operator[](std::int64_t value) {
  if (weights_.size() >= limits::question_values && !weights_.contains(value)) {
    dropped_ = sums();
    weights_.clear();
  }
  return weights_[value];
}

void Tally::add(const Tally& other) {
  for (const auto& [value, weights] : other.weights_) (*this)[value] += weights;
  if (!other.dropped_) return;
  if (!dropped_) dropped_.emplace();
  dropped_->total += other.dropped_->total;
  dropped_->moment += other.dropped_->moment;
}

Tally::Sums Tally::sums() const {
  Sums sums = dropped_.value_or(Sums{});
  for (const auto& [value, weights] : weights_) {
    sums.total += weights;
    sums.moment += {weights.own * value, weights.fair * value};
  }
  return sums;
}

ChanceFigures Tally::figures() const {
  const auto [total, moment] = sums();
  ChanceFigures figures{.mean = fraction(moment.own, total.own), .fair_mean = fraction(moment.fair, total.fair)};
  if (dropped_) return figures;
  for (const auto& [value, weights] : weights_) {
    figures.distribution.push_back({value, fraction(weights.own, total.own), fraction(weights.fair, total.fair)});
  }
  return figures;
}

}  // namespace shuffleproof
