#include "sim/system/network/boot_watch.hpp"

#include <algorithm>
#include <utility>

namespace trigsim {
namespace {

constexpr Time period = 1ms;
constexpr Time longest_stall = 1s;   // as in INMOS's server
constexpr Word empty_stretch = 256;  // no program has this many `j 0` in a row

}  // namespace

BootWatch::BootWatch(const sc_core::sc_module_name& name, Transputer& root, LinkPort& host_link,
                     std::size_t file_size, std::function<void(const std::string&)> on_fault)
    : sc_module(name),
      root_(root),
      host_link_(host_link),
      file_size_(file_size),
      on_fault_(std::move(on_fault)) {
  SC_METHOD(look);
  sensitive << next_look_.event();
  dont_initialize();
}

void BootWatch::start_of_simulation() { next_look_.set(period); }

void BootWatch::look() {
  const std::uint64_t taken = host_link_.bytes_sent();
  if (std::exchange(bytes_taken_, taken) != taken) last_taken_ = now();
  if (runs_through_empty_memory()) {
    on_fault_("the program has run off into empty memory; is this a whole, undamaged boot file?");
  } else if (taken < file_size_ && now() - last_taken_ >= longest_stall) {
    on_fault_("the network has taken no byte of the boot file for a second");
  } else if (sc_core::sc_pending_activity()) {  // or it would hide a deadlock
    next_look_.set(now() + std::max(period, now() / 8));
  }
}

bool BootWatch::runs_through_empty_memory() {
  const Processor& processor = root_.settle();
  if (processor.idle() || processor.state().descheduled) return false;
  const auto code = processor.memory().read(processor.state().iptr, empty_stretch);
  return std::ranges::count(code, 0) == std::ssize(code);
}

}  // namespace trigsim
