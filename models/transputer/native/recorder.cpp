#include "models/transputer/native/recorder.hpp"

#include "models/transputer/instructions/execute.hpp"

namespace trigsim::native {
namespace {

// In steps. Longer traces run faster, but repeat more of each other and need a farther deadline.
constexpr int shortest_to_join = 16;
constexpr int long_enough = 64;
constexpr int longest = 160;

constexpr Word most_data_cycles = 255;
constexpr Word longest_copy = 512;

}  // namespace

const Trace* Recorder::record(Key key, Cycle deadline, const std::function<bool(Key)>& translated) {
  begin(key);
  while (true) {
    if (core_.cycles >= deadline || core_.memory.code_changed()) return nullptr;
    if (!record_step()) {
      if (steps_ == 0) return nullptr;
      trace_.exits.push_back(before_);
      break;
    }
    take_step(deadline);
    if (core_.stall > 0) return nullptr;
    if (should_end(translated)) {
      Exit end = exit_here();
      if (target_ && !builder_.value_of(target_->in(builder_))) {
        end.key = end.key.without_iptr();
        end.iptr = target_->in(builder_);
      }
      trace_.exits.push_back(end);
      break;
    }
  }
  trace_.uops.swap(builder_.uops());
  trace_.most_cycles += cycles_;
  return &trace_;
}

void Recorder::begin(Key key) {
  builder_.clear();
  trace_.key = key;
  trace_.exits.clear();
  trace_.most_cycles = 0;
  trace_.first_workspace = 0;
  trace_.last_workspace = highest_workspace;
  steps_ = cycles_ = instructions_ = open_calls_ = 0;
  initial_wptr_ = core_.wptr;

  const Registers& present = core_;
  const auto start = [&]<class T>(Symbolic<T>& symbol, Ref& initial, const T& value) {
    const auto offset =
        reinterpret_cast<const char*>(&value) - reinterpret_cast<const char*>(&present);
    initial =
        offset == offsetof(Registers, wptr)
            ? wptr_ref
            : builder_.append({.code = Code::initial, .type = symbol.type, .constant = offset});
    symbol = {value, &builder_, initial};
  };
  for_each_register(start, *this, initial_, present);
}

bool Recorder::record_step() {
  before_ = exit_here();
  next_ = core_.iptr;
  target_.reset();
  translatable_ = true;
  has_stored_ = closes_loop_ = false;
  held_back_.clear();
  charged_ = 0;
  const std::size_t uops = builder_.uops().size();
  const std::size_t exits = trace_.exits.size();

  core_.descheduled ? instruction::dispatch(*this) : record_instruction();

  if (!translatable_) {
    builder_.uops().resize(uops);
    trace_.exits.resize(exits);
    return false;
  }
  for (const Uop& uop : held_back_) builder_.append(uop);
  return true;
}

void Recorder::record_instruction() {
  using namespace isa::literals;
  const isa::Decoded decoded = core_.decode();
  if (!decoded.op || !isa::info(*decoded.op).runs_on(chip())) {
    translatable_ = false;
    return;
  }
  core_.memory.mark_code(core_.iptr, decoded.length);
  next_ += decoded.length;
  const isa::Op op = *decoded.op;
  instruction::execute(*this, op, decoded.operand);
  if (!target_) return;
  if (op == "call"_op) {
    ++open_calls_;
  } else if (op == "ret"_op && open_calls_ > 0) {
    --open_calls_;
    known(*target_);
  } else if (op != "gcall"_op) {
    closes_loop_ = as_signed(target_->value - next_) < 0;
  }
}

void Recorder::take_step(Cycle deadline) {
  const Statistics before = core_;
  core_.step();
  // Nothing can interrupt a trace, so a move's cycles are paid on the spot.
  if (core_.stall <= deadline - core_.cycles) core_.cycles += std::exchange(core_.stall, 0);
  cycles_ += static_cast<int>(core_.cycles - before.cycles - charged_);
  instructions_ += static_cast<int>(core_.instructions - before.instructions);
  ++steps_;
}

bool Recorder::should_end(const std::function<bool(Key)>& translated) {
  if (builder_[wptr.in(builder_)].code != Code::workspace || steps_ == longest) return true;
  if (!target_) return false;
  if (closes_loop_ || steps_ >= long_enough || !builder_.value_of(target_->in(builder_)))
    return true;
  return steps_ >= shortest_to_join && translated(Key(core_));
}

Exit Recorder::exit_here() {
  Exit exit{.cycles = cycles_, .instructions = instructions_, .key = Key(core_)};
  const auto note = [&](Ref& ref, const auto& symbol, Ref initial) {
    ref = symbol.in(builder_);
    if (ref == builder_.resolve(initial)) ref = initial;
  };
  for_each_register(note, exit.registers, *this, initial_);
  return exit;
}

Key Recorder::failure_key() const { return steps_ == 0 ? trace_.key.next_variant() : before_.key; }

bool Recorder::guard(Value condition, Key key) {
  const bool holds = condition.value != 0;
  if (condition.builder == nullptr || builder_.value_of(condition.ref)) return holds;
  if (!is_condition(builder_[condition.ref].code)) return guard(condition != 0, key);

  Uop check = builder_[condition.ref];
  check.negated = check.negated == holds;
  // A often holds this test's result, or its opposite: a constant on either side of the guard.
  Exit exit = before_;
  exit.key = key;
  Uop top = builder_[exit.registers.areg];
  const bool top_fails = std::exchange(top.negated, check.negated) != check.negated;
  if (top == check) {
    builder_.learn(exit.registers.areg, top_fails ? 0 : 1);
    exit.registers.areg = builder_.constant(Type::word, top_fails ? 1 : 0);
  }
  builder_.learn(condition.ref, condition.value);

  if (trace_.exits.empty() || trace_.exits.back() != exit) trace_.exits.push_back(exit);
  check.exit = static_cast<std::int16_t>(trace_.exits.size() - 1);
  builder_.append(check);
  if (const auto number = builder_.value_of(check.y);
      number && check.code == Code::equal && !check.negated) {
    builder_.learn(check.x, *number);
  }
  return holds;
}

Word Recorder::known(Value value) {
  test(value == value.value);
  return value.value;
}

// The first fetch at the target is part of a jump's cost.
void Recorder::jump(Value target) {
  test(target - min_int < describe(chip()).on_chip_bytes);
  target_ = target;
}

void Recorder::charge_for_data(Value cycles, Word most) {
  const bool fixed = builder_.value_of(cycles.in(builder_)).has_value();
  if ((fixed ? cycles.value : most) > most_data_cycles) translatable_ = false;
  if (fixed || !translatable_) return;
  held_back_.push_back({.code = Code::charge, .x = cycles.in(builder_)});
  charged_ += cycles.value;
  trace_.most_cycles += static_cast<int>(most);
}

// An access is priced by its region, so staying in that region is what gets guarded.
Uop Recorder::locate(Code code, Value address) {
  const bool whole_word = code != Code::load_byte && code != Code::store_byte;
  const std::int64_t alignment = whole_word ? ~3 : ~0;
  const Memory::Region region = core_.memory.region_of(address.value);
  const Uop source = builder_[address.in(builder_)];
  if (source.code == Code::constant) {
    return {.code = code, .constant = region.offset + ((address.value - region.first) & alignment)};
  }
  if (source.code == Code::workspace && keep_workspace_in(region, source.constant)) {
    return {.code = code, .in_workspace = true, .constant = source.constant & alignment};
  }
  const Value inside = address - region.first;
  test(inside < region.size);
  return {.code = code,
          .x = (whole_word ? inside >> 2 : inside).in(builder_),
          .constant = region.offset};
}

// One guard at the trace's start covers every access that is a fixed distance from Wptr.
bool Recorder::keep_workspace_in(const Memory::Region& region, std::int64_t distance) {
  const std::int64_t first = region.offset / 4 - (distance >> 2);
  const std::int64_t last = first + region.size / 4 - 1;
  const std::int64_t present = (initial_wptr_ - min_int) / 4;
  if (region.first - min_int != region.offset || present < first || present > last) return false;
  trace_.first_workspace = std::max(trace_.first_workspace, first);
  trace_.last_workspace = std::min(trace_.last_workspace, last);
  return true;
}

Recorder::Value Recorder::read(Code code, Value address) {
  if (has_stored_) translatable_ = false;
  const Memory& memory = core_.memory;
  const Word value =
      code == Code::load_word ? memory.word(address.value) : memory.byte(address.value);
  return {value, &builder_, builder_.append(locate(code, address))};
}

void Recorder::require_writable(Uop place) {
  guard({1, &builder_, builder_.share(place)}, before_.key.for_stepper());
}

void Recorder::write(Code code, Value address, Value value) {
  require_writable(locate(Code::writable, address));
  Uop store = locate(code, address);
  store.y = value.in(builder_);
  held_back_.push_back(store);
  has_stored_ = true;
}

// Gives the offset of the block in memory. Its cost depends on how many words it touches.
Recorder::Value Recorder::locate_block(Value address, Word bytes) {
  const Memory::Region region = core_.memory.region_of(address.value);
  const Value inside = address - region.first;
  if (bytes > region.size || !test(inside < region.size - bytes + 1)) translatable_ = false;
  if ((bytes - 1) % 4 > 0) test((address & 3) < 4 - (bytes - 1) % 4);
  return inside + region.offset;
}

void Recorder::copy(Value to, Value from, Value count) {
  const Word bytes = known(count);
  if (bytes == 0) return;
  if (bytes > longest_copy) translatable_ = false;
  if (!translatable_) return;
  const Value target = locate_block(to, bytes);
  const Value source = locate_block(from, bytes);
  if (test(target - source + (bytes - 1) < 2 * bytes - 1)) translatable_ = false;

  const Word words = words_touched(to.value, bytes);
  const auto stride = static_cast<std::uint8_t>(std::bit_floor(std::min<Word>(words, 8)));
  for (Word word = 0; word < words; word += stride) {
    require_writable({.code = Code::writable,
                      .words = stride,
                      .x = (target >> 2).in(builder_),
                      .constant = std::int64_t{4} * std::min(word, words - stride)});
  }
  held_back_.push_back(
      {.code = Code::copy, .x = target.in(builder_), .y = source.in(builder_), .constant = bytes});
  has_stored_ = true;
}

}  // namespace trigsim::native
