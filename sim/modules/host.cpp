#include "sim/modules/host.hpp"

#include <fmt/format.h>

namespace trigsim {

Host::Host(const sc_core::sc_module_name& name, LinkSpeed speed, host::Bytes boot_file,
           host::Iserver& server, const Scope& scope)
    : sc_module(name),
      link("link", link_timing(Chip::t800, speed)),
      boot_file_(std::move(boot_file)),
      server_(server),
      byte_time_(data_packet_bits * bit_time(speed)),
      request_probe_(scope.text("request")) {
  if (const Probe marks = scope.text("mark")) {
    server.exchange().on_mark([marks](const host::Mark& mark) {
      marks.set_text(now(), fmt::format("{}={}", mark.name, mark.value));
    });
  }
  SC_THREAD(run);
}

void Host::run() {
  link.write(boot_file_);
  while (serve_request()) {
  }
  state_ = State::stopped;
}

bool Host::serve_request() {
  state_ = State::waiting;
  std::size_t length = link.read(1).front();
  const Time started = now() - byte_time_;
  state_ = State::receiving;
  length |= std::size_t{link.read(1).front()} << 8;
  if (length == 0 || length > host::longest_body) {
    if (on_fault) {
      on_fault(fmt::format("the program sent the host a request of {} bytes; one has 1 to {}",
                           length, host::longest_body));
    }
    return false;
  }

  const host::Bytes body = link.read(length);
  request_probe_.set_text(now(), host::name_of(static_cast<host::Tag>(body.front())));
  const host::Bytes reply = server_.serve(body, started).framed();
  if (on_request) on_request();
  sc_core::wait(to_kernel(server_.options().request_time));
  state_ = State::replying;
  link.write(reply);
  request_probe_.set_text(now(), "");
  return !server_.exit_status();
}

std::string Host::activity() {
  switch (state_) {
    case State::booting:
      return fmt::format("has sent {} of the boot file's {} bytes", link.bytes_sent(),
                         boot_file_.size());
    case State::waiting:
      return has_served() ? "waits for a request"
                          : "has sent the boot file, and has had no request";
    case State::receiving: return "waits for the rest of a request";
    case State::replying: return "waits for its reply to be taken";
    case State::stopped: break;
  }
  return "has stopped";
}

}  // namespace trigsim
