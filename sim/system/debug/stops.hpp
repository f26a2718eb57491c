#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/transputer/processor.hpp"
#include "sim/system/debug/locations.hpp"
#include "sim/system/debug/values.hpp"
#include "sim/system/network/sites.hpp"

namespace trigsim {

// The reasons for which one node stops the run. With none, it runs at full speed.
// Change them only while the node is settled.
class Stops final : public StepObserver {
 public:
  Stops(const isa::LineMap& lines, std::function<void()> on_hit)
      : lines_(lines), sites_(lines), on_hit_(std::move(on_hit)) {}

  void add_breakpoint(int number, Location location);
  void add_watch(int number, const Object& object, const Memory& memory);
  void remove(int number);

  void step_instructions(Word count) { instructions_left_ = count; }
  // To the `count`th new line. If `levels` has any, only lines in those activations count.
  void step_lines(Word count, Word from, std::vector<Activation> levels);
  void end_stepping();

  // What has stopped it since the last call; an empty text for the end of a step.
  std::vector<std::string> take_hits() { return std::exchange(hits_, {}); }
  bool was_hit() const { return !hits_.empty(); }

  TimeWindow window() const override;
  bool keeps_step() const override { return true; }
  void on_entry(const Processor& /*processor*/) override { has_arrived_ = {}; }
  void on_step(const Step& step, const Processor& processor) override;

 private:
  struct Watch {
    Object object;
    std::vector<std::uint8_t> bytes;
    std::string value;
  };

  void check_watch(int number, Watch& watch, const Step& step, const Memory& memory);
  bool reaches_new_line(const Processor& processor);
  void hit(std::string reason);

  const isa::LineMap& lines_;
  Sites sites_;
  std::function<void()> on_hit_;
  std::vector<std::string> hits_;

  std::array<bool, 2> has_arrived_{};  // by priority: at an instruction not yet checked
  std::map<int, Location> breakpoints_;
  std::map<int, Watch> watches_;
  Word instructions_left_ = 0;
  Word lines_left_ = 0;
  std::string last_line_;
  std::vector<Activation> levels_;
};

}  // namespace trigsim
