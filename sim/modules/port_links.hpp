#pragma once

#include "models/transputer/links.hpp"
#include "sim/modules/link_port.hpp"

namespace trigsim {

// Gives a processor its link ports.
class PortLinks : public Links {
 public:
  explicit PortLinks(sc_core::sc_vector<LinkPort>& ports) : ports_(ports) {}

  void start_output(int link, std::span<const std::uint8_t> bytes, Time start) override {
    ports_[link].start_output(bytes, start);
  }
  void start_input(int link, Word count, Time start) override {
    ports_[link].start_input(count, start);
  }
  void abort_output(int link) override { ports_[link].end_output(); }
  std::span<const std::uint8_t> abort_input(int link) override { return ports_[link].end_input(); }
  bool byte_waiting(int link) override { return ports_[link].byte_waiting(); }
  void watch(int link, bool watching) override { ports_[link].watch(watching); }
  void reset(int link) override { ports_[link].reset(); }

 private:
  sc_core::sc_vector<LinkPort>& ports_;
};

}  // namespace trigsim
