#include "firmware/toolchain/listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/isa/disassembly.hpp"

namespace trigsim::toolchain {
namespace {

std::string area(std::string_view name, isa::AddressRange range, Chip chip) {
  const Word off_chip = min_int + describe(chip).on_chip_bytes;
  const Word on_chip = std::min(range.end, off_chip) - std::min(range.begin, off_chip);
  return fmt::format("  {:<12} #{:08X} {:>9} bytes, {} on chip\n", name, range.begin,
                     range.end - range.begin, on_chip);
}

std::string variable_line(const isa::Variable& variable) {
  using Storage = isa::Variable::Storage;
  const std::string where =
      variable.storage == Storage::placed
          ? fmt::format("at word {}", variable.offset)
          : fmt::format("{} W{:+}", variable.storage == Storage::pointer ? "via" : "at",
                        variable.offset);
  return fmt::format("{:36}{:<12} {} {}\n", "", where, variable.type, variable.name);
}

std::string frame_lines(const isa::ProcessorImage& image) {
  std::vector<const isa::Frame*> frames;
  frames.reserve(image.map.frames.size());
  for (const isa::Frame& frame : image.map.frames) frames.push_back(&frame);
  std::ranges::stable_sort(frames, {}, [](const isa::Frame* frame) { return frame->code.begin; });
  std::string text;
  for (const isa::Frame* frame : frames) {
    const std::string_view role = frame->is_inlined ? ", inline"
                                  : frame->parent   ? ", branch of a PAR"
                                                    : "";
    text += fmt::format("    #{:08X} {:>9} bytes  {}{}\n", frame->code.begin,
                        frame->code.end - frame->code.begin, frame->routine, role);
    for (const isa::Variable& variable : frame->variables) text += variable_line(variable);
  }
  return text;
}

}  // namespace

// The wires are worded as in the maps of the INMOS tools, which `trigsim boot --network` reads.
std::string map_text(const isa::Program& program) {
  const auto end = [&](isa::LinkEnd link) {
    return fmt::format("processor {} link {}", program.processors[link.processor].number,
                       link.link);
  };
  std::string text = fmt::format("Connect HOST to {}\n", end({0, 0}));
  for (const isa::Wire& wire : program.wires)
    text += fmt::format("Connect {} to {}\n", end(wire.a), end(wire.b));
  for (const isa::OpenLink& open : program.open_links) {
    if (open.end != isa::LinkEnd{0, 0})
      text += fmt::format("Open {}: input '{}', output '{}'\n", end(open.end), open.input_channel,
                          open.output_channel);
  }
  for (const isa::ProcessorImage& image : program.processors) {
    text += fmt::format("\nMemory map for processor {} {}\n  needs {} bytes\n", image.number,
                        describe(image.chip).name, image.memory_needed);
    text += area("workspace", image.workspace, image.chip) + area("code", image.code, image.chip) +
            area("vector space", image.vector_space, image.chip) + frame_lines(image);
  }
  return text;
}

std::string listing(const isa::Program& program) {
  if (program.processors[0].bytes.empty()) return raw_listing(program.boot_file);
  std::string text;
  for (const isa::ProcessorImage& image : program.processors) {
    text += fmt::format(".raw  -- processor {}, a {}\n", image.number, describe(image.chip).name);
    text += isa::disassemble(image.bytes, image.code.begin, image.map);
  }
  return text;
}

std::string raw_listing(const std::vector<std::uint8_t>& boot_file) {
  if (boot_file.empty()) return ".raw\n";
  return fmt::format(".raw\n  .byte {:<16} -- the length of the bootstrap\n", boot_file[0]) +
         isa::disassemble(std::span(boot_file).subspan(1), 1);
}

}  // namespace trigsim::toolchain
