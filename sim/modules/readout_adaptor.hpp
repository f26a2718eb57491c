#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "models/detector/event.hpp"
#include "sim/modules/link_adaptor.hpp"

namespace trigsim {

// hw/link/readout_adaptor.sv, which describes the ports, and the front end's queue of hits.
//
// Probes: clk, state, hit, stored, dropped, i_data, i_valid, i_ack, waiting, receiving,
// answer_valid, answer.
class ReadoutAdaptor : public LinkAdaptor {
 public:
  static constexpr int buffer_hits = 4096;

  sc_core::sc_out<bool> answer_valid{"answer_valid"};
  sc_core::sc_out<std::uint8_t> answer{"answer"};

  ReadoutAdaptor(const sc_core::sc_module_name& name, LinkSpeed speed, const Scope& scope = {});
  ~ReadoutAdaptor() override;

  // Call it at the crossing. Hits are stored as they arrive, one a clock, and must last until
  // `emptied_event`. Either `send` or `discard` follows.
  void acquire(std::span<const Hit> hits);
  void send(std::uint16_t contiguity_slices);
  void discard();
  // The buffer is ready for the next event.
  bool empty() const { return empty_; }
  const sc_core::sc_event& emptied_event() const { return emptied_; }

  // Of the event that left the buffer last.
  int stored() const { return stored_; }
  std::int64_t dropped() const { return dropped_; }
  // When the master acknowledged the first byte of the event that was sent last.
  Time first_taken_at() const { return first_taken_at_; }

 private:
  struct Model;
  enum class Order { collect, send, clear };

  void on_edge() override;
  void give(Order order);
  Time next_arrival() const;

  std::unique_ptr<Model> model_;
  std::span<const Hit> queue_;
  Time crossing_{};
  Order order_ = Order::collect;
  Time ordered_at_{};
  std::uint16_t slices_ = 0;
  std::int64_t sent_before_ = 0;  // bytes, by the start of this read-out
  Time first_taken_at_{};
  int stored_ = 0;
  std::int64_t dropped_ = 0;
  bool empty_ = true;
  sc_core::sc_event emptied_;
};

}  // namespace trigsim
