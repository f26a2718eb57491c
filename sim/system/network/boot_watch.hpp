#pragma once

#include <functional>
#include <string>

#include "sim/modules/transputer.hpp"

namespace trigsim {

// Looks for the signs of a damaged boot file that would otherwise run for ever: the first node
// runs through memory that nothing has written, or stops taking the file.
class BootWatch : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(BootWatch);
  BootWatch(const sc_core::sc_module_name& name, Transputer& root, LinkPort& host_link,
            std::size_t file_size, std::function<void(const std::string& cause)> on_fault);

  // The guest has shown that it works.
  void stop() { next_look_.set(never); }

 private:
  void start_of_simulation() override;
  void look();
  bool runs_through_empty_memory();

  Transputer& root_;
  LinkPort& host_link_;
  std::size_t file_size_;
  std::function<void(const std::string&)> on_fault_;
  Alarm next_look_;
  std::uint64_t bytes_taken_ = 0;
  Time last_taken_{};
};

}  // namespace trigsim
