// Stands in for a std::set or std::unordered_set of small whole numbers, with a flag for each number.
//
// A look-up in the real set reads the nodes of other keys, and so does not fit the argument in redraws.hpp. An empty
// set is taken over at its first look-up or insertion. Its count stays where libstdc++ keeps it, and its other bytes
// become unknown. So `size` and `end` run as they are, and any use that is not modelled here gives up.
#pragma once

#include <map>
#include <optional>

#include "languages/c/interpreter/run/observer.hpp"

namespace shuffleproof::c {

class FlagSets {
 public:
  // Whether it has made the call itself.
  bool executes(Memory& memory, const Instruction& call, Value callee);

  // Of the objects that hold the flags, each of which is a byte.
  static const Site site;

 private:
  enum class Action : std::uint8_t { count, find, insert, destroy };
  struct Layout;
  struct Member {
    const Layout* layout;
    std::uint32_t key_size;
    Action action;
  };

  static std::optional<Member> member_named(const Function& function);

  std::map<ObjectId, std::optional<Member>> members_;  // by function
};

}  // namespace shuffleproof::c
