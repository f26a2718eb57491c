#include "sim/modules/socket_host.hpp"

#include <utility>

namespace trigsim {
namespace {

// The socket is looked at after each such stretch of simulated time. A network with nothing to do
// takes as long in real time.
constexpr std::chrono::milliseconds polling_period{1};

}  // namespace

SocketHost::SocketHost(const sc_core::sc_module_name& name, LinkSpeed speed, host::Bytes boot_file,
                       const std::filesystem::path& socket)
    : sc_module(name),
      link("link", link_timing(Chip::t800, speed)),
      boot_file_(std::move(boot_file)),
      socket_(socket) {
  SC_THREAD(pass_down);
  SC_THREAD(pass_up);
}

void SocketHost::pass_down() {
  while (const auto bytes =
             socket_.receive(sc_core::sc_pending_activity() ? 0ms : polling_period)) {
    if (socket_.has_client()) link.write(std::exchange(boot_file_, {}));
    link.write(*bytes);
    if (bytes->empty()) sc_core::wait(to_kernel(polling_period));
  }
  if (on_close) on_close();
}

void SocketHost::pass_up() {
  while (true) socket_.send(link.read(1));
}

}  // namespace trigsim
