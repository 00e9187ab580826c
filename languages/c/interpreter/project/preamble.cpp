#include "languages/c/interpreter/project/preamble.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "languages/c/interpreter/project/outline.hpp"

namespace shuffleproof::c {
namespace {

// Adds what the file includes at its top. False if anything else comes before its end.
bool add_leading(const ProjectFile& file, const ProjectFiles& files, std::set<std::string_view>& included) {
  const Outline outline(file.text);
  std::size_t first = 0;
  while (outline.reads(first, {"using", "namespace", "std", ";"})) first += 4;
  const std::vector<Directive>& all = outline.directives;
  const bool is_guarded = all.size() > 2 && all[0].name == "ifndef" && all[1].name == "define" &&
                          all[0].words == all[1].words && &file != &files[0];
  for (std::size_t index = is_guarded ? 2 : 0; index + is_guarded < all.size(); ++index) {
    if (first < outline.code.size() && all[index].name.data() > outline.code[first].data()) return false;
    if (all[index].name == "pragma" && all[index].words == std::vector<std::string_view>{"once"}) continue;
    const std::optional<HeaderName> name = all[index].header();
    if (!name) return false;
    const ProjectFile* own = name->is_quoted() ? file_named(files, name->path()) : nullptr;
    if (included.insert(all[index].words[0]).second && own != nullptr && !add_leading(*own, files, included))
      return false;
  }
  return first == outline.code.size();
}

void add_instantiations(const Outline& outline, const std::vector<Construct>& constructs, const std::string& scope,
                        std::vector<std::string>& lines) {
  // The first of these that the template takes is made. A generator may come after the deck.
  constexpr std::string_view decks[] = {
      "d.v", "d.v.data(), 1", "d.v.data(), d.v.data()", "d.v.begin(), d.v.end()", "d.a", "d.l", "d.p, 1"};
  for (const Construct& each : constructs) {
    if (each.scope == Scope::block || !each.body) continue;
    const std::string name = each.names.empty() ? scope : fmt::format("{}::{}", scope, outline.token(each.names[0]));
    if (outline.token(each.begin) != "template") {
      add_instantiations(outline, each.parts, name, lines);
    } else if (!each.is_function) {
      lines.push_back(fmt::format("template class {}<int>;", name));
    } else {
      std::string line = fmt::format(
          "namespace shuffleproof_{} {{ template <int N> struct R : R<N + 1> {{}}; template <> struct R<{}> {{}};"
          " struct Decks {{ std::vector<int> v; int a[52]; std::list<int> l; int** p; std::mt19937 g; }};",
          lines.size(), 2 * std::size(decks));
      int rank = 0;
      for (const std::string_view generator : {"", ", d.g"}) {
        for (const std::string_view deck : decks) {
          line +=
              fmt::format(" template <class D> auto of(D& d, R<{0}>) -> decltype(void({1}({2}{3}))) {{ {1}({2}{3}); }}",
                          rank++, name, deck, generator);
        }
      }
      lines.push_back(line + " void make(Decks& d) { of(d, R<0>()); } }");
    }
  }
}

}  // namespace

std::string leading_headers(const ProjectFiles& files) {
  std::set<std::string_view> included;
  add_leading(files[0], files, included);
  std::string lines;
  for (const char* large : {"<algorithm>", "<bits/stdc++.h>", "<iostream>", "<random>", "<string>", "<vector>"}) {
    if (included.contains(large)) lines += fmt::format("#include {}\n", large);
  }
  return lines;
}

std::string usual_instantiations(std::string_view headers) {
  const auto has = [&](std::string_view header) {
    return headers.find(header) != std::string::npos || headers.find("<bits/stdc++.h>") != std::string::npos;
  };
  std::string uses;
  if (has("<vector>")) uses += "std::vector<int> v(1); v.push_back(v.size()); v[0] = v[1];";
  if (has("<random>")) uses += "std::mt19937 g(std::random_device{}()); std::uniform_int_distribution<int>(0, 1)(g);";
  return fmt::format("inline void shuffleproof_warm_up() {{ {} }}\n", uses);
}

std::string standard_headers(Language language) {
  std::string lines;
  for (const char* name : {"assert", "limits", "math", "stdbool", "stdint", "stdio", "stdlib", "string", "time"})
    lines += fmt::format("#include <{}.h>\n", name);
  if (language == Language::c) return lines;
  // <bits/stdc++.h> would take twice as long.
  for (const char* name :
       {"algorithm", "array",   "chrono", "ctime",  "deque",         "fstream",       "functional", "iomanip",
        "iostream",  "list",    "map",    "memory", "numeric",       "optional",      "queue",      "random",
        "set",       "sstream", "stack",  "string", "unordered_map", "unordered_set", "vector"})
    lines += fmt::format("#include <{}>\n", name);
  return lines;
}

std::string customary_declarations(const ProjectFiles& files, Language language) {
  bool names_list_node = false;
  bool defines_list_node = false;
  bool defines_int64 = false;
  for (const ProjectFile& file : files) {
    const Outline outline(file.text);
    for (std::size_t at = 0; at < outline.code.size(); ++at) {
      names_list_node = names_list_node || outline.reads(at, {"ListNode"});
      defines_int64 = defines_int64 || outline.reads(at, {"__int64", ";"});
      defines_list_node =
          defines_list_node || outline.reads(at, {"ListNode", "{"}) || outline.reads(at, {"ListNode", ";"});
    }
  }
  const bool is_cpp = language == Language::cpp;
  std::string lines;
  if (names_list_node && !defines_list_node) {
    lines = fmt::format("struct ListNode {{ int val; struct ListNode* next; {} }};\n",
                        is_cpp ? "ListNode(int x = 0, ListNode* n = 0) : val(x), next(n) {}" : "");
  }
  if (!defines_int64) lines += "#define __int64 long long\n";
  lines += "typedef char _TCHAR;\n";
  if (is_cpp) lines += "template <class = void> unsigned GetTickCount();\n";
  // The standard headers of macOS bring this one along.
  if (is_cpp) lines += "extern \"C\" int getpid() noexcept;\n";
  // Visual Studio's and MinGW's own. They get no body, as in C, where they need no declaration.
  for (const char* name : {"scanf_s", "printf_s", "sprintf_s", "strcpy_s", "strcat_s", "fopen_s", "itoa", "gets",
                           "gets_s", "getch", "_getch", "clrscr", "Sleep"})
    lines += is_cpp ? fmt::format("template <class... Any> int {}(Any&&...);\n", name) : "";
  return lines;
}

std::vector<std::string> instantiations_of(const ProjectFile& file) {
  const Outline outline(file.text);
  std::vector<std::string> lines;
  add_instantiations(outline, outline.constructs, "", lines);
  return lines;
}

}  // namespace shuffleproof::c
