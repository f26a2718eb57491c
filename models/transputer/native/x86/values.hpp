#pragma once

#include <vector>

#include "models/transputer/native/trace.hpp"
#include "models/transputer/native/x86/conventions.hpp"

namespace trigsim::native::x86 {

// Where each value of a trace lives. A value stays in one place for life, so the code for an exit
// can be written after the trace's own.
class Values {
 public:
  Values(Assembler& code, const Trace& trace);

  const Uop& operator[](Ref ref) const { return trace_.uops[ref]; }
  bool needed(Ref ref) const { return last_use_[ref] != none || (*this)[ref].has_effect(); }
  // Whether it is made where it is used, from nothing but Wptr.
  bool is_immediate(Ref ref) const;
  // Whether it is the start value of this register, still in its place in memory.
  bool is_unchanged(Ref ref, std::ptrdiff_t offset) const;

  // Finds a home for the result of `ref`: that of its first operand, if this is its last use.
  void allocate(Ref ref);
  void release_after(Ref ref);

  // A register or memory, unless the value is immediate.
  const asmjit::Operand& home(Ref ref) const { return homes_[ref]; }
  // As an instruction's second operand. `scratch` is used if need be.
  asmjit::Operand operand(Ref ref, const Gp& scratch);
  Gp in_register(Ref ref, const Gp& scratch);
  Xmm in_register(Ref ref, const Xmm& scratch);
  void load(const Gp& target, Ref ref);
  void load(const Xmm& target, Ref ref);

  Gp sized(const Gp& reg, Ref ref) const {
    return (*this)[ref].type == Type::word ? Gp(reg.r32()) : Gp(reg.r64());
  }

 private:
  void find_last_uses();
  void release(Ref ref, Ref at);

  Assembler& code_;
  const Trace& trace_;
  std::vector<Ref> last_use_;
  std::vector<asmjit::Operand> homes_;
  unsigned free_registers_ = value_registers;
  unsigned free_reals_ = real_registers;
  std::uint64_t free_slots_ = ~std::uint64_t{1};  // the first is scratch for exits
};

}  // namespace trigsim::native::x86
