#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/chip.hpp"

// A compiled network: what to send down the host link, and what it becomes on each processor.
namespace trigsim::isa {

struct AddressRange {
  Word begin = 0;
  Word end = 0;

  constexpr bool contains(Word address) const { return address - begin < end - begin; }
};

// The code from `address` up to the next entry comes from this line.
struct LineEntry {
  Word address = 0;
  int file = 0;  // in LineMap::files
  int line = 0;  // 0 for code that has no source, such as the start-up sequence
};

struct Variable {
  enum class Storage : std::uint8_t {
    workspace,  // it is at Wptr + 4 * offset
    pointer,    // its address is at Wptr + 4 * offset
    placed,     // it is at min_int + 4 * offset
  };

  std::string name;
  std::string type;  // as in the source, such as "[4]CHAN OF INT"
  bool is_channel = false;
  Storage storage = Storage::workspace;
  int offset = 0;
  Word bytes = 0;  // 0 when only known at run time
  AddressRange scope;
  bool holds_pointers = false;  // an array of channels, as the addresses of its elements
};

// Code that runs with one Wptr: the body of a PROC or FUNCTION, or a branch of a PAR in it.
struct Frame {
  std::string routine;
  AddressRange code;
  // A branch lies inside the code of its parent, and comes after it in LineMap::frames.
  std::optional<int> parent;
  // The copy of an INLINE routine has a parent too, and runs with that one's Wptr.
  bool is_inlined = false;
  // Of a body: the return address is at Wptr + 4 * words, and the caller's Wptr 4 words higher.
  // Of a branch: the parent's Wptr is 4 * words higher, unless the PAR is replicated.
  int words = 0;
  // Of a replicated branch: the parent's Wptr is at Wptr + 4 * offset.
  std::optional<int> parent_link_offset;
  std::vector<Variable> variables;
};

struct LineMap {
  std::vector<std::string> files;
  std::vector<LineEntry> lines;  // in the order of their addresses
  std::vector<Frame> frames;

  // Null for code without source.
  const LineEntry* line_at(Word address) const;
  // The innermost frame, or null.
  const Frame* frame_at(Word address) const;
  // "farm.occ:12 in worker", or the address in hexadecimal. A waiting process has saved the
  // address after its instruction, so ask for one less.
  std::string describe(Word address) const;
};

// Memory holds the workspace lowest, then the code, then the vector space.
struct ProcessorImage {
  int number = 0;  // as in PROCESSOR n; 0 for a program without a PLACED PAR
  Chip chip = Chip::t800;
  AddressRange workspace;
  AddressRange code;
  AddressRange vector_space;
  Word memory_needed = 0;  // bytes from min_int, those used only while loading included
  std::vector<std::uint8_t> bytes;
  LineMap map;
};

struct LinkEnd {
  int processor = 0;  // an index into Program::processors, not a PROCESSOR number
  int link = 0;
  auto operator<=>(const LinkEnd&) const = default;
};

struct Wire {
  LinkEnd a;
  LinkEnd b;
};

// A link that is PLACEd on one processor only. The host or a device belongs there.
struct OpenLink {
  LinkEnd end;
  std::string input_channel;  // empty when unused
  std::string output_channel;
};

struct Program {
  // Sent to link 0 of the first processor, it loads and starts them all.
  std::vector<std::uint8_t> boot_file;
  std::vector<ProcessorImage> processors;
  std::vector<Wire> wires;
  std::vector<OpenLink> open_links;  // the first is the host's
};

}  // namespace trigsim::isa
