#include "languages/c/interpreter/project/rewriter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "support/lines.hpp"

namespace shuffleproof::c {
namespace {

// "#ifndef NAME" with "#define NAME" after it, and no value that the code could use.
bool is_guard(const Outline& outline, std::size_t index) {
  const std::vector<Directive>& all = outline.directives;
  if (all[index].name != "ifndef" || index + 1 == all.size() || all[index + 1].name != "define") return false;
  const std::vector<std::string_view>& defined = all[index + 1].words;
  return !defined.empty() && all[index].words == std::vector{defined[0]} &&
         (defined.size() == 1 || (index == 0 && std::ranges::count(outline.code, defined[0]) == 0));
}

// The index of the #endif that belongs to this directive, or else of the last.
std::size_t end_of_group(const std::vector<Directive>& all, std::size_t index) {
  for (int depth = 1; depth > 0 && index + 1 < all.size();) {
    ++index;
    depth += all[index].name.starts_with("if") - (all[index].name == "endif");
  }
  return index;
}

std::size_t token_from(const Outline& outline, const char* position) {
  return std::ranges::upper_bound(outline.code, position, {}, [](std::string_view token) { return token.end(); }) -
         outline.code.begin();
}

}  // namespace

Rewriter::Rewriter(const ProjectFiles& files) {
  for (const ProjectFile& file : files) files_.push_back({file, Outline(file.text)});
}

std::optional<Rewriter::Spot> Rewriter::spot_of(const Diagnostic& error) const {
  const auto file = std::ranges::find(files_, error.file, [](const File& each) { return each.original.name; });
  if (file == files_.end()) return std::nullopt;
  const std::vector<std::string_view> lines = lines_of(file->original.text);
  if (error.place.line < 1 || error.place.line > std::ssize(lines)) return std::nullopt;
  const std::string_view line = lines[error.place.line - 1];
  const char* position = line.begin() + std::min<std::size_t>(std::max(error.place.column, 1) - 1, line.size());
  std::size_t token = token_from(file->outline, position);
  // What is expected at the end of a line belongs to the token before.
  if (token == file->outline.code.size() || file->outline.code[token].begin() > position) --token;
  if (token >= file->outline.code.size() || file->outline.code[token].end() <= line.begin()) return std::nullopt;
  return Spot{static_cast<std::size_t>(file - files_.begin()), token};
}

std::string_view Rewriter::token_at(const Diagnostic& error) const {
  const std::optional<Spot> spot = spot_of(error);
  return spot ? files_[spot->file].outline.token(spot->token) : "";
}

void Rewriter::translate(const Diagnostic& error, Language language) {
  const std::optional<Spot> spot = spot_of(error);
  if (!spot) return;
  File& file = files_[spot->file];
  const Outline& outline = file.outline;
  const std::size_t at = spot->token + (outline.token(spot->token) == ":");
  const std::vector<const Construct*> around = outline.around(at);
  if (around.empty()) return;
  const Construct& inner = *around.back();
  if (language == Language::cpp) {
    if (outline.reads(at, {"void", "main"})) replace(file, at, at + 1, "int");
    if (outline.reads(at, {"main", "("}) && at == inner.begin && inner.scope == Scope::file)
      replace(file, at, at, "int ");
    // A member that is declared with its class's name before it.
    if (inner.scope == Scope::record && outline.token(at - 1) == "::" && around.size() > 1 &&
        std::ranges::count(around.end()[-2]->names, outline.token(at - 2),
                           [&](std::size_t name) { return outline.token(name); }) > 0)
      replace(file, at - 2, at, "");
    // An array whose length is a variable, and which starts as zeros.
    for (std::size_t name = inner.begin; name <= at && inner.scope == Scope::block; name = outline.closers[name] + 1) {
      std::size_t after = name + 1;
      while (outline.token(after) == "[") after = outline.closers[after] + 1;
      const std::size_t brace = after + (outline.token(after) == "=");
      if (after == name + 1 || at >= after || !is_identifier(outline.token(name - 1)) ||
          !(outline.reads(brace, {"{", "}", ";"}) || outline.reads(brace, {"{", "0", "}", ";"})))
        continue;
      replace(file, after, inner.end - 1, fmt::format("; __builtin_memset({0}, 0, sizeof {0})", outline.token(name)));
    }
  } else if (outline.token(at - 1) == ":" && (at == inner.begin || outline.token(at) == "}")) {
    replace(file, at, at, ";");  // a label before a declaration, or at the end of a block
  } else if (inner.body && outline.reads(inner.begin, {"void"}) && inner.names == std::vector{at}) {
    // A function that is called before it is declared.
    const std::vector<const Construct*> callers =
        outline.around(std::ranges::find(outline.code, outline.token(at)) - outline.code.begin());
    const auto head = std::span(outline.code).subspan(inner.begin, *inner.body - inner.begin);
    if (callers.size() > 1)
      replace(file, callers[0]->begin, callers[0]->begin, fmt::format("{};", fmt::join(head, " ")));
  }
}

void Rewriter::leave_out(const std::vector<Diagnostic>& errors) {
  // After an error in a class, clang may find errors in code that is right. So those are dealt with first.
  for (const bool only_in_classes : {true, false}) {
    for (const Diagnostic& error : errors) {
      const std::optional<Spot> spot = spot_of(error);
      if (!spot) continue;
      const std::vector<const Construct*> around = files_[spot->file].outline.around(spot->token);
      const bool is_in_class = !around.empty() && (around.back()->scope == Scope::record ||
                                                   (around.back()->colon && !around.back()->is_function));
      if (is_in_class || !only_in_classes) leave_out(files_[spot->file], spot->token, error.cause);
    }
    if (!gaps.empty()) return;
  }
}

void Rewriter::leave_out(File& file, std::size_t token, const std::string& cause) {
  const Outline& outline = file.outline;
  std::vector<const Construct*> around = outline.around(token);
  if (!around.empty() && outline.token(around.back()->begin) == gap_function) around.pop_back();
  if (around.empty() || file.removed.contains(token)) return;
  const Construct& inner = *around.back();
  const std::string_view before(file.original.text.data(), outline.code[inner.begin].data());
  gaps.push_back({file.original.name, {static_cast<int>(std::ranges::count(before, '\n')) + 1}, cause});
  const std::string gap = fmt::format("{}();", gap_function);
  if (inner.scope == Scope::block) return replace(file, inner.begin, inner.end, gap);
  if (inner.colon && inner.body && token > inner.colon && token < inner.body)
    return replace(file, *inner.colon, *inner.body + 1, inner.is_function ? "{" + gap : "{");
  const std::string_view name = inner.names.empty() ? "" : outline.token(inner.names[0]);
  const bool is_constructor = inner.scope == Scope::record && around.size() > 1 && !around.end()[-2]->names.empty() &&
                              name == outline.token(around.end()[-2]->names[0]);
  // Without a constructor of its own, a class would be given one that does nothing.
  if (is_constructor && outline.token(inner.names[0] - 1) != "~" && !outline.reads(inner.names[0] + 2, {"."}))
    return replace(file, inner.begin, inner.end, fmt::format("explicit {}(...);", name));
  const bool is_access_label = inner.scope == Scope::record && outline.token(inner.end - 1) == ":";
  replace(file, inner.begin, inner.end, is_access_label ? "public:" : "");
  for (const std::size_t declared : is_constructor ? std::vector<std::size_t>{} : inner.names) {
    if (outline.token(declared - 1) != "::") leave_out_uses(outline.token(declared), inner.is_function, cause);
  }
}

// Where a name has lost its declaration, a use of it might still compile, and mean something else of that name.
void Rewriter::leave_out_uses(std::string_view name, bool may_be_member, const std::string& cause) {
  for (File& file : files_) {
    const Outline& outline = file.outline;
    for (std::size_t at = 0; at < outline.code.size(); ++at) {
      if (outline.code[at] != name || outline.reads(at - 2, {"std", "::"})) continue;
      const bool is_member = outline.token(at - 1) == "." || outline.token(at - 1) == "->";
      const std::vector<const Construct*> around = outline.around(at);
      if (!around.empty() && around.back()->scope == Scope::block && (may_be_member || !is_member))
        leave_out(file, at, cause);
    }
  }
  leave_out_macros_with(name, cause);
}

void Rewriter::leave_out_open_conditions(const std::vector<std::string>& given_macros) {
  std::set<std::string_view> settled{"defined"};
  for (const std::string_view macro : given_macros) settled.insert(macro.substr(0, macro.find('=')));
  for (const File& file : files_) {
    const std::vector<Directive>& all = file.outline.directives;
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (all[index].name != "define" || all[index].words.empty()) continue;
      const bool is_default = index > 0 && all[index - 1].name.starts_with("if") &&
                              std::ranges::count(all[index - 1].words, all[index].words[0]) > 0;
      if (!is_default || is_guard(file.outline, index - 1)) settled.insert(all[index].words[0]);
    }
  }
  // Names that start with '_' are the compiler's.
  const auto is_open = [&](std::string_view word) {
    return is_identifier(word) && !word.starts_with('_') && !settled.contains(word);
  };
  for (File& file : files_) {
    const std::vector<Directive>& all = file.outline.directives;
    for (std::size_t index = 0; index < all.size(); ++index) {
      const auto open = std::ranges::find_if(all[index].words, is_open);
      if ((!all[index].name.starts_with("if") && all[index].name != "elif") || open == all[index].words.end()) continue;
      const std::string cause = fmt::format("it may define the macro '{}'", *open);
      const std::size_t last = end_of_group(all, index);
      const std::size_t end = token_from(file.outline, all[last].name.data());
      for (std::size_t at = token_from(file.outline, all[index].name.data()); at < end; ++at)
        leave_out(file, at, cause);
      for (const Directive& inside : std::span(all).subspan(index, last - index)) {
        if (inside.name == "define" && !inside.words.empty()) leave_out_macros_with(inside.words[0], cause);
      }
    }
  }
}

