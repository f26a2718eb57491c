#pragma once

#include <functional>
#include <optional>

#include "models/transputer/core.hpp"
#include "models/transputer/native/symbolic.hpp"

namespace trigsim::native {

// The machine that turns the templates in instructions/ into a trace. It follows the core: each
// step is first recorded here and then taken there, and costs what it cost there.
//
// An instruction's stores and cycles are held back until its last guard, so every exit leaves
// before an instruction has had any effect.
class Recorder : public RegisterFile<SymbolicWord, SymbolicReal> {
 public:
  using Value = SymbolicWord;

  explicit Recorder(Core& core) : core_(core) {}

  // Runs the core on from `key`, but not past `deadline`. Gives null if the first step cannot be
  // translated, or if time ran out. The trace may end where `translated` says that another starts.
  const Trace* record(Key key, Cycle deadline, const std::function<bool(Key)>& translated);

  // The machine's methods: see Core.
  Chip chip() const { return core_.chip(); }
  Word next() const { return next_; }
  bool test(Value condition) { return guard(condition, failure_key()); }
  Word known(Value value);

  Value load(Value address) { return read(Code::load_word, address); }
  Value load_byte(Value address) { return read(Code::load_byte, address); }
  void store(Value address, Value value) { write(Code::store_word, address, value); }
  void store_byte(Value address, Value value) { write(Code::store_byte, address, value); }
  void copy(Value to, Value from, Value count);

  void jump(Value target);
  void charge_for_data(Value cycles, Word most);

  // What these do is fixed along a path, so it is learnt from the core.
  static void set_descheduled(bool /*value*/) {}
  static void charge(int /*cycles*/) {}
  static void use_fpu(isa::Op /*op*/, Precision /*precision*/) {}

  template <class Work, class... Arguments>
  void stepped(Work /*work*/, Arguments... /*arguments*/) {
    translatable_ = false;
  }

 private:
  void begin(Key key);
  bool record_step();
  void record_instruction();
  void take_step(Cycle deadline);
  bool should_end(const std::function<bool(Key)>& translated);
  Exit exit_here();
  Key failure_key() const;
  bool guard(Value condition, Key key);
  Uop locate(Code code, Value address);
  bool keep_workspace_in(const Memory::Region& region, std::int64_t distance);
  Value locate_block(Value address, Word bytes);
  void require_writable(Uop place);
  Value read(Code code, Value address);
  void write(Code code, Value address, Value value);

  Core& core_;
  Builder builder_;
  Trace trace_;
  RegisterFile<Ref, Ref> initial_;
  Word initial_wptr_ = 0;
  int steps_ = 0;
  int cycles_ = 0;
  int instructions_ = 0;
  int open_calls_ = 0;

  // Of the present step.
  Exit before_;
  Word next_ = 0;
  std::optional<Value> target_;
  bool closes_loop_ = false;
  bool translatable_ = true;
  bool has_stored_ = false;
  std::vector<Uop> held_back_;
  Cycle charged_ = 0;
};

}  // namespace trigsim::native
