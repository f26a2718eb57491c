#pragma once

#include <functional>
#include <vector>

#include "sim/modules/link.hpp"
#include "sim/modules/transputer.hpp"
#include "tests/support/machine_code.hpp"

namespace trigsim::test {

// What a board has seen.
struct Log {
  std::vector<Word> words;
  std::vector<Time> error_edges;
  std::vector<Time> acknowledge_edges;
  Time finished = never;
  State state;

  bool operator==(const Log&) const = default;
};

// A transputer whose pins and links a script drives.
class Board : public sc_core::sc_module {
 public:
  using Script = std::function<void(Board&)>;

  static constexpr Word code = min_int + 0x400;
  static constexpr Word workspace = min_int + 0x200;

  SC_HAS_PROCESS(Board);
  Board(const sc_core::sc_module_name& name, const TransputerConfig& config, Engine engine,
        Script script);

  static void wait_until(Time time) { sc_core::wait(to_kernel(time - now())); }
  void boot(const MachineCode& program) { link[0].write(boot_stream(program, code, workspace)); }
  void poke(int on_link, Word address, Word value);
  // These log the word that comes.
  void peek(int on_link, Word address);
  void receive(int on_link = 0);
  void pulse_reset();

  sc_core::sc_vector<LinkPort> link;
  sc_core::sc_signal<bool> event_request;
  sc_core::sc_signal<bool> reset;
  sc_core::sc_signal<bool> analyse;
  Transputer chip;
  Log log;

 private:
  void run();
  void on_edge();
  void send(int on_link, Word word);

  Script script_;
  sc_core::sc_vector<Link> wires_;
  sc_core::sc_signal<bool> event_acknowledge_;
  sc_core::sc_signal<bool> error_;
};

// Runs the script for up to 5 ms on each engine, and checks that it ends and that the two agree.
Log run_on_both_engines(const Board::Script& script, const TransputerConfig& config = {});

}  // namespace trigsim::test
