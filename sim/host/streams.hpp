#pragma once

#include <cstdio>
#include <map>
#include <memory>
#include <set>

#include "sim/host/keyboard.hpp"
#include "sim/host/options.hpp"
#include "sim/host/packet.hpp"
#include "sim/host/sandbox.hpp"

namespace trigsim::host {

// Serves the requests about files, from `open` to `rename`.
class Streams {
 public:
  Streams(const Options& options, Keyboard& keyboard);

  Packet serve(Tag tag, PacketReader& request);

 private:
  struct Stream {
    std::shared_ptr<std::FILE> file;
    bool is_text = true;
    bool was_written = false;
  };

  Packet open(PacketReader& request);
  Packet remove(PacketReader& request);
  Packet rename(PacketReader& request);
  Packet serve_keyboard(Tag tag, PacketReader& request);
  Packet serve_stream(Tag tag, std::int32_t id, PacketReader& request);
  std::optional<std::filesystem::path> admit(const std::string& name);

  Sandbox sandbox_;
  Keyboard& keyboard_;
  std::FILE* errors_;
  std::map<std::int32_t, Stream> streams_;
  std::set<std::string> refused_names_;
};

}  // namespace trigsim::host
