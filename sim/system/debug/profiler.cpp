#include "sim/system/debug/profiler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <tuple>

#include "sim/system/debug/source_text.hpp"
#include "sim/system/network/call_stack.hpp"
#include "sim/system/network/network.hpp"
#include "sim/system/network/sites.hpp"
#include "sim/system/network/state_report.hpp"

namespace trigsim {
namespace {

using namespace isa::literals;

// In place of a channel's address. No channel lies at an odd one.
constexpr Word timer = 1;
constexpr Word undecided = 3;

struct Cost {
  Cycle cycles = 0;
  std::int64_t instructions = 0;
};

struct Blocked {
  std::string_view kind;
  Word channel = 0;
  Word address = 0;
  Cycle since = 0;
};

// Nothing if the process has ended, or has only given way.
std::optional<Blocked> blocked_by(const Step& step, const Processor& processor) {
  const auto op = decode_at(processor.memory(), step.iptr).op;
  const auto as = [&](std::string_view kind, Word channel) {
    return Blocked{kind, channel, step.iptr, processor.statistics().cycles};
  };
  if (op == "in"_op) return as("input", step.channel);
  if (op == "out"_op || op == "outbyte"_op || op == "outword"_op) return as("output", step.channel);
  if (op == "altwt"_op || op == "taltwt"_op) return as("ALT", undecided);
  if (op == "tin"_op) return as("delay", timer);
  return std::nullopt;
}

}  // namespace

class Profiler::Node final : public StepObserver {
 public:
  Node(int number, const NodeDescription& description, Fabric& fabric)
      : number_(number), description_(description), fabric_(fabric) {
    fabric.node(number).add_observer(*this);
  }

  void on_step(const Step& step, const Processor& processor) override {
    const State& state = processor.state();
    const Cycle cycles = state.cycles - step.start;
    Word& latest = latest_[step.wdesc & 1];
    if (step.kind == Step::Kind::instruction) {
      latest = step.iptr;
      Cost& cost = costs_[latest];
      cost.cycles += cycles;
      cost.instructions += state.instructions - std::exchange(instructions_, state.instructions);
      if (state.descheduled || state.leaving) {
        if (const auto blocked = blocked_by(step, processor)) blocked_[step.wdesc] = *blocked;
      }
    } else if (step.kind == Step::Kind::stall) {
      costs_[latest].cycles += cycles;
    } else {
      scheduling_ += cycles;
    }
    if (step.readied != layout::not_process) wake(step, processor.memory());
  }

  NodeProfile finish(SourceText& source) {
    const Processor& processor = fabric_.node(number_).settle();
    const Statistics& statistics = processor.statistics();
    for (const auto& [wdesc, blocked] : blocked_) {
      count(wdesc, blocked, statistics.cycles, processor.memory());
    }
    NodeProfile profile{description_.name, statistics.cycles, statistics.idle_cycles,
                        lines(source)};
    profile.lines.push_back({.routine = "(scheduler)", .cycles = scheduling_});
    profile.lines.push_back({.routine = "(idle)", .cycles = statistics.idle_cycles});
    for (const auto& entry : waits_) profile.waits.push_back(entry.second);
    std::ranges::sort(profile.lines, {}, &NodeProfile::Line::rank);
    std::ranges::sort(profile.waits, {}, &NodeProfile::Wait::rank);
    return profile;
  }

 private:
  void wake(const Step& step, const Memory& memory) {
    const auto found = blocked_.find(step.readied);
    if (found == blocked_.end()) return;
    Blocked& blocked = found->second;
    // An ALT's wait goes to the guard that ended it.
    if (blocked.channel == undecided) {
      blocked.channel = step.kind == Step::Kind::timer ? timer : step.channel;
    }
    count(step.readied, blocked, step.start, memory);
    blocked_.erase(found);
  }

  void count(Word wdesc, const Blocked& blocked, Cycle end, const Memory& memory) {
    NodeProfile::Wait*& wait = wait_at_[{wdesc, blocked.address, blocked.channel}];
    if (wait == nullptr) {
      NodeProfile::Wait named = describe(wdesc, blocked, memory);
      const auto key = std::tuple(named.channel, named.kind, blocked.channel);
      wait = &waits_.try_emplace(key, std::move(named)).first->second;
    }
    ++wait->count;
    wait->cycles += end - blocked.since;
  }

  NodeProfile::Wait describe(Word wdesc, const Blocked& blocked, const Memory& memory) const {
    NodeProfile::Wait wait{.kind = std::string(blocked.kind)};
    if (blocked.channel == timer || blocked.channel == undecided) {
      wait.channel = blocked.channel == timer ? "(timer)" : "(none yet)";
      return wait;
    }
    const auto stack = call_stack(memory, description_.lines, wdesc, blocked.address);
    const auto names = channel_names(blocked.channel, stack, memory);
    wait.link = describe_hard_channel(blocked.channel, number_, fabric_);
    wait.channel = !names.empty()      ? names.back()
                   : wait.link.empty() ? fmt::format("#{:08X}", blocked.channel)
                                       : "(no source)";
    return wait;
  }

  std::vector<NodeProfile::Line> lines(SourceText& source) const {
    const isa::LineMap& map = description_.lines;
    Sites sites(map);
    std::map<std::tuple<int, Word, std::string>, NodeProfile::Line> sums;
    for (const auto& [address, cost] : costs_) {
      const Site& site = sites.at(address);
      NodeProfile::Line line{.routine = site.frame ? site.frame->routine : "(no source)"};
      std::tuple<int, Word, std::string> key{-1, 0, line.routine};
      if (site.line != nullptr) {
        key = {site.line->file, site.line->line, line.routine};
        line.place = fmt::format("{}:{}", file_name(map, site.line->file), site.line->line);
        line.source = source.line(map.files[site.line->file], site.line->line);
      } else if (map.files.empty()) {
        key = {-1, address, line.routine};
        line.place = place_of(map, address);
      }
      NodeProfile::Line& sum = sums.try_emplace(key, std::move(line)).first->second;
      sum.cycles += cost.cycles;
      sum.instructions += cost.instructions;
    }
    std::vector<NodeProfile::Line> lines;
    lines.reserve(sums.size());
    for (auto& entry : sums) lines.push_back(std::move(entry.second));
    return lines;
  }

  int number_;
  const NodeDescription& description_;
  Fabric& fabric_;

  boost::unordered_flat_map<Word, Cost> costs_;  // by address
  std::array<Word, 2> latest_{};                 // the instruction that a stall belongs to
  std::int64_t instructions_ = 0;
  Cycle scheduling_ = 0;

  boost::unordered_flat_map<Word, Blocked> blocked_;  // by process
  std::map<std::tuple<std::string, std::string, Word>, NodeProfile::Wait> waits_;
  // Naming a channel takes a walk of the stack, so it is done once for a process at a place.
  boost::unordered_flat_map<std::tuple<Word, Word, Word>, NodeProfile::Wait*> wait_at_;
};

Profiler::Profiler(TransputerNetwork& network) {
  for (const auto& [number, node] : network.description().nodes) {
    nodes_.push_back(std::make_unique<Node>(number, node, network.fabric()));
  }
}

Profiler::~Profiler() = default;

std::vector<NodeProfile> Profiler::finish() {
  SourceText source;
  std::vector<NodeProfile> profiles;
  profiles.reserve(nodes_.size());
  for (const auto& node : nodes_) profiles.push_back(node->finish(source));
  return profiles;
}

}  // namespace trigsim
