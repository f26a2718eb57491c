#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "sim/host/iserver.hpp"
#include "tests/support/files.hpp"

namespace trigsim::test {

// Stands for a program that talks to an iserver. Its working folder is "work" in a scratch folder.
class Guest {
 public:
  explicit Guest(host::Options options = {}) {
    std::filesystem::create_directory(work());
    options.working_folder = work();
    options.output = options.errors = console_.get();
    server = std::make_unique<host::Iserver>(options);
  }

  std::filesystem::path work() const { return scratch.path() / "work"; }
  std::string console() const {
    std::fflush(console_.get());
    return read_text(scratch.path() / "console");
  }

  host::Result ask(const host::Packet& request, Time time = {}) {
    body_ = server->serve(request.body(), time).framed();
    reply = host::PacketReader(std::span(body_).subspan(2));
    return static_cast<host::Result>(reply.byte());
  }

  bool succeeds(const host::Packet& request, Time time = {}) {
    return ask(request, time) == host::Result::success;
  }

  // The stream, or -1.
  std::int32_t open(const std::string& name, int mode, int type = 1) {
    const auto request = host::Packet(host::Tag::open).text(name).byte(type).byte(mode);
    return succeeds(request) ? reply.int32() : -1;
  }

  ScratchFolder scratch;

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  File console_{std::fopen((scratch.path() / "console").c_str(), "w+"), std::fclose};
  host::Bytes body_;

 public:
  std::unique_ptr<host::Iserver> server;
  host::PacketReader reply{{}};  // the fields that follow the last result
};

}  // namespace trigsim::test
