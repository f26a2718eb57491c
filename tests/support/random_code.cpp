#include "tests/support/random_code.hpp"

namespace trigsim::test {
namespace {

// The workspace: word 0 is the processor's, 1-8 are variables, then loop counters and a message.
constexpr int first_counter = 10;
constexpr int message = 16;

}  // namespace

MachineCode RandomCode::work(int pieces, int depth) {
  MachineCode code;
  for (int index = 0; index < pieces; ++index) code += piece(depth);
  return code;
}

MachineCode RandomCode::value() {
  switch (below(6)) {
    case 0: return {{"ldc"_op, below(40) - 4}};
    case 1: return {{"ldc"_op, static_cast<std::int32_t>(random_()) >> below(32)}};
    case 2: return {"mint"_op, {"adc"_op, below(2)}};
    default: return {{"ldl"_op, 1 + below(8)}};
  }
}

MachineCode RandomCode::address() {
  if (below(4) == 0) return {{"ldlp"_op, 1 + below(4)}};
  MachineCode code = value();
  return code += {{"ldc"_op, (scratch_bytes_ - 1) & ~Word{3 * (below(4) > 0 ? 1U : 0U)}},
                  "and"_op,
                  {"ldc"_op, scratch_},
                  "sum"_op};
}

MachineCode RandomCode::operation() {
  switch (below(12)) {
    case 0: return {{"adc"_op, below(9) - 4}};
    case 1: return {{"eqc"_op, below(2)}};
    case 2: {
      const MachineCode count{{"ldc"_op, 31 + 32 * below(2) + 64 * (below(8) / 7)}, "and"_op};
      return count + MachineCode{one_of({"shl"_op, "shr"_op, "lshl"_op, "lshr"_op})};
    }
    case 3:
    case 4:
      return {one_of({"ladd"_op, "lsub"_op, "lsum"_op, "ldiff"_op, "lmul"_op, "ldiv"_op, "norm"_op,
                      "xdble"_op, "csngl"_op, "xword"_op, "cword"_op, "csub0"_op, "ccnt1"_op,
                      "wcnt"_op, "bcnt"_op, "fmul"_op, "testerr"_op, "ldtimer"_op, "ldpri"_op})};
    case 5:
      if (chip_ == Chip::t800) return {one_of({"dup"_op, "wsubdb"_op, "bitcnt"_op, "crcword"_op})};
      return {one_of({"unpacksn"_op, "postnormsn"_op, "roundsn"_op, "ldinf"_op, "cflerr"_op})};
    default:
      return {
          one_of({"add"_op, "sub"_op, "mul"_op, "div"_op, "rem"_op, "sum"_op, "diff"_op, "prod"_op,
                  "gt"_op, "and"_op, "or"_op, "xor"_op, "not"_op, "rev"_op, "wsub"_op, "ldpi"_op})};
  }
}

MachineCode RandomCode::real_operation() {
  MachineCode code;
  if (below(4) == 0) code += {one_of({"fpurz"_op, "fpurp"_op, "fpurm"_op, "fpurn"_op})};
  if (below(2) == 0) {
    code += address();
    return code +=
           {one_of({"fpldnlsn"_op, "fpldnldb"_op, "fpi32tor32"_op, "fpi32tor64"_op, "fpb32tor64"_op,
                    "fpstnlsn"_op, "fpstnldb"_op, "fpstnli32"_op, "fpldnladdsn"_op,
                    "fpldnlmulsn"_op, "fpldnladddb"_op, "fpldnlmuldb"_op})};
  }
  return code += {one_of({"fpadd"_op,       "fpsub"_op,      "fpmul"_op,       "fpdiv"_op,
                          "fpdup"_op,       "fprev"_op,      "fpgt"_op,        "fpeq"_op,
                          "fpordered"_op,   "fpnan"_op,      "fpnotfinite"_op, "fpint"_op,
                          "fprtoi32"_op,    "fptesterr"_op,  "fpchkerr"_op,    "fpuabs"_op,
                          "fpldzerosn"_op,  "fpldzerodb"_op, "fpur32tor64"_op, "fpur64tor32"_op,
                          "fpumulby2"_op,   "fpudivby2"_op,  "fpuexpinc32"_op, "fpuexpdec32"_op,
                          "fpusqrtlast"_op, "fpuchki32"_op,  "fpuchki64"_op,   "fpunoround"_op,
                          "fpremfirst"_op})};
}

MachineCode RandomCode::counted_loop(int depth) {
  const int counter = first_counter + 2 * depth;
  const MachineCode body = work(1 + below(4), depth + 1) + MachineCode{{"ldlp"_op, counter}};
  int back = body.size() + 3;
  while (body.size() + isa::encoded_length("ldc"_op, back) + 2 > back) ++back;
  return MachineCode{{"ldc"_op, 1 + below(12)}, {"stl"_op, counter + 1}} + body +
         MachineCode{{"ldc"_op, back}, "lend"_op};
}

MachineCode RandomCode::piece(int depth) {
  MachineCode code = value();
  const bool may_nest = depth < 2;
  switch (below(16)) {
    case 0: code += address(); return code += {one_of({"stnl"_op, "sb"_op})};
    case 1:
    case 2:
      code += address();
      code += {one_of({"ldnl"_op, "lb"_op})};
      break;
    case 3:
      code += value();
      code += {"gt"_op, {"eqc"_op, below(2)}};
      return code += work(1, depth + 1).skipped_by("cj"_op);
    case 4: return may_nest ? code += counted_loop(depth) : code;
    case 5: {
      MachineCode routine{{"ldl"_op, 1 + below(3)}, {"ldl"_op, 1 + below(3)}};
      (routine += operation()) += {"ret"_op};
      const MachineCode over{{"j"_op, routine.size()}};
      code += MachineCode{{"call"_op, over.size()}} + over + routine;
      break;
    }
    case 6:
      code = {{"ldlp"_op, message + below(3)}};
      if (below(2) == 0) code = address();
      return code += {{"ldlp"_op, message + below(3)},
                      {"ldc"_op, below(2) == 0 ? 4 * below(12) : below(20)},
                      "move"_op};
    case 7:
      if (below(8) == 0) return {"ldtimer"_op, {"adc"_op, below(3) - 1}, "tin"_op};
      [[fallthrough]];
    case 8:
    case 9:
      if (chip_ != Chip::t800) return code;
      for (int count = 1 + below(4); count > 0; --count) code += real_operation();
      break;
    default:
      for (int count = 1 + below(3); count > 0; --count) (code += value()) += operation();
  }
  return code += local();
}

MachineCode RandomCode::output(Word channel, int bytes) {
  if ((bytes == 1 || bytes == 4) && below(2) == 0) {
    return {{"ldc"_op, channel}, {"ldl"_op, 1}, bytes == 1 ? "outbyte"_op : "outword"_op};
  }
  return {{"ldlp"_op, 1}, {"ldc"_op, channel}, {"ldc"_op, bytes}, "out"_op};
}

MachineCode RandomCode::input(Word channel, int bytes) {
  MachineCode read{{"ldlp"_op, message}, {"ldc"_op, channel}, {"ldc"_op, bytes}, "in"_op,
                   {"ldl"_op, message},  {"stl"_op, 2}};
  if (below(2) == 0) return read;
  const MachineCode channel_guard{{"ldc"_op, channel}, {"ldc"_op, 1}};
  const MachineCode enable = channel_guard + MachineCode{"enbc"_op};
  const MachineCode disable = channel_guard + MachineCode{{"ldc"_op, 0}, "disc"_op};
  if (below(2) == 0) {
    return MachineCode{"alt"_op} + enable + MachineCode{"altwt"_op} + disable +
           MachineCode{"altend"_op} + read;
  }
  const MachineCode timer_guard{{"ldl"_op, 9}, {"ldc"_op, 1}};
  return MachineCode{"ldtimer"_op, {"adc"_op, below(12)}, {"stl"_op, 9}, "talt"_op} + enable +
         timer_guard + MachineCode{"enbt"_op, "taltwt"_op} + disable + timer_guard +
         MachineCode{{"ldc"_op, read.size()}, "dist"_op, "altend"_op} + read;
}

}  // namespace trigsim::test
