#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "models/isa/chip.hpp"

// The one instruction table, which the decoder, the toolchain and the timing model all read.
namespace trigsim::isa {

enum class Kind : std::uint8_t {
  direct,     // the code is the high half of a byte, and the low half is operand
  operation,  // the code is the operand of `opr`
  fpentry,    // the code is in A when `fpentry` executes
};

enum class Chips : std::uint8_t { both, t414, t800 };

struct Instruction {
  std::string_view mnemonic;
  Kind kind;
  std::uint16_t code;
  Chips chips;
  // On the shortest path, with on-chip memory and without prefixes. See docs/accuracy.md.
  std::uint8_t cycles;
  // How many of those cycles, counted from the last, keep instruction fetches off the bus.
  std::uint8_t bus_cycles = 0;
  // Typical further cycles of the FPU, under which integer work can hide.
  std::uint8_t fpu_single_cycles = 0;
  std::uint8_t fpu_double_cycles = 0;

  constexpr bool runs_on(Chip chip) const {
    return chips == Chips::both || (chips == Chips::t414) == (chip == Chip::t414);
  }
};

inline constexpr auto instructions = [] {
  using enum Kind;
  using enum Chips;
  return std::to_array<Instruction>({
      {"j", direct, 0x0, both, 3},
      {"ldlp", direct, 0x1, both, 1},
      {"pfix", direct, 0x2, both, 1},
      {"ldnl", direct, 0x3, both, 2, 1},
      {"ldc", direct, 0x4, both, 1},
      {"ldnlp", direct, 0x5, both, 1},
      {"nfix", direct, 0x6, both, 1},
      {"ldl", direct, 0x7, both, 2, 1},
      {"adc", direct, 0x8, both, 1},
      {"call", direct, 0x9, both, 7, 4},
      {"cj", direct, 0xA, both, 2},
      {"ajw", direct, 0xB, both, 1},
      {"eqc", direct, 0xC, both, 2},
      {"stl", direct, 0xD, both, 1, 1},
      {"stnl", direct, 0xE, both, 2, 1},
      {"opr", direct, 0xF, both, 0},
      {"rev", operation, 0x00, both, 1},
      {"lb", operation, 0x01, both, 5, 1},
      {"bsub", operation, 0x02, both, 1},
      {"endp", operation, 0x03, both, 13, 3},
      {"diff", operation, 0x04, both, 1},
      {"add", operation, 0x05, both, 1},
      {"gcall", operation, 0x06, both, 4},
      {"in", operation, 0x07, both, 19, 4},
      {"prod", operation, 0x08, both, 4},
      {"gt", operation, 0x09, both, 2},
      {"wsub", operation, 0x0A, both, 2},
      {"out", operation, 0x0B, both, 19, 4},
      {"sub", operation, 0x0C, both, 1},
      {"startp", operation, 0x0D, both, 12, 2},
      {"outbyte", operation, 0x0E, both, 25, 5},
      {"outword", operation, 0x0F, both, 25, 5},
      {"seterr", operation, 0x10, both, 1},
      {"resetch", operation, 0x12, both, 3, 2},
      {"csub0", operation, 0x13, both, 2},
      {"stopp", operation, 0x15, both, 11, 1},
      {"ladd", operation, 0x16, both, 2},
      {"stlb", operation, 0x17, both, 1},
      {"sthf", operation, 0x18, both, 1},
      {"norm", operation, 0x19, both, 3},
      {"ldiv", operation, 0x1A, both, 35},
      {"ldpi", operation, 0x1B, both, 2},
      {"stlf", operation, 0x1C, both, 1},
      {"xdble", operation, 0x1D, both, 2},
      {"ldpri", operation, 0x1E, both, 1},
      {"rem", operation, 0x1F, both, 37},
      {"ret", operation, 0x20, both, 5, 1},
      {"lend", operation, 0x21, both, 5, 2},
      {"ldtimer", operation, 0x22, both, 2},
      {"testlds", operation, 0x23, both, 1},
      {"testlde", operation, 0x24, both, 1},
      {"testldd", operation, 0x25, both, 1},
      {"teststs", operation, 0x26, both, 1},
      {"testste", operation, 0x27, both, 1},
      {"teststd", operation, 0x28, both, 1},
      {"testerr", operation, 0x29, both, 2},
      {"testpranal", operation, 0x2A, both, 2},
      {"tin", operation, 0x2B, both, 4},
      {"div", operation, 0x2C, both, 39},
      {"testhardchan", operation, 0x2D, both, 1},
      {"dist", operation, 0x2E, both, 23, 4},
      {"disc", operation, 0x2F, both, 8, 3},
      {"diss", operation, 0x30, both, 4, 2},
      {"lmul", operation, 0x31, both, 33},
      {"not", operation, 0x32, both, 1},
      {"xor", operation, 0x33, both, 1},
      {"bcnt", operation, 0x34, both, 2},
      {"lshr", operation, 0x35, both, 3},
      {"lshl", operation, 0x36, both, 3},
      {"lsum", operation, 0x37, both, 3},
      {"lsub", operation, 0x38, both, 2},
      {"runp", operation, 0x39, both, 10, 1},
      {"xword", operation, 0x3A, both, 4},
      {"sb", operation, 0x3B, both, 4, 1},
      {"gajw", operation, 0x3C, both, 2},
      {"savel", operation, 0x3D, both, 4, 2},
      {"saveh", operation, 0x3E, both, 4, 2},
      {"wcnt", operation, 0x3F, both, 5},
      {"shr", operation, 0x40, both, 2},
      {"shl", operation, 0x41, both, 2},
      {"mint", operation, 0x42, both, 1},
      {"alt", operation, 0x43, both, 2, 1},
      {"altwt", operation, 0x44, both, 5, 2},
      {"altend", operation, 0x45, both, 4, 1},
      {"and", operation, 0x46, both, 1},
      {"enbt", operation, 0x47, both, 8, 3},
      {"enbc", operation, 0x48, both, 5, 2},
      {"enbs", operation, 0x49, both, 3, 1},
      {"move", operation, 0x4A, both, 8},
      {"or", operation, 0x4B, both, 1},
      {"csngl", operation, 0x4C, both, 3},
      {"ccnt1", operation, 0x4D, both, 3},
      {"talt", operation, 0x4E, both, 4, 2},
      {"ldiff", operation, 0x4F, both, 3},
      {"sthb", operation, 0x50, both, 1},
      {"taltwt", operation, 0x51, both, 15, 4},
      {"sum", operation, 0x52, both, 1},
      {"mul", operation, 0x53, both, 38},
      {"sttimer", operation, 0x54, both, 1},
      {"stoperr", operation, 0x55, both, 2},
      {"cword", operation, 0x56, both, 5},
      {"clrhalterr", operation, 0x57, both, 1},
      {"sethalterr", operation, 0x58, both, 1},
      {"testhalterr", operation, 0x59, both, 2},
      {"dup", operation, 0x5A, t800, 1},
      {"move2dinit", operation, 0x5B, t800, 8},
      {"move2dall", operation, 0x5C, t800, 1},
      {"move2dnonzero", operation, 0x5D, t800, 1},
      {"move2dzero", operation, 0x5E, t800, 1},
      {"unpacksn", operation, 0x63, t414, 15},
      {"postnormsn", operation, 0x6C, t414, 5, 1},
      {"roundsn", operation, 0x6D, t414, 12},
      {"ldinf", operation, 0x71, t414, 1},
      {"fmul", operation, 0x72, both, 35},
      {"cflerr", operation, 0x73, t414, 3},
      {"crcword", operation, 0x74, t800, 35},
      {"crcbyte", operation, 0x75, t800, 11},
      {"bitcnt", operation, 0x76, t800, 2},
      {"bitrevword", operation, 0x77, t800, 36},
      {"bitrevnbits", operation, 0x78, t800, 4},
      {"wsubdb", operation, 0x81, t800, 3},
      {"fpldnldbi", operation, 0x82, t800, 6, 2},
      {"fpchkerr", operation, 0x83, t800, 1},
      {"fpstnldb", operation, 0x84, t800, 3, 2},
      {"fpldnlsni", operation, 0x86, t800, 4, 1},
      {"fpadd", operation, 0x87, t800, 1, 0, 5, 5},
      {"fpstnlsn", operation, 0x88, t800, 2, 1},
      {"fpsub", operation, 0x89, t800, 1, 0, 5, 5},
      {"fpldnldb", operation, 0x8A, t800, 3, 2},
      {"fpmul", operation, 0x8B, t800, 1, 0, 10, 17},
      {"fpdiv", operation, 0x8C, t800, 1, 0, 15, 30},
      {"fpldnlsn", operation, 0x8E, t800, 2, 1},
      {"fpremfirst", operation, 0x8F, t800, 36},
      {"fpremstep", operation, 0x90, t800, 32},
      {"fpnan", operation, 0x91, t800, 2},
      {"fpordered", operation, 0x92, t800, 3},
      {"fpnotfinite", operation, 0x93, t800, 2},
      {"fpgt", operation, 0x94, t800, 4},
      {"fpeq", operation, 0x95, t800, 3},
      {"fpi32tor32", operation, 0x96, t800, 2, 1, 6, 6},
      {"fpi32tor64", operation, 0x98, t800, 2, 1, 6, 6},
      {"fpb32tor64", operation, 0x9A, t800, 2, 1, 6, 6},
      {"fptesterr", operation, 0x9C, t800, 2},
      {"fprtoi32", operation, 0x9D, t800, 1, 0, 6, 6},
      {"fpstnli32", operation, 0x9E, t800, 4, 1},
      {"fpldzerosn", operation, 0x9F, t800, 2},
      {"fpldzerodb", operation, 0xA0, t800, 2},
      {"fpint", operation, 0xA1, t800, 1, 0, 4, 4},
      {"fpdup", operation, 0xA3, t800, 1},
      {"fprev", operation, 0xA4, t800, 1},
      {"fpldnladddb", operation, 0xA6, t800, 3, 2, 6, 6},
      {"fpldnlmuldb", operation, 0xA8, t800, 3, 2, 18, 18},
      {"fpldnladdsn", operation, 0xAA, t800, 2, 1, 6, 6},
      {"fpentry", operation, 0xAB, t800, 1},
      {"fpldnlmulsn", operation, 0xAC, t800, 2, 1, 11, 11},
      {"lddevid", operation, 0x17C, both, 1},
      {"start", operation, 0x1FF, both, 1},
      {"fpusqrtfirst", fpentry, 0x01, t800, 1, 0, 26, 26},
      {"fpusqrtstep", fpentry, 0x02, t800, 1, 0, 41, 41},
      {"fpusqrtlast", fpentry, 0x03, t800, 1, 0, 7, 7},
      {"fpurp", fpentry, 0x04, t800, 1},
      {"fpurm", fpentry, 0x05, t800, 1},
      {"fpurz", fpentry, 0x06, t800, 1},
      {"fpur32tor64", fpentry, 0x07, t800, 1, 0, 2, 2},
      {"fpur64tor32", fpentry, 0x08, t800, 1, 0, 5, 5},
      {"fpuexpdec32", fpentry, 0x09, t800, 1, 0, 5, 5},
      {"fpuexpinc32", fpentry, 0x0A, t800, 1, 0, 5, 5},
      {"fpuabs", fpentry, 0x0B, t800, 1, 0, 1, 1},
      {"fpunoround", fpentry, 0x0D, t800, 1, 0, 1, 1},
      {"fpuchki32", fpentry, 0x0E, t800, 1, 0, 2, 2},
      {"fpuchki64", fpentry, 0x0F, t800, 1, 0, 2, 2},
      {"fpudivby2", fpentry, 0x11, t800, 1, 0, 5, 5},
      {"fpumulby2", fpentry, 0x12, t800, 1, 0, 5, 5},
      {"fpurn", fpentry, 0x22, t800, 1},
      {"fpuseterr", fpentry, 0x23, t800, 1},
      {"fpuclrerr", fpentry, 0x9C, t800, 1},
  });
}();

// A row of the table. Name one by its mnemonic: `"ldc"_op`.
enum class Op : std::uint8_t {};

constexpr const Instruction& info(Op op) { return instructions[static_cast<std::size_t>(op)]; }

constexpr std::optional<Op> find(std::string_view mnemonic) {
  for (std::size_t row = 0; row < instructions.size(); ++row) {
    if (instructions[row].mnemonic == mnemonic) return static_cast<Op>(row);
  }
  return std::nullopt;
}

std::optional<Op> find(Kind kind, Word code);

inline namespace literals {
consteval Op operator""_op(const char* mnemonic, std::size_t length) {
  return find({mnemonic, length}).value();
}
}  // namespace literals

}  // namespace trigsim::isa
