#include "firmware/toolchain/syntax/preprocessor.hpp"

#include <algorithm>
#include <set>

#include "firmware/toolchain/source/diagnostics.hpp"
#include "firmware/toolchain/source/sources.hpp"
#include "firmware/toolchain/syntax/condition.hpp"
#include "firmware/toolchain/syntax/lexer.hpp"

namespace trigsim::toolchain {
namespace {

constexpr std::size_t deepest_inclusion = 50;
constexpr int most_inclusions = 10'000;
constexpr std::size_t most_tokens = 5'000'000;

struct Conditional {
  Location where;
  bool outer_is_kept;
  bool holds;
  bool seen_else = false;
};

class Preprocessor {
 public:
  Preprocessor(Sources& sources, Definitions definitions)
      : sources_(sources), definitions_(std::move(definitions)) {
    definitions_.emplace("TARGET.BITS.PER.WORD", 32);
    definitions_.emplace("TARGET.BYTES.PER.WORD", 4);
  }

  Preprocessed run(int file) {
    expand(file, 0);
    const Location last = result_.tokens.empty() ? Location{file} : result_.tokens.back().where;
    result_.tokens.push_back({.where = last});
    return std::move(result_);
  }

 private:
  void expand(int file, int indent) {
    open_files_.push_back(file);
    const std::vector<Token> tokens = lex(sources_[file].text, file);
    tokens_read_ += tokens.size();
    if (tokens_read_ > most_tokens) fail({file}, "the program exceeds {} tokens", most_tokens);
    if (result_.tokens.empty()) result_.tokens.reserve(tokens.size());
    std::vector<Conditional> conditionals;
    for (auto line = tokens.begin(); line != tokens.end();) {
      const auto next =
          std::ranges::find(line, tokens.end(), Token::Kind::newline, &Token::kind) + 1;
      const bool is_directive = line->kind == Token::Kind::directive;
      const bool is_conditional = is_directive && select(&*line, conditionals);
      if (!is_conditional && is_kept(conditionals)) {
        if (is_directive && line->text != "#PRAGMA") {
          obey(&*line, indent + line->indent);
        } else {
          for (; line != next; ++line) result_.tokens.emplace_back(*line).indent += indent;
        }
      }
      line = next;
    }
    if (!conditionals.empty()) fail(conditionals.back().where, "this #IF has no #ENDIF");
    open_files_.pop_back();
  }

  static bool is_kept(const std::vector<Conditional>& open) {
    return open.empty() || (open.back().outer_is_kept && open.back().holds);
  }

  // False unless the line is an #IF, #ELSE or #ENDIF.
  bool select(const Token* line, std::vector<Conditional>& open) const {
    if (line->text == "#IF") {
      const bool kept = is_kept(open);
      open.push_back({line->where, kept, kept && evaluate_condition(line + 1, definitions_) != 0});
      return true;
    }
    if (line->text != "#ELSE" && line->text != "#ENDIF") return false;
    if (open.empty()) fail(line->where, "this {} has no #IF", line->text);
    if (line[1].kind != Token::Kind::newline) fail_expecting("the end of the line", line[1]);
    if (line->text == "#ENDIF") {
      open.pop_back();
    } else {
      if (open.back().seen_else) fail(line->where, "this #IF already has an #ELSE");
      open.back().seen_else = true;
      open.back().holds = !open.back().holds;
    }
    return true;
  }

  void obey(const Token* line, int indent) {
    const Token& operand = line[1];
    if (line->text == "#DEFINE") {
      if (operand.kind != Token::Kind::name) fail_expecting("a name", operand);
      const bool bare = line[2].kind == Token::Kind::newline;
      definitions_[std::string(operand.text)] =
          bare ? 1 : evaluate_condition(line + 2, definitions_);
      return;
    }
    if (operand.kind != Token::Kind::string) fail_expecting("text in double quotes", operand);
    if (line[2].kind != Token::Kind::newline) fail_expecting("the end of the line", line[2]);
    const std::string_view text = operand.text.substr(1, operand.text.size() - 2);
    if (line->text == "#OPTION") result_.option_letters += text;
    if (line->text == "#INCLUDE" || line->text == "#USE") {
      include(text, operand.where, indent, line->text == "#USE");
    }
  }

  void include(std::string_view name, Location where, int indent, bool once) {
    const std::optional<int> file = sources_.find(name, where.file);
    if (!file) fail(where, "{} is not beside this file, in an include folder or built in", name);
    if (std::ranges::count(open_files_, *file) > 0) fail(where, "{} includes itself", name);
    if (once && outermost_files_.contains(*file)) return;
    if (open_files_.size() == deepest_inclusion || ++inclusions_ > most_inclusions) {
      fail(where, "a program may include files {} times, {} deep", most_inclusions,
           deepest_inclusion);
    }
    if (indent == 0) outermost_files_.insert(*file);
    expand(*file, indent);
  }

  Sources& sources_;
  Definitions definitions_;
  Preprocessed result_;
  std::vector<int> open_files_;
  std::set<int> outermost_files_;  // whose names stay in scope to the end
  std::size_t tokens_read_ = 0;
  int inclusions_ = 0;
};

}  // namespace

Preprocessed preprocess(Sources& sources, int file, Definitions definitions) {
  return Preprocessor(sources, std::move(definitions)).run(file);
}

}  // namespace trigsim::toolchain
