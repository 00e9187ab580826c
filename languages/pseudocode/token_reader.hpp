// A place in a list of tokens, and the errors that say what was expected there.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "languages/pseudocode/lexer.hpp"

namespace shuffleproof {

enum class Grammar { program, claim, question };

class TokenReader {
 public:
  using Texts = std::initializer_list<std::string_view>;

  TokenReader(const SourceText& source, Grammar grammar, const Layout& layout = {})
      : source_(source), grammar_(grammar), tokens_(tokenise(source, layout)) {}

  const SourceText& source() const { return source_; }
  Grammar grammar() const { return grammar_; }

  const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  const Token& last_taken() const { return tokens_[next_ - 1]; }
  const Token& take() { return tokens_[peek().kind == TokenKind::end ? next_ : next_++]; }
  bool sees(Texts texts, std::size_t ahead = 0) const { return std::ranges::count(texts, peek(ahead).text) > 0; }
  bool at_line_end() const { return peek().kind == TokenKind::newline || peek().kind == TokenKind::end; }
  std::size_t breaks_ahead() const;  // the line breaks and semicolons before the next other token

  // Whether one of these words is used as a word of the language here, and not as a variable that is being assigned.
  bool sees_word(Texts words, std::size_t ahead = 0) const;

  bool accept(std::string_view text) { return accept_any({text}); }
  bool accept_any(Texts texts) { return sees(texts) && skip(1); }
  bool accept_all(Texts texts);  // one after the other, or none of them
  bool accept_word(Texts words) { return sees_word(words) && skip(1); }
  bool accept_word_on_any_line(Texts words) { return sees_word(words, breaks_ahead()) && skip(breaks_ahead() + 1); }
  bool skip(std::size_t tokens);  // always true
  void skip_line();

  void expect(std::string_view text, std::string_view remedy);
  [[noreturn]] void unexpected(std::string_view wanted, std::string_view remedy) const;

  // Counts one level of brackets or blocks against the limit, until the scope ends.
  class Nested {
   public:
    explicit Nested(TokenReader& reader);
    ~Nested() { --reader_.nesting_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    TokenReader& reader_;
  };

 private:
  SourceText source_;
  Grammar grammar_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int nesting_ = 0;
};

}  // namespace shuffleproof
