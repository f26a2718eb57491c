#include "models/isa/instructions.hpp"

namespace trigsim::isa {
namespace {

constexpr Word code_count = 0x200;

constexpr auto by_code = [] {
  std::array<std::array<std::optional<Op>, code_count>, 3> rows{};
  for (std::size_t row = 0; row < instructions.size(); ++row) {
    const Instruction& instruction = instructions[row];
    rows[static_cast<std::size_t>(instruction.kind)][instruction.code] = static_cast<Op>(row);
  }
  return rows;
}();

}  // namespace

std::optional<Op> find(Kind kind, Word code) {
  return code < code_count ? by_code[static_cast<std::size_t>(kind)][code] : std::nullopt;
}

}  // namespace trigsim::isa
