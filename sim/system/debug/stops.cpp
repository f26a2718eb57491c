#include "sim/system/debug/stops.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace trigsim {
namespace {

// Whether this was the last of a count that is running.
template <class Count>
bool counts_down(Count& left) {
  if (left <= 0) return false;
  return --left == 0;
}

bool has(const std::vector<Word>& addresses, Word address) {
  return std::ranges::find(addresses, address) != addresses.end();
}

// Whether the step has brought a process to its next instruction. An interrupted one had already.
bool arrives(const Step& step, const State& state) {
  if (state.status != Status::running || state.descheduled || state.leaving) return false;
  const bool boots = step.kind == Step::Kind::news && step.iptr != state.iptr;
  return step.kind == Step::Kind::instruction || step.kind == Step::Kind::dispatch || boots;
}

}  // namespace

void Stops::add_breakpoint(int number, Location location) {
  breakpoints_[number] = std::move(location);
}

void Stops::add_watch(int number, const Object& object, const Memory& memory) {
  watches_[number] = {object, memory.read(object.address, size_of(object.type)),
                      value_text(object, memory)};
}

void Stops::remove(int number) {
  breakpoints_.erase(number);
  watches_.erase(number);
}

void Stops::step_lines(Word count, Word from, std::vector<Activation> levels) {
  lines_left_ = count;
  last_line_ = sites_.at(from).text;
  levels_ = std::move(levels);
}

void Stops::end_stepping() { instructions_left_ = lines_left_ = 0; }

TimeWindow Stops::window() const {
  const bool has_none =
      breakpoints_.empty() && watches_.empty() && instructions_left_ == 0 && lines_left_ == 0;
  return has_none ? TimeWindow{never, never} : TimeWindow{};
}

void Stops::on_step(const Step& step, const Processor& processor) {
  for (auto& [number, watch] : watches_) check_watch(number, watch, step, processor.memory());
  const bool is_instruction = step.kind == Step::Kind::instruction;
  if (is_instruction && counts_down(instructions_left_)) hit("");
  const State& state = processor.state();
  bool& has_arrived = has_arrived_[state.priority];
  has_arrived = has_arrived || arrives(step, state);
  // A long move must be over first.
  if (state.stall > 0 || state.descheduled || !std::exchange(has_arrived, false)) return;
  for (const auto& [number, location] : breakpoints_) {
    if (has(location.before, state.iptr) || (is_instruction && has(location.after, step.iptr))) {
      hit(fmt::format("Breakpoint {}", number));
    }
  }
  if (lines_left_ > 0 && reaches_new_line(processor) && counts_down(lines_left_)) hit("");
}

void Stops::check_watch(int number, Watch& watch, const Step& step, const Memory& memory) {
  const Object& object = watch.object;
  Word same = 0;
  while (same < watch.bytes.size() && memory.byte(object.address + same) == watch.bytes[same]) {
    ++same;
  }
  if (same == watch.bytes.size()) return;
  const std::string before = watch.value;
  const std::string cause = step.kind == Step::Kind::instruction ? place_of(lines_, step.iptr)
                            : step.kind == Step::Kind::news      ? "a link or a pin"
                                                                 : "the scheduler";
  watch.bytes = memory.read(object.address, watch.bytes.size());
  watch.value = value_text(object, memory);
  // The text of a long array may not reach as far as the change.
  const std::string change = before == watch.value
                                 ? fmt::format("at #{:08X}", object.address + same)
                                 : fmt::format("from {} to {}", before, watch.value);
  hit(fmt::format("Watch {}: {} changed {}, by {}", number, object.name, change, cause));
}

bool Stops::reaches_new_line(const Processor& processor) {
  const State& state = processor.state();
  const Site& site = sites_.at(state.iptr);
  if (site.line == nullptr || site.text == last_line_) return false;
  // Its parameters come into scope one instruction later.
  if (site.frame != nullptr && !site.frame->parent && site.frame->words > 0 &&
      state.iptr == site.frame->code.begin) {
    return false;
  }
  if (!levels_.empty()) {
    const auto level = std::ranges::find(levels_, site.frame, &Activation::frame);
    if (level == levels_.end()) return false;
    const auto stack = call_stack(processor.memory(), lines_, state.wptr, state.iptr);
    if (stack.front().wptr != level->wptr) return false;
  }
  last_line_ = site.text;
  return true;
}

void Stops::hit(std::string reason) {
  hits_.push_back(std::move(reason));
  on_hit_();
}

}  // namespace trigsim
