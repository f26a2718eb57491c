#include "firmware/toolchain/assembly/assembler.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "firmware/toolchain/source/diagnostics.hpp"
#include "firmware/toolchain/syntax/lexer.hpp"

namespace trigsim::toolchain {
namespace {

using Form = Item::Form;

constexpr int default_words = 64;
constexpr std::int64_t most_words = 1 << 26;

// A number, plus a label, minus a label.
struct Sum {
  std::int64_t number = 0;
  std::optional<Label> added;
  std::optional<Label> subtracted;
};

class Assembler {
 public:
  Assembler(std::string_view text, int file, Chip chip, Diagnostics& diagnostics)
      : file_(file),
        tokens_(lex(text, file)),
        next_(tokens_.data()),
        chip_(chip),
        diagnostics_(diagnostics) {}

  Assembly run() {
    Object& object = result_.object;
    object.words_below = object.words_above = default_words;
    object.entry = object.label_count++;
    object.vector_space = object.label_count++;
    object.items.push_back({.form = Form::label, .label = object.entry});
    for (; next_ != tokens_.data() + tokens_.size(); ++next_) {
      diagnostics_.attempt([&] { line(); });
      while (next_->kind != Token::Kind::newline) ++next_;
    }
    for (const auto& [name, label] : labels_) {
      if (!label.is_defined)
        diagnostics_.report({label.first_use, fmt::format("{} is not defined", name)});
    }
    if (object.items.size() == 1 && !result_.is_raw) {
      diagnostics_.throw_if_any();
      fail({file_}, "there is nothing to assemble");
    }
    return std::move(result_);
  }

 private:
  struct NamedLabel {
    Label label;
    Location first_use;
    bool is_defined = false;
  };

  // line = name = sum | (name :)? (. directive | mnemonic sum?)?
  void line() {
    where_ = next_->where;
    if (next_->kind == Token::Kind::name && next_[1].is_any("=", ":")) definition();
    where_ = next_->where;
    if (accept(".")) {
      directive();
    } else if (next_->kind != Token::Kind::newline) {
      instruction();
    }
    if (next_->kind != Token::Kind::newline) fail_expecting("the end of the line", *next_);
  }

  void definition() {
    const Token& name = *next_++;
    const bool is_label = next_++->is(":");
    const bool is_taken = is_label ? label(name).is_defined : labels_.contains(name.text);
    if (is_taken || constants_.contains(name.text))
      fail(name.where, "{} is already in use", name.text);
    if (!is_label) {
      const std::int64_t value = number(INT32_MIN, UINT32_MAX);
      constants_[name.text] = value;
      return;
    }
    label(name).is_defined = true;
    add({.form = Form::label, .label = label(name).label});
  }

  void instruction() {
    const std::optional<isa::Op> op = isa::find(next_->text);
    if (!op) fail_expecting("an instruction, in lower case", *next_);
    const isa::Instruction& row = isa::info(*op);
    if (!result_.is_raw && !row.runs_on(chip_))
      fail(where_, "a {} has no instruction {}", describe(chip_).name, row.mnemonic);
    ++next_;
    if (row.kind != isa::Kind::direct) return add({Form::instruction, *op});
    const Sum operand = sum();
    const Form form = operand.subtracted ? Form::difference
                      : operand.added    ? Form::relative
                                         : Form::instruction;
    add({form, *op, static_cast<std::int32_t>(operand.number), operand.added.value_or(0),
         operand.subtracted.value_or(0)});
  }

  void directive() {
    const Token& name = *next_;
    if (name.kind != Token::Kind::name) fail_expecting("a directive", name);
    ++next_;
    if (name.text == "raw") {
      result_.is_raw = true;
    } else if (name.text == "align") {
      add({Form::align});
    } else if (name.text == "workspace") {
      result_.object.words_above = static_cast<int>(number(0, most_words));
      if (accept(",")) result_.object.words_below = static_cast<int>(number(0, most_words));
    } else if (name.text == "byte" || name.text == "word") {
      do {
        datum(name.text == "byte" ? 1 : 4);
      } while (accept(","));
    } else {
      fail_expecting(".byte, .word, .align, .workspace or .raw", name);
    }
  }

  void datum(int size) {
    std::string bytes;
    if (size == 1 && next_->kind == Token::Kind::string) {
      bytes = text_value(*next_++);
    } else if (size == 4 && next_->kind == Token::Kind::name && !constants_.contains(next_->text)) {
      return add({.form = Form::address, .label = label(*next_++).label});
    } else {
      const std::int64_t value =
          size == 1 ? number(INT8_MIN, UINT8_MAX) : number(INT32_MIN, UINT32_MAX);
      for (int at = 0; at < size; ++at) bytes += static_cast<char>(value >> (8 * at));
    }
    add({.form = Form::bytes, .bytes = result_.object.data.emplace_back(std::move(bytes))});
  }

  // sum = -? term {(+ | -) term}
  Sum sum() {
    const Location start = next_->where;
    Sum total;
    do {
      const bool subtracts = accept("-");
      const Token& term = *next_;
      std::int64_t value = 0;
      if (term.kind == Token::Kind::integer) {
        value = static_cast<std::int64_t>(
            std::min<std::uint64_t>(integer_value(term), std::uint64_t{1} << 33));
      } else if (term.kind == Token::Kind::character && text_value(term).size() == 1) {
        value = text_value(term)[0] & 0xFF;
      } else if (term.kind != Token::Kind::name) {
        fail_expecting("a number or a name", term);
      } else if (constants_.contains(term.text)) {
        value = constants_[term.text];
      } else if (std::exchange(subtracts ? total.subtracted : total.added, label(term).label)) {
        fail(term.where, "an operand is one label, or the difference of two");
      }
      total.number += subtracts ? -value : value;
      ++next_;
    } while (accept("+") || next_->is("-"));
    if (total.subtracted && !total.added)
      fail(start, "an operand is one label, or the difference of two");
    if (total.number < INT32_MIN || total.number > UINT32_MAX)
      fail(start, "this does not fit in a word");
    return total;
  }

  std::int64_t number(std::int64_t least, std::int64_t most) {
    const Location start = next_->where;
    const Sum total = sum();
    if (total.added || total.number < least || total.number > most)
      fail(start, "expected a number from {} to {}", least, most);
    return total.number;
  }

  NamedLabel& label(const Token& name) {
    if (!labels_.contains(name.text))
      labels_[name.text] = {result_.object.label_count++, name.where};
    return labels_[name.text];
  }

  bool accept(std::string_view symbol) {
    if (!next_->is(symbol)) return false;
    ++next_;
    return true;
  }

  void add(Item item) {
    item.where = where_;
    result_.object.items.push_back(item);
  }

  int file_;
  std::vector<Token> tokens_;
  const Token* next_;
  Chip chip_;
  Diagnostics& diagnostics_;
  Assembly result_;
  Location where_;
  std::map<std::string_view, NamedLabel> labels_;
  std::map<std::string_view, std::int64_t> constants_;
};

}  // namespace

Assembly assemble(std::string_view text, int file, Chip chip, Diagnostics& diagnostics) {
  return Assembler(text, file, chip, diagnostics).run();
}

}  // namespace trigsim::toolchain
