#pragma once

#include <memory>
#include <span>
#include <vector>

#include "models/base/engine.hpp"
#include "models/transputer/core.hpp"
#include "models/transputer/step.hpp"

namespace trigsim {

namespace native {
class Translator;
}

// A T414 or T800 without its link engines. It knows no scheduler but its own: its owner says how
// far to run, and brings it news from outside between steps.
//
// A step is an instruction, a change of process, or a timer's expiry. The state after a run does
// not depend on how the run was cut into calls.
class Processor {
 public:
  Processor(const TransputerConfig& config, Engine engine, Links& links);
  ~Processor();

  const State& state() const { return core_; }
  const Registers& registers() const { return core_; }
  const Statistics& statistics() const { return core_; }
  Status status() const { return core_.status; }
  Chip chip() const { return core_.chip(); }
  const Clock& clock() const { return core_.clock; }
  const Memory& memory() const { return core_.memory; }
  Memory& memory() { return core_.memory; }
  isa::Decoded next_instruction() const { return core_.decode(); }
  // How many instructions ran as the host's code, those that were undone included.
  std::int64_t native_instructions() const;

  // Whether only news or a timer can give it something to do.
  bool idle() const;
  // When it next acts without news, or `no_cycle`.
  Cycle next_step() const;

  // Takes the steps that start before `limit`. It stops sooner when it falls idle, after a change
  // of the Error flag, and before an instruction that touches a link or the event pin.
  void run(Cycle limit) { run(limit, limit); }
  // The same, but it may stop anywhere from `enough` on, which is quicker.
  void run(Cycle limit, Cycle enough);
  // Takes the steps that start in the present cycle, whatever they touch.
  void step();
  void idle_until(Cycle cycle);

  // `undo` takes back every `run` since `checkpoint`.
  void checkpoint();
  void undo();

  // These hear of `step`, `run_observed` and all news, but not of `run`, which may be undone.
  std::vector<StepObserver*>& observers() { return observers_; }
  void run_observed(Cycle limit);

  void output_done(int link);
  void input_done(int link, std::span<const std::uint8_t> bytes);
  void byte_waiting(int link);
  void set_event_request(bool level);
  void set_analyse(bool level);
  // It does nothing until it has been reset.
  void set_reset(bool level);

 private:
  bool take_step(Cycle limit, Cycle enough, bool may_translate);
  bool take_observed_step(Cycle limit);
  Step::Kind next_kind() const;
  template <class Work>
  bool observed(Step::Kind kind, Word channel, Work work);
  template <class Work>
  void take_news(std::optional<int> channel, Work work);

  Core core_;
  State checkpoint_;
  bool boots_from_rom_;
  bool analyse_pin_ = false;
  std::unique_ptr<native::Translator> translator_;
  std::vector<StepObserver*> observers_;
};

}  // namespace trigsim
