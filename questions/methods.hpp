// The three ways to an answer. Each throws Undecided where it does not reach.
#pragma once

#include <map>
#include <optional>

#include "enumerate/engines/outcome_space.hpp"
#include "questions/chance.hpp"
#include "questions/terms.hpp"

namespace shuffleproof {

// Any question, from the count of every outcome.
ChanceFigures answer_by_counting(const Graph& graph, const Question& question, const Resources& resources);

// A question that a few cards or positions decide, fewer than n, from their joint chain.
ChanceFigures answer_by_joint_chain(const Graph& graph, const Question& question, const Term& whole,
                                    const Resources& resources);

// The mean alone of a sum of such questions, by the linearity of expectation.
ChanceFigures answer_by_linearity(const Graph& graph, const Question& question, const Resources& resources);

// Gathers the weights of the values of a question. If these are too many it keeps only the means.
class Tally {
 public:
  struct Weights {
    mpz_class own;
    mpz_class fair;

    void operator+=(const Weights& more) {
      own += more.own;
      fair += more.fair;
    }
  };

  // Only for a value that is to get some weight.
  Weights& operator[](std::int64_t value);
  void add(const Tally& other);
  ChanceFigures figures() const;

 private:
  struct Sums {
    Weights total;
    Weights moment;  // of each weight times its value
  };
  Sums sums() const;

  std::map<std::int64_t, Weights> weights_;
  std::optional<Sums> dropped_;
};

}  // namespace shuffleproof
