#pragma once

#include <memory>

#include "models/transputer/native/directory.hpp"

namespace trigsim::native {

// Turns traces into the host's code. That code is never writable where it is executable.
class BackEnd {
 public:
  // What native code works on. It leaves what is left of `budget`, and counts `instructions`.
  struct Run {
    Registers* registers;
    std::uint8_t* memory;
    std::int64_t budget;  // in cycles; a trace that might take more is not entered
    std::int64_t instructions;
  };

  // Null on a host that has none.
  static std::unique_ptr<BackEnd> for_this_host(std::int32_t guard_offset);
  virtual ~BackEnd() = default;

  // For Directory.
  virtual const void* untranslated() const = 0;
  virtual const void* compile(const Trace& trace, Directory& directory) = 0;
  // Runs from trace to trace, and says where that ended.
  virtual Key enter(const void* code, Run& run) = 0;
};

}  // namespace trigsim::native
