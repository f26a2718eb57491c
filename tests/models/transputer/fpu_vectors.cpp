#include <limits>

#include "tests/models/transputer/vectors.hpp"

// rounding_test.cpp has the ordinary arithmetic in bulk.
namespace trigsim::test::vectors {
namespace {

constexpr float inf32 = std::numeric_limits<float>::infinity();
constexpr double inf64 = std::numeric_limits<double>::infinity();
constexpr float largest32 = std::numeric_limits<float>::max();
constexpr bool flagged = true;

Number single(Word bits) { return std::bit_cast<float>(bits); }
Number twice(Long bits) { return std::bit_cast<double>(bits); }

// An instruction that leaves the integer stack alone.
Vector fp(isa::Op op, Numbers before, Numbers after, int cycles, bool error = false,
          MachineCode setup = {}) {
  // The `ldc` that selects an operation costs C.
  return {op,
          {},
          {old_a, old_b},
          cycles,
          {.fp_given = std::move(before),
           .setup = std::move(setup),
           .fp_left = std::move(after),
           .fp_error = error}};
}

Vector asks(isa::Op op, Numbers before, bool answer, Numbers after, int cycles,
            bool error = false) {
  Vector vector = fp(op, std::move(before), std::move(after), cycles, error);
  vector.after = {answer, old_a, old_b};
  return vector;
}

// Works on `data`, where a number lies.
Vector loads(isa::Op op, Long bits, Numbers before, Numbers after, int cycles) {
  return {op,
          {data},
          {old_b, old_c},
          cycles,
          {.given = {{data, bits & 0xFFFFFFFF}, {data + 4, bits >> 32}},
           .fp_given = std::move(before),
           .fp_left = std::move(after)}};
}

Vector stores(isa::Op op, Number number, Word low, Word high, int cycles) {
  return {op,
          {data},
          {old_b, old_c},
          cycles,
          {.fp_given = {number, 7.0}, .left = {{data, low}, {data + 4, high}}, .fp_left = {7.0}}};
}

}  // namespace

Vectors fp_transfers() {
  return only_on(Chip::t800,
                 {
                     loads("fpldnlsn"_op, 0x3FC00000, {2.0, 3.0F}, {1.5F, 2.0, 3.0F}, 2),
                     loads("fpldnlsn"_op, 0x7F800001, {}, {single(0x7F800001)}, 2),
                     loads("fpldnldb"_op, 0x3FF8000000000001, {2.0F}, {1.5 + 0x1p-52, 2.0F}, 3),
                     {"fpldnlsni"_op,
                      {data, 2},
                      {old_c},
                      4,
                      {.given = {{data + 8, 0x3FC00000}}, .fp_left = {1.5F}}},
                     {"fpldnldbi"_op,
                      {data, 2},
                      {old_c},
                      6,
                      {.given = {{data + 20, 0x3FF80000}}, .fp_left = {1.5}}},
                     loads("fpldnladdsn"_op, 0x3FC00000, {2.0F, 7.0}, {3.5F, 7.0}, 8),
                     loads("fpldnladddb"_op, 0x3FF8000000000000, {2.0, 7.0F}, {3.5, 7.0F}, 9),
                     loads("fpldnlmulsn"_op, 0x3FC00000, {-2.0F, 7.0}, {-3.0F, 7.0}, 13),
                     loads("fpldnlmuldb"_op, 0x3FF8000000000000, {-2.0, 7.0F}, {-3.0, 7.0F}, 21),
                     stores("fpstnlsn"_op, 1.5F, 0x3FC00000, 0, 2),
                     stores("fpstnldb"_op, 1.5 + 0x1p-52, 1, 0x3FF80000, 3),
                     stores("fpstnli32"_op, -3.0F, -3, 0, 4),
                     stores("fpstnli32"_op, 0x1p32 + 5, 5, 0, 4),
                     fp("fpldzerosn"_op, {1.0, 2.0}, {0.0F, 1.0, 2.0}, 2),
                     fp("fpldzerodb"_op, {1.0F}, {0.0, 1.0F}, 2),
                     fp("fpdup"_op, {1.0F, 2.0}, {1.0F, 1.0F, 2.0}, 1),
                     fp("fprev"_op, {1.0F, 2.0, 3.0}, {2.0, 1.0F, 3.0}, 1),
                 });
}

// An invalid operation gives the NaN that the occam libraries assign to its cause.
Vectors fp_arithmetic() {
  const Number nan = single(0x7F800001);
  const Number larger_nan = single(0x7FC00000);
  const MachineCode root32{"fpusqrtfirst"_op, "fpusqrtstep"_op, "fpusqrtstep"_op};
  const MachineCode root64 =
      root32 + MachineCode{"fpusqrtstep"_op, "fpusqrtstep"_op, "fpusqrtstep"_op};
  return only_on(Chip::t800,
                 {
                     fp("fpadd"_op, {1.5F, 2.0F, 7.0}, {3.5F, 7.0}, 6),
                     fp("fpadd"_op, {-1.5, 1.5}, {0.0}, 6),
                     fp("fpadd"_op, {-1.5, 1.5}, {-0.0}, 6, false, {"fpurm"_op}),
                     fp("fpadd"_op, {largest32, largest32}, {inf32}, 6, flagged),
                     fp("fpadd"_op, {largest32, largest32}, {largest32}, 6, flagged, {"fpurz"_op}),
                     fp("fpadd"_op, {inf32, 1.0F}, {inf32}, 6, flagged),
                     fp("fpadd"_op, {inf32, -inf32}, {single(0x7F880000)}, 6, flagged),
                     fp("fpadd"_op, {nan, 1.0F}, {nan}, 6, flagged),
                     fp("fpadd"_op, {nan, larger_nan}, {larger_nan}, 6, flagged),
                     fp("fpadd"_op, {larger_nan, nan}, {larger_nan}, 6, flagged),
                     fp("fpsub"_op, {1.5F, 2.0F, 7.0}, {0.5F, 7.0}, 6),
                     fp("fpsub"_op, {inf64, inf64}, {twice(0x7FF1000000000000)}, 6, flagged),
                     fp("fpmul"_op, {1.5F, -2.0F, 7.0}, {-3.0F, 7.0}, 11),
                     fp("fpmul"_op, {1.5, -2.0}, {-3.0}, 18),
                     fp("fpmul"_op, {0x1p-100F, 0x1p-49F}, {0x1p-149F}, 11),
                     fp("fpmul"_op, {0x1p-100F, -0x1p-100F}, {-0.0F}, 11),  // underflow is no error
                     fp("fpmul"_op, {0.0F, inf32}, {single(0x7F900000)}, 11, flagged),
                     fp("fpdiv"_op, {2.0F, 3.0F, 7.0}, {1.5F, 7.0}, 16),
                     fp("fpdiv"_op, {2.0, 3.0}, {1.5}, 31),
                     fp("fpdiv"_op, {-0.0F, 3.0F}, {-inf32}, 16, flagged),
                     fp("fpdiv"_op, {inf32, 3.0F}, {0.0F}, 16, flagged),
                     fp("fpdiv"_op, {0.0F, 0.0F}, {single(0x7FC00000)}, 16, flagged),
                     fp("fpdiv"_op, {inf32, inf32}, {single(0x7FA00000)}, 16, flagged),
                     fp("fpuabs"_op, {-1.5F, 7.0}, {1.5F, 7.0}, 2),
                     fp("fpuabs"_op, {-inf64}, {inf64}, 2, flagged),
                     fp("fpumulby2"_op, {1.5F, 7.0}, {3.0F, 7.0}, 6),
                     fp("fpumulby2"_op, {largest32}, {inf32}, 6, flagged),
                     fp("fpudivby2"_op, {3.0}, {1.5}, 6),
                     fp("fpudivby2"_op, {0x3p-149F}, {0x2p-149F}, 6),
                     fp("fpuexpinc32"_op, {1.5}, {0x1.8p32}, 6),
                     fp("fpuexpdec32"_op, {1.5F}, {0x1.8p-32F}, 6),
                     fp("fpusqrtfirst"_op, {2.25F}, {}, 27),
                     fp("fpusqrtstep"_op, {2.25F}, {}, 42, false, {"fpusqrtfirst"_op}),
                     fp("fpusqrtlast"_op, {2.25F}, {1.5F}, 8, false, root32),
                     fp("fpusqrtlast"_op, {-0.0}, {-0.0}, 8, false, root64),
                     fp("fpusqrtlast"_op, {-1.0F}, {single(0x7F840000)}, 8, flagged, root32),
                     // The libraries reduce an argument with the quotient, which is left in FB.
                     asks("fpremfirst"_op, {2.0F, 7.0F}, true, {-1.0F, 4.0F}, 36),
                     asks("fpremfirst"_op, {2.0, -5.0}, true, {-1.0, -2.0}, 36),
                     asks("fpremfirst"_op, {0.0F, 7.0F}, true, {single(0x7F802000)}, 36, flagged),
                     // ispy takes a chip that gives infinity here for revision C.
                     asks("fpremfirst"_op, {inf32, inf32}, true, {single(0x7F804000)}, 36, flagged),
                     asks("fpremstep"_op, {-1.0F}, true, {-1.0F}, 32),
                 });
}

Vectors fp_tests() {
  const Number nan = twice(0x7FF0000000000001);
  const MachineCode error{"fpuseterr"_op};
  return only_on(Chip::t800,
                 {
                     asks("fpgt"_op, {1.0F, 2.0F, 7.0}, true, {7.0}, 4),
                     asks("fpgt"_op, {-1.0, -2.0}, false, {}, 4),
                     asks("fpgt"_op, {-0.0, 0.0}, false, {}, 4),
                     asks("fpgt"_op, {largest32, inf32}, true, {}, 4, flagged),
                     asks("fpeq"_op, {-0.0F, 0.0F, 7.0}, true, {7.0}, 3),
                     asks("fpeq"_op, {1.0, 1.0 + 0x1p-52}, false, {}, 3),
                     asks("fpeq"_op, {nan, 1.0}, false, {}, 3, flagged),
                     asks("fpordered"_op, {1.0, inf64}, true, {1.0, inf64}, 3),
                     asks("fpordered"_op, {1.0, nan}, false, {1.0, nan}, 3),
                     asks("fpordered"_op, {nan, 1.0}, false, {}, 3),
                     asks("fpnan"_op, {nan}, true, {nan}, 2),
                     asks("fpnan"_op, {inf32, nan}, false, {}, 2),
                     asks("fpnotfinite"_op, {-inf32}, true, {-inf32}, 2),
                     asks("fpnotfinite"_op, {nan}, true, {}, 2),
                     asks("fpnotfinite"_op, {largest32}, false, {}, 2),
                     fp("fpuchki32"_op, {0x1p31 - 1}, {0x1p31 - 1}, 3),
                     fp("fpuchki32"_op, {-0x1p31F}, {}, 3),
                     fp("fpuchki32"_op, {0x1p31F}, {}, 3, flagged),
                     fp("fpuchki32"_op, {-0x1p31 - 1}, {}, 3, flagged),
                     fp("fpuchki64"_op, {-0x1p63}, {-0x1p63}, 3),
                     fp("fpuchki64"_op, {0x1p63F}, {}, 3, flagged),
                     fp("fpuchki64"_op, {nan}, {}, 3, flagged),
                     fp("fpuseterr"_op, {}, {}, 1, flagged),
                     fp("fpuclrerr"_op, {}, {}, 1, false, error),
                     asks("fptesterr"_op, {}, true, {}, 2),
                     {"fptesterr"_op, {}, {0, old_a, old_b}, 2, {.setup = error}},
                     fp("fpchkerr"_op, {}, {}, 1),
                     {"fpchkerr"_op, {}, {}, 1, {.setup = error, .error = true, .fp_error = true}},
                 });
}

Vectors fp_conversions() {
  const auto selects = [](isa::Op op, Word mode) {
    return Vector{op,
                  {},
                  {old_a, old_b},
                  1,
                  {.setup = {op == "fpurp"_op ? "fpurm"_op : "fpurp"_op},
                   .holds = [=](const State& state) { return state.rounding == mode; }}};
  };
  return only_on(
      Chip::t800,
      {
          selects("fpurn"_op, rounding::nearest),
          selects("fpurz"_op, rounding::to_zero),
          selects("fpurp"_op, rounding::up),
          selects("fpurm"_op, rounding::down),
          fp("fpint"_op, {2.5F, 7.0}, {2.0F, 7.0}, 5),
          fp("fpint"_op, {2.5}, {3.0}, 5, false, {"fpurp"_op}),
          fp("fpint"_op, {2.5}, {2.0}, 5, false, {"fpurp"_op, "fpdup"_op}),  // the mode lasts once
          fp("fpint"_op, {inf32}, {inf32}, 5, flagged),
          fp("fprtoi32"_op, {-3.5F}, {-4.0F}, 7),
          fp("fprtoi32"_op, {0x1p31 - 0.5}, {0x1p31 - 1}, 7, false, {"fpurz"_op}),
          fp("fprtoi32"_op, {0x1p31 - 0.5}, {}, 7, flagged),
          fp("fpur32tor64"_op, {0x1p-149F, 7.0F}, {0x1p-149, 7.0F}, 3),
          fp("fpur32tor64"_op, {single(0xFF800001)}, {twice(0xFFF0000020000000)}, 3, flagged),
          fp("fpur64tor32"_op, {0.1, 7.0}, {0.1F, 7.0}, 6),
          fp("fpur64tor32"_op, {0x1p128}, {inf32}, 6, flagged),
          fp("fpur64tor32"_op, {twice(0x7FF8000000000000)}, {single(0x7F820000)}, 6, flagged),
          fp("fpunoround"_op, {-(2 - 0x1p-52)}, {-(2 - 0x1p-23F)}, 2),
          loads("fpi32tor32"_op, 0x1000001, {7.0}, {0x1p24F, 7.0}, 8),
          loads("fpi32tor64"_op, min_int, {}, {-0x1p31}, 8),
          loads("fpb32tor64"_op, 0xFFFFFFFF, {}, {0x1p32 - 1}, 8),
      });
}

}  // namespace trigsim::test::vectors
