// One of the runs that a range of values asks for, as in --set k=1..10.
#pragma once

#include <gmpxx.h>

#include <map>
#include <string>

namespace shuffleproof {

struct RunOfRange {
  std::string shuffle;
  std::map<std::string, mpz_class> values;  // of the parameters that have a range

  // "riffle (k=3)"
  std::string label() const {
    std::string settings;
    for (const auto& [name, value] : values) settings += (settings.empty() ? "" : " ") + name + "=" + value.get_str();
    return shuffle + " (" + settings + ")";
  }
};

}  // namespace shuffleproof
