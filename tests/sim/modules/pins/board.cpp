#include "tests/sim/modules/pins/board.hpp"

#include <catch2/catch.hpp>

namespace trigsim::test {

Board::Board(const sc_core::sc_module_name& name, const TransputerConfig& config, Engine engine,
             Script script)
    : sc_module(name),
      link("link", links_per_chip,
           [](const char* port, std::size_t) {
             return new LinkPort(port, link_timing(Chip::t800, LinkSpeed::mbit20));
           }),
      chip("chip", config, engine),
      script_(std::move(script)),
      wires_("wire", links_per_chip,
             [&](const char* wire, std::size_t) { return new Link(wire, engine); }) {
  for (int index = 0; index < links_per_chip; ++index) {
    link[index].bind(wires_[index].a);
    chip.link[index].bind(wires_[index].b);
  }
  chip.event_request(event_request);
  chip.event_acknowledge(event_acknowledge_);
  chip.reset(reset);
  chip.analyse(analyse);
  chip.error(error_);
  SC_THREAD(run);
  SC_METHOD(on_edge);
  sensitive << event_acknowledge_ << error_;
}

void Board::poke(int on_link, Word address, Word value) {
  link[on_link].write(std::array<std::uint8_t, 1>{0});
  send(on_link, address);
  send(on_link, value);
}

void Board::peek(int on_link, Word address) {
  link[on_link].write(std::array<std::uint8_t, 1>{1});
  send(on_link, address);
  receive(on_link);
}

void Board::receive(int on_link) {
  std::memcpy(&log.words.emplace_back(), link[on_link].read(4).data(), 4);
}

void Board::pulse_reset() {
  for (const bool level : {true, false}) {
    wait_until(now() + 5us);
    reset.write(level);
  }
  wait_until(now() + 5us);
}

void Board::run() {
  script_(*this);
  log.finished = now();
}

void Board::on_edge() {
  if (error_.event()) log.error_edges.push_back(now());
  if (event_acknowledge_.event()) log.acknowledge_edges.push_back(now());
}

void Board::send(int on_link, Word word) {
  link[on_link].write(std::bit_cast<std::array<std::uint8_t, 4>>(word));
}

Log run_on_both_engines(const Board::Script& script, const TransputerConfig& config) {
  Board reference("reference", config, Engine::reference, script);
  Board fast("fast", config, Engine::fast, script);
  sc_core::sc_start(to_kernel(5ms), sc_core::SC_EXIT_ON_STARVATION);
  for (Board* board : {&reference, &fast}) board->log.state = board->chip.settle().state();
  CHECK(reference.log.finished != never);
  CHECK(fast.log == reference.log);
  return reference.log;
}

}  // namespace trigsim::test
