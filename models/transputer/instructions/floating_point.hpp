#pragma once

#include "models/transputer/fpu.hpp"
#include "models/transputer/instructions/fp_stack.hpp"

// The T800's FPU. Finite numbers that round to nearest are dealt with here, and the rest in
// fpu.hpp. A `mode` is the rounding mode that the previous instruction left.
namespace trigsim::instruction {

inline Real settle(Core& core, fpu::Outcome outcome) {
  if (outcome.error) core.fp_error = 1;
  return outcome.value;
}

template <class M>
void fp_calculate(M& m, RealOperation operation, Word mode) {
  const Precision precision = precision_at(m, 0);
  if (mode == rounding::nearest && precision_at(m, 1) == precision) {
    const RealValue<M> result = calculate(operation, precision, m.fp[1], m.fp[0]);
    const bool hides_infinity = operation == RealOperation::divide;
    if (is_finite(m, precision, result) && (!hides_infinity || is_finite(m, precision, m.fp[0]))) {
      return fp_reduce(m, result);
    }
  }
  m.stepped([=](Core& core) {
    fp_reduce(core,
              settle(core, fpu::calculate(operation, precision, core.fp[1], core.fp[0], mode)));
  });
}

template <class M>
void fp_scale(M& m, double factor, Word mode) {
  const Precision precision = precision_at(m, 0);
  const Real by =
      precision == Precision::real64 ? to_real(factor) : to_real(static_cast<float>(factor));
  const RealValue<M> result = calculate(RealOperation::multiply, precision, m.fp[0], by);
  if (mode == rounding::nearest && is_finite(m, precision, result)) {
    m.fp[0] = result;
    return;
  }
  m.stepped([=](Core& core) {
    core.fp[0] =
        settle(core, fpu::calculate(RealOperation::multiply, precision, core.fp[0], by, mode));
  });
}

// The earlier steps of a square root only take their time.
template <class M>
void fpusqrtlast(M& m, Word mode) {
  const Precision precision = precision_at(m, 0);
  const RealValue<M> result = square_root(precision, m.fp[0]);
  if (mode == rounding::nearest && is_finite(m, precision, result)) {
    m.fp[0] = result;
    return;
  }
  m.stepped([=](Core& core) {
    core.fp[0] = settle(core, fpu::square_root(precision, core.fp[0], mode));
  });
}

template <class M>
void fp_convert(M& m, Precision from, Word mode) {
  if (precision_at(m, 0) != from) return;
  const Precision to = from == Precision::real64 ? Precision::real32 : Precision::real64;
  const RealValue<M> result = change_precision(from, m.fp[0]);
  m.fp_is_double[0] = to == Precision::real64 ? 1 : 0;
  if (mode == rounding::nearest && is_finite(m, to, result)) {
    m.fp[0] = result;
    return;
  }
  m.stepped([=](Core& core) {
    core.fp[0] = settle(core, fpu::change_precision(from, core.fp[0], mode));
  });
}

template <class M>
void fp_compare(M& m, bool for_equality) {
  const Precision precision = precision_at(m, 0);
  if (is_finite(m, precision, m.fp[0]) && is_finite(m, precision, m.fp[1])) {
    push(m, for_equality ? real_equal(precision, m.fp[1], m.fp[0])
                         : real_greater(precision, m.fp[1], m.fp[0]));
  } else {
    m.stepped([=](Core& core) {
      const auto order = fpu::rank(precision, core.fp[1]) <=> fpu::rank(precision, core.fp[0]);
      push(core, for_equality ? std::is_eq(order) : std::is_gt(order));
      core.fp_error = 1;
    });
  }
  fp_pop(m);
  fp_pop(m);
}

// Pushes whether any of the top `count` numbers is a NaN, or with `negate` whether none is.
template <class M>
void fp_find_nan(M& m, int count, bool negate) {
  const Precision precision = precision_at(m, 0);
  push(m, negate ? 1 : 0);
  for (int depth = 0; depth < count; ++depth) {
    if (is_finite(m, precision, m.fp[depth])) continue;
    m.stepped([=](Core& core) {
      if (fpu::is_nan(precision, core.fp[depth])) core.areg = negate ? 0 : 1;
    });
  }
}

template <class M>
bool require_finite(M& m) {
  const bool finite = is_finite(m, precision_at(m, 0), m.fp[0]);
  if (!finite) m.fp_error = 1;
  return finite;
}

template <class M>
void fpint(M& m, Word mode) {
  if (require_finite(m)) m.fp[0] = round_to_integer(precision_at(m, 0), m.fp[0], mode);
}

template <class M>
void fpuabs(M& m) {
  require_finite(m);
  const Long sign = Long{1} << (precision_at(m, 0) == Precision::real64 ? 63 : 31);
  m.fp[0] = real_from_bits(bits_of(m.fp[0]) & (sign - 1));
}

template <class M>
void fp_check_range(M& m, Word bits) {
  const Precision precision = precision_at(m, 0);
  if (is_below_power(m, precision, m.fp[0], bits - 1)) return;
  m.stepped([=](Core& core) {
    const auto is_lowest = [&](auto x) {
      return x == -std::ldexp(1.0, static_cast<int>(bits) - 1);
    };
    if (!with_host_type(precision, is_lowest, core.fp[0])) core.fp_error = 1;
  });
}

template <class M>
void fpstnli32(M& m) {
  const Precision precision = precision_at(m, 0);
  if (is_below_power(m, precision, m.fp[0], 62)) {
    const RealValue<M> whole = round_to_integer(precision, fp_pop(m), rounding::down);
    return m.store(pop(m), low_word(truncate_to_integer(precision, whole)));
  }
  m.stepped(
      [=](Core& core) { core.store(pop(core), fpu::low_integer_word(precision, fp_pop(core))); });
}

template <class M>
void fp_load_integer(M& m, Precision precision, bool is_signed, Word mode) {
  const Value<M> word = m.load(pop(m));
  const auto integer = is_signed ? join(shift_right_signed(word, 31), word) : widen(word);
  fp_push(m, real_from_integer(precision, integer), precision == Precision::real64 ? 1 : 0);
  if (precision == Precision::real64 || mode == rounding::nearest) return;
  if (m.test(word + (1 << 24) < 1 << 25)) return;  // these fit a single exactly
  m.stepped([=](Core& core, Word exact) { core.fp[0] = fpu::single_from_integer(exact, mode); },
            word);
}

// The chip may need several steps; this one does it all, and says so.
inline void fpremfirst(Core& core) {
  const auto [remainder, quotient] = fpu::remainder(precision_at(core, 0), core.fp[1], core.fp[0]);
  core.fp[0] = settle(core, remainder);
  core.fp[1] = quotient;
  core.fp_is_double[1] = core.fp_is_double[0];
  push(core, 1);
}

// From double to single by cutting the fields down.
inline void fpunoround(Core& core) {
  const Long bits = core.fp[0].bits;
  const Long exponent = bits >> 52 & 0x7FF;
  const Long narrowed = exponent == 0 ? 0 : (exponent - 1023 + 127) & 0xFF;
  core.fp[0] = {bits >> 63 << 31 | narrowed << 23 | (bits >> 29 & 0x7FFFFF)};
  core.fp_is_double[0] = 0;
}

template <class M>
void execute_fpu(M& m, isa::Op op) {
  using enum Precision;
  using enum RealOperation;
  const isa::Instruction& row = isa::info(op);
  const bool precision_matters = row.fpu_single_cycles != row.fpu_double_cycles;
  m.use_fpu(op, precision_matters ? precision_at(m, 0) : real32);
  const Word mode = m.known(std::exchange(m.rounding, rounding::nearest));
  switch (op) {
    case "fpldnlsn"_op: return fp_load(m, real32, pop(m));
    case "fpldnldb"_op: return fp_load(m, real64, pop(m));
    case "fpldnlsni"_op: return fp_load_indexed(m, real32);
    case "fpldnldbi"_op: return fp_load_indexed(m, real64);
    case "fpldzerosn"_op: return fp_push(m, Real{}, 0);
    case "fpldzerodb"_op: return fp_push(m, Real{}, 1);
    case "fpstnlsn"_op: return fp_store(m, real32);
    case "fpstnldb"_op: return fp_store(m, real64);
    case "fpdup"_op: return fp_push(m, m.fp[0], m.fp_is_double[0]);
    case "fprev"_op:
      return std::swap(m.fp[0], m.fp[1]), std::swap(m.fp_is_double[0], m.fp_is_double[1]);

    case "fpadd"_op: return fp_calculate(m, add, mode);
    case "fpsub"_op: return fp_calculate(m, subtract, mode);
    case "fpmul"_op: return fp_calculate(m, multiply, mode);
    case "fpdiv"_op: return fp_calculate(m, divide, mode);
    case "fpldnladdsn"_op: return fp_load(m, real32, pop(m)), fp_calculate(m, add, mode);
    case "fpldnladddb"_op: return fp_load(m, real64, pop(m)), fp_calculate(m, add, mode);
    case "fpldnlmulsn"_op: return fp_load(m, real32, pop(m)), fp_calculate(m, multiply, mode);
    case "fpldnlmuldb"_op: return fp_load(m, real64, pop(m)), fp_calculate(m, multiply, mode);
    case "fpumulby2"_op: return fp_scale(m, 2, mode);
    case "fpudivby2"_op: return fp_scale(m, 0.5, mode);
    case "fpuexpinc32"_op: return fp_scale(m, 0x1p32, mode);
    case "fpuexpdec32"_op: return fp_scale(m, 0x1p-32, mode);
    case "fpuabs"_op: return fpuabs(m);
    case "fpusqrtlast"_op: return fpusqrtlast(m, mode);
    case "fpremfirst"_op: return m.stepped(fpremfirst);
    case "fpremstep"_op: return push(m, 1);

    case "fpgt"_op: return fp_compare(m, false);
    case "fpeq"_op: return fp_compare(m, true);
    case "fpnan"_op: return fp_find_nan(m, 1, false);
    case "fpordered"_op: return fp_find_nan(m, 2, true);
    case "fpnotfinite"_op: return push(m, is_finite(m, precision_at(m, 0), m.fp[0]) ? 0 : 1);

    case "fpur32tor64"_op: return fp_convert(m, real32, mode);
    case "fpur64tor32"_op: return fp_convert(m, real64, mode);
    case "fpunoround"_op: return m.stepped(fpunoround);
    case "fpi32tor32"_op: return fp_load_integer(m, real32, true, mode);
    case "fpi32tor64"_op: return fp_load_integer(m, real64, true, mode);
    case "fpb32tor64"_op: return fp_load_integer(m, real64, false, mode);
    case "fpint"_op: return fpint(m, mode);
    case "fprtoi32"_op: return fpint(m, mode), fp_check_range(m, 32);
    case "fpuchki32"_op: return fp_check_range(m, 32);
    case "fpuchki64"_op: return fp_check_range(m, 64);
    case "fpstnli32"_op: return fpstnli32(m);

    case "fpurp"_op: m.rounding = rounding::up; return;
    case "fpurm"_op: m.rounding = rounding::down; return;
    case "fpurz"_op: m.rounding = rounding::to_zero; return;
    case "fpuseterr"_op: m.fp_error = 1; return;
    case "fpuclrerr"_op: m.fp_error = 0; return;
    case "fptesterr"_op: return push(m, std::exchange(m.fp_error, 0) ^ 1);
    case "fpchkerr"_op: return error_if(m, m.fp_error);
    default: return;  // fpurn, fpusqrtfirst, fpusqrtstep
  }
}

template <class M>
void fpentry(M& m) {
  const auto op = isa::find(isa::Kind::fpentry, m.known(pop(m)));
  if (!op) return m.stepped([](Core& core) { core.status = Status::illegal_instruction; });
  m.charge(isa::info(*op).cycles);
  execute_fpu(m, *op);
}

}  // namespace trigsim::instruction
