// A function that --random declares to be a fair draw, as in 'myrand(k)=0..k-1'.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "languages/common/bits.hpp"

namespace shuffleproof::native {

class FairDraw {
 public:
  struct Bounds {
    Exact low = 0;
    Exact high = 0;
  };

  // Throws InputError.
  FairDraw(std::string declaration, std::uint64_t rand_max);

  const std::string& declaration() const { return declaration_; }
  const std::string& name() const { return name_; }
  std::size_t parameter_count() const { return parameters_.size(); }

  // It is declared as 'f()=real', and draws from 0 up to 1.
  bool is_real() const { return steps_.empty(); }

  // Whether the bounds mention this parameter; the others may be of any type.
  bool uses(std::size_t parameter) const;

  // Unless it is real. Throws Undecided if they cannot be computed.
  Bounds bounds(std::span<const Exact> arguments) const;

 private:
  class Parser;

  // One step of a bound in postfix form: a number, a parameter, or an operator.
  struct Step {
    char symbol = '0';
    Exact number = 0;
  };

  std::string declaration_;
  std::string name_;
  std::vector<std::string> parameters_;
  std::vector<Step> steps_;  // leave both bounds on the stack
};

}  // namespace shuffleproof::native
