#include "models/isa/encoding.hpp"

namespace trigsim::isa {
namespace {

template <class Put>
void put_bytes(Op op, std::int32_t operand, Put& put) {
  const Instruction& instruction = info(op);
  if (instruction.kind == Kind::fpentry) {
    put_bytes("ldc"_op, instruction.code, put);
    put_bytes("fpentry"_op, 0, put);
  } else if (instruction.kind == Kind::operation) {
    put_bytes("opr"_op, instruction.code, put);
  } else {
    if (operand < 0) put_bytes("nfix"_op, ~operand >> 4, put);
    if (operand > 0xF) put_bytes("pfix"_op, operand >> 4, put);
    put(static_cast<std::uint8_t>(instruction.code << 4 | (operand & 0xF)));
  }
}

}  // namespace

void encode(std::vector<std::uint8_t>& code, Op op, std::int32_t operand) {
  auto append = [&](std::uint8_t byte) { code.push_back(byte); };
  put_bytes(op, operand, append);
}

int encoded_length(Op op, std::int32_t operand) {
  int length = 0;
  auto count = [&](std::uint8_t) { ++length; };
  put_bytes(op, operand, count);
  return length;
}

}  // namespace trigsim::isa
