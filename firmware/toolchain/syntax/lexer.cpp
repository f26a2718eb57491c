#include "firmware/toolchain/syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "firmware/toolchain/source/diagnostics.hpp"

namespace trigsim::toolchain {
namespace {

using Kind = Token::Kind;

constexpr int tab_width = 8;

// clang-format off
constexpr auto keywords = std::to_array<std::string_view>({
    "ADDRESSOF", "AFTER", "ALT", "AND", "ANY", "ASM", "AT", "BITAND", "BITNOT", "BITOR", "BOOL",
    "BYTE", "CASE", "CHAN", "ELSE", "FALSE", "FOR", "FROM", "FUNCTION", "GUY", "IF", "IN", "INLINE",
    "INT", "INT16", "INT32", "INT64", "IS", "MINUS", "MOSTNEG", "MOSTPOS", "NOT", "OF", "OR", "PAR",
    "PLACE", "PLACED", "PLUS", "PORT", "PRI", "PROC", "PROCESSOR", "PROTOCOL", "REAL32", "REAL64",
    "REM", "RESULT", "RETYPES", "ROUND", "SEQ", "SIZE", "SKIP", "STOP", "TIMER", "TIMES", "TRUE",
    "TRUNC", "VAL", "VALOF", "VECSPACE", "WHILE", "WORKSPACE"});
constexpr auto directives = std::to_array<std::string_view>({
    "#COMMENT", "#DEFINE", "#ELSE", "#ENDIF", "#IF", "#INCLUDE", "#OPTION", "#PRAGMA", "#USE"});
constexpr auto pairs = std::to_array<std::string_view>({
    "/\\", "::", ":=", "<<", "<=", "<>", "><", ">=", ">>", "\\/"});
// clang-format on
static_assert(std::ranges::is_sorted(keywords) && std::ranges::is_sorted(pairs));
constexpr std::string_view symbols = "+-*/\\=<>~()[],;:!?&.";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_letter(char c) { return is_capital(c) || (c >= 'a' && c <= 'z'); }
bool is_in_name(char c) { return is_letter(c) || is_digit(c) || c == '.' || c == '_'; }
// Editors of the time left form feeds, and a Ctrl-Z at the end.
bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\x1A'; }

class Lexer {
 public:
  Lexer(std::string_view text, int file) : text_(text), file_(file) {}

  std::vector<Token> run() {
    std::vector<Token> tokens;
    tokens.reserve(text_.size() / 6);
    while (at_ < text_.size()) {
      skip_blanks();
      if (text_.substr(at_).starts_with("--")) at_ = text_.find('\n', at_);
      const std::size_t start = at_;
      const int offset = static_cast<int>(at_ - line_start_);
      Token token{.indent = offset + tab_padding_, .where = {file_, line_, offset + 1}};
      token.kind = scan();
      token.text = text_.substr(start, at_ - start);
      const bool line_is_blank = tokens.empty() || tokens.back().kind == Kind::newline;
      if (token.kind != Kind::newline || !line_is_blank) tokens.push_back(token);
    }
    return tokens;
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n';
  }

  template <class Predicate>
  void skip(Predicate belongs) {
    while (belongs(peek())) ++at_;
  }

  void skip_blanks() {
    for (; is_blank(peek()); ++at_) {
      const int column = static_cast<int>(at_ - line_start_) + tab_padding_;
      if (peek() == '\t') tab_padding_ += tab_width - 1 - column % tab_width;
    }
  }

  void start_line() {
    line_start_ = ++at_;
    tab_padding_ = 0;
    ++line_;
  }

  Kind scan() {
    const std::size_t start = at_;
    const char first = peek();
    if (first == '\n') {
      start_line();
      return Kind::newline;
    }
    if (is_digit(first)) return number();
    if (first == '"' || first == '\'') return quoted(first);
    if (is_letter(first) || first == '#') {
      ++at_;
      skip(is_in_name);
      const std::string_view word = text_.substr(start, at_ - start);
      if (first == '#')
        return std::ranges::count(directives, word) ? Kind::directive : Kind::integer;
      const bool reserved = is_capital(first) && std::ranges::binary_search(keywords, word);
      return reserved ? Kind::reserved : Kind::name;
    }
    const bool is_pair = peek(1) > ' ' && std::ranges::binary_search(pairs, text_.substr(at_, 2));
    at_ += is_pair ? 2 : 1;
    if (symbols.find(first) != std::string_view::npos) return Kind::reserved;
    skip([](char byte) { return (byte & 0xC0) == 0x80; });
    return Kind::invalid;
  }

