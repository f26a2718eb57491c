#pragma once

#include <span>
#include <string>
#include <vector>

#include "models/isa/encoding.hpp"
#include "models/isa/program.hpp"
#include "models/transputer/memory.hpp"

namespace trigsim {

// A call of a routine, or a branch of a PAR, that a process is inside.
struct Activation {
  const isa::Frame* frame = nullptr;
  Word wptr = 0;
  Word address = 0;
  bool is_branch = false;
};

// From the innermost outwards, through the processes that started this one. Empty without source.
std::vector<Activation> call_stack(const Memory& memory, const isa::LineMap& lines, Word wdesc,
                                   Word address);

Word address_of(const isa::Variable& variable, Word wptr, const Memory& memory);

// What each level of the stack calls a channel, from the innermost that knows it.
std::vector<std::string> channel_names(Word channel, std::span<const Activation> stack,
                                       const Memory& memory);

// Such as "worker #80000124": the PROC that its branch of a PAR calls, or else that branch's
// routine and line, and then the branch's workspace. It stays the same while the process lives.
std::string process_name(std::span<const Activation> stack, const Memory& memory,
                         const isa::LineMap& lines);

isa::Decoded decode_at(const Memory& memory, Word address);

}  // namespace trigsim
