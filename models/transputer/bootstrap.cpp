#include "models/transputer/bootstrap.hpp"

#include "models/transputer/hard_channels.hpp"
#include "models/transputer/scheduler.hpp"
#include "models/transputer/timers.hpp"

namespace trigsim {

using namespace layout;
using Step = BootState::Step;

namespace {

constexpr Word rom_entry = 0x7FFFFFFE;
constexpr std::uint8_t poke_command = 0;
constexpr std::uint8_t peek_command = 1;

void watch_links(Core& core, bool watching) {
  for (int link = 0; link < links_per_chip; ++link) core.links.watch(link, watching);
}

void expect(Core& core, int link, Step step, Word count) {
  core.boot.step = step;
  core.links.start_input(link, count, link_start(core));
}

// A and B tell the new program where the last one was.
void launch(Core& core, Word iptr, Word wptr, Word channel) {
  core.areg = core.iptr;
  core.breg = core.wptr | core.priority;
  core.creg = channel;
  core.iptr = iptr;
  core.wptr = wptr;
  core.priority = low_priority;
  count_periods(core);
  core.periods_run = 0;
  core.pipeline = {};
  core.descheduled = false;
  core.status = Status::running;
}

Word word_at(std::span<const std::uint8_t> bytes, std::size_t offset) {
  Word word = 0;
  std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

}  // namespace

void halt_for_analysis(Core& core) {
  core.status = Status::analysed;
  stop_clocks(core);
}

void hold_in_reset(Core& core) {
  for (int link = 0; link < links_per_chip; ++link) core.links.reset(link);
  core.status = Status::in_reset;
  core.transfers = {};
  core.event_acknowledge = core.event_watched = false;
  stop_clocks(core);
  core.interrupt_due = core.leaving = core.halt_on_error = false;
  core.stall = 0;
  // A real chip leaves these to the boot code; a debugger needs them kept after an analyse.
  if (core.analyse) return;
  core.front = {not_process, not_process};
  for (Word address = min_int; address < saved_wdesc; address += 4) {
    core.memory.set_word(address, not_process);
  }
}

void boot_from_rom(Core& core) { launch(core, rom_entry, describe(core.chip()).mem_start, 0); }

void boot_from_link(Core& core) {
  core.status = Status::booting;
  core.boot = {};
  watch_links(core, true);
}

void restart(Core& core) {
  if (!core.reach_outside()) return;
  hold_in_reset(core);
  boot_from_link(core);
}

void boot_byte_waiting(Core& core, int link) {
  watch_links(core, false);
  expect(core, link, Step::control, 1);
}

void boot_input_done(Core& core, int link, std::span<const std::uint8_t> bytes) {
  const Word mem_start = describe(core.chip()).mem_start;
  switch (core.boot.step) {
    case Step::control:
      if (bytes[0] == poke_command) return expect(core, link, Step::poke, 8);
      if (bytes[0] == peek_command) return expect(core, link, Step::peek, 4);
      return expect(core, link, Step::code, bytes[0]);
    case Step::poke:
      core.memory.set_word(word_at(bytes, 0), word_at(bytes, 4));
      return boot_from_link(core);
    case Step::peek:
      return core.links.start_output(link, core.memory.read(word_at(bytes, 0) & ~Word{3}, 4),
                                     link_start(core));
    case Step::code:
      core.memory.write(mem_start, bytes);
      return launch(core, mem_start, mem_start + 4 * words_touched(0, bytes.size()),
                    channel_address(first_input_channel + link));
  }
}

void boot_output_done(Core& core) { boot_from_link(core); }

}  // namespace trigsim
