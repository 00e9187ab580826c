#include "languages/c/interpreter/project/outline.hpp"

#include <algorithm>
#include <numeric>

namespace shuffleproof::c {
namespace {

bool is_one_of(std::string_view token, std::initializer_list<std::string_view> tokens) {
  return std::ranges::count(tokens, token) > 0;
}

class OutlineReader {
 public:
  explicit OutlineReader(const Outline& outline) : outline_(outline) {}

  std::vector<Construct> read(std::size_t at, std::size_t end, Scope scope) {
    constexpr int deepest = 256;  // as for clang
    std::vector<Construct> found;
    for (++depth_; at < end && depth_ <= deepest;) {
      const std::optional<std::size_t> labelled = after_label(at, scope);
      // The label of a statement belongs to the block, as a switch jumps to it.
      if (labelled && scope == Scope::record) found.push_back({scope, at, *labelled});
      if (!labelled) found.push_back(scope == Scope::block ? statement(at, end) : declaration(at, end, scope));
      at = labelled ? *labelled : found.back().end;
    }
    --depth_;
    return found;
  }

 private:
  std::string_view token(std::size_t index) const { return outline_.token(index); }

  std::optional<std::size_t> after_label(std::size_t at, Scope scope) const {
    if (scope == Scope::file || !is_identifier(token(at))) return std::nullopt;
    if (is_one_of(token(at), {"case", "public", "protected", "private"})) {
      while (!is_one_of(token(at + 1), {":", ";", "{", "}", ""})) ++at;
    }
    return token(at + 1) == ":" ? std::optional(at + 2) : std::nullopt;
  }

  void read_body(Construct& construct, std::size_t brace, Scope scope) {
    if (!construct.body) construct.body = brace;
    for (Construct& part : read(brace + 1, outline_.closers[brace], scope)) construct.parts.push_back(std::move(part));
  }

  Construct statement(std::size_t at, std::size_t end) {
    Construct made{Scope::block, at};
    int open_dos = 0;
    for (bool has_value = false; at < end;) {
      const std::string_view word = token(at);
      const bool is_block =
          word == "{" && !has_value && (at == made.begin || is_one_of(token(at - 1), {")", "else", "do", "try"}));
      if (is_block) read_body(made, at, Scope::block);
      open_dos += word == "do";
      has_value = is_one_of(word, {"=", "return"}) || (has_value && word != ";");
      at = outline_.closers[at] + 1;
      if (word != ";" && !is_block) continue;
      const bool ends_do = open_dos > 0 && token(at) == "while";
      open_dos -= ends_do;
      if (!ends_do && !is_one_of(token(at), {"else", "catch"})) break;
    }
    made.end = std::min(at, end);
    return made;
  }

  // What has been seen of a declaration so far.
  struct Head {
    std::optional<Scope> opens;  // if a brace comes next
    int open_angles = 0;
    bool has_value = false;
    bool is_operator = false;
  };

  void read_word(Construct& made, Head& head, std::size_t at) const {
    const std::string_view word = token(at);
    if (!head.is_operator && !head.has_value && !made.is_function) head.open_angles += (word == "<") - (word == ">");
    if (head.open_angles > 0 || made.is_function) {
      if (word == ":" && !made.colon && made.is_function) made.colon = at;
      return;
    }
    head.is_operator = head.is_operator || word == "operator";
    head.has_value = !head.is_operator && (word == "=" || (head.has_value && word != ","));
    if (head.has_value) return;
    if (word == "namespace" || word.starts_with('"')) head.opens = Scope::file;
    if (is_one_of(word, {"class", "struct", "union"}) && token(at - 1) != "enum") head.opens = Scope::record;
    if (word == ":" && !made.colon) made.colon = at;
    if (word == "(") made.is_function = true, head.opens = Scope::block;
    const bool is_name = is_identifier(word) && is_one_of(token(at + 1), {"(", ";", ",", "=", "[", "{", ":"});
    if (word == "operator" || (is_name && !head.is_operator && (!made.colon || made.body))) made.names.push_back(at);
  }

  Construct declaration(std::size_t at, std::size_t end, Scope scope) {
    Construct made{scope, at};
    // In old C the parameters are declared between the name and the body, which then seems to stand alone.
    Head head{token(at) == "{" ? std::optional(Scope::block) : std::nullopt};
    for (bool is_over = false; at < end && !is_over; at = outline_.closers[at] + 1) {
      if (at > made.begin && is_one_of(token(at), {"public", "protected", "private"}) && token(at + 1) == ":") break;
      read_word(made, head, at);
      const bool initialises =
          head.has_value || (made.is_function && made.colon && !is_one_of(token(at - 1), {")", "}"}));
      if (token(at) == "{" && head.opens && !initialises) {
        read_body(made, at, *head.opens);
        is_over = head.opens != Scope::record;
      }
      is_over = is_over || token(at) == ";";
    }
    made.end = std::min(at, end);
    return made;
  }

  const Outline& outline_;
  int depth_ = 0;
};

void add_declarations(const std::vector<Construct>& constructs, std::vector<const Construct*>& found) {
  for (const Construct& construct : constructs) {
    if (construct.scope != Scope::file) return;
    found.push_back(&construct);
    add_declarations(construct.parts, found);
  }
}

}  // namespace

Outline::Outline(std::string_view text) : Tokens(tokens_of(text)), closers(code.size()) {
  std::iota(closers.begin(), closers.end(), 0);
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (is_one_of(code[at], {"(", "[", "{"})) open.push_back(at);
    if (!is_one_of(code[at], {")", "]", "}"}) || open.empty()) continue;
    closers[open.back()] = at;
    open.pop_back();
  }
  constructs = OutlineReader(*this).read(0, code.size(), Scope::file);
}

bool Outline::reads(std::size_t index, std::initializer_list<std::string_view> expected) const {
  return std::ranges::all_of(expected, [&](std::string_view each) { return token(index++) == each; });
}

std::vector<const Construct*> Outline::around(std::size_t index) const {
  std::vector<const Construct*> found;
  for (const std::vector<Construct>* level = &constructs;;) {
    const auto holder = std::ranges::upper_bound(*level, index, {}, &Construct::end);
    if (holder == level->end() || holder->begin > index) return found;
    found.push_back(&*holder);
    level = &holder->parts;
  }
}

std::vector<const Construct*> Outline::declarations() const {
  std::vector<const Construct*> found;
  add_declarations(constructs, found);
  return found;
}

}  // namespace shuffleproof::c
