#include "tests/support/machine_code.hpp"

#include "models/transputer/layout.hpp"

namespace trigsim::test {

MachineCode::MachineCode(std::initializer_list<Line> lines) {
  for (const Line& line : lines)
    isa::encode(bytes, line.op, static_cast<std::int32_t>(line.operand));
}

MachineCode& MachineCode::operator+=(const MachineCode& more) {
  bytes.insert(bytes.end(), more.bytes.begin(), more.bytes.end());
  return *this;
}

MachineCode MachineCode::looped(isa::Op op) const {
  int length = 2;
  while (isa::encoded_length(op, -size() - length) > length) ++length;
  return *this + MachineCode{{op, -size() - length}};
}

MachineCode spawn(const MachineCode& body, Word wdesc) {
  const MachineCode start = MachineCode{{"ldc"_op, wdesc & ~Word{1}},
                                        {"stnl"_op, -1},
                                        {"ldc"_op, wdesc},
                                        "runp"_op,
                                        {"j"_op, body.size()}};
  return MachineCode{{"ldc"_op, start.size()}, "ldpi"_op} + start + body;
}

std::vector<std::uint8_t> boot_stream(const MachineCode& program, Word address, Word wptr) {
  const MachineCode loader{{"ldc"_op, wptr},
                           "gajw"_op,
                           {"ldc"_op, 0},
                           "sttimer"_op,
                           {"ldc"_op, address},
                           {"ldc"_op, layout::channel_address(layout::first_input_channel)},
                           {"ldc"_op, program.size()},
                           "in"_op,
                           {"ldc"_op, address},
                           "gcall"_op};
  MachineCode stream;
  stream.bytes = {static_cast<std::uint8_t>(loader.size())};
  return (stream + loader + program).bytes;
}

}  // namespace trigsim::test
