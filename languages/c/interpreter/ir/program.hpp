// The compiled sources, linked: their functions and globals. LLVM's own types go no further than this folder.
#pragma once

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "languages/c/interpreter/ir/code.hpp"
#include "languages/c/interpreter/ir/compiler.hpp"

namespace shuffleproof::c {

// A global that is not held matters only to a path that uses it.
enum class Presence : std::uint8_t { held, elsewhere, too_large };

struct Global {
  Site site;
  std::vector<Cell> initial;
  bool is_constant = false;
  Presence presence = Presence::elsewhere;
  bool is_function = false;
  bool is_visible_outside = false;  // to other files
  Variable variable;                // has a type only if the user declared it
};

// What the text of a function mentions, itself or through the initial values of globals.
struct Mentions {
  std::vector<Function*> functions;
  std::vector<ObjectId> globals;
  bool calls_through_pointer = false;
};

// What a linker sees of one source, by linker name.
struct Symbols {
  std::set<std::string> needed;
  std::set<std::string> defined;
  std::set<std::string> exclusive;  // those of the defined that no other source of the program may define
};

Symbols symbols_of(std::string_view bitcode);

// Everything is decoded when it is first asked for, as a C++ file holds far more than its shuffle uses.
class Program {
 public:
  // The first source is the one that was given.
  explicit Program(const std::vector<Translation>& sources);
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  const Global& global(ObjectId id);
  Function& function(ObjectId id);
  const Body& body(Function& function);
  const Mentions& mentions(Function& function);
  // Null for a call through a pointer.
  Function* callee_of(const Body& body, const Instruction& call);
  // The functions that do more with a global than load from it.
  std::vector<Function*> possible_writers(ObjectId global);

  // In the order of their lines.
  std::vector<Function*> users_functions();
  // The functions that run before main.
  std::vector<Function*> initialisers();
  // By linker name; null if the file does not mention it.
  Function* find(const std::string& name);
  // Null unless the file defines it.
  Function* defined_main();
  // The body that library/runtime.c has for a function that the file only declares, or null.
  Function* from_runtime(const Function& declared);

  // Those that a call through a pointer may reach: the user's, and those that the file only declares.
  std::vector<Function*> pointed_to_functions();

  // Whether C leaves it undefined if this sum, difference or product overflows.
  bool is_signed(const Instruction& instruction);
  // Whether the call takes only numbers, and gives one that is used.
  static bool is_on_numbers(const Instruction& call);
  static bool is_unused(const Instruction& instruction);
  // "fence", for a message.
  std::string name_of(const Instruction& instruction) const;

  struct Reader;

 private:
  std::unique_ptr<Reader> reader_;
  std::string own_file_;
  bool is_cpp_;
};

}  // namespace shuffleproof::c