  Kind number() {
    skip(is_digit);
    if (peek() != '.' || !is_digit(peek(1))) return Kind::integer;
    ++at_;
    skip(is_digit);
    const int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() == 'E' || peek() == 'e') && is_digit(peek(1 + sign))) {
      at_ += 1 + sign;
      skip(is_digit);
    }
    return Kind::real;
  }

  Kind quoted(char quote) {
    for (++at_; peek() != quote; ++at_) {
      if (peek() == '\n') return Kind::invalid;
      if (peek() != '*') continue;
      ++at_;
      if (peek() != '\n') continue;
      // A string that ends its line with * goes on after the * that starts the next.
      if (at_ + 1 == text_.size()) return Kind::invalid;
      start_line();
      skip_blanks();
      if (peek() != '*') return Kind::invalid;
    }
    ++at_;
    return quote == '"' ? Kind::string : Kind::character;
  }

  std::string_view text_;
  int file_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  int tab_padding_ = 0;
  int line_ = 1;
};

std::uint64_t digits_value(std::string_view digits, int base, const Token& token) {
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), value, base);
  if (error == std::errc::result_out_of_range) fail(token.where, "this number exceeds 64 bits");
  if (error != std::errc{} || stop != digits.end()) {
    fail(token.where, "#{} is neither a hexadecimal number nor a known directive", digits);
  }
  return value;
}

}  // namespace

std::vector<Token> lex(std::string_view text, int file) { return Lexer(text, file).run(); }

std::uint64_t integer_value(const Token& token) {
  const bool hexadecimal = token.text.starts_with('#');
  return digits_value(token.text.substr(hexadecimal ? 1 : 0), hexadecimal ? 16 : 10, token);
}

std::string text_value(const Token& token) {
  const std::string_view text = token.text.substr(1, token.text.size() - 2);
  std::string bytes;
  bool starts_with_length = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '*') {
      bytes += text[at];
      continue;
    }
    const char escape = text[++at];
    switch (is_capital(escape) ? escape - 'A' + 'a' : escape) {
      case 'c': bytes += '\r'; break;
      case 'n': bytes += '\n'; break;
      case 't': bytes += '\t'; break;
      case 's': bytes += ' '; break;
      case '\'':
      case '"':
      case '*': bytes += escape; break;
      case '\n': at = text.find('*', at); break;
      case 'l':
        if (!bytes.empty()) fail(token.where, "*l must start its string");
        starts_with_length = true;
        bytes += '\0';
        break;
      case '#':
        if (at + 2 >= text.size()) fail(token.where, "*# needs two hexadecimal digits");
        bytes += static_cast<char>(digits_value(text.substr(at + 1, 2), 16, token));
        at += 2;
        break;
      default: fail(token.where, "*{} is not an escape; write ** for an asterisk", escape);
    }
  }
  if (starts_with_length && bytes.size() > 256) fail(token.where, "*l counts 255 bytes at most");
  if (starts_with_length) bytes[0] = static_cast<char>(bytes.size() - 1);
  return bytes;
}

void fail_expecting(std::string_view wanted, const Token& found) {
  if (found.kind == Kind::invalid) {
    const auto first = static_cast<unsigned char>(found.text[0]);
    if (first == '"' || first == '\'')
      fail(found.where, "the closing {} is missing", found.text[0]);
    if (first > ' ' && first < 0x7F) fail(found.where, "'{}' has no meaning in occam", found.text);
    fail(found.where, "this character (byte #{:02X}) is not printable ASCII; retype it", first);
  }
  if (found.kind == Kind::newline) fail(found.where, "expected {} before the line ends", wanted);
  if (found.kind == Kind::end) fail(found.where, "expected {} before the file ends", wanted);
  fail(found.where, "expected {}, not '{:.40}'", wanted, found.text);
}

}  // namespace trigsim::toolchain
