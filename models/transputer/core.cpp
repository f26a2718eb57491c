#include "models/transputer/core.hpp"

#include "models/base/input_error.hpp"
#include "models/transputer/block_move.hpp"
#include "models/transputer/instructions/execute.hpp"

namespace trigsim {
namespace {

constexpr int slowest_memory = 64;

}  // namespace

Core::Core(const TransputerConfig& config, Links& links)
    : memory(config),
      links(links),
      clock(config.clock),
      chip_(config.chip),
      memory_cycles_(config.memory_cycles) {
  if (memory_cycles_ < 1 || memory_cycles_ > slowest_memory) {
    throw InputError("memory cycles", "must be from 1 to " + std::to_string(slowest_memory));
  }
}

bool Core::step() {
  if (descheduled) {
    effects_ = {.next = iptr, .descheduled = true};
    instruction::dispatch(*this);
    interrupt_due = false;
    finish_step(0, costs::dispatch, 1);
    return true;
  }
  const isa::Decoded decoded = decode();
  if (!decoded.op || !isa::info(*decoded.op).runs_on(chip_)) {
    status = Status::illegal_instruction;
    ++cycles;
    return true;
  }
  effects_ = {.next = iptr + decoded.length};
  instruction::execute(*this, *decoded.op, decoded.operand);
  if (effects_.blocked) {
    effects_ = {};
    return false;
  }
  const isa::Instruction& row = isa::info(*decoded.op);
  finish_step(decoded.length, row.cycles, row.bus_cycles);
  ++instructions;
  return true;
}

void Core::finish_step(Word length, int table_cycles, int bus_cycles) {
  Pipeline timing = pipeline;
  const int fetch = access_cycles(iptr);
  int taken = 0;
  for (Word index = 0; index < length; ++index) {
    if (index > 0) taken += timing.work(1, fetch);
    taken += timing.start_byte(iptr + index, fetch);
  }
  if (effects_.uses_fpu) taken += timing.work(timing.fpu_left, fetch);

  const int refill = effects_.jumped ? costs::refill : 0;
  const int body = std::max(table_cycles + effects_.path_cycles - refill, bus_cycles);
  taken += timing.work(body - bus_cycles, fetch) + timing.access(bus_cycles);
  timing.pass(effects_.wait_states);
  if (effects_.uses_fpu) timing.fpu_left = static_cast<std::uint8_t>(effects_.fpu_cycles);
  if (effects_.jumped) taken += timing.refill(refill, access_cycles(effects_.next));

  pipeline = timing;
  cycles += taken + effects_.data_cycles;
  pay_wait_states();
  iptr = effects_.next;
  descheduled = effects_.descheduled;
}

void Core::copy(Word to, Word from, Word count) { move_block(*this, to, from, count); }

void Core::use_fpu(isa::Op op, Precision precision) {
  const isa::Instruction& row = isa::info(op);
  effects_.uses_fpu = true;
  effects_.fpu_cycles =
      precision == Precision::real64 ? row.fpu_double_cycles : row.fpu_single_cycles;
}

Cycle Core::wait_states(Word address, Word count) const {
  const Word words = words_touched(address, count);
  const Word on_chip =
      memory.on_chip(address) ? (min_int + describe(chip_).on_chip_bytes) / 4 - address / 4 : 0;
  return Cycle{words - std::min(words, on_chip)} * (memory_cycles_ - 1);
}

}  // namespace trigsim
