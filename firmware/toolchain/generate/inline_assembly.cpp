#include "firmware/toolchain/check/fold.hpp"
#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {

using Ref = const Node*;

void Generator::assembly(const Process& process) {
  using Kind = AssemblyLine::Kind;
  for (const AssemblyLine& line : process.lines) {
    const auto here = locate(line.where);
    switch (line.kind) {
      case Kind::instruction: assembly_instruction(line, process.names_are_elements); break;
      case Kind::store: assembly_store(line); break;
      case Kind::align: emitter_.emit({Item::Form::align}); break;
      case Kind::reserve_below:
        emitter_.frame().need_below(checked_words(line.operands[0]->bits, line.where));
        break;
      case Kind::label: {
        AssemblyLabel& label = assembly_label(line.label, line.where);
        if (std::exchange(label.is_placed, true))
          fail(line.where, "there is already a label {}", line.label);
        emitter_.place(label.label);
        break;
      }
      case Kind::label_difference: {
        const Label label = assembly_label(line.label, line.where).label;
        emitter_.load_difference(label, assembly_label(line.base_label, line.where).label);
        break;
      }
      case Kind::load: {
        std::vector<Ref> registers;
        for (const Expr* operand : line.operands)
          registers.insert(registers.begin(), word(*operand));
        stack_.push_all(registers);
        break;
      }
      case Kind::data:
        for (const Expr* operand : line.operands) {
          emitter_.emit(
              {.form = Item::Form::bytes, .bytes = object_.data.emplace_back(to_memory(*operand))});
        }
        break;
    }
  }
}

void Generator::assembly_instruction(const AssemblyLine& line, bool names_are_elements) {
  using Name = AssemblyLine::FrameName;
  if (!isa::info(line.op).runs_on(target_.chip)) {
    fail(line.where, "a {} has no instruction {}", describe(target_.chip).name,
         isa::info(line.op).mnemonic);
  }
  Frame& frame = emitter_.frame();
  // The compiler cannot tell what the code will do, so it allows for the most.
  if (line.op == "tin"_op || line.op == "talt"_op) frame.need_below(Frame::timer_words);
  if (line.op == "outbyte"_op || line.op == "outword"_op || line.op == "postnormsn"_op ||
      line.op == "altwt"_op || line.op == "taltwt"_op) {
    const Scope buffer(workspace_);
    workspace_.allocate_at(frame, 0, 1);
  }
  const Item item{Item::Form::instruction, line.op};
  if (!line.label.empty())
    return emitter_.relative(line.op, assembly_label(line.label, line.where).label);
  if (line.routine != nullptr) {
    const Callee& callee = compiled(*line.routine);
    if (callee.takes_vector_space)
      fail(line.where, "{} needs vector space, which ASM cannot pass", line.routine->name);
    frame.need_below(4 + callee.frame->words() + callee.frame->below);
    return emitter_.relative(line.op, callee.entry);
  }
  switch (line.frame_name) {
    case Name::size:
    case Name::negated_size:
      return emitter_.emit(item, &frame.top, nullptr, line.frame_name == Name::negated_size);
    case Name::static_link: return emitter_.emit(item, &frame.head->link, &frame);
    case Name::vector_pointer: {
      const Ref pointer = address_of({.value = {stack_.near(frame.vector_base)}});
      return emitter_.emit(item, pointer->slot, &frame);
    }
    case Name::none:
      return line.operands.empty() ? emitter_.op(line.op)
                                   : assembly_operand(line, names_are_elements);
  }
}

// A constant is the operand itself. A variable stands for its offset in the workspace.
void Generator::assembly_operand(const AssemblyLine& line, bool names_are_elements) {
  const Place operand = place(*line.operands[0]);
  const Ref held = operand.value.low;
  if (held != nullptr && held->is_constant()) return emitter_.op(line.op, held->value);
  Ref address = operand.type->is(Type::Kind::channel) ? read(operand).low : address_of(operand);
  if (address == nullptr) fail(line.where, "a TIMER has no address");
  if (!names_are_elements && address->kind == Node::Kind::load) address = address->left;
  if (line.op == "ldlp"_op) return stack_.push(address);
  if (line.op == "ldl"_op) return stack_.push(nodes_.load(address));
  if (line.op == "stl"_op) return stack_.store(address);
  if (address->kind != Node::Kind::slot || !stack_.is_near(address))
    fail(line.where, "this operand is neither a constant nor in the workspace");
  emitter_.emit({Item::Form::instruction, line.op, address->value / 4}, address->slot,
                &emitter_.frame());
}

// Subscripts need the registers, so what is bound for an element goes to a temporary first.
void Generator::assembly_store(const AssemblyLine& line) {
  const Scope temporaries(workspace_);
  if (line.operands.empty()) return stack_.store(nodes_.slot(allocate()));
  std::vector<Place> targets;
  for (const Expr* target : line.operands) {
    const bool is_name = target->kind == Expr::Kind::name;
    targets.insert(targets.begin(),
                   is_name ? place(*target) : place_of(int_type, nodes_.slot(allocate())));
  }
  receive(targets);
  for (std::size_t at = 0; at < targets.size(); ++at) {
    const Expr& target = *line.operands[targets.size() - 1 - at];
    if (target.kind != Expr::Kind::name) write(place(target), read(targets[at]));
  }
}

Generator::AssemblyLabel& Generator::assembly_label(std::string_view name, Location where) {
  if (!assembly_labels_.contains(name)) assembly_labels_[name] = {emitter_.new_label(), where};
  return assembly_labels_[name];
}

}  // namespace trigsim::toolchain
