#pragma once

#include "models/transputer/instructions/alternative.hpp"
#include "models/transputer/instructions/control.hpp"
#include "models/transputer/instructions/floating_point.hpp"
#include "models/transputer/instructions/integer.hpp"
#include "models/transputer/instructions/long.hpp"
#include "models/transputer/instructions/rare.hpp"
#include "models/transputer/instructions/real_support.hpp"

namespace trigsim::instruction {

template <class M>
void execute(M& m, isa::Op op, Word operand) {
  switch (op) {
    case "ldc"_op: return push(m, operand);
    case "ldl"_op: return push(m, m.load(m.wptr + 4 * operand));
    case "ldlp"_op: return push(m, m.wptr + 4 * operand);
    case "stl"_op: return m.store(m.wptr + 4 * operand, pop(m));
    case "ldnl"_op: m.areg = m.load(m.areg + 4 * operand); return;
    case "ldnlp"_op: m.areg = m.areg + 4 * operand; return;
    case "stnl"_op: m.store(m.areg + 4 * operand, m.breg), m.areg = m.creg; return;
    case "lb"_op: m.areg = m.load_byte(m.areg); return;
    case "sb"_op: m.store_byte(m.areg, m.breg), m.areg = std::exchange(m.creg, 0); return;
    case "ajw"_op: m.wptr = m.wptr + 4 * operand; return;
    case "gajw"_op: return gajw(m);
    case "ldpi"_op: m.areg = m.areg + m.next(); return;
    case "mint"_op: return push(m, min_int);
    case "rev"_op: return std::swap(m.areg, m.breg);
    case "dup"_op: return push(m, m.areg);
    case "bsub"_op:
    case "sum"_op: return reduce(m, m.breg + m.areg);
    case "wsub"_op: return reduce(m, m.areg + (m.breg << 2));
    case "wsubdb"_op: return reduce(m, m.areg + (m.breg << 3));
    case "bcnt"_op: m.areg = m.areg << 2; return;
    case "wcnt"_op: return wcnt(m);

    case "adc"_op: m.areg = checked_add(m, m.areg, operand); return;
    case "add"_op: return reduce(m, checked_add(m, m.breg, m.areg));
    case "sub"_op: return sub(m);
    case "mul"_op: return mul(m);
    case "div"_op: return div(m);
    case "rem"_op: return rem(m);
    case "diff"_op: return reduce(m, m.breg - m.areg);
    case "prod"_op: return prod(m);
    case "eqc"_op: m.areg = m.areg == operand; return;
    case "gt"_op: return reduce(m, less_signed(m.areg, m.breg));
    case "and"_op: return reduce(m, m.breg & m.areg);
    case "or"_op: return reduce(m, m.breg | m.areg);
    case "xor"_op: return reduce(m, m.breg ^ m.areg);
    case "not"_op: m.areg = m.areg ^ all_ones; return;
    case "shl"_op: return shift(m, true);
    case "shr"_op: return shift(m, false);
    case "xword"_op: return xword(m);
    case "cword"_op: return cword(m);
    case "csub0"_op: return csub0(m);
    case "ccnt1"_op: return ccnt1(m);

    case "ladd"_op: return ladd(m);
    case "lsub"_op: return lsub(m);
    case "lsum"_op: return lsum(m);
    case "ldiff"_op: return ldiff(m);
    case "lmul"_op: return lmul(m);
    case "ldiv"_op: return ldiv(m);
    case "lshl"_op: return long_shift(m, true);
    case "lshr"_op: return long_shift(m, false);
    case "norm"_op: return norm(m);
    case "xdble"_op: return xdble(m);
    case "csngl"_op: return csngl(m);

    case "j"_op: return jump_or_yield(m, m.next() + operand);
    case "cj"_op: return cj(m, operand);
    case "call"_op: return call(m, operand);
    case "ret"_op: return ret(m);
    case "gcall"_op: return gcall(m);
    case "lend"_op: return lend(m);

    case "startp"_op: return startp(m);
    case "endp"_op: return endp(m);
    case "runp"_op: return schedule(m, m.areg);
    case "stopp"_op: return deschedule(m, m.next());
    case "ldpri"_op: return push(m, m.priority);
    case "saveh"_op: return save_queue(m, high_priority);
    case "savel"_op: return save_queue(m, low_priority);

    case "move"_op: return move(m);
    case "in"_op: return in(m);
    case "out"_op: return out(m);
    case "outbyte"_op: return out_value(m, 1);
    case "outword"_op: return out_value(m, 4);
    case "resetch"_op: return resetch(m);

    case "alt"_op: return m.store(m.wptr + alt_state_slot, alt_enabling);
    case "talt"_op: return talt(m);
    case "enbs"_op: return enbs(m);
    case "enbc"_op: return enbc(m);
    case "altwt"_op: return altwt(m);
    case "diss"_op: return diss(m);
    case "disc"_op: return disc(m);
    case "altend"_op: return m.jump(m.next() + m.load(m.wptr));

    case "unpacksn"_op: return unpacksn(m);
    case "postnormsn"_op: return postnormsn(m);
    case "roundsn"_op: return roundsn(m);
    case "ldinf"_op: return push(m, single_infinity);
    case "cflerr"_op: return error_if(m, (m.areg & single_infinity) == single_infinity);
    case "fmul"_op: return fmul(m);
    case "fpentry"_op: return fpentry(m);

    default:
      if (isa::info(op).mnemonic.starts_with("fp")) return execute_fpu(m, op);
      return m.stepped(execute_rare, op);
  }
}

}  // namespace trigsim::instruction
