#include "models/transputer/native/x86/operations.hpp"

#include "models/transputer/memory.hpp"

namespace trigsim::native::x86 {
namespace {

asmjit::InstId by_precision(const Uop& uop, asmjit::InstId real32, asmjit::InstId real64) {
  return uop.precision == Precision::real64 ? real64 : real32;
}

asmjit::InstId calculation(const Uop& uop) {
  switch (static_cast<RealOperation>(uop.constant)) {
    case RealOperation::add: return by_precision(uop, Inst::kIdAddss, Inst::kIdAddsd);
    case RealOperation::subtract: return by_precision(uop, Inst::kIdSubss, Inst::kIdSubsd);
    case RealOperation::multiply: return by_precision(uop, Inst::kIdMulss, Inst::kIdMulsd);
    default: return by_precision(uop, Inst::kIdDivss, Inst::kIdDivsd);
  }
}

}  // namespace

void Operations::emit(Ref ref) {
  const Uop& uop = values_[ref];
  if (uop.has_effect()) return emit_effect(uop);
  values_.allocate(ref);
  const asmjit::Operand home = values_.home(ref);
  if (uop.type == Type::real) {
    emit_real(uop, home.isReg() ? home.as<Xmm>() : xmm0);
    if (home.isMem()) code_.movq(home.as<Mem>(), xmm0);
  } else {
    const Gp result = home.isReg() ? home.as<Gp>() : values_.sized(rax, ref);
    emit_integer(uop, result);
    if (home.isMem()) code_.mov(home.as<Mem>(), result);
  }
}

void Operations::emit_integer(const Uop& uop, const Gp& result) {
  switch (uop.code) {
    case Code::add: return add(uop, result);
    case Code::subtract: return binary(Inst::kIdSub, uop, result);
    case Code::multiply: return multiply(uop, result);
    case Code::bit_and: return binary(Inst::kIdAnd, uop, result);
    case Code::bit_or: return binary(Inst::kIdOr, uop, result);
    case Code::bit_xor: return binary(Inst::kIdXor, uop, result);
    case Code::shift_left: return shift(Inst::kIdShl, uop, result);
    case Code::shift_right: return shift(Inst::kIdShr, uop, result);
    case Code::shift_right_signed: return shift(Inst::kIdSar, uop, result);
    case Code::divide:
    case Code::divide_signed: return divide(uop, result);
    case Code::widen: return values_.load(result, uop.x);
    case Code::top_bit: code_.bsr(result, values_.in_register(uop.x, rcx)); break;
    case Code::low_word: code_.mov(result, values_.in_register(uop.x, rcx).r32()); break;
    case Code::load_word: code_.mov(result, place(uop, 4)); break;
    case Code::load_byte: code_.movzx(result, place(uop, 1)); break;
    case Code::real_bits: code_.movq(result, values_.in_register(uop.x, xmm0)); break;
    case Code::real_to_integer:
      code_.emit(by_precision(uop, Inst::kIdCvttss2si, Inst::kIdCvttsd2si), result,
                 values_.in_register(uop.x, xmm0));
      break;
    default: code_.set(compare(uop), al); code_.movzx(result, al);
  }
}

// A single's upper half must stay clear, and scalar instructions keep that of their target.
void Operations::emit_real(const Uop& uop, const Xmm& result) {
  switch (uop.code) {
    case Code::real_from_bits: code_.movq(result, values_.in_register(uop.x, rax)); break;
    case Code::real_from_integer:
      code_.xorps(result, result);
      code_.emit(by_precision(uop, Inst::kIdCvtsi2ss, Inst::kIdCvtsi2sd), result,
                 values_.in_register(uop.x, rax));
      break;
    case Code::real_change_precision:
      values_.load(xmm1, uop.x);
      code_.xorps(result, result);
      code_.emit(by_precision(uop, Inst::kIdCvtss2sd, Inst::kIdCvtsd2ss), result, xmm1);
      break;
    case Code::real_square_root:
      values_.load(result, uop.x);
      code_.emit(by_precision(uop, Inst::kIdSqrtss, Inst::kIdSqrtsd), result, result);
      break;
    case Code::real_round:
      // The modes are numbered as the host numbers them.
      values_.load(result, uop.x);
      code_.emit(by_precision(uop, Inst::kIdRoundss, Inst::kIdRoundsd), result, result,
                 asmjit::Imm(uop.constant));
      break;
    default:
      values_.load(result, uop.x);
      code_.emit(calculation(uop), result, values_.in_register(uop.y, xmm1));
  }
}

void Operations::emit_effect(const Uop& uop) {
  if (uop.code == Code::charge) {
    code_.sub(budget, values_.in_register(uop.x, rax).r64());
    return;
  }
  if (uop.code == Code::copy) return copy(uop);
  const bool whole_word = uop.code == Code::store_word;
  const Mem target = place(uop, whole_word ? 4 : 1);
  if (values_[uop.y].code == Code::constant) {
    code_.mov(target, values_[uop.y].constant & (whole_word ? 0xFFFFFFFF : 0xFF));
    return;
  }
  const Gp value = values_.in_register(uop.y, rax);
  code_.mov(target, whole_word ? value : Gp(value.r8()));
}

// In the widest pieces that fit; the last may overlap the one before.
void Operations::copy(const Uop& uop) {
  const Gp to = values_.in_register(uop.x, rdx).r64();
  const Gp from = values_.in_register(uop.y, rcx).r64();
  const auto bytes = static_cast<unsigned>(uop.constant);
  const unsigned piece = std::bit_floor(std::min(bytes, 16U));
  const std::array<Reg, 5> carriers{al, ax, eax, rax, xmm0};
  const Reg& carrier = carriers[std::countr_zero(piece)];
  const asmjit::InstId move = piece == 16 ? Inst::kIdMovups : Inst::kIdMov;
  for (unsigned done = 0; done < bytes; done += piece) {
    const auto offset = static_cast<std::int32_t>(std::min(done, bytes - piece));
    code_.emit(move, carrier, ptr(memory, from, 0, offset));
    code_.emit(move, ptr(memory, to, 0, offset), carrier);
  }
}

void Operations::binary(asmjit::InstId id, const Uop& uop, const Gp& result) {
  values_.load(result, uop.x);
  code_.emit(id, result, values_.operand(uop.y, rcx));
}

void Operations::add(const Uop& uop, const Gp& result) {
  const asmjit::Operand right = values_.operand(uop.y, rcx);
  if (!values_.home(uop.x).isReg() || right.isMem()) {
    values_.load(result, uop.x);
    code_.emit(Inst::kIdAdd, result, right);
    return;
  }
  const Gp left = values_.home(uop.x).as<Gp>().r64();
  code_.lea(result, right.isImm() ? ptr(left, right.as<asmjit::Imm>().valueAs<std::int32_t>())
                                  : ptr(left, right.as<Gp>().r64()));
}

void Operations::multiply(const Uop& uop, const Gp& result) {
  values_.load(result, uop.x);
  code_.imul(result, values_.in_register(uop.y, rcx));
}

void Operations::shift(asmjit::InstId id, const Uop& uop, const Gp& result) {
  const bool fixed = values_[uop.y].code == Code::constant;
  if (!fixed) values_.load(rcx, uop.y);
  values_.load(result, uop.x);
  if (fixed) {
    code_.emit(id, result, values_[uop.y].constant);
  } else {
    code_.emit(id, result, cl);
  }
}

void Operations::divide(const Uop& uop, const Gp& result) {
  values_.load(rax, uop.x);
  const Gp divisor = values_.in_register(uop.y, rcx);
  if (uop.code == Code::divide_signed) {
    code_.cdq();
    code_.idiv(divisor);
  } else {
    code_.xor_(edx, edx);
    code_.div(divisor);
  }
  code_.mov(result, values_.sized(rax, uop.x));
}

CondCode Operations::compare(const Uop& uop) {
  const CondCode plain = compare_plainly(uop);
  return uop.negated ? negateCond(plain) : plain;
}

CondCode Operations::compare_plainly(const Uop& uop) {
  switch (uop.code) {
    case Code::writable: return compare_guards(uop), CondCode::kE;
    case Code::add_overflows: binary(Inst::kIdAdd, uop, eax); return CondCode::kO;
    case Code::multiply_overflows: multiply(uop, eax); return CondCode::kO;
    case Code::real_greater:
    case Code::real_equal: {
      const Xmm left = values_.in_register(uop.x, xmm0);
      code_.emit(by_precision(uop, Inst::kIdUcomiss, Inst::kIdUcomisd), left,
                 values_.in_register(uop.y, xmm1));
      return uop.code == Code::real_greater ? CondCode::kA : CondCode::kE;
    }
    default: break;
  }
  const asmjit::Operand right = values_.operand(uop.y, rcx);
  const bool in_place = values_.home(uop.x).isMem() && !right.isMem();
  code_.emit(Inst::kIdCmp, in_place ? values_.home(uop.x) : values_.in_register(uop.x, rax), right);
  switch (uop.code) {
    case Code::below: return CondCode::kB;
    case Code::less: return CondCode::kL;
    case Code::subtract_overflows: return CondCode::kO;
    default: return CondCode::kE;
  }
}

Mem Operations::place(const Uop& uop, unsigned size) {
  const auto offset = static_cast<std::int32_t>(uop.constant);
  if (uop.in_workspace) return ptr(memory, workspace_index, 2, offset, size);
  if (uop.x == none) return ptr(memory, offset, size);
  return ptr(memory, values_.in_register(uop.x, rdx).r64(), size == 4 ? 2 : 0, offset, size);
}

void Operations::compare_guards(const Uop& uop) {
  Mem guards = place(uop, 1);
  guards.resetShift();
  guards.setOffset(guard_offset_ + uop.constant / 4);
  guards.setSize(uop.words);
  const Long all_writable = (~Long{0} >> (64 - 8 * uop.words)) / 0xFF * Memory::writable;
  if (uop.words < 8) {
    code_.cmp(guards, all_writable);
  } else {
    code_.mov(rax, all_writable);
    code_.cmp(guards, rax);
  }
}

}  // namespace trigsim::native::x86
