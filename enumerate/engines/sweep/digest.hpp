// Takes in the final counts a block at a time, and keeps only what was asked for; so a summary never stores them.
#pragma once

#include <mutex>
#include <set>

#include "enumerate/engines/count.hpp"
#include "enumerate/engines/sweep/adder.hpp"
#include "enumerate/engines/sweep/layout.hpp"

namespace shuffleproof::sweep {

class Digest {
 public:
  // The counts that come in add up to flow.total(). They go out as counts of `paths` if that is given, and else in
  // lowest terms.
  Digest(const Flow& flow, const Layout& layout, const CountRequest& request, std::optional<mpz_class> paths);

  // The memory that a digest takes for this request.
  static mpz_class bytes_for(const Flow& flow, const CountRequest& request);

  // Each block once, from any thread. Counters without data are all zero.
  void add(const Places& places, Counters counters, const Adder& adder);

  Counts finish() &&;

 private:
  struct Entry {
    mpz_class count;
    std::uint64_t rank;
  };
  struct Precedes {
    int direction;  // 1 puts the likeliest first, and -1 the rarest
    bool operator()(const Entry& left, const Entry& right) const;
  };
  struct Ranking {
    std::size_t capacity;
    std::set<Entry, Precedes> entries;
  };

  void offer(Ranking& ranking, const Places& places, Counters counters, const mpz_class& best) const;
  void reduce_common_factor(Counters counters, const Survey& survey);

  const Layout& layout_;
  Counts counts_;
  std::optional<mpz_class> paths_;
  mpz_class fair_share_;  // rounded down
  std::vector<std::byte> zeros_;

  std::mutex mutex_;
  Ranking likeliest_;
  Ranking rarest_;
  std::uint64_t above_ = 0;
  mpz_class sum_above_;
  mpz_class common_factor_;
};

}  // namespace shuffleproof::sweep
