#pragma once

#include "models/transputer/native/x86/values.hpp"

namespace trigsim::native::x86 {

// Writes the code of single micro-operations.
class Operations {
 public:
  Operations(Assembler& code, Values& values, std::int32_t guard_offset)
      : code_(code), values_(values), guard_offset_(guard_offset) {}

  // For anything but a guard.
  void emit(Ref ref);
  // Sets the flags, and gives the state of them in which the condition holds.
  CondCode compare(const Uop& uop);

 private:
  void emit_integer(const Uop& uop, const Gp& result);
  void emit_real(const Uop& uop, const Xmm& result);
  void emit_effect(const Uop& uop);
  void copy(const Uop& uop);
  void binary(asmjit::InstId id, const Uop& uop, const Gp& result);
  void add(const Uop& uop, const Gp& result);
  void multiply(const Uop& uop, const Gp& result);
  void shift(asmjit::InstId id, const Uop& uop, const Gp& result);
  void divide(const Uop& uop, const Gp& result);
  CondCode compare_plainly(const Uop& uop);
  Mem place(const Uop& uop, unsigned size);
  void compare_guards(const Uop& uop);

  Assembler& code_;
  Values& values_;
  std::int32_t guard_offset_;
};

}  // namespace trigsim::native::x86
