#pragma once

#include "models/base/time.hpp"
#include "models/transputer/state.hpp"

namespace trigsim {

class Processor;

// Something that a processor has done. Every cycle that is not idle belongs to exactly one step.
struct Step {
  enum class Kind : std::uint8_t {
    instruction,
    stall,      // cycles owed for a long move or to DMA; the engines cut these up differently
    dispatch,   // starts the next process, if one is ready
    interrupt,  // saves a low-priority process
    resume,     // restores it
    timer,
    news,  // from a link or a pin
  };

  Kind kind = Kind::instruction;
  Cycle start = 0;
  // As they were before it.
  Word iptr = 0;
  Word wdesc = 0;
  // The address of the channel that it is about, if it is news of one or a transfer's instruction.
  Word channel = 0;
  Word readied = layout::not_process;  // the process that it put in a run queue
};

// Watches a processor without changing it. It hears of no step that is later taken back.
class StepObserver {
 public:
  virtual ~StepObserver() = default;

  // When it listens. It may change this only while the processor is settled.
  virtual TimeWindow window() const { return {}; }
  // Whether it must hear of each step at its time. Otherwise it hears late, in batches.
  virtual bool keeps_step() const { return false; }

  // Before the first step in the window, with the state that the window opened on.
  virtual void on_entry(const Processor& /*processor*/) {}
  // `processor` is as the step left it.
  virtual void on_step(const Step& step, const Processor& processor) = 0;
};

}  // namespace trigsim
