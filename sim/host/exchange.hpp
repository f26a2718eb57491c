#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "models/base/time.hpp"
#include "sim/host/packet.hpp"

namespace trigsim::host {

using Words = std::vector<std::int32_t>;

// A report's `time` is when the first bit of its first request reached the host.
struct Mark {
  std::string name;
  std::int32_t value = 0;
  Time time{};
};

struct Block {
  std::string name;
  Words words;
  Time time{};
};

struct Picture {
  int width = 0;
  int height = 0;
  Bytes pixels;  // grey levels, row by row from the top
};

using ResultValue = std::variant<std::int64_t, double, Words>;

// What firmware and the system around it tell each other, through firmware/lib/trigsim.lib.
class Exchange {
 public:
  // Words that the firmware can read by name. They may be replaced during the run.
  void provide(const std::string& name, Words words) { inputs_[name] = std::move(words); }

  // Listeners are called from the host's process, once the report has arrived in full.
  void on_mark(std::function<void(const Mark&)> listener);
  void on_block(std::function<void(const Block&)> listener);

  // By name, without "results."; the last report of a name counts.
  const std::map<std::string, ResultValue>& results() const { return results_; }
  const std::map<std::string, Picture>& pictures() const { return pictures_; }

  Packet serve(Tag tag, PacketReader& request, Time started);

 private:
  Packet read_input(const std::string& name, PacketReader& request) const;
  Packet take_result(const std::string& name, PacketReader& request);
  Packet take_words(const std::string& name, PacketReader& request, Time started);
  Packet take_pixels(const std::string& name, PacketReader& request);

  std::map<std::string, Words> inputs_;
  std::map<std::string, ResultValue> results_;
  std::map<std::string, Picture> pictures_;
  std::map<std::string, Block> unfinished_blocks_;
  std::size_t pixels_held_ = 0;
  std::vector<std::function<void(const Mark&)>> mark_listeners_;
  std::vector<std::function<void(const Block&)>> block_listeners_;
};

}  // namespace trigsim::host
