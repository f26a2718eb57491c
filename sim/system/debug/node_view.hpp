#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/system/debug/source_text.hpp"
#include "sim/system/network/call_stack.hpp"
#include "sim/system/network/fabric.hpp"
#include "sim/system/network/processes.hpp"

namespace trigsim {

// A node at the present time, as the debugger shows it. Each text is whole lines.
class NodeView {
 public:
  NodeView(int number, const NodeDescription& description, Fabric& fabric, SourceText& source);

  const Memory& memory() const { return processor_.memory(); }
  // The current one comes first.
  const std::vector<Process>& processes() const { return processes_; }
  std::vector<Activation> stack_of(const Process& process) const;

  // What it is about to do, with the line of source or the instruction.
  std::string position() const;
  std::string registers() const;
  std::string process_list(std::size_t chosen) const;
  std::string queues() const;
  std::string channels() const;
  std::string backtrace(std::span<const Activation> stack, std::size_t chosen) const;
  std::string source_around(Word address, int radius) const;
  std::string code(Word address, Word instructions) const;
  std::string words(Word address, Word count) const;

 private:
  std::string name_of(const Process& process) const;
  std::string queue(const std::string& title, const std::vector<Word>& workspaces) const;

  int number_;
  const NodeDescription& description_;
  Fabric& fabric_;
  SourceText& source_;
  const Processor& processor_;
  std::vector<Process> processes_;
};

}  // namespace trigsim
