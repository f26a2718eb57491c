#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "models/isa/encoding.hpp"

namespace trigsim::test {

using namespace isa::literals;

// Machine code for tests of the processor, which must not depend on the toolchain.
class MachineCode {
 public:
  struct Line {
    Line(isa::Op op, std::int64_t operand = 0) : op(op), operand(static_cast<Word>(operand)) {}
    isa::Op op;
    Word operand;
  };

  MachineCode() = default;
  MachineCode(std::initializer_list<Line> lines);

  MachineCode& operator+=(const MachineCode& more);
  friend MachineCode operator+(MachineCode code, const MachineCode& more) { return code += more; }

  // Ends with a jump to the start, `op` being `j` or `cj`.
  MachineCode looped(isa::Op op = "j"_op) const;
  // Behind a forward jump to the end.
  MachineCode skipped_by(isa::Op op) const { return MachineCode{{op, size()}} + *this; }

  std::int32_t size() const { return static_cast<std::int32_t>(bytes.size()); }

  std::vector<std::uint8_t> bytes;
};

// Starts `body` as a process with this workspace and priority, and goes on after it.
MachineCode spawn(const MachineCode& body, Word wdesc);

// The boot stream that puts `program` at `address`, and runs it with the clocks started.
std::vector<std::uint8_t> boot_stream(const MachineCode& program, Word address, Word wptr);

}  // namespace trigsim::test
