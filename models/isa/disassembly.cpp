#include "models/isa/disassembly.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/isa/encoding.hpp"

namespace trigsim::isa {
namespace {

Decoded decode_within(std::span<const std::uint8_t> bytes) {
  return decode([&](Word at) { return at < bytes.size() ? bytes[at] : 0; });
}

bool starts_with(std::span<const std::uint8_t> bytes, Op op, std::int32_t operand) {
  std::vector<std::uint8_t> shortest;
  encode(shortest, op, operand);
  return shortest.size() <= bytes.size() &&
         std::ranges::equal(shortest, bytes.first(shortest.size()));
}

}  // namespace

Disassembled disassemble_one(std::span<const std::uint8_t> bytes, Word address) {
  const Decoded decoded = decode_within(bytes);
  const auto operand = static_cast<std::int32_t>(decoded.operand);
  if (decoded.op == "ldc"_op) {
    const std::optional<Op> entry = find(Kind::fpentry, decoded.operand);
    if (entry && starts_with(bytes, *entry, 0))
      return {std::string(info(*entry).mnemonic), Word(encoded_length(*entry))};
  }
  const Op op = decoded.op.value_or("opr"_op);
  if (!starts_with(bytes, op, operand)) {
    const Word length = std::min<Word>(decoded.length, bytes.size());
    return {fmt::format(".byte #{:02X}", fmt::join(bytes.first(length), ", #")), length};
  }
  const Instruction& row = info(op);
  if (row.kind != Kind::direct) return {std::string(row.mnemonic), decoded.length};
  const bool jumps = op == "j"_op || op == "cj"_op || op == "call"_op;
  const bool is_small = jumps || (operand > -0x10000 && operand < 0x10000);
  return {is_small ? fmt::format("{} {}", row.mnemonic, operand)
                   : fmt::format("{} #{:X}", row.mnemonic, decoded.operand),
          decoded.length,
          jumps ? std::optional(address + decoded.length + decoded.operand) : std::nullopt};
}

std::string disassemble(std::span<const std::uint8_t> bytes, Word address, const LineMap& map) {
  std::string text;
  auto line = map.lines.begin();
  while (!bytes.empty()) {
    for (; line != map.lines.end() && line->address <= address; ++line) {
      text += line->line == 0 ? "-- no source\n" : fmt::format("-- {}\n", map.describe(address));
    }
    // Data among the code must not swallow the start of the next line.
    const std::size_t available =
        line == map.lines.end() ? bytes.size()
                                : std::min<std::size_t>(bytes.size(), line->address - address);
    const Disassembled one = disassemble_one(bytes.first(available), address);
    text += fmt::format("  {:<22} -- {:08X}  {:02X}", one.text, address,
                        fmt::join(bytes.first(one.length), " "));
    text += one.target ? fmt::format("  to {:08X}\n", *one.target) : "\n";
    bytes = bytes.subspan(one.length);
    address += one.length;
  }
  return text;
}

}  // namespace trigsim::isa