// Each use of a macro that has the word for its name, or in its text.
void Rewriter::leave_out_macros_with(std::string_view word, const std::string& cause) {
  for (const File& definer : files_) {
    for (const Directive& directive : definer.outline.directives) {
      if (directive.name != "define" || std::ranges::count(directive.words, word) == 0) continue;
      const std::string_view macro = directive.words[0];
      if (!left_out_macros_.insert(macro).second) continue;
      for (File& file : files_) {
        for (std::size_t at = 0; at < file.outline.code.size(); ++at) {
          if (file.outline.code[at] == macro) leave_out(file, at, cause);
        }
      }
      leave_out_macros_with(macro, cause);
    }
  }
}

void Rewriter::replace(File& file, std::size_t begin, std::size_t end, const std::string& text) {
  file.insertions.erase(file.insertions.lower_bound(std::min(begin + 1, end)), file.insertions.lower_bound(end));
  file.insertions[begin] = begin == end ? file.insertions[begin] + text : text;
  while (begin < end) file.removed.insert(begin++);
}

std::set<std::string> Rewriter::lost_words() const {
  std::set<std::string> words;
  for (const File& file : files_) {
    for (const std::size_t token : file.removed) words.emplace(file.outline.code[token]);
    for (const Directive& directive : file.outline.directives) {
      for (const std::string_view word : directive.words) words.emplace(directive.name == "define" ? word : "");
    }
  }
  return words;
}

std::optional<ProjectFiles> Rewriter::rewritten() const {
  if (std::ranges::all_of(files_, [](const File& file) { return file.insertions.empty(); })) return std::nullopt;
  ProjectFiles all;
  for (const File& file : files_) {
    std::string& text = all.emplace_back(file.original).text;
    const auto offset_of = [&](std::size_t token) {
      return file.outline.code[token].data() - file.original.text.data();
    };
    for (const std::size_t token : file.removed) {
      for (char& letter : std::span(text).subspan(offset_of(token), file.outline.code[token].size()))
        letter = letter == '\n' ? letter : ' ';
    }
    for (auto insertion = file.insertions.rbegin(); insertion != file.insertions.rend(); ++insertion)
      text.insert(offset_of(insertion->first), insertion->second);
  }
  return all;
}

}  // namespace shuffleproof::c
