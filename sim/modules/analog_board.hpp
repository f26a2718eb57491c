#pragma once

#include <array>
#include <memory>
#include <optional>

#include "models/analog/byte_port.hpp"
#include "sim/modules/link_adaptor.hpp"

namespace trigsim {

// A programmable analog chip behind hw/link/link_adaptor.sv. It acknowledges no byte while it
// settles or answers.
//
// Probes: clk, q_data, q_valid, i_data, i_valid, i_ack, settling.
class AnalogBoard : public LinkAdaptor {
 public:
  // For one command: from the arrival of its first byte to its last byte in or out.
  struct Usage {
    std::int64_t count = 0;
    Time time{};
  };

  AnalogBoard(const sc_core::sc_module_name& name, LinkSpeed speed, BytePort::Config config,
              const Scope& scope = {});
  ~AnalogBoard() override;

  // In the order of BytePort::command_names.
  const auto& usage() const { return usage_; }
  std::int64_t bytes_received() const { return bytes_received_; }

 private:
  struct Model;

  void on_edge() override;
  void take(std::uint8_t byte);
  void finish_command();

  std::unique_ptr<Model> model_;
  BytePort port_;
  std::optional<BytePort::Reply> reply_;
  std::size_t replied_ = 0;
  Time begun_{}, ready_{};
  std::array<Usage, BytePort::command_names.size()> usage_{};
  std::int64_t bytes_received_ = 0;
  Probe settling_;
};

}  // namespace trigsim
