#include "sim/cli/execute.hpp"

#include <catch2/catch.hpp>
#include <csignal>
#include <set>

#include "sim/cli/children.hpp"
#include "sim/modules/kernel.hpp"
#include "sim/report/summary.hpp"
#include "sim/system/driver.hpp"
#include "tests/support/files.hpp"
#include "tests/support/vcd.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

// Five events a millisecond apart, of which the third is the slowest and may go wrong.
class Pulses : public sc_core::sc_module, public System {
 public:
  SC_HAS_PROCESS(Pulses);
  Pulses(const sc_core::sc_module_name& name, const SystemContext& context)
      : sc_module(name),
        fault_(context.scenario.text("fault")),
        results_(context.results),
        busy_(context.scope.bits("busy")) {
    SC_THREAD(run);
  }

  void report() override { results_.set("results.done", done_); }

 private:
  void run() {
    results_.events.row({"event"});
    for (; done_ < 5; ++done_) {
      wait(to_kernel((done_ + 1) * 1ms - now()));
      if (done_ == 2 && fault_ == "deadlock") return;
      if (done_ == 2 && fault_ == "input") throw InputError("events:3", "unreadable");
      if (done_ == 2 && fault_ == "interrupt") std::raise(SIGINT);
      const Time start = now();
      busy_.set(start, 1);
      wait(to_kernel(done_ == 2 ? 30us : 10us));
      busy_.set(now(), 0);
      results_.events.row({done_});
      results_.add_span({done_, {start, now()}, now() - start});
    }
    if (fault_ != "interrupt") end();
    while (true) wait(to_kernel(1us));
  }

  std::string fault_;
  Results& results_;
  Probe busy_;
  std::int64_t done_ = 0;
};

struct Shell {
  Shell() { current_path(folder.path()); }

  int run(const RunOptions& options) const {
    Children child;
    child.start([&] {
      silence_kernel();
      const auto build = [](auto& context) { return std::make_unique<Pulses>("pulses", context); };
      return execute(scenario, build, options, Reporting::full);
    });
    return child.wait();
  }

  static Names entries(const fs::path& path) {
    Names names;
    for (const auto& entry : fs::directory_iterator(path)) names.insert(entry.path().filename());
    return names;
  }

  static std::string summary(const fs::path& path, const char* key) {
    return find_entry(parse_summary(test::read_text(path / "summary.json"), ""), key)->text;
  }

  test::ScratchFolder folder;
  Scenario scenario{{{.name = "fault", .fallback = "none"}}};
};

TEST_CASE_METHOD(Shell, "each run gets the next folder under runs") {
  CHECK(run({}) == 0);
  CHECK(run({}) == 0);
  CHECK(entries("runs") == Names{"0001", "0002"});
  CHECK(entries("runs/0002") ==
        Names{"events.csv", "report.html", "scenario.toml", "summary.json"});
  CHECK(summary("runs/0002", "simulated_ns") == "5010000");
}

TEST_CASE_METHOD(Shell, "earlier results are replaced only on request, and other files never") {
  folder.write("out/notes.txt", "mine");
  CHECK(run({.out = "out/", .trace_event = "1"}) == 0);
  CHECK(run({.out = "out", .until = "1ms"}) == 2);
  CHECK(summary("out", "status") == "finished");
  CHECK(run({.out = "out", .overwrite = true, .until = "1ms"}) == 4);
  CHECK(entries("out") ==
        Names{"events.csv", "notes.txt", "report.html", "scenario.toml", "summary.json"});

  const auto own = folder.write("own/scenario.toml", "mine");
  CHECK(run({.out = "own", .overwrite = true}) == 2);
  CHECK(test::read_text(own) == "mine");
  CHECK(run({.trace = folder.write("own.vcd", "mine")}) == 2);
}

TEST_CASE_METHOD(Shell, "bad input in mid-run leaves nothing behind") {
  scenario.set("fault", "input");
  CHECK(run({}) == 2);
  CHECK(run({.out = "a/b", .trace = "c/d.vcd"}) == 2);
  CHECK(run({.trace_event = "4"}) == 2);
  CHECK(entries(".").empty());
}

TEST_CASE_METHOD(Shell, "a run that is cut short keeps its results, marked as partial") {
  const auto [fault, until, status, name] =
      GENERATE(table<std::string, std::string, int, std::string>({
          {"deadlock", "", 3, "deadlock"},
          {"none", "2.5ms", 4, "time limit"},
          {"interrupt", "", 130, "interrupted"},
      }));
  scenario.set("fault", fault);
  CHECK(run({.out = "out", .until = until, .trace = "out/t.vcd"}) == status);
  CHECK(summary("out", "status") == name);
  CHECK(summary("out", "partial") == "true");
  CHECK_THAT(test::read_text("out/events.csv"), Catch::StartsWith("event\n0\n1\n"));
  CHECK(test::parse_vcd(test::read_text("out/t.vcd")).at("busy").at(2005us) == "1");
  if (status == 3) CHECK(summary("out", "simulated_ns") == "3000000");
  if (status == 4) CHECK(summary("out", "simulated_ns") == "2500000");
}

TEST_CASE_METHOD(Shell, "a failed expectation gives status 1") {
  scenario.expect({"results.done", 5, 5});
  CHECK(run({}) == 0);
  scenario.expect({"results.done", 6});
  CHECK(run({}) == 1);
}

TEST_CASE_METHOD(Shell, "one event is traced, by number or as the slowest") {
  CHECK(run({.trace = "slowest.vcd", .trace_event = "slowest"}) == 0);
  CHECK(test::parse_vcd(test::read_text("slowest.vcd")).at("busy").changes ==
        test::Wave::Changes{{2999us, "0"}, {3000us, "1"}, {3030us, "0"}});
  CHECK(run({.out = "last", .trace_event = "4"}) == 0);
  CHECK(test::parse_vcd(test::read_text("last/trace.vcd")).at("busy").changes ==
        test::Wave::Changes{{4999us, "0"}, {5000us, "1"}, {5010us, "0"}});
  CHECK(run({.trace_event = "5"}) == 2);
  CHECK(run({.trace_signals = {"bsy"}}) == 2);
}

}  // namespace
}  // namespace trigsim
