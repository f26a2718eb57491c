#pragma once

#include <filesystem>
#include <functional>

#include "sim/host/local_socket.hpp"
#include "sim/modules/link_port.hpp"

namespace trigsim {

// Stands in the host's place, and joins its link byte for byte to an outside program. Simulated
// time does not wait for that program, so such a run is not repeatable.
class SocketHost : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(SocketHost);
  // The boot file, which may be empty, is sent as soon as a client connects.
  SocketHost(const sc_core::sc_module_name& name, LinkSpeed speed, host::Bytes boot_file,
             const std::filesystem::path& socket);

  LinkPort link;

  // Called once the client has left, and the network has taken all its bytes.
  std::function<void()> on_close;

 private:
  void pass_down();
  void pass_up();

  host::Bytes boot_file_;
  host::LocalSocket socket_;
};

}  // namespace trigsim
