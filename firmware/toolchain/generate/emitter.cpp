#include "firmware/toolchain/generate/emitter.hpp"

#include "firmware/toolchain/source/diagnostics.hpp"

namespace trigsim::toolchain {
namespace {

using Form = Item::Form;

constexpr std::size_t most_instructions = 2'000'000;

}  // namespace

void Instruction::erase() {
  if (slot != nullptr) {
    --slot->references;
    slot->weight -= weight;
  }
  *this = {};
}

void Emitter::emit(Item item, Slot* slot, const Frame* from, bool negates) {
  if (!at.is_reachable && item.form != Form::mark) return;
  if (++emitted_ > most_instructions)
    fail(at.where, "the program exceeds {} instructions", most_instructions);
  item.where = at.where;
  if (slot != nullptr) {
    ++slot->references;
    slot->weight += at.weight;
  }
  if (item.form == Form::relative || item.form == Form::difference) use(item.label);
  at.section->code.push_back({item, slot, from, negates, at.weight});
}

void Emitter::op(isa::Op op, std::int32_t operand) { emit({Form::instruction, op, operand}); }

void Emitter::checked(isa::Op op, std::int32_t operand) {
  this->op(op, operand);
  if (errors_stop_) this->op("stoperr"_op);
}

void Emitter::access(isa::Op local, isa::Op remote, Slot& slot, int word) {
  const Frame* from = at.frame;
  for (; from->head != slot.frame->head; from = from->head->outer) {
    emit({Form::instruction, from == at.frame ? "ldl"_op : "ldnl"_op}, &from->head->link, from);
  }
  emit({Form::instruction, from == at.frame ? local : remote, word}, &slot, from);
}

void Emitter::adjust_to(Frame& target) {
  emit({Form::instruction, "ajw"_op}, &target.origin, at.frame);
  at.frame = &target;
}

Label Emitter::new_label() {
  uses_.push_back(0);
  return label_count() - 1;
}

void Emitter::place(Label label) {
  at.is_reachable = true;
  emit({.form = Form::label, .label = label});
}

void Emitter::land(Label label) {
  std::vector<Instruction>& code = at.section->code;
  for (auto last = code.rbegin(); last != code.rend() && uses_[label] > 0; ++last) {
    if (last->takes_no_room() || last->item.form == Form::label) continue;
    if (last->item.form != Form::relative || last->item.op != "j"_op || last->item.label != label)
      break;
    last->erase();
    --uses_[label];
    at.is_reachable = true;
  }
  if (uses_[label] > 0) place(label);
}

Label Emitter::mark() {
  const Label label = new_label();
  emit({.form = Form::mark, .label = label});
  return label;
}

void Emitter::relative(isa::Op op, Label target) {
  emit({.form = Form::relative, .op = op, .label = target});
}

void Emitter::jump(Label target) {
  relative("j"_op, target);
  end_flow();
}

void Emitter::load_difference(Label label, Label base) {
  emit({.form = Form::difference, .op = "ldc"_op, .label = label, .base = base});
}

void Emitter::load_address(Label label) {
  const Label next = new_label();
  load_difference(label, next);
  op("ldpi"_op);
  emit({.form = Form::mark, .label = next});
}

}  // namespace trigsim::toolchain
