#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "models/transputer/layout.hpp"
#include "models/transputer/pipeline.hpp"
#include "models/transputer/registers.hpp"

namespace trigsim {

using Cycle = std::int64_t;
inline constexpr Cycle no_cycle = std::numeric_limits<Cycle>::max();

enum class Status : std::uint8_t {
  booting,  // waits for a link to send code, a peek or a poke
  running,  // or idle
  halted_on_error,
  illegal_instruction,
  analysed,  // stopped by the analyse pin
  in_reset,
};

struct Statistics {
  Cycle cycles = 0;  // the idle ones included
  Cycle idle_cycles = 0;
  std::int64_t instructions = 0;  // without prefixes

  bool operator==(const Statistics&) const = default;
};

// The DMA registers of one direction of a link.
struct Transfer {
  Word pointer = 0;
  Word count = 0;  // zero when there is no transfer

  bool operator==(const Transfer&) const = default;
};

struct Move2d {
  Word rows = 0;
  Word destination_stride = 0;
  Word source_stride = 0;

  bool operator==(const Move2d&) const = default;
};

// What the processor keeps of an interrupted process, beside the words in memory.
struct Interrupted {
  Registers registers;
  Move2d move_2d;
  Cycle stall = 0;

  bool operator==(const Interrupted&) const = default;
};

struct BootState {
  enum class Step : std::uint8_t { control, code, poke, peek };

  Step step = Step::control;
  bool operator==(const BootState&) const = default;
};

// Everything about a transputer apart from its memory and its links.
struct State : Registers, Statistics {
  Status status = Status::booting;
  Word iptr = 0;
  Pipeline pipeline;
  bool descheduled = true;  // between processes: the next step starts one, if any is ready
  bool interrupt_due = false;
  bool leaving = false;  // the process that is about to be interrupted has begun to wait
  // Cycles owed for a long move or to DMA. An interrupt can come between them.
  Cycle stall = 0;
  Interrupted interrupted;

  bool error = false;
  bool halt_on_error = false;
  bool analyse = false;  // whether that pin was high at the last reset
  Word dreg = 0;
  Word ereg = 0;
  Move2d move_2d;

  std::array<Word, 2> clock_origin{};  // by priority: the value when last started or stopped
  Cycle clocks_started = no_cycle;
  Cycle timer_due = no_cycle;
  Cycle next_period = 0;

  std::array<Transfer, layout::hard_channels> transfers{};
  bool event_request = false;
  bool event_acknowledge = false;
  bool event_watched = false;
  BootState boot;

  bool operator==(const State&) const = default;
};

}  // namespace trigsim
