#include "sim/system/debug/instruction_log.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "models/isa/disassembly.hpp"
#include "sim/system/network/call_stack.hpp"
#include "sim/system/network/firmware_probes.hpp"
#include "sim/system/network/network.hpp"
#include "sim/system/network/sites.hpp"

namespace trigsim {
namespace {

class NodeLog final : public StepObserver {
 public:
  NodeLog(const NodeDescription& node, const Scope& scope, Probe probe)
      : name_(node.name), scope_(scope), probe_(probe), sites_(node.lines) {}

  TimeWindow window() const override { return scope_.window(); }

  void on_step(const Step& step, const Processor& processor) override {
    if (step.kind != Step::Kind::instruction) return;
    const State& state = processor.state();
    const Memory& memory = processor.memory();
    const auto code = memory.read(step.iptr, decode_at(memory, step.iptr).length);
    const Time time = processor.clock().time_of(step.start);
    line_.clear();
    fmt::format_to(
        std::back_inserter(line_),
        FMT_COMPILE("{:11}.{:03}  {:<12} {:12}  {:08X}  {:08X}  {:<15}  {:08X}  {:08X}  {:08X}"),
        time.count() / 1000, time.count() % 1000, name_, step.start, step.wdesc, step.iptr,
        isa::disassemble_one(code, step.iptr).text, state.areg, state.breg, state.creg);
    if (const std::string& place = sites_.at(step.iptr).text; !place.empty()) {
      line_.append("  ").append(place);
    }
    probe_.set_text(time, line_);
  }

 private:
  const std::string& name_;
  Scope scope_;
  Probe probe_;
  Sites sites_;
  std::string line_;
};

}  // namespace

InstructionLog::InstructionLog(TransputerNetwork& network, const Scope& scope) {
  for (const auto& [number, node] : network.description().nodes) {
    if (const Probe probe = scope.text(node.name)) {
      nodes_.push_back(std::make_unique<NodeLog>(node, scope, probe));
      observe_for(scope, network.node(number), *nodes_.back());
    }
  }
}

}  // namespace trigsim
