#pragma once

#include <functional>
#include <string>

#include "models/base/probe.hpp"
#include "sim/host/iserver.hpp"
#include "sim/modules/link_port.hpp"

namespace trigsim {

// The computer that a network hangs from: it sends the boot file down its link, and then serves
// requests until the guest exits.
class Host : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Host);
  Host(const sc_core::sc_module_name& name, LinkSpeed speed, host::Bytes boot_file,
       host::Iserver& server, const Scope& scope = {});

  LinkPort link;

  // Called when a request has been served, before its reply leaves.
  std::function<void()> on_request;
  // Called when the guest sends what cannot be a request. The host then stops.
  std::function<void(const std::string& cause)> on_fault;

  bool has_served() { return link.bytes_sent() > boot_file_.size(); }
  // Such as "waits for a request".
  std::string activity();

 private:
  enum class State { booting, waiting, receiving, replying, stopped };

  void run();
  bool serve_request();

  host::Bytes boot_file_;
  host::Iserver& server_;
  Time byte_time_;
  State state_ = State::booting;
  Probe request_probe_;
};

}  // namespace trigsim
