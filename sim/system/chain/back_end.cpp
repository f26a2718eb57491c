#include "sim/system/chain/back_end.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/system/chain/settings.hpp"
#include "sim/system/events/settings.hpp"
#include "sim/system/level3/settings.hpp"

namespace trigsim {
namespace {

constexpr const char* trigger_kind = "trigger-adaptor";
constexpr const char* readout_kind = "readout-adaptor";

// Of the verdict byte.
constexpr int accept_bit = 1;
constexpr int prescaled_bit = 2;
constexpr int timed_out_bit = 4;

std::optional<int> find_device(const Scenario& scenario, std::string_view kind) {
  std::optional<int> found;
  for (const int index : scenario.indices("device")) {
    const std::string key = fmt::format("device.{}.kind", index);
    if (!scenario.has(key)) {
      throw scenario.error(fmt::format("device.{}.link", index), "this device has no kind");
    }
    if (scenario.text(key) != kind) continue;
    if (found) throw scenario.error(key, fmt::format("the chain has only one {}", kind));
    found = index;
  }
  return found;
}

}  // namespace

Schema back_end_settings() {
  return join({level2_settings(), level3_settings(), network_settings("delphi/delphi.occ"),
               device_settings({trigger_kind, readout_kind})});
}

ChainParts chain_parts(const Scenario& scenario) {
  if (!find_device(scenario, trigger_kind)) {
    throw InputError("device",
                     fmt::format("the chain needs a [[device]] with kind = \"{}\"", trigger_kind));
  }
  return {.contiguity = true,
          .neural = true,
          .level2 = true,
          .level3 = find_device(scenario, readout_kind).has_value()};
}

BackEnd::Cable::Cable(const TransputerNetwork::FreeLink& link, LinkAdaptor& adaptor,
                      const Scope& scope)
    : name(link.name),
      port(link.port),
      pins(sc_core::sc_gen_unique_name("pins"), scope.child(name)) {
  port.bind(pins);
  pins.link_in(to_transputer);
  adaptor.link_out(to_transputer);
  pins.link_out(to_adaptor);
  adaptor.link_in(to_adaptor);
}

BackEnd::BackEnd(const sc_core::sc_module_name& name, const SystemContext& context, System& system,
                 Triggers& triggers, Stopwatch& stopwatch)
    : sc_module(name),
      stopwatch_(stopwatch),
      network_("network",
               describe_network(context.scenario,
                                with_level3(level2_constants(context.scenario), context.scenario)),
               host_options(context.scenario), context, system) {
  attach_trigger_adaptor(*find_device(context.scenario, trigger_kind), context.scope, triggers);
  if (const auto device = find_device(context.scenario, readout_kind)) {
    attach_readout_adaptor(*device, context.scope);
    monitor_.emplace(geometry_of(context.scenario), network_.exchange(),
                     context.results.table("tracks.csv"));
    network_.exchange().on_block([this](const host::Block& block) {
      if (block.name == "tracks") load_.work_until(now());
    });
  }
  SC_METHOD(take_verdict);
  sensitive << verdict_valid_.posedge_event();
  dont_initialize();
  SC_METHOD(take_answer);
  sensitive << answer_valid_.posedge_event();
  dont_initialize();
}

void BackEnd::attach_trigger_adaptor(int device, const Scope& scope, Triggers& triggers) {
  const auto link = network_.claim_for_device(device);
  auto& adaptor = trigger_.emplace("trigger_adaptor", link.speed, scope.child("trigger_adaptor"));
  trigger_cable_.emplace(link, adaptor, scope);
  // A T414 that wants the byte acknowledges it two bits after its end.
  longest_acknowledge_ = 3 * bit_time(link.speed);
  adaptor.contiguity_valid(triggers.contiguity_done);
  adaptor.contiguity_slices(triggers.contiguity_slices);
  adaptor.contiguity_sectors(triggers.contiguity_sectors);
  adaptor.cut_short(triggers.cut_short);
  adaptor.neural_valid(triggers.neural_done);
  adaptor.neural_slices(triggers.neural_slices);
  adaptor.end_of_run(end_of_run_);
  adaptor.sent(sent_);
  adaptor.waiting(waiting_);
  adaptor.receiving(receiving_);
  adaptor.verdict_valid(verdict_valid_);
  adaptor.verdict(verdict_);
}

void BackEnd::attach_readout_adaptor(int device, const Scope& scope) {
  const auto link = network_.claim_for_device(device);
  auto& adaptor = readout_.emplace("readout_adaptor", link.speed, scope.child("readout_adaptor"));
  readout_cable_.emplace(link, adaptor, scope);
  adaptor.answer_valid(answer_valid_);
  adaptor.answer(answer_);
}

// Between events a byte only says that the firmware is ready.
void BackEnd::take_verdict() {
  if (stopwatch_.running()) last_verdict_ = verdict_.read();
  stopwatch_.stop(now());
  verdict_taken_.notify(sc_core::SC_ZERO_TIME);
}

void BackEnd::take_answer() {
  load_.answer(now());
  on_answer(answer_.read());
}

void BackEnd::await_firmware() { wait(verdict_taken_); }

void BackEnd::acquire(const Event& event) {
  if (readout_) readout_->acquire(event.readout.hits);
}

// Firmware may answer before it has read both words.
void BackEnd::await_or_verdict(const sc_core::sc_signal<bool>& wire, bool level) {
  while (stopwatch_.running() && wire.read() != level) {
    wait(wire.value_changed_event() | verdict_taken_);
  }
}

// A byte that lies unread, because the controller is still busy, is the firmware's time.
void BackEnd::await_words_sent() {
  stopwatch_.enter(Stage::link, now());
  while (stopwatch_.running() && !sent_.read()) {
    if (!waiting_.read()) {
      wait(waiting_.posedge_event() | sent_.posedge_event() | verdict_taken_);
      continue;
    }
    wait(to_kernel(longest_acknowledge_), waiting_.negedge_event());
    if (!waiting_.read()) continue;
    stopwatch_.enter(Stage::firmware, now());
    await_or_verdict(waiting_, false);
    stopwatch_.enter(Stage::link, now());
  }
}

void BackEnd::decide(EventRecord& record) {
  await_words_sent();
  stopwatch_.enter(Stage::firmware, now());
  await_or_verdict(receiving_);
  stopwatch_.enter(Stage::link, now());
  while (stopwatch_.running()) wait(verdict_taken_);
  wait_until(sent_);
  decided_at_ = now();
  record.accepted = (last_verdict_ & accept_bit) != 0;
  record.prescaled = (last_verdict_ & prescaled_bit) != 0;
  record.timed_out = (last_verdict_ & timed_out_bit) != 0;
}

void BackEnd::dispatch(const Event& event, const EventRecord& record) {
  if (!readout_) return;
  reading_out_ = record.accepted;
  if (reading_out_) {
    monitor_->expect(event);
    load_.accept();
    readout_->send(record.contiguity.slices);
  } else {
    readout_->discard();
  }
}

Release BackEnd::await_free() {
  wait_until(sent_, false);
  if (readout_) {
    if (!readout_->empty()) wait(readout_->emptied_event());
    most_hits_ = std::max<std::int64_t>(most_hits_, readout_->stored());
  }
  if (!reading_out_) return {now(), now(), now()};
  dropped_hits_ += readout_->dropped();
  const Time began = readout_->first_taken_at();
  load_.readout_began(began);
  longest_wait_ = std::max(longest_wait_, began - decided_at_);
  return {decided_at_, began, now()};
}

void BackEnd::report(Results& results) {
  network_.report(results);
  const auto add_link = [&](Cable& cable, const LinkAdaptor& adaptor) {
    const auto bytes = static_cast<std::int64_t>(cable.port.bytes_sent()) + adaptor.bytes_sent();
    results.links.push_back({fmt::format("{}-{}", cable.name, adaptor.basename()), bytes});
  };
  add_link(*trigger_cable_, *trigger_);
  if (!readout_) return;
  add_link(*readout_cable_, *readout_);
  monitor_->report(results);
  results.set("readout.most_hits", most_hits_);
  results.set("readout.dropped_hits", dropped_hits_);
  results.set("readout.longest_wait_ns", in_nanoseconds(longest_wait_));
  results.set("level3.most_events", load_.most_events());
  if (dropped_hits_ > 0) {
    results.notes.push_back(
        fmt::format("{} hits of accepted events did not fit the read-out buffer, which holds {}.",
                    dropped_hits_, ReadoutAdaptor::buffer_hits));
  }
}

}  // namespace trigsim
