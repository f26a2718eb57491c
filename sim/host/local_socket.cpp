#include "sim/host/local_socket.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "models/base/input_error.hpp"

namespace trigsim::host {

LocalSocket::LocalSocket(std::filesystem::path path) : path_(std::move(path)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path_.native().size() >= sizeof address.sun_path) {
    throw InputError(path_.string(), fmt::format("a socket's path may have at most {} characters",
                                                 sizeof address.sun_path - 1));
  }
  path_.native().copy(address.sun_path, sizeof address.sun_path);

  listener_ = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  fchmod(listener_, S_IRUSR | S_IWUSR);  // the file takes this mode when it is made
  if (bind(listener_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    const std::string cause = errno == EADDRINUSE ? "it already exists" : std::strerror(errno);
    close(listener_);
    throw InputError(path_.string(), "cannot make a socket here: " + cause);
  }
  listen(listener_, 1);
}

LocalSocket::~LocalSocket() {
  if (client_ >= 0) close(client_);
  close(listener_);
  unlink(path_.c_str());
}

std::optional<Bytes> LocalSocket::receive(std::chrono::milliseconds patience) {
  pollfd watched{.fd = client_ >= 0 ? client_ : listener_, .events = POLLIN};
  if (poll(&watched, 1, static_cast<int>(patience.count())) <= 0) return Bytes{};
  if (client_ < 0) {
    client_ = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
    return Bytes{};
  }
  Bytes bytes(4096);
  const ssize_t size = recv(client_, bytes.data(), bytes.size(), 0);
  if (size <= 0) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

void LocalSocket::send(std::span<const std::uint8_t> bytes) const {
  if (client_ >= 0) ::send(client_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

}  // namespace trigsim::host
