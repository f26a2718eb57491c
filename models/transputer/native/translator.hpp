#pragma once

#include <memory>

#include "models/transputer/native/code_cache.hpp"
#include "models/transputer/native/recorder.hpp"

namespace trigsim::native {

// Runs hot code as the host's own, and steps the rest. Without a back end it steps everything.
class Translator {
 public:
  Translator(Core& core, std::shared_ptr<CodePool> pool);

  // Takes steps that start before `deadline`, which must not be past a timer's expiry or the end
  // of a timeslice period. Only the last can need the scheduler's attention. Once past `enough`,
  // it stops where a trace starts. Returns false where `Core::step` does.
  bool advance(Cycle deadline, Cycle enough);

  std::int64_t native_instructions() const { return native_instructions_; }

 private:
  bool has_cache();
  void use(std::shared_ptr<CodeCache> cache);
  Key run(const Entry& entry, Cycle deadline);
  void translate(Entry& entry, Cycle deadline);
  bool step();

  Core& core_;
  Recorder recorder_;
  std::shared_ptr<CodePool> pool_;
  std::shared_ptr<CodeCache> cache_;
  std::int64_t native_instructions_ = 0;
  int warm_up_ = 0;
  bool at_entry_ = false;  // whether a trace may start at the next step
};

}  // namespace trigsim::native
