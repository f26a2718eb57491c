#include "firmware/toolchain/generate/workspace.hpp"

#include <algorithm>
#include <map>

#include "firmware/toolchain/source/diagnostics.hpp"

namespace trigsim::toolchain {
namespace {

// Beyond this offset, all cost two prefixes or more, and the order no longer matters.
constexpr int near_words = 256;

// For each word near Wptr, the lives of the slots in it.
class Occupancy {
 public:
  bool take_lowest(Slot& slot) {
    for (int start = 0, word = 0; start + slot.words <= near_words;) {
      if (word == start + slot.words) {
        slot.offset = start;
        take(slot);
        return true;
      }
      if (!is_free(word++, slot)) start = word;
    }
    return false;
  }

  void take(const Slot& slot) {
    lives_.resize(std::max<std::size_t>(lives_.size(), slot.offset + slot.words));
    for (int word = 0; word < slot.words; ++word)
      lives_[slot.offset + word][slot.opened] = slot.closed;
  }

  int words() const { return static_cast<int>(lives_.size()); }

 private:
  bool is_free(int word, const Slot& slot) const {
    if (word >= words()) return true;
    const auto later = lives_[word].lower_bound(slot.closed);
    return later == lives_[word].begin() || std::prev(later)->second <= slot.opened;
  }

  std::vector<std::map<int, int>> lives_;
};

}  // namespace

Workspace::Scope::~Scope() {
  for (; workspace_.open_.size() > size_; workspace_.open_.pop_back()) {
    workspace_.open_.back()->closed = workspace_.clock_;
  }
}

Frame& Workspace::new_group(Frame* outer) {
  Frame& frame = frames_.emplace_back(Frame{.outer = outer});
  frame.head = frame.link.frame = frame.origin.frame = frame.top.frame = &frame;
  return frame;
}

Frame& Workspace::new_branch(Frame& parent) {
  Frame& frame = new_group(&parent);
  frame.head = parent.head;
  frame.vector_base = parent.vector_base;
  frame.vector_top = frame.vector_peak = parent.vector_top;
  return frame;
}

Slot& Workspace::allocate(Frame& frame, int words) {
  Slot& slot = slots_.emplace_back(Slot{.frame = &frame, .words = words, .opened = clock_++});
  frame.slots.push_back(&slot);
  open_.push_back(&slot);
  return slot;
}

Slot& Workspace::allocate_at(Frame& frame, int offset, int words) {
  Slot& slot = allocate(frame, words);
  slot.offset = offset;
  slot.is_fixed = true;
  return slot;
}

void lay_out(Frame& frame, Location where) {
  Occupancy near;
  std::vector<Slot*> movable;
  for (Slot* slot : frame.slots) {
    if (slot->is_fixed) near.take(*slot);
    if (!slot->is_fixed && slot->references > 0) movable.push_back(slot);
  }
  std::ranges::stable_sort(movable, std::greater{}, [](const Slot* slot) {
    return slot->weight / std::max(slot->words, 1);
  });
  std::vector<Slot*> far;
  for (Slot* slot : movable) {
    if (!near.take_lowest(*slot)) far.push_back(slot);
  }

  // Lives nest, so the rest can be stacked.
  frame.top.offset = near.words();
  std::ranges::sort(far, {}, &Slot::opened);
  std::vector<const Slot*> stack;
  for (Slot* slot : far) {
    while (!stack.empty() && stack.back()->closed <= slot->opened) stack.pop_back();
    slot->offset = stack.empty() ? near.words() : stack.back()->offset + stack.back()->words;
    frame.top.offset =
        std::max(frame.words(), checked_words(std::int64_t{slot->offset} + slot->words, where));
    stack.push_back(slot);
  }
}

int checked_words(std::int64_t words, Location where) {
  if (words > 1 << 28) fail(where, "this needs more than 1 GiB of memory");
  return static_cast<int>(words);
}

}  // namespace trigsim::toolchain
