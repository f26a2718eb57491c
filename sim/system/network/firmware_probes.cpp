#include "sim/system/network/firmware_probes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "models/transputer/processor_probes.hpp"
#include "sim/system/network/call_stack.hpp"
#include "sim/system/network/sites.hpp"

namespace trigsim {
namespace {

constexpr int link_channels = 2 * links_per_chip;

class FirmwareProbes final : public StepObserver {
 public:
  FirmwareProbes(const isa::LineMap& lines, const Scope& scope)
      : lines_(lines),
        scope_(scope),
        sites_(lines),
        line_(scope.text("line")),
        process_(scope.text("process")) {
    for (int link = 0; link < links_per_chip; ++link) {
      const Scope transfer = scope.child("transfer");
      transfers_[link] = transfer.text(fmt::format("out{}", link));
      transfers_[layout::first_input_channel + link] = transfer.text(fmt::format("in{}", link));
    }
  }

  bool wanted() const {
    return line_ || process_ || std::ranges::any_of(transfers_, &Probe::operator bool);
  }

  TimeWindow window() const override {
    return {scope_.window().from - ProcessorProbes::lead, scope_.window().to};
  }

  void on_entry(const Processor& processor) override {
    show_transfers(window().from, processor);
    const State& state = processor.state();
    show_code(window().from, processor, state.iptr - (state.stall > 0 ? 1 : 0));
  }

  void on_step(const Step& step, const Processor& processor) override {
    const State& state = processor.state();
    const Time end = processor.clock().time_of(state.cycles);
    const bool is_news = step.kind == Step::Kind::news;
    if (is_news || state.descheduled || step.channel - min_int < 4 * link_channels) {
      show_transfers(is_news ? processor.clock().time_of(step.start) : end, processor);
    }
    if (step.kind == Step::Kind::dispatch) names_[state.priority].clear();
    // A long move belongs to the line that began it.
    if (state.stall == 0 || step.kind == Step::Kind::resume) {
      show_code(end, processor, state.iptr - (state.stall > 0 ? 1 : 0));
    }
  }

 private:
  void show_code(Time time, const Processor& processor, Word address) {
    const State& state = processor.state();
    const bool runs = state.status == Status::running && !state.descheduled;
    const Site* before = std::exchange(site_, runs ? &sites_.at(address) : nullptr);
    if (!runs) {
      line_.set_text(time, "");
      process_.set_text(time, "");
      return;
    }
    if (before == nullptr || before->line != site_->line || before->frame != site_->frame) {
      line_.set_text(time, site_->text);
    }
    if (!process_ || (before != nullptr && before->frame == site_->frame)) return;
    std::string& name = names_[state.priority];
    const auto stack = call_stack(processor.memory(), lines_, state.wptr, address);
    if (!stack.empty()) {
      name = process_name(stack, processor.memory(), lines_);
    } else if (name.empty()) {
      name = fmt::format("#{:08X}", state.wptr | state.priority);
    }
    process_.set_text(time, name);
  }

  void show_transfers(Time time, const Processor& processor) {
    for (int channel = 0; channel < link_channels; ++channel) {
      const Word count = processor.state().transfers[channel].count;
      if (!transfers_[channel] || std::exchange(counts_[channel], count) == count) continue;
      transfers_[channel].set_text(time, count == 0 ? "" : describe(channel, processor.memory()));
    }
  }

  std::string describe(int channel, const Memory& memory) const {
    const Word address = layout::channel_address(channel);
    const Word wdesc = memory.word(address);
    const auto stack =
        call_stack(memory, lines_, wdesc, memory.word(wdesc + layout::iptr_slot) - 1);
    const auto names = channel_names(address, stack, memory);
    return fmt::format("{}{} byte{}", names.empty() ? "" : names.back() + ", ", counts_[channel],
                       counts_[channel] == 1 ? "" : "s");
  }

  const isa::LineMap& lines_;
  Scope scope_;
  Sites sites_;
  Probe line_;
  Probe process_;
  std::array<Probe, link_channels> transfers_;

  const Site* site_ = nullptr;  // null between processes
  // By priority. Without source, a process is known only by the Wptr that it was started with.
  std::array<std::string, 2> names_;
  std::array<Word, link_channels> counts_{};
};

}  // namespace

std::unique_ptr<StepObserver> probe_firmware(Transputer& node, const isa::LineMap& lines,
                                             const Scope& scope) {
  auto probes = std::make_unique<FirmwareProbes>(lines, scope);
  if (!probes->wanted()) return nullptr;
  observe_for(scope, node, *probes);
  return probes;
}

void observe_for(const Scope& scope, Transputer& node, StepObserver& observer) {
  node.add_observer(observer);
  scope.before_flush([&node, &observer](Time time) {
    if (time >= observer.window().from) node.settle();
  });
}

}  // namespace trigsim
