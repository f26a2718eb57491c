#pragma once

#include <functional>

#include "sim/modules/link_port.hpp"

namespace trigsim::test {

// Stands for a T800 with one link, which a script drives.
class ChipEnd : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(ChipEnd);
  ChipEnd(const sc_core::sc_module_name& name, std::function<void(LinkPort&)> script)
      : sc_module(name), script_(std::move(script)) {
    SC_THREAD(run);
  }

  LinkPort link{"link", link_timing(Chip::t800, LinkSpeed::mbit20)};
  Time finished = never;

 private:
  void run() {
    script_(link);
    finished = now();
  }

  std::function<void(LinkPort&)> script_;
};

}  // namespace trigsim::test
