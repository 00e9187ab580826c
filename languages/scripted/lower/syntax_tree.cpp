#include "languages/scripted/lower/syntax_tree.hpp"

#include <fmt/core.h>
#include <tree_sitter/api.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "languages/scripted/code/limits.hpp"
#include "support/unicode.hpp"

extern "C" {
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_java();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_typescript();
}

namespace shuffleproof::scripted {
namespace {

const Node no_node;

using Tree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

Tree tree_of(const TSLanguage* grammar, std::string_view text) {
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  if (!ts_parser_set_language(parser.get(), grammar)) throw InputError("tree-sitter is too old for its grammars");
  return {ts_parser_parse_string(parser.get(), nullptr, text.data(), text.size()), ts_tree_delete};
}

bool has_mistake(const Tree& tree) { return ts_node_has_error(ts_tree_root_node(tree.get())); }

Place place_of(TSPoint point) { return {static_cast<int>(point.row) + 1, static_cast<int>(point.column) + 1}; }
Place place_of(TSNode node) { return place_of(ts_node_start_point(node)); }

class Copier {
 public:
  Copier(const std::string& file_name, std::string_view text, TSNode root)
      : file_name_(file_name), text_(text), cursor_(ts_tree_cursor_new(root)) {}
  ~Copier() { ts_tree_cursor_delete(&cursor_); }
  Copier(const Copier&) = delete;
  Copier& operator=(const Copier&) = delete;

  Node copy(int depth) {
    const TSNode here = current();
    if (depth > limits::script_nesting) {
      throw Undecided(Problem{file_name_, place_of(here),
                              fmt::format("the code is nested more than {} levels deep", limits::script_nesting),
                              "split it into several statements"});
    }
    const char* field = ts_tree_cursor_current_field_name(&cursor_);
    Node node{ts_node_type(here), field != nullptr ? field : "", text_of(here), place_of(here),
              place_of(ts_node_end_point(here))};
    if (!ts_tree_cursor_goto_first_child(&cursor_)) return node;
    do {
      if (!ts_node_is_extra(current()))
        (ts_node_is_named(current()) ? node.parts : node.tokens).push_back(copy(depth + 1));
    } while (ts_tree_cursor_goto_next_sibling(&cursor_));
    ts_tree_cursor_goto_parent(&cursor_);
    return node;
  }

  [[noreturn]] void report_mistake() {
    TSNode mistake = current();
    for (bool has_next = ts_tree_cursor_goto_first_child(&cursor_); has_next;) {
      const bool is_inside = ts_node_has_error(current());
      if (is_inside) mistake = current();
      has_next = is_inside ? ts_tree_cursor_goto_first_child(&cursor_) : ts_tree_cursor_goto_next_sibling(&cursor_);
    }
    const std::string_view text = text_of(mistake);
    const std::string cause = ts_node_is_missing(mistake)
                                  ? fmt::format("syntax error: '{}' is missing", ts_node_type(mistake))
                                  : fmt::format("syntax error at '{}'",
                                                printable(text.substr(0, std::min<std::size_t>(text.find('\n'), 30))));
    throw InputError(Problem{file_name_, place_of(mistake), cause, "check this line and the one before it"});
  }

 private:
  TSNode current() const { return ts_tree_cursor_current_node(&cursor_); }
  std::string_view text_of(TSNode node) const {
    const std::size_t start = std::min<std::size_t>(ts_node_start_byte(node), text_.size());
    return text_.substr(start, ts_node_end_byte(node) - start);
  }

  const std::string& file_name_;
  std::string_view text_;
  TSTreeCursor cursor_;
};

const Node& first_with(const std::vector<Node>& nodes, std::string_view Node::*member, std::string_view wanted) {
  const auto found = std::ranges::find(nodes, wanted, member);
  return found == nodes.end() ? no_node : *found;
}

// In columns, with tab stops at every eighth. None if something else stands before it on its line.
std::optional<std::size_t> indentation_of(const Node& node) {
  const auto bytes = static_cast<std::size_t>(node.place.column - 1);
  std::size_t width = 0;
  for (const char blank : std::string_view(node.text.data() - bytes, bytes)) {
    if (blank != ' ' && blank != '\t') return std::nullopt;
    width += blank == ' ' ? 1 : 8 - width % 8;
  }
  return width;
}

// The grammar takes a line that is in line with no block to be part of an outer one, where Python refuses it.
void check_indentation(const Node& node, const std::string& file_name) {
  const bool is_block = node.is("block") || node.is("module");
  std::optional<std::size_t> expected = is_block ? std::nullopt : indentation_of(node);
  for (const Node& part : node.parts) {
    const bool is_clause = part.is("elif_clause") || part.is("else_clause");
    const std::optional<std::size_t> own = is_block || is_clause ? indentation_of(part) : std::nullopt;
    if (own && own != expected.value_or(*own)) {
      throw InputError(Problem{file_name, part.place, "syntax error: this line is not indented like its block",
                               "line it up, with spaces alone or with tabs alone"});
    }
    if (own) expected = own;
    check_indentation(part, file_name);
  }
}

}  // namespace

const Node& Node::operator[](std::string_view its_field) const {
  const Node& found = first_with(parts, &Node::field, its_field);
  return found ? found : first_with(tokens, &Node::field, its_field);
}

const Node& Node::part(std::size_t index) const { return index < parts.size() ? parts[index] : no_node; }
const Node& Node::part_of_type(std::string_view its_type) const { return first_with(parts, &Node::type, its_type); }
bool Node::has_token(std::string_view token) const { return static_cast<bool>(first_with(tokens, &Node::type, token)); }

Node parse(Dialect dialect, const std::string& file_name, std::string_view text) {
  Tree tree = tree_of(dialect == Dialect::python ? tree_sitter_python()
                      : dialect == Dialect::java ? tree_sitter_java()
                                                 : tree_sitter_tsx(),
                      text);
  // TypeScript's old cast, as in <T[]>list, is a tag in JSX, and so has a grammar of its own.
  if (dialect == Dialect::javascript && has_mistake(tree)) {
    if (Tree other = tree_of(tree_sitter_typescript(), text); !has_mistake(other)) tree = std::move(other);
  }
  Copier copier(file_name, text, ts_tree_root_node(tree.get()));
  if (has_mistake(tree)) copier.report_mistake();
  Node root = copier.copy(0);
  if (dialect == Dialect::python) check_indentation(root, file_name);
  return root;
}

}  // namespace shuffleproof::scripted
