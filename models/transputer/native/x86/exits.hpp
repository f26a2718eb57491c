#pragma once

#include "models/transputer/native/directory.hpp"
#include "models/transputer/native/x86/values.hpp"

namespace trigsim::native::x86 {

// Writes the code that leaves a trace: it puts the registers in their places, and goes on.
class Exits {
 public:
  Exits(Assembler& code, Values& values, Directory& directory)
      : code_(code), values_(values), directory_(directory) {}

  // Everything but the going on. A run-time Iptr is left in edx.
  void settle(const Exit& exit);
  void go_to(Key key);
  void go_to_iptr(Key without_iptr);

 private:
  struct Move {
    asmjit::Operand target;
    asmjit::Operand source;
    Ref value;
  };

  void move_all(std::vector<Move>& moves);
  void move(const asmjit::Operand& target, const asmjit::Operand& source);
  void set(const asmjit::Operand& target, Ref immediate);

  Assembler& code_;
  Values& values_;
  Directory& directory_;
  std::vector<Move> moves_;
};

// From Wptr in the low half of `workspace_index`.
void index_workspace(Assembler& code);

}  // namespace trigsim::native::x86
