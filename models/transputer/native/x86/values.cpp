#include "models/transputer/native/x86/values.hpp"

#include <bit>
#include <cstddef>

namespace trigsim::native::x86 {
namespace {

template <class Mask>
unsigned take_lowest(Mask& mask) {
  const unsigned index = std::countr_zero(mask);
  mask &= mask - 1;
  return index;
}

unsigned size_of(Type type) { return type == Type::word ? 4 : 8; }

}  // namespace

Values::Values(Assembler& code, const Trace& trace)
    : code_(code), trace_(trace), last_use_(trace.uops.size(), none), homes_(trace.uops.size()) {
  find_last_uses();
  static_assert(offsetof(Registers, areg) == 0 && offsetof(Registers, creg) == 8);
  for (Ref ref = 0; ref < trace.size(); ++ref) {
    const Uop& uop = trace.uops[ref];
    if (uop.code != Code::initial || !needed(ref)) continue;
    if (uop.constant < std::ssize(stack_registers) * 4) {
      homes_[ref] = stack_registers[uop.constant / 4];
      free_registers_ &= ~(1U << homes_[ref].id());
    } else {
      homes_[ref] = ptr(registers, static_cast<std::int32_t>(uop.constant), size_of(uop.type));
    }
  }
}

void Values::find_last_uses() {
  Ref at = trace_.size();
  const auto use = [&](Ref ref) {
    if (ref != none && last_use_[ref] == none) last_use_[ref] = at;
  };
  for_each_register(use, trace_.exits.back().registers);
  use(trace_.exits.back().iptr);
  while (--at >= 0) {
    if (!needed(at)) continue;
    const Uop& uop = trace_.uops[at];
    use(uop.x);
    use(uop.y);
    if (uop.exit != none) for_each_register(use, trace_.exits[uop.exit].registers);
  }
}

bool Values::is_immediate(Ref ref) const {
  return (*this)[ref].code == Code::constant || (*this)[ref].code == Code::workspace;
}

bool Values::is_unchanged(Ref ref, std::ptrdiff_t offset) const {
  return (*this)[ref].code == Code::initial && (*this)[ref].constant == offset;
}

void Values::allocate(Ref ref) {
  const Uop& uop = (*this)[ref];
  const bool is_real = uop.type == Type::real;
  const bool inherits = uop.x != none && uop.x != uop.y && last_use_[uop.x] == ref &&
                        homes_[uop.x].isReg() && ((*this)[uop.x].type == Type::real) == is_real;
  unsigned& free = is_real ? free_reals_ : free_registers_;
  if (!inherits && free == 0) {
    homes_[ref] = spill_slot(static_cast<int>(take_lowest(free_slots_)), size_of(uop.type));
    return;
  }
  const unsigned id = inherits ? homes_[uop.x].id() : take_lowest(free);
  if (inherits) last_use_[uop.x] = uop.x;
  homes_[ref] = is_real ? asmjit::Operand(xmm(id)) : sized(gpq(id), ref);
}

void Values::release_after(Ref ref) {
  const Uop& uop = (*this)[ref];
  release(uop.x, ref);
  release(uop.y, ref);
  if (uop.exit == none) return;
  for_each_register([&](Ref value) { release(value, ref); }, trace_.exits[uop.exit].registers);
}

void Values::release(Ref ref, Ref at) {
  if (ref == none || last_use_[ref] != at) return;
  const asmjit::Operand& place = homes_[ref];
  if (place.isReg()) {
    ((*this)[ref].type == Type::real ? free_reals_ : free_registers_) |= 1U << place.id();
  } else if (place.isMem() && (*this)[ref].code != Code::initial) {
    free_slots_ |= std::uint64_t{1}
                   << (place.as<Mem>().offsetLo32() - spill_slot(0, 8).offsetLo32()) / 8;
  }
}

asmjit::Operand Values::operand(Ref ref, const Gp& scratch) {
  const Uop& uop = (*this)[ref];
  if (!is_immediate(ref)) return homes_[ref];
  const std::int32_t small = as_signed(static_cast<Word>(uop.constant));
  if (uop.code == Code::constant && (uop.type == Type::word || uop.constant == small)) {
    return asmjit::Imm(small);
  }
  return in_register(ref, scratch);
}

Gp Values::in_register(Ref ref, const Gp& scratch) {
  if (homes_[ref].isReg()) return homes_[ref].as<Gp>();
  load(scratch, ref);
  return sized(scratch, ref);
}

Xmm Values::in_register(Ref ref, const Xmm& scratch) {
  if (homes_[ref].isReg()) return homes_[ref].as<Xmm>();
  load(scratch, ref);
  return scratch;
}

void Values::load(const Gp& target, Ref ref) {
  const Uop& uop = (*this)[ref];
  if (uop.code == Code::workspace) {
    const std::int32_t offset = as_signed(min_int + static_cast<Word>(uop.constant));
    code_.lea(target.r32(), ptr(0, workspace_index, 2).cloneAdjusted(offset));
  } else if (uop.code == Code::constant) {
    code_.mov(sized(target, ref), uop.constant);
  } else if (homes_[ref] != sized(target, ref)) {
    code_.emit(Inst::kIdMov, sized(target, ref), homes_[ref]);
  }
}

void Values::load(const Xmm& target, Ref ref) {
  if (is_immediate(ref)) {
    code_.movq(target, in_register(ref, rax));
  } else if (homes_[ref] != target) {
    code_.emit(homes_[ref].isReg() ? Inst::kIdMovaps : Inst::kIdMovq, target, homes_[ref]);
  }
}

}  // namespace trigsim::native::x86
