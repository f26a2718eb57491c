#include <algorithm>
#include <cctype>

#include "firmware/toolchain/check/checker.hpp"

namespace trigsim::toolchain {
namespace {

using Kind = AssemblyLine::Kind;

struct PseudoInstruction {
  std::string_view name;
  Kind kind;
  int operands;  // -1 for any number
};

constexpr auto pseudo_instructions = std::to_array<PseudoInstruction>({
    {"LD", Kind::load, 1},
    {"LDAB", Kind::load, 2},
    {"LDABC", Kind::load, 3},
    {"ST", Kind::store, 1},
    {"STAB", Kind::store, 2},
    {"STABC", Kind::store, 3},
    {"POP", Kind::store, 0},
    {"BYTE", Kind::data, -1},
    {"WORD", Kind::data, -1},
    {"ALIGN", Kind::align, 0},
    {"LDLABELDIFF", Kind::label_difference, 2},
    {"RESERVELOWWS", Kind::reserve_below, 1},
});

void require_operands(const Syntax& line, int count) {
  if (count >= 0 && std::ssize(line.parts) != count)
    fail(line.where(), "{} takes {} operands", line.text(), count);
}

void require_word(const Expr& expr) {
  if (expr.type->is_array() || expr.type->is_long() || expr.type->is(Type::Kind::timer)) {
    fail(expr.where, "{} does not fit in a register", expr.type->name());
  }
}

}  // namespace

const Process& Checker::assembly(const Syntax& syntax) {
  Process& built = make(Process::Kind::assembly, syntax.where());
  built.names_are_elements = syntax.token->is("GUY");
  for (const Syntax* line : syntax.parts) {
    diagnostics_.attempt([&] { built.lines.push_back(assembly_line(*line)); });
  }
  return built;
}

AssemblyLine Checker::assembly_line(const Syntax& syntax) {
  if (syntax.kind == Syntax::Kind::label)
    return {.kind = Kind::label, .where = syntax.where(), .label = syntax.text()};
  AssemblyLine line{.where = syntax.where()};
  const auto pseudo =
      std::ranges::find(pseudo_instructions, syntax.text(), &PseudoInstruction::name);
  if (pseudo == pseudo_instructions.end()) {
    std::string mnemonic(syntax.text());
    for (char& letter : mnemonic)
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const std::optional<isa::Op> op = isa::find(mnemonic);
    if (!op) fail(syntax.where(), "{} is not an instruction of the T414 or T800", syntax.text());
    line.op = *op;
    const bool is_direct = isa::info(*op).kind == isa::Kind::direct;
    require_operands(syntax, is_direct ? 1 : 0);
    if (!syntax.parts.empty()) direct_operand(syntax[0], line);
    return line;
  }

  require_operands(syntax, pseudo->operands);
  line.kind = pseudo->kind;
  for (const Syntax* operand : syntax.parts) {
    if (line.kind == Kind::label_difference) {
      if (operand->kind != Syntax::Kind::label)
        fail(operand->where(), "expected ':label - :label'");
      (line.label.empty() ? line.label : line.base_label) = operand->text();
    } else if (line.kind == Kind::load || line.kind == Kind::store) {
      line.operands.push_back(line.kind == Kind::load ? &register_operand(*operand)
                                                      : &variable(*operand));
      require_word(*line.operands.back());
    } else {
      const Type& unit = syntax.text() == "BYTE" ? byte_type : int_type;
      const Expr& value = expression(*operand, &unit);
      if (!value.is_constant()) fail(value.where, "this must be a constant");
      if (!matches(value.type->base(), unit)) require_type(value, unit);
      line.operands.push_back(&value);
    }
  }
  return line;
}

void Checker::direct_operand(const Syntax& syntax, AssemblyLine& line) {
  using Name = AssemblyLine::FrameName;
  if (syntax.kind == Syntax::Kind::label) {
    line.label = syntax.text();
  } else if (syntax.kind == Syntax::Kind::frame_name) {
    if (syntax.text() == "WSSIZE")
      line.frame_name = syntax.modified ? Name::negated_size : Name::size;
    if (syntax.text() == "STATIC" && !syntax.modified) line.frame_name = Name::static_link;
    if (syntax.text() == "VSPTR" && !syntax.modified) line.frame_name = Name::vector_pointer;
    if (line.frame_name == Name::none)
      fail(syntax.where(), "expected .WSSIZE, - .WSSIZE, .STATIC or .VSPTR");
  } else if (syntax.kind == Syntax::Kind::name && lookup(*syntax.token).routine != nullptr) {
    line.routine = &lookup(*syntax.token);
    const auto deeper = nest(syntax.where(), line.routine->routine->depth);
  } else {
    line.operands = {&expression(syntax)};
    if (line.operands[0]->is_constant()) require_word(*line.operands[0]);
    if (Symbol* root = line.operands[0]->root()) root->is_written_as_bytes = true;
  }
}

const Expr& Checker::register_operand(const Syntax& syntax) {
  if (!syntax.token->is("ADDRESSOF")) return expression(syntax);
  Expr& address = make(Expr::Kind::address, &int_type, syntax.where());
  if (syntax[0].kind == Syntax::Kind::name && lookup(*syntax[0].token).routine != nullptr) {
    address.symbol = &lookup(*syntax[0].token);
    const auto deeper = nest(syntax.where(), address.symbol->routine->depth);
    return address;
  }
  address.operands = {&expression(syntax[0])};
  if (address[0].type->base_bytes() == 0) fail(address.where, "a TIMER has no address");
  if (Symbol* root = address[0].root()) root->is_written_as_bytes = true;
  return address;
}

}  // namespace trigsim::toolchain
