#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "models/link/link_engine.hpp"
#include "sim/modules/alarm.hpp"

namespace trigsim {

class LinkPort;

// What a link port is bound to: it carries the port's packets away, and brings others.
class LinkMedium : public virtual sc_core::sc_interface {
 public:
  // Sends every packet that starts by now.
  virtual void catch_up() = 0;
  // The port has started or stopped something. The medium answers with `LinkPort::expect`.
  virtual void replan() = 0;

  void register_port(sc_core::sc_port_base& port, const char* type) override;

 protected:
  // Null while nothing is bound.
  LinkPort* port() const { return port_; }

 private:
  LinkPort* port_ = nullptr;
};

// One end of a link, inside a chip. It may stay unbound; its transfers then never end.
class LinkPort : public sc_core::sc_port<LinkMedium, 1, sc_core::SC_ZERO_OR_MORE_BOUND> {
 public:
  LinkPort(const char* name, LinkTiming timing) : sc_port(name), engine_(timing) {}

  // For an SC_THREAD. They return when the last byte is acknowledged, or has arrived.
  void write(std::span<const std::uint8_t> bytes);
  std::vector<std::uint8_t> read(std::size_t count);

  // For an SC_METHOD. A transfer has at least one byte, and starts later than now, so that the
  // order of the processes within an instant cannot matter.
  void start_output(std::span<const std::uint8_t> bytes, Time start);
  void start_input(std::size_t count, Time start);
  bool output_done() const { return output_end_ <= now(); }
  bool input_done() const { return input_end_ <= now(); }
  // They end the transfer, done or not.
  void end_output();
  std::span<const std::uint8_t> end_input();

  // Whether a byte has arrived that no input has asked for.
  bool byte_waiting() const { return held_byte_end_ <= now(); }
  // Makes a waiting byte count as news.
  void watch(bool watching);
  bool watching() const { return watching_; }
  // Whether it has a transfer or a watch, from which news can come.
  bool busy() const { return engine_.transferring() || watching_; }
  // Ends both transfers and drops a waiting byte.
  void reset();

  // When a transfer will be done or a watched byte will wait, unless either end starts another.
  Time next_news() const { return news_.time(); }
  const sc_core::sc_event& news_event() const { return news_.event(); }

  // Those that the other end has acknowledged.
  std::uint64_t bytes_sent();

  // If set, it hears when each transfer starts, and `never` once it has been ended.
  std::function<void(bool is_output, Time start)> on_transfer;

  // For the medium, which drives the engine and says what will become of its handshake.
  LinkEngine& engine() { return engine_; }
  void expect(const Handshake& outcome);

 private:
  friend class LinkMedium;

  void catch_up();
  void replan();
  void post_news();

  LinkEngine engine_;
  LinkMedium* medium_ = nullptr;
  Time output_end_ = never;
  Time input_end_ = never;
  Time held_byte_end_ = never;
  bool watching_ = false;
  Alarm news_;
};

}  // namespace trigsim
