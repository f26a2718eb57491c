#include "models/transputer/native/back_end.hpp"

#include <cstddef>
#include <ranges>
#include <stdexcept>

#include "models/transputer/native/x86/exits.hpp"
#include "models/transputer/native/x86/operations.hpp"

namespace trigsim::native {
namespace x86 {
namespace {

class ThrowOnError : public asmjit::ErrorHandler {
  void handleError(asmjit::Error /*error*/, const char* message,
                   asmjit::BaseEmitter* /*origin*/) override {
    throw std::logic_error(std::string("native code: ") + message);
  }
};

class X86BackEnd : public BackEnd {
 public:
  explicit X86BackEnd(std::int32_t guard_offset)
      : runtime_(&settings), guard_offset_(guard_offset) {
    gateway_ = assemble(write_gateway);
    untranslated_ = assemble([](Assembler& code) {
      code.mov(rax, qword_ptr(rax, offsetof(Entry, key)));
      code.ret();
    });
  }

  // The host may forbid executable memory.
  bool usable() const { return gateway_ != nullptr && untranslated_ != nullptr; }

  const void* untranslated() const override { return untranslated_; }

  const void* compile(const Trace& trace, Directory& directory) override {
    const void* code = assemble([&](Assembler& text) { write_trace(text, trace, directory); });
    if (code == nullptr) throw std::bad_alloc();
    return code;
  }

  Key enter(const void* code, Run& run) override {
    return Key(reinterpret_cast<std::uint64_t (*)(const void*, Run*)>(gateway_)(code, &run));
  }

 private:
  static constexpr asmjit::JitAllocator::CreateParams settings{
      .options = asmjit::JitAllocatorOptions::kUseDualMapping, .blockSize = 1 << 18};

  template <class Write>
  void* assemble(Write write) {
    holder_.reset();
    holder_.init(runtime_.environment());
    holder_.setErrorHandler(&on_error_);
    Assembler code(&holder_);
    write(code);
    void* address = nullptr;
    runtime_.add(&address, &holder_);
    return address;
  }

  static void write_gateway(Assembler& code);
  void write_trace(Assembler& code, const Trace& trace, Directory& directory) const;

  asmjit::JitRuntime runtime_;
  asmjit::CodeHolder holder_;
  ThrowOnError on_error_;
  std::int32_t guard_offset_;
  void* gateway_ = nullptr;
  const void* untranslated_ = nullptr;
};

// From the System V calling convention to ours, and back.
void X86BackEnd::write_gateway(Assembler& code) {
  const std::array saved{rbx, rbp, r12, r13, r14, r15, rsi};
  const Mem wptr = dword_ptr(registers, offsetof(Registers, wptr));
  for (const Gpq& reg : saved) code.push(reg);
  code.sub(rsp, 8 * spill_slots);
  code.mov(registers, ptr(rsi, offsetof(Run, registers)));
  code.mov(memory, ptr(rsi, offsetof(Run, memory)));
  code.mov(budget, ptr(rsi, offsetof(Run, budget)));
  code.mov(instruction_count, ptr(rsi, offsetof(Run, instructions)));
  for (int depth = 0; depth < 3; ++depth)
    code.mov(stack_registers[depth], ptr(registers, 4 * depth));
  code.mov(workspace_index.r32(), wptr);
  index_workspace(code);

  code.call(rdi);

  for (int depth = 0; depth < 3; ++depth)
    code.mov(ptr(registers, 4 * depth), stack_registers[depth]);
  code.shl(workspace_index.r32(), 2);
  code.xor_(workspace_index.r32(), as_signed(min_int));
  code.mov(wptr, workspace_index.r32());
  code.add(rsp, 8 * spill_slots);
  code.mov(rsi, ptr(rsp));
  code.mov(ptr(rsi, offsetof(Run, budget)), budget);
  code.mov(ptr(rsi, offsetof(Run, instructions)), instruction_count);
  for (const Gpq& reg : std::views::reverse(saved)) code.pop(reg);
  code.ret();
}

void X86BackEnd::write_trace(Assembler& code, const Trace& trace, Directory& directory) const {
  Values values(code, trace);
  Operations operations(code, values, guard_offset_);
  Exits exits(code, values, directory);
  const asmjit::Label start = code.newLabel();
  const asmjit::Label workspace_checked = code.newLabel();
  const asmjit::Label other_workspace = code.newLabel();
  const asmjit::Label too_late = code.newLabel();
  std::vector<asmjit::Label> side_exits(trace.exits.size() - 1);
  for (asmjit::Label& label : side_exits) label = code.newLabel();

  code.bind(start);
  if (trace.first_workspace > 0 || trace.last_workspace < highest_workspace) {
    code.lea(eax, ptr(workspace_index, static_cast<std::int32_t>(-trace.first_workspace)));
    code.cmp(eax, trace.last_workspace - trace.first_workspace);
    code.ja(other_workspace);
  }
  code.bind(workspace_checked);
  code.cmp(budget, trace.most_cycles);
  code.jl(too_late);

  for (Ref ref = 0; ref < trace.size(); ++ref) {
    const Uop& uop = trace.uops[ref];
    if (!values.needed(ref) || values.is_immediate(ref) || uop.code == Code::initial) continue;
    if (uop.exit != none) {
      code.j(negateCond(operations.compare(uop)), side_exits[uop.exit]);
    } else {
      operations.emit(ref);
    }
    values.release_after(ref);
  }

  const auto leave = [&](const Exit& exit) {
    exits.settle(exit);
    if (exit.iptr != none) return exits.go_to_iptr(exit.key);
    if (exit.key != trace.key) return exits.go_to(exit.key);
    code.jmp(exit.registers.wptr == wptr_ref ? workspace_checked : start);
  };
  leave(trace.exits.back());
  for (std::size_t index = 0; index < side_exits.size(); ++index) {
    code.bind(side_exits[index]);
    leave(trace.exits[index]);
  }
  code.bind(other_workspace);
  exits.go_to(trace.key.next_variant());
  code.bind(too_late);
  exits.go_to(trace.key.for_stepper());
}

}  // namespace
}  // namespace x86

std::unique_ptr<BackEnd> BackEnd::for_this_host(std::int32_t guard_offset) {
  const asmjit::CpuInfo& host = asmjit::CpuInfo::host();
  if (host.arch() != asmjit::Arch::kX64 || !host.features().x86().hasSSE4_1()) return nullptr;
  auto back_end = std::make_unique<x86::X86BackEnd>(guard_offset);
  if (!back_end->usable()) return nullptr;
  return back_end;
}

}  // namespace trigsim::native
