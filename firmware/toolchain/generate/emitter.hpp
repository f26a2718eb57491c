#pragma once

#include "firmware/toolchain/assembly/item.hpp"
#include "firmware/toolchain/generate/workspace.hpp"

namespace trigsim::toolchain {

// An item whose operand may also count in the offset of a slot.
struct Instruction {
  Item item;
  Slot* slot = nullptr;
  const Frame* from = nullptr;  // whose Wptr the offset counts from; null for the slot's own
  bool negates = false;
  double weight = 0;

  bool is(isa::Op op) const { return item.form == Item::Form::instruction && item.op == op; }
  bool takes_no_room() const {
    return item.form == Item::Form::nothing || item.form == Item::Form::mark;
  }
  void erase();
};

// The code of one routine, or one constant.
struct Section {
  struct Use {
    Section* section;
    double weight;
  };

  std::vector<Instruction> code;
  std::vector<Use> uses;
  bool is_data = false;
  double runs = 0;  // an estimate
};

// Appends instructions, and leaves out those that cannot be reached.
class Emitter {
 public:
  struct Position {
    Section* section = nullptr;
    Frame* frame = nullptr;
    double weight = 1;  // how often this runs, for each run of the section
    Location where;
    bool is_reachable = true;
  };

  explicit Emitter(bool errors_stop) : errors_stop_(errors_stop) {}

  Position at;

  Frame& frame() const { return *at.frame; }
  std::size_t size() const { return at.section->code.size(); }
  bool errors_stop() const { return errors_stop_; }

  void emit(Item item, Slot* slot = nullptr, const Frame* from = nullptr, bool negates = false);
  void op(isa::Op op, std::int32_t operand = 0);
  // For an instruction that may set the error flag.
  void checked(isa::Op op, std::int32_t operand = 0);
  // `local` on the slot, or `remote` if a chain of links leads to it.
  void access(isa::Op local, isa::Op remote, Slot& slot, int word = 0);
  void adjust_to(Frame& target);

  Label new_label();
  int label_count() const { return static_cast<int>(uses_.size()); }
  void use(Label label) { ++uses_[label]; }
  void place(Label label);
  // For a label that only earlier code can refer to.
  void land(Label label);
  Label mark();
  void relative(isa::Op op, Label target);
  void jump(Label target);
  void load_difference(Label label, Label base);
  void load_address(Label label);
  // After an instruction that never goes on to the next.
  void end_flow() { at.is_reachable = false; }

 private:
  bool errors_stop_;
  std::vector<int> uses_;
  std::size_t emitted_ = 0;
};

}  // namespace trigsim::toolchain
