#pragma once

#include <memory>

#include "models/transputer/native/back_end.hpp"
#include "models/transputer/native/recorder.hpp"

namespace trigsim::native {

// Runs hot code as the host's own, and steps the rest. Without a back end it steps everything.
class Translator {
 public:
  explicit Translator(Core& core) : core_(core), recorder_(core) {}

  // Takes steps that start before `deadline`, which must not be past a timer's expiry or the end
  // of a timeslice period. Only the last can need the scheduler's attention.
  // Returns false where `Core::step` does.
  bool advance(Cycle deadline);

  std::int64_t native_instructions() const { return native_instructions_; }

 private:
  void start_afresh();
  Key run(const Entry& entry, Cycle deadline);
  void translate(Entry& entry, Cycle deadline);
  bool step();

  Core& core_;
  Recorder recorder_;
  std::unique_ptr<BackEnd> back_end_;
  std::unique_ptr<Directory> directory_;
  std::int64_t native_instructions_ = 0;
  int warm_up_ = 0;
  bool at_entry_ = false;  // whether a trace may start at the next step
};

}  // namespace trigsim::native
