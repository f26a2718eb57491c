// A T800 with the host on link 0, and a Verilog block on the two pins of link 1.
#include <CrcBlock.h>

#include <iostream>

#include "firmware/toolchain/compile.hpp"
#include "models/base/input_error.hpp"
#include "sim/modules/host.hpp"
#include "sim/modules/link.hpp"
#include "sim/modules/link_pins.hpp"
#include "sim/modules/transputer.hpp"
#include "sim/trace/tracer.hpp"

namespace {

using namespace trigsim;

int simulate(const char* firmware, const char* waveform) {
  Tracer tracer(SignalFilter({"node.link1", "node.mnemonic"}), {});
  const Scope probes = Scope(tracer).child("node");

  Transputer node("node", {.chip = Chip::t800}, Engine::fast, probes);

  host::Iserver server({});
  Host host("host", LinkSpeed::mbit20, toolchain::compile(firmware).boot_file, server);
  Link cable("cable", Engine::fast);
  host.link.bind(cable.a);
  node.link[0].bind(cable.b);

  sc_core::sc_signal<bool> to_block("to_block");
  sc_core::sc_signal<bool> from_block("from_block");
  LinkPins pins("pins", probes.child("link1"));
  node.link[1].bind(pins);
  pins.link_out(to_block);
  pins.link_in(from_block);

  sc_core::sc_clock clock("clock", to_kernel(Time{12'500}));  // 80 MHz, for 20 Mbit/s
  sc_core::sc_signal<bool> reset("reset", true);
  CrcBlock block("block");
  block.clk_i(clock);
  block.reset_i(reset);
  block.link_i(to_block);
  block.link_o(from_block);

  tracer.start(open_vcd(waveform));
  sc_core::sc_start(to_kernel(100ns));
  reset = false;
  // The clock never stops, so only a time limit can end a program that is stuck.
  while (!server.exit_status() && now() < 100ms) {
    sc_core::sc_start(to_kernel(10us));
    tracer.flush(now());
  }
  tracer.finish(now());
  block.final();
  if (!server.exit_status()) std::cerr << "The program did not finish.\n";
  return server.exit_status().value_or(1);
}

}  // namespace

int sc_main(int argc, char* argv[]) try {
  if (argc != 3) throw InputError("usage: link_block FIRMWARE.occ WAVEFORM.vcd");
  return simulate(argv[1], argv[2]);
} catch (const InputError& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
