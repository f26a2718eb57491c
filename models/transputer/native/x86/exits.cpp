#include "models/transputer/native/x86/exits.hpp"

#include <algorithm>
#include <cstddef>

namespace trigsim::native::x86 {

void index_workspace(Assembler& code) {
  code.xor_(workspace_index.r32(), as_signed(min_int));
  code.shr(workspace_index.r32(), 2);
}

void Exits::settle(const Exit& exit) {
  const Ref wptr = exit.registers.wptr;
  const bool wptr_is_offset = values_[wptr].code == Code::workspace;
  if (exit.iptr != none) values_.load(edx, exit.iptr);
  if (!wptr_is_offset) code_.mov(spill_slot(0, 4), values_.in_register(wptr, rax));

  moves_.clear();
  static constexpr Registers layout{};
  const auto plan = [&](Ref value, const auto& field) {
    const auto offset =
        reinterpret_cast<const char*>(&field) - reinterpret_cast<const char*>(&layout);
    if (offset == offsetof(Registers, wptr) || values_.is_unchanged(value, offset)) return;
    const asmjit::Operand target =
        offset < std::ssize(stack_registers) * 4
            ? asmjit::Operand(stack_registers[offset / 4])
            : ptr(registers, static_cast<std::int32_t>(offset), sizeof field);
    if (target != values_.home(value)) moves_.push_back({target, values_.home(value), value});
  };
  for_each_register(plan, exit.registers, layout);
  move_all(moves_);

  if (!wptr_is_offset) {
    code_.mov(workspace_index.r32(), spill_slot(0, 4));
    index_workspace(code_);
  } else if (values_[wptr].constant != 0) {
    code_.add(workspace_index.r32(), values_[wptr].constant / 4);
  }
  if (exit.cycles > 0) code_.sub(budget, exit.cycles);
  if (exit.instructions > 0) code_.add(instruction_count, exit.instructions);
}

// As if all at once: no target is written while another move still has to read it.
void Exits::move_all(std::vector<Move>& moves) {
  while (!moves.empty()) {
    const auto ready = std::ranges::find_if(moves, [&](const Move& candidate) {
      return std::ranges::find(moves, candidate.target, &Move::source) == moves.end();
    });
    if (ready != moves.end()) {
      ready->source.isNone() ? set(ready->target, ready->value)
                             : move(ready->target, ready->source);
      moves.erase(ready);
      continue;
    }
    const asmjit::Operand blocked = moves.front().target;
    const asmjit::Operand aside = blocked.size() == 4 ? Gp(ecx) : Gp(rcx);
    move(aside, blocked);
    for (Move& other : moves) {
      if (other.source == blocked) other.source = aside;
    }
  }
}

void Exits::move(const asmjit::Operand& target, const asmjit::Operand& source) {
  if (target.isMem() && source.isMem()) {
    const asmjit::Operand between = target.size() == 4 ? Gp(eax) : Gp(rax);
    move(between, source);
    move(target, between);
  } else {
    code_.emit(Reg::isXmm(source) ? Inst::kIdMovq : Inst::kIdMov, target, source);
  }
}

void Exits::set(const asmjit::Operand& target, Ref immediate) {
  if (target.isReg()) return values_.load(target.as<Gp>(), immediate);
  code_.emit(Inst::kIdMov, target, values_.operand(immediate, rax));
}

void Exits::go_to(Key key) {
  if (key.is_for_stepper()) {
    code_.mov(rax, key.bits());
    code_.ret();
    return;
  }
  const Entry& entry = directory_[key];
  if (entry.translated) {
    code_.jmp(asmjit::Imm(entry.code));
    return;
  }
  code_.mov(rax, asmjit::Imm(&entry));
  code_.jmp(qword_ptr(rax, offsetof(Entry, code)));
}

void Exits::go_to_iptr(Key without_iptr) {
  using Shortcut = Directory::Shortcut;
  static_assert(sizeof(Shortcut) == 16);
  const asmjit::Label unknown = code_.newLabel();
  code_.mov(rax, without_iptr.bits());
  code_.or_(rax, rdx);
  code_.add(edx, Directory::salt(without_iptr));
  code_.and_(edx, Directory::shortcut_count - 1);
  code_.shl(edx, 4);
  code_.mov(rcx, asmjit::Imm(directory_.shortcuts()));
  code_.cmp(rax, qword_ptr(rcx, rdx, 0, offsetof(Shortcut, key)));
  code_.short_().jne(unknown);
  code_.jmp(qword_ptr(rcx, rdx, 0, offsetof(Shortcut, code)));
  code_.bind(unknown);
  code_.ret();
}

}  // namespace trigsim::native::x86
