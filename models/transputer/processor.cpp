#include "models/transputer/processor.hpp"

#include "models/transputer/bootstrap.hpp"
#include "models/transputer/hard_channels.hpp"
#include "models/transputer/native/translator.hpp"
#include "models/transputer/scheduler.hpp"
#include "models/transputer/timers.hpp"

namespace trigsim {

std::shared_ptr<native::CodePool> make_code_pool() { return std::make_shared<native::CodePool>(); }

Processor::Processor(const TransputerConfig& config, Engine engine, Links& links)
    : core_(config, links), boots_from_rom_(!config.rom.empty()) {
  core_.status = Status::in_reset;
  if (engine == Engine::fast)
    translator_ = std::make_unique<native::Translator>(core_, config.code_pool);
}

Processor::~Processor() = default;

std::int64_t Processor::native_instructions() const {
  return translator_ ? translator_->native_instructions() : 0;
}

bool Processor::idle() const { return is_idle(core_); }

Cycle Processor::next_step() const {
  if (!idle()) return core_.cycles;
  return core_.status == Status::running ? std::max(core_.timer_due, core_.cycles) : no_cycle;
}

void Processor::run(Cycle limit, Cycle enough) {
  const bool error = core_.error;
  while (core_.cycles < enough && core_.error == error && take_step(limit, enough, true)) {
  }
}

void Processor::run_observed(Cycle limit) {
  while (core_.cycles < limit && take_observed_step(limit)) {
  }
}

void Processor::step() {
  core_.may_reach_outside = true;
  run_observed(core_.cycles + 1);
  core_.may_reach_outside = false;
}

// `work` returns whether it did anything.
template <class Work>
bool Processor::observed(Step::Kind kind, Word channel, Work work) {
  Step step{kind, core_.cycles, core_.iptr, core_.wptr | core_.priority, channel};
  const auto front = core_.front;
  const auto back = core_.back;
  if (!work()) return false;
  for (const Word priority : {layout::high_priority, layout::low_priority}) {
    const bool grew = front[priority] == layout::not_process
                          ? core_.front[priority] != layout::not_process
                          : core_.back[priority] != back[priority];
    if (grew) step.readied = core_.back[priority] | priority;
  }
  for (StepObserver* observer : observers_) observer->on_step(step, *this);
  return true;
}

template <class Work>
void Processor::take_news(std::optional<int> channel, Work work) {
  observed(Step::Kind::news, channel ? layout::channel_address(*channel) : 0,
           [&] { return work(), true; });
}

bool Processor::take_observed_step(Cycle limit) {
  const auto take = [&] { return take_step(limit, limit, false); };
  return observers_.empty() ? take() : observed(next_kind(), core_.breg, take);
}

Step::Kind Processor::next_kind() const {
  using enum Step::Kind;
  if (core_.cycles >= core_.timer_due) return timer;
  if (analyse_pin_ && (core_.descheduled || at_timeslice_point(core_))) return news;
  if (core_.interrupt_due && !core_.descheduled) return interrupt;
  if (core_.stall > 0) return stall;
  if (!core_.descheduled) return instruction;
  const bool resumes = core_.priority == layout::high_priority &&
                       core_.front[layout::high_priority] == layout::not_process &&
                       core_.memory.word(layout::saved_wdesc) != layout::nothing_interrupted;
  return resumes ? resume : dispatch;
}

bool Processor::take_step(Cycle limit, Cycle enough, bool may_translate) {
  if (core_.status != Status::running) return false;
  if (core_.cycles >= core_.timer_due) {
    expire_timer(core_);
    return true;
  }
  if (idle()) return false;
  if (core_.cycles >= core_.next_period) count_periods(core_);
  if (analyse_pin_ && (core_.descheduled || at_timeslice_point(core_))) {
    halt_for_analysis(core_);
    ++core_.cycles;
    return true;
  }
  const Cycle deadline = std::min({limit, core_.timer_due, core_.next_period});
  if (core_.interrupt_due && !core_.descheduled) {
    take_interrupt(core_);
  } else if (core_.stall > 0) {
    const Cycle paid = std::min(core_.stall, deadline - core_.cycles);
    core_.stall -= paid;
    core_.cycles += paid;
  } else if (may_translate && translator_ && !core_.interrupt_due && !analyse_pin_) {
    return translator_->advance(deadline, enough);
  } else {
    return core_.step();
  }
  return true;
}

void Processor::idle_until(Cycle cycle) {
  if (cycle <= core_.cycles) return;
  core_.idle_cycles += cycle - core_.cycles;
  core_.cycles = cycle;
}

void Processor::checkpoint() {
  checkpoint_ = core_;
  core_.memory.checkpoint();
}

void Processor::undo() {
  static_cast<State&>(core_) = checkpoint_;
  core_.memory.undo();
}

void Processor::output_done(int link) {
  take_news(link, [&] {
    if (core_.status == Status::booting) return boot_output_done(core_);
    end_transfer(core_, link, {});
  });
}

void Processor::input_done(int link, std::span<const std::uint8_t> bytes) {
  const int channel = layout::first_input_channel + link;
  take_news(channel, [&] {
    if (core_.status == Status::booting) return boot_input_done(core_, link, bytes);
    end_transfer(core_, channel, bytes);
  });
}

void Processor::byte_waiting(int link) {
  const int channel = layout::first_input_channel + link;
  take_news(channel, [&] {
    if (core_.status == Status::booting) return boot_byte_waiting(core_, link);
    alert_hard_channel(core_, channel);
  });
}

void Processor::set_event_request(bool level) {
  take_news(layout::event_channel, [&] { trigsim::set_event_request(core_, level); });
}

void Processor::set_analyse(bool level) {
  analyse_pin_ = level;
  if (level && core_.status == Status::running && idle()) halt_for_analysis(core_);
}

void Processor::set_reset(bool level) {
  take_news(std::nullopt, [&] {
    if (level) {
      core_.analyse = analyse_pin_;
      hold_in_reset(core_);
    } else if (core_.status == Status::in_reset) {
      boots_from_rom_ ? boot_from_rom(core_) : boot_from_link(core_);
    }
  });
}

}  // namespace trigsim
