#pragma once

#include <utility>

#include "models/isa/encoding.hpp"
#include "models/transputer/links.hpp"
#include "models/transputer/memory.hpp"
#include "models/transputer/state.hpp"

namespace trigsim {

// The machine on which instructions execute, one at a time. native/recorder.hpp is the other
// machine that the templates in instructions/ run on; the two share the methods marked so.
class Core : public State {
 public:
  using Value = Word;

  Core(const TransputerConfig& config, Links& links);

  [[gnu::always_inline]] isa::Decoded decode() const {
    return isa::decode([this](Word index) { return memory.byte(iptr + index); });
  }

  // Executes an instruction or, between processes, starts the next one. Returns false, having
  // done nothing, if that would touch the outside while `may_reach_outside` is not set.
  bool step();
  bool jumped() const { return effects_.jumped; }

  // The machine's methods.
  Chip chip() const { return chip_; }
  Word next() const { return effects_.next; }
  static bool test(Word condition) { return condition != 0; }
  static Word known(Word value) { return value; }

  Word load(Word address) { return access(address), memory.word(address); }
  Word load_byte(Word address) { return access(address), memory.byte(address); }
  void store(Word address, Word value) { access(address), memory.set_word(address, value); }
  void store_byte(Word address, Word value) { access(address), memory.set_byte(address, value); }
  void copy(Word to, Word from, Word count);

  void jump(Word target) {
    effects_.next = target;
    effects_.jumped = true;
  }
  void set_descheduled(bool value) { effects_.descheduled = value; }

  // Cycles beyond the table's, for the path that the instruction took.
  void charge(int cycles) { effects_.path_cycles += cycles; }
  // Cycles that depend on data, and never exceed `most`. The prefetcher does not see them.
  void charge_for_data(Word cycles, Word /*most*/) { effects_.data_cycles += cycles; }
  // The instruction waits for the FPU, and then keeps it busy for as long as `op` does.
  void use_fpu(isa::Op op, Precision precision);

  // For work too rare or too involved to translate.
  template <class Work, class... Arguments>
  void stepped(Work work, Arguments... arguments) {
    work(*this, arguments...);
  }

  // For stepped work. It must return at once when this is false, with nothing changed.
  bool reach_outside() {
    effects_.blocked = !may_reach_outside;
    return may_reach_outside;
  }
  // Cycles that an access to each word of a block takes beyond one.
  Cycle wait_states(Word address, Word count) const;
  // Accounts for accesses made outside `step`.
  void pay_wait_states() { cycles += std::exchange(effects_.wait_states, 0); }

  int memory_cycles() const { return memory_cycles_; }

  Memory memory;
  Links& links;
  const Clock clock;
  bool may_reach_outside = false;

 private:
  // What the present step has done so far.
  struct Effects {
    Word next = 0;
    bool jumped = false;
    bool descheduled = false;
    bool blocked = false;
    bool uses_fpu = false;
    int fpu_cycles = 0;
    int path_cycles = 0;
    int wait_states = 0;
    Cycle data_cycles = 0;
  };

  int access_cycles(Word address) const { return memory.on_chip(address) ? 1 : memory_cycles_; }
  void access(Word address) { effects_.wait_states += access_cycles(address) - 1; }
  void finish_step(Word length, int table_cycles, int bus_cycles);

  Chip chip_;
  int memory_cycles_;
  Effects effects_;
};

// The words that a block of bytes touches.
constexpr Word words_touched(Word address, Word count) {
  return count == 0 ? 0 : static_cast<Word>((Long{address & 3} + count + 3) / 4);
}

}  // namespace trigsim
