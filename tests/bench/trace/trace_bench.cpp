// Changes written a second by sc_trace and by our tracer, for the same SystemC model.
#include <fmt/format.h>
#include <sys/resource.h>

#include <systemc>

#include "sim/cli/children.hpp"
#include "sim/files/staged_folder.hpp"
#include "sim/modules/kernel.hpp"
#include "sim/system/driver.hpp"
#include "sim/trace/tracer.hpp"

namespace trigsim {
namespace {

constexpr int signal_count = 1000;

struct Load {
  const char* name;
  int changes_per_cycle;
  int cycles;
  bool skewed;  // each of 20 nodes reports ahead of the kernel, by a different time
};

class Counters : public sc_core::sc_module, public System {
 public:
  SC_HAS_PROCESS(Counters);
  Counters(const sc_core::sc_module_name& name, const Load& load, const Scope& scope)
      : sc_module(name), load_(load) {
    for (int i = 0; i < signal_count; ++i) probes_.push_back(scope.bits(fmt::format("s{}", i), 32));
    SC_METHOD(tick);
  }

  void report() override {}

  std::vector<std::uint32_t> values = std::vector<std::uint32_t>(signal_count);

 private:
  void tick() {
    const Time time = now();
    for (int change = 0; change < load_.changes_per_cycle; ++change) {
      next_ = (next_ + 1) % signal_count;
      values[next_] += 0x9E3779B9;
      probes_[next_].set(load_.skewed ? time + next_ % 20 * 1us : time, values[next_]);
    }
    ++cycle_ < load_.cycles ? next_trigger(to_kernel(50ns)) : end();
  }

  Load load_;
  std::vector<Probe> probes_;
  int next_ = 0;
  int cycle_ = 0;
};

void trace_with_kernel(const Load& load, const std::filesystem::path& file) {
  Counters counters("counters", load, Scope());
  auto* trace = sc_core::sc_create_vcd_trace_file(file.c_str());
  for (int i = 0; i < signal_count; ++i) sc_trace(trace, counters.values[i], fmt::format("s{}", i));
  drive(counters);
  sc_core::sc_close_vcd_trace_file(trace);
}

void trace_with_probes(const Load& load, std::unique_ptr<WaveWriter> writer) {
  Tracer tracer(SignalFilter({}), {});
  Counters counters("counters", load, Scope(tracer));
  tracer.start(std::move(writer));
  drive(counters, {.short_steps = {}, .on_step = [&](Time reached) { tracer.flush(reached); }});
  tracer.finish(never);
}

double children_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

// In millions a second of processor time, the system's included; the best of three.
double rate(const Load& load, const std::function<void(const std::filesystem::path&)>& trace) {
  double best = 0;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const StagedFolder scratch(std::filesystem::temp_directory_path());
    const double before = children_seconds();
    Children child;
    child.start([&] {
      trace(scratch.path() / "trace");
      return 0;
    });
    if (child.wait() != 0) return 0;
    best =
        std::max(best, 1e-6 * load.changes_per_cycle * load.cycles / (children_seconds() - before));
  }
  return best;
}

void compare(const Load& load) {
  const double kernel = rate(load, [&](auto& file) { trace_with_kernel(load, file); });
  const double vcd = rate(load, [&](auto& file) { trace_with_probes(load, open_vcd(file)); });
  const double fst = rate(load, [&](auto& file) { trace_with_probes(load, open_fst(file)); });
  fmt::print("{:<24} {:>9.2f} {:>9.2f} {:>8.1f}x {:>9.2f}\n", load.name, kernel, vcd, vcd / kernel,
             fst);
}

}  // namespace
}  // namespace trigsim

int sc_main(int /*argc*/, char* /*argv*/[]) {
  trigsim::silence_kernel();
  fmt::print("{:<24} {:>9} {:>9} {:>9} {:>9}\n", "million changes/s", "sc_trace", "VCD", "ratio",
             "FST");
  trigsim::compare({"all change", trigsim::signal_count, 4000, false});
  trigsim::compare({"all change, out of order", trigsim::signal_count, 4000, true});
  trigsim::compare({"one changes", 1, 400'000, false});
  return 0;
}
