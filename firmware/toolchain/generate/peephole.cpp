#include "firmware/toolchain/generate/peephole.hpp"

#include <ranges>

namespace trigsim::toolchain {
namespace {

constexpr int longest_chain = 16;

bool use_only_each_other(const Instruction& store, const Instruction& load, const Frame& frame) {
  const Slot* slot = store.slot;
  return slot != nullptr && slot == load.slot && store.item.value == load.item.value &&
         slot->frame == &frame && slot->references == 2 && slot->opened > 0 && !slot->is_fixed;
}

// How many of the last instructions do nothing together.
std::size_t redundant_tail(const std::vector<Instruction*>& kept, const Frame& frame) {
  const auto back = [&](std::size_t steps) -> const Instruction& {
    return *kept[kept.size() - 1 - steps];
  };
  if (kept.size() < 2) return 0;
  if (back(1).is("stl"_op) && back(0).is("ldl"_op) && use_only_each_other(back(1), back(0), frame))
    return 2;
  if (back(1).is("rev"_op) && back(0).is("rev"_op)) return 2;
  if (kept.size() < 4) return 0;
  const bool reloads = (back(2).is("fpstnlsn"_op) && back(0).is("fpldnlsn"_op)) ||
                       (back(2).is("fpstnldb"_op) && back(0).is("fpldnldb"_op));
  return reloads && back(3).is("ldlp"_op) && back(1).is("ldlp"_op) &&
                 use_only_each_other(back(3), back(1), frame)
             ? 4
             : 0;
}

bool is_jump(const Item& item, isa::Op op) {
  return item.form == Item::Form::relative && item.op == op;
}

}  // namespace

void forward_stores(std::span<Instruction> code, const Frame& frame) {
  std::vector<Instruction*> kept;
  for (Instruction& instruction : code) {
    if (instruction.takes_no_room()) continue;
    kept.push_back(&instruction);
    for (std::size_t count = redundant_tail(kept, frame); count > 0; --count) {
      kept.back()->erase();
      kept.pop_back();
    }
  }
}

void thread_jumps(std::span<Item> items, int label_count) {
  std::vector<const Item*> landing(label_count);
  const Item* next = nullptr;
  for (const Item& item : std::views::reverse(items)) {
    if (item.form == Item::Form::label) landing[item.label] = next;
    if (item.form != Item::Form::label && item.form != Item::Form::mark) next = &item;
  }
  for (Item& item : items) {
    const bool is_conditional = is_jump(item, "cj"_op);
    if (!is_conditional && !is_jump(item, "j"_op)) continue;
    for (int step = 0; step < longest_chain; ++step) {
      const Item* target = landing[item.label];
      if (target == nullptr || !is_jump(*target, "j"_op)) break;
      // A loop has to keep its `j`, because `cj` never ends a timeslice.
      if (is_conditional && (landing[target->label] == nullptr || landing[target->label] <= target))
        break;
      item.label = target->label;
    }
  }
}

}  // namespace trigsim::toolchain
