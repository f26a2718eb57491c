#pragma once

#include <asmjit/x86.h>

#include <array>

// What the host's registers hold in native code. rax, rcx, rdx, xmm0 and xmm1 are scratch.
namespace trigsim::native::x86 {

using namespace asmjit::x86;

inline constexpr Gpq registers = rbx;
inline constexpr Gpq budget = rbp;
inline constexpr Gpq instruction_count = r13;
inline constexpr Gpq workspace_index = r14;  // Wptr, in words from the lowest address
inline constexpr Gpq memory = r15;

// A, B and C between traces; within one they are free like the others.
inline constexpr std::array<Gpd, 3> stack_registers{r10d, r11d, r12d};
inline constexpr unsigned value_registers = 1U << Gp::kIdSi | 1U << Gp::kIdDi | 0x1F00U;
inline constexpr unsigned real_registers = 0xFFFCU;

// Values that find no register. A trace is called, so its return address lies below them.
inline constexpr int spill_slots = 64;
inline Mem spill_slot(int slot, unsigned size) { return ptr(rsp, 8 + 8 * slot, size); }

}  // namespace trigsim::native::x86
