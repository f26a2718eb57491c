#include "tests/models/transputer/vectors.hpp"

#include <catch2/catch.hpp>
#include <map>
#include <ranges>
#include <set>
#include <sstream>

namespace trigsim::test::vectors {
namespace {

constexpr Word fp_operands = 0x800003C0;
constexpr Word queued_iptr = 0x80000780;

Vectors all_vectors() {
  Vectors all;
  for (const auto family :
       {arithmetic, long_arithmetic, t800_integer, addressing, block_moves_2d, control, flags,
        processes, channels, alternatives, timers, t414_real_support, fp_transfers, fp_arithmetic,
        fp_tests, fp_conversions}) {
    std::ranges::move(family(), std::back_inserter(all));
  }
  return all;
}

bool applies(const Vector& vector, Chip chip) { return vector.details.chip.value_or(chip) == chip; }

MachineCode store(Word address, Word value) {
  return {{"ldc"_op, value}, {"ldc"_op, address}, {"stnl"_op, 0}};
}

MachineCode preparation(const Vector& vector) {
  MachineCode code = store(queued - 4, queued_iptr) + store(channel, nobody);
  code += {{"ldc"_op, queued}, "stlf"_op, {"ldc"_op, queued}, "stlb"_op};
  for (const auto& [address, value] : vector.details.given) code += store(address, value);
  for (const Number& number : vector.details.fp_given | std::views::reverse) {
    code += store(fp_operands, number.bits) + store(fp_operands + 4, number.bits >> 32);
    code += {{"ldc"_op, fp_operands}, number.is_double ? "fpldnldb"_op : "fpldnlsn"_op};
  }
  // The multiplications let the FPU finish what the set-up gave it.
  code += vector.details.setup + MachineCode{{"ldc"_op, 0}, "mul"_op, "mul"_op};
  Stack operands{old_a, old_b, old_c};
  std::ranges::copy(vector.before, operands.begin());
  return code += {{"ldc"_op, operands[2]}, {"ldc"_op, operands[1]}, {"ldc"_op, operands[0]}};
}

void check_outcome(const Vector& vector, const Rig& rig) {
  const Details& details = vector.details;
  const State& state = rig.state();
  const std::array stack{state.areg, state.breg, state.creg};
  for (std::size_t depth = 0; depth < vector.after.size(); ++depth) {
    CHECK(stack[depth] == static_cast<Word>(vector.after[depth]));
  }
  for (std::size_t depth = 0; depth < details.fp_left.size(); ++depth) {
    CHECK(state.fp[depth].bits == details.fp_left[depth].bits);
    CHECK((state.fp_is_double[depth] != 0) == details.fp_left[depth].is_double);
  }
  for (const auto& [address, value] : details.left) {
    CHECK(rig.word(address) == static_cast<Word>(value));
  }
  CHECK(state.error == details.error);
  CHECK((state.fp_error != 0) == details.fp_error);
  CHECK(state.iptr == (details.yields ? queued_iptr : details.iptr));
  CHECK(state.wptr == (details.yields ? queued : details.wptr));
  if (details.holds) CHECK(details.holds(state));
}

void check(const Vector& vector, Chip chip) {
  const MachineCode instruction{vector.instruction};
  const MachineCode program = preparation(vector) + instruction;
  Rig rig(program, {.config = {.chip = chip, .memory_bytes = 1 << 16},
                    .code = next - program.size(),
                    .wptr = w});
  rig.run_to_offset(program.size() - instruction.size());

  const State& state = rig.state();
  const Cycle start = state.cycles;
  const bool selected = isa::info(vector.instruction.op).kind == isa::Kind::fpentry;
  if (selected) rig.processor.step();
  do {
    rig.processor.step();
  } while (state.status == Status::running && (state.stall > 0 || state.descheduled) &&
           !rig.processor.idle());

  // A prefix takes a cycle, and so do the `ldc` and the `fpentry` that select an FPU operation.
  const int overhead = instruction.size() - (selected ? 0 : 1);
  CHECK(state.cycles - start + state.pipeline.fpu_left == vector.cycles + overhead);
  check_outcome(vector, rig);
}

std::set<isa::Op> rows_with_vectors(Chip chip) {
  std::set<isa::Op> rows;
  for (const Vector& vector : all_vectors()) {
    if (!applies(vector, chip)) continue;
    rows.insert(vector.instruction.op);
    if (isa::info(vector.instruction.op).kind == isa::Kind::fpentry) rows.insert("fpentry"_op);
    for (const std::uint8_t byte : MachineCode{vector.instruction}.bytes) {
      rows.insert(isa::find(isa::Kind::direct, byte >> 4).value());
    }
  }
  return rows;
}

// Mnemonics in the order of their codes. A dash skips a code, and @ gives the next one.
void check_codes(isa::Kind kind, const std::string& listing) {
  std::istringstream words(listing);
  Word code = 0;
  int listed = 0;
  for (std::string word; words >> word; ++code) {
    if (word[0] == '@') {
      code = std::stoul(word.substr(1), nullptr, 16) - 1;
    } else if (word != "-") {
      CAPTURE(word);
      CHECK(isa::find(kind, code) == isa::find(word).value());
      ++listed;
    }
  }
  CHECK(listed == std::ranges::count(isa::instructions, kind, &isa::Instruction::kind));
}

}  // namespace

TEST_CASE("each instruction gives the data sheet's result, flags and cycles") {
  const Chip chip = GENERATE(Chip::t414, Chip::t800);
  std::map<isa::Op, int> seen;
  for (const Vector& vector : all_vectors()) {
    INFO(describe(chip).name << ", vector " << ++seen[vector.instruction.op] << " of "
                             << isa::info(vector.instruction.op).mnemonic);
    if (applies(vector, chip)) check(vector, chip);
  }
}

TEST_CASE("every row of the table has a vector, or is illegal, on each chip") {
  const Chip chip = GENERATE(Chip::t414, Chip::t800);
  const std::set<isa::Op> covered = rows_with_vectors(chip);
  const std::set<isa::Op> on_twin = rows_with_vectors(chip == Chip::t414 ? Chip::t800 : Chip::t414);
  for (std::size_t row = 0; row < isa::instructions.size(); ++row) {
    const auto op = static_cast<isa::Op>(row);
    if (covered.contains(op)) continue;
    INFO(describe(chip).name << " " << isa::info(op).mnemonic);
    CHECK(on_twin.contains(op));
    Rig rig({op, "stopp"_op}, chip);
    rig.run_to(1000);
    CHECK(rig.state().status == Status::illegal_instruction);
  }
}

TEST_CASE("both engines agree on each vector in a hot loop") {
  for (const Vector& vector : all_vectors()) {
    INFO(isa::info(vector.instruction.op).mnemonic);
    // The call stores the stack that the instruction left.
    const MachineCode program =
        (preparation(vector) + MachineCode{vector.instruction, {"call"_op, 0}, {"ajw"_op, 4}})
            .looped();
    Rig::Options options{
        .config = {.chip = vector.details.chip.value_or(Chip::t414), .memory_bytes = 1 << 12}};
    Rig reference(program, options);
    options.engine = Engine::fast;
    Rig fast(program, options);
    reference.run_to(40'000);
    fast.run_to(40'000);
    CHECK(fast.state() == reference.state());
    CHECK(fast.processor.memory().read(w, 0x200) == reference.processor.memory().read(w, 0x200));
  }
}

TEST_CASE("each instruction has the data sheet's code") {
  check_codes(isa::Kind::direct,
              "j ldlp pfix ldnl ldc ldnlp nfix ldl adc call cj ajw eqc stl stnl opr");
  check_codes(isa::Kind::operation, R"(
    @00 rev lb bsub endp diff add gcall in prod gt wsub out sub startp outbyte outword
    @10 seterr - resetch csub0 - stopp ladd stlb sthf norm ldiv ldpi stlf xdble ldpri rem
    @20 ret lend ldtimer testlds testlde testldd teststs testste
    @28 teststd testerr testpranal tin div testhardchan dist disc
    @30 diss lmul not xor bcnt lshr lshl lsum lsub runp xword sb gajw savel saveh wcnt
    @40 shr shl mint alt altwt altend and enbt enbc enbs move or csngl ccnt1 talt ldiff
    @50 sthb taltwt sum mul sttimer stoperr cword clrhalterr
    @58 sethalterr testhalterr dup move2dinit move2dall move2dnonzero move2dzero
    @63 unpacksn @6C postnormsn roundsn
    @71 ldinf fmul cflerr crcword crcbyte bitcnt bitrevword bitrevnbits
    @81 wsubdb fpldnldbi fpchkerr fpstnldb - fpldnlsni fpadd
    @88 fpstnlsn fpsub fpldnldb fpmul fpdiv - fpldnlsn fpremfirst
    @90 fpremstep fpnan fpordered fpnotfinite fpgt fpeq fpi32tor32 -
    @98 fpi32tor64 - fpb32tor64 - fptesterr fprtoi32 fpstnli32 fpldzerosn
    @A0 fpldzerodb fpint - fpdup fprev - fpldnladddb -
    @A8 fpldnlmuldb - fpldnladdsn fpentry fpldnlmulsn
    @17C lddevid @1FF start)");
  check_codes(isa::Kind::fpentry, R"(
    @01 fpusqrtfirst fpusqrtstep fpusqrtlast fpurp fpurm fpurz fpur32tor64
    @08 fpur64tor32 fpuexpdec32 fpuexpinc32 fpuabs - fpunoround fpuchki32 fpuchki64
    @11 fpudivby2 fpumulby2 @22 fpurn fpuseterr @9C fpuclrerr)");
}

}  // namespace trigsim::test::vectors
