#include <catch2/catch.hpp>

#include "models/base/random.hpp"
#include "tests/models/transputer/exact_real.hpp"
#include "tests/models/transputer/rig.hpp"

namespace trigsim::test {
namespace {

using exact::Mode;

// A record holds two operands, the result and the FPU's verdict, eight bytes apart.
constexpr Word records = Rig::external;
constexpr int record_bytes = 32;
constexpr int record_count = 600;

struct Operation {
  const char* name;
  exact::Result (*oracle)(const exact::Operands&);
  // With the record's address in A, and the operands loaded.
  MachineCode before_mode;
  MachineCode after_mode;
  int operands = 2;
  bool gives_single = false;
};

// Finite and not zero. It favours the ends of the range, near neighbours, and exact ties.
Long random_real(RandomStream& random, exact::Format format) {
  const int top = (1 << format.exponent_bits) - 2;
  const int middle = top / 2;
  const std::array exponents{random.below(3),
                             top - random.below(3),
                             random.below(top),
                             middle + random.below(3),
                             middle - 2 + random.below(format.fraction_bits + 4),
                             std::clamp(middle - 152 + random.below(30), 0, top),
                             middle + 126 + random.below(2)};
  const int kept = random.chance(0.5) ? format.fraction_bits : random.below(format.fraction_bits);
  const Long digits = random.chance(0.1) ? ~Long{0} : random();
  const Long fraction = digits % (Long{1} << kept) << (format.fraction_bits - kept);
  const Long size = Long(exponents[random.below(7)]) << format.fraction_bits | fraction;
  return random() % 2 << (format.fraction_bits + format.exponent_bits) | std::max<Long>(size, 1);
}

MachineCode program_for(const Operation& operation, bool is_double, Mode mode) {
  constexpr std::array selectors{"fpurn"_op, "fpurz"_op, "fpurp"_op, "fpurm"_op};
  const isa::Op store = is_double && !operation.gives_single ? "fpstnldb"_op : "fpstnlsn"_op;
  MachineCode body;
  for (int index = 0; index < operation.operands; ++index) {
    body += {{"ldl"_op, 1}, {"ldnlp"_op, 2 * index}, is_double ? "fpldnldb"_op : "fpldnlsn"_op};
  }
  body += MachineCode{{"ldl"_op, 1}} + operation.before_mode +
          MachineCode{selectors[static_cast<int>(mode)]} + operation.after_mode;
  body += {{"ldl"_op, 1}, {"ldnlp"_op, 4}, store, "fptesterr"_op, {"ldl"_op, 1}, {"stnl"_op, 6}};
  body += {{"ldl"_op, 1}, {"adc"_op, record_bytes}, {"stl"_op, 1}};
  body += {{"ldl"_op, 1}, {"eqc"_op, records + record_count * record_bytes}};
  return MachineCode{{"ldc"_op, records}, {"stl"_op, 1}} + body.looped("cj"_op) +
         MachineCode{"stopp"_op};
}

void check(const Operation& operation, bool is_double, Mode mode) {
  const exact::Format format = is_double ? exact::real64 : exact::real32;
  // The first records are stepped, and the rest run as native code where the host has it.
  Rig rig(program_for(operation, is_double, mode), {.engine = Engine::fast});
  RandomStream random(static_cast<int>(mode), operation.name);
  std::vector<exact::Operands> cases;
  for (Word address = records; cases.size() < record_count; address += record_bytes) {
    Long left = random_real(random, format);
    const Long right = random.chance(0.1) ? left : random_real(random, format);
    if (operation.oracle == exact::square_root) left %= Long{1} << (is_double ? 63 : 31);
    cases.push_back({format, mode, left, right});
    rig.processor.memory().write(
        address, std::bit_cast<std::array<std::uint8_t, 16>>(std::array{left, right}));
  }
  rig.run_to(1'000'000);

  Word address = records;
  for (const exact::Operands& operands : cases) {
    const exact::Result expected = operation.oracle(operands);
    INFO(std::hex << "operands " << operands.left << " and " << operands.right);
    REQUIRE((Long{rig.word(address + 20)} << 32 | rig.word(address + 16)) == expected.bits);
    REQUIRE((rig.word(address + 24) == 0) == expected.overflow);
    address += record_bytes;
  }
}

void check_in_each_mode(const Operation& operation,
                        std::initializer_list<bool> lengths = {false, true}) {
  for (const bool is_double : lengths) {
    for (const Mode mode : {Mode::nearest, Mode::to_zero, Mode::up, Mode::down}) {
      CAPTURE(operation.name, is_double, mode);
      check(operation, is_double, mode);
    }
  }
}

}  // namespace

TEST_CASE("the FPU adds and subtracts to the bit in each rounding mode") {
  check_in_each_mode({"add", exact::add, {}, {"fpadd"_op}});
  check_in_each_mode({"subtract", exact::subtract, {}, {"fpsub"_op}});
}

TEST_CASE("the FPU multiplies and divides to the bit in each rounding mode") {
  check_in_each_mode({"multiply", exact::multiply, {}, {"fpmul"_op}});
  check_in_each_mode({"divide", exact::divide, {}, {"fpdiv"_op}});
}

TEST_CASE("the FPU's remainders are exact") {
  const MachineCode steps = MachineCode{"fpremstep"_op}.looped("cj"_op).skipped_by("cj"_op);
  check_in_each_mode(
      {"remainder", exact::remainder, {}, MachineCode{"fpremfirst"_op, {"eqc"_op, 0}} + steps});
}

TEST_CASE("the FPU takes square roots to the bit in each rounding mode") {
  const MachineCode two{"fpusqrtfirst"_op, "fpusqrtstep"_op, "fpusqrtstep"_op};
  const MachineCode five = two + MachineCode{"fpusqrtstep"_op, "fpusqrtstep"_op, "fpusqrtstep"_op};
  check_in_each_mode({"root", exact::square_root, two, {"fpusqrtlast"_op}, 1}, {false});
  check_in_each_mode({"root", exact::square_root, five, {"fpusqrtlast"_op}, 1}, {true});
}

TEST_CASE("the FPU converts to the bit in each rounding mode") {
  check_in_each_mode({"whole", exact::round_to_whole, {}, {"fpint"_op}, 1});
  check_in_each_mode({"narrow", exact::narrow, {}, {"fpur64tor32"_op}, 1, true}, {true});
  check_in_each_mode({"integer", exact::from_integer, {}, {"fpi32tor32"_op}, 0}, {false});
}

}  // namespace trigsim::test
