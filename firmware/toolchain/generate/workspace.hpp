#pragma once

#include <climits>
#include <cstdint>
#include <deque>
#include <vector>

#include "firmware/toolchain/source/location.hpp"

namespace trigsim::toolchain {

struct Frame;
struct Node;

// Words of workspace. Code refers to them before they have an offset.
struct Slot {
  Frame* frame = nullptr;
  int words = 1;
  int offset = 0;
  bool is_fixed = false;  // at its offset, by an instruction or the calling convention
  int opened = 0;         // slots whose lives do not overlap may share words; 0 for a parameter
  int closed = INT_MAX;
  int references = 0;
  double weight = 0;  // an estimate of how often they run
};

// The workspace around one value of Wptr.
struct Frame {
  // A process that waits keeps its state in the words below Wptr.
  static constexpr int channel_words = 3;
  static constexpr int timer_words = 5;

  // A branch of a PAR lies `shift` words below its parent. Frames that are joined so form a group,
  // within which any slot is at a constant offset. The head of a group, which is a routine or a
  // replicated branch, finds the frame around it through its `link`.
  Frame* outer = nullptr;
  Frame* head = nullptr;
  int shift = 0;
  Slot link;
  Slot origin;  // at offset 0
  Slot top;     // just above the variables
  std::vector<Slot*> slots;
  int below = channel_words;  // for the process itself, its callees and its branches
  bool is_alting = false;     // so that the words below Wptr are taken

  const Node* vector_base = nullptr;
  int vector_top = 0;
  int vector_peak = 0;

  int words() const { return top.offset; }
  int depth_in_group() const { return head == this ? 0 : shift + outer->depth_in_group(); }
  void need_below(int count) { below = count > below ? count : below; }
};

class Workspace {
 public:
  // Slots allocated during its life are free again after it.
  class Scope {
   public:
    explicit Scope(Workspace& workspace) : workspace_(workspace), size_(workspace.open_.size()) {}
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Workspace& workspace_;
    std::size_t size_;
  };

  Frame& new_group(Frame* outer);
  Frame& new_branch(Frame& parent);
  Slot& allocate(Frame& frame, int words);
  Slot& allocate_at(Frame& frame, int offset, int words);
  // A slot whose offset is for the caller to set.
  Slot& above(Frame& frame, int words) { return slots_.emplace_back(Slot{&frame, words}); }

 private:
  std::deque<Frame> frames_;
  std::deque<Slot> slots_;
  std::vector<Slot*> open_;
  int clock_ = 1;
};

// Gives the busiest slots the smallest offsets, which need the fewest prefixes.
void lay_out(Frame& frame, Location where);

// Refuses a size that no transputer could hold.
int checked_words(std::int64_t words, Location where);

}  // namespace trigsim::toolchain
