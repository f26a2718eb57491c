#include <catch2/catch.hpp>
#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include "sim/report/summary.hpp"
#include "tests/support/browser.hpp"
#include "tests/system/program.hpp"

namespace trigsim {
namespace {

using Catch::Contains;

std::string between(const std::string& text, const std::string& start, const std::string& end) {
  const auto found = text.find(start);
  REQUIRE(found != std::string::npos);
  const auto from = found + start.size();
  return text.substr(from, text.find(end, from) - from);
}

struct Reader {
  // Runs trigsim into `out`, and reads the data of its page.
  void make(std::vector<std::string> words) {
    words.insert(words.end(), {"--out", out, "--overwrite"});
    const auto run = test::run_trigsim(words, folder.path());
    INFO(run.err);
    REQUIRE(run.status == 0);
    const auto members = between(read("report.html"), "application/json\">{", "</script>");
    data = parse_summary("{\"format\": 1, " + members, "page");
  }

  std::string read(const std::string& name) const { return test::read_text(out / name); }

  const SummaryEntry& at(const std::string& key) const {
    INFO(key);
    const auto* entry = find_entry(data, key);
    REQUIRE(entry != nullptr);
    return *entry;
  }
  double number(const std::string& key) const { return at(key).number.value_or(NAN); }

  // Pastes the page's command into a shell, and returns the folder that it wrote.
  std::filesystem::path follow_recipe() const {
    const auto command = "\"$0\"" + at("recipes.0.command").text.substr(sizeof "trigsim" - 1);
    REQUIRE(test::run_program({"sh", "-c", command, test::trigsim_path()}, out).status == 0);
    return out / "runs/0001";
  }

  test::ScratchFolder folder;
  std::filesystem::path out = folder.path() / "out";
  Summary data;
};

TEST_CASE_METHOD(Reader, "the chain's report draws in a browser, and traces its slowest event") {
  make({"run", "delphi", "--set", "events.count=3"});
  const auto drawn = test::drawn_page(out / "report.html");
  for (const auto* title : {"Latency by stage", "Latency of level2", "Node load", "Link load",
                            "along the beam", "in the lattices"}) {
    CHECK_THAT(drawn, Contains(title + std::string("</h2>")));
  }
  CHECK_THAT(drawn, Contains("aria-pressed=\"true\"") && Contains("Colours join level 3's"));
  const auto slowest = static_cast<int>(test::summary_number(out, "slowest_event"));
  CHECK(at("recipes.0.command").text.ends_with("--trace-event " + std::to_string(slowest)));
  CHECK(exists(follow_recipe() / "trace.vcd"));
}

TEST_CASE_METHOD(Reader, "a file's name stays text in the page and in events.csv") {
  const std::string name = "=1+<script>alert(1)<!--.txt";
  folder.write(name, "x y z\n39.8 0 1\n44.5 0 1\n");
  make({"run", "contiguity", "--events", name});
  CHECK_THAT(test::drawn_page(out / "report.html"),
             Contains("Event 0 (=1+&lt;script&gt;alert(1)&lt;!--.txt") && !Contains("<script"));
  CHECK_THAT(read("events.csv"), Contains(",'" + name) && !Contains(",="));
}

TEST_CASE_METHOD(Reader, "the event display shows where a path broke") {
  // A radial track at phi = 90 degrees, in slice 5, without rows 8 and 9.
  std::string points;
  for (int row = 0; row < 16; ++row) {
    const double radius = 39.8 + 4.672 * row;
    if (row == 8 || row == 9) continue;
    points += "-0.1 " + std::to_string(radius) + ' ' + std::to_string(0.122 * radius) + '\n';
  }
  make({"run", "contiguity", "--events", folder.write("gap.txt", points)});
  const std::string slice = "pictures.7.";
  CHECK(at(slice + "tab").text == "slice 5");
  CHECK(number(slice + "open") == 1);
  CHECK(at(slice + "caption").text == "Not fired: the longest path breaks at row 8, at phi = 90°.");
  CHECK(number(slice + "dots.0.0") == 36.5);
  CHECK(number(slice + "dots.0.1") == 8.5);
  CHECK(find_entry(data, slice + "dots.2.0") == nullptr);
}

TEST_CASE_METHOD(Reader, "report.events chooses the events that are drawn") {
  make({"run", "neural", "--set", "events.count=4", "--set", "report.events=2,9"});
  CHECK_THAT(at("pictures.0.title").text, Catch::StartsWith("Event 2 "));
  CHECK(find_entry(data, "pictures.2.title") == nullptr);
  CHECK_THAT(read("report.html"), Contains("event 9 is not drawn"));
}

TEST_CASE_METHOD(Reader, "the turn-on scan has a curve for each mask, in order along pT") {
  make({"scan", "turn-on", "--set", "events.count=100", "--vary", "events.pt=4GeV,0.5GeV,1GeV"});
  CHECK_THAT(test::drawn_page(out / "report.html"), Contains("Efficiency against pT"));
  CHECK(at("charts.0.series.2.name").text == "w4");
  CHECK(number("charts.0.series.0.x.1") == 1);
  CHECK(number("charts.0.series.0.high.1") < number("charts.0.series.2.low.1"));
  CHECK(number("charts.0.series.0.y.2") > 0.8);
  CHECK(exists(follow_recipe() / "trace.vcd"));
}

TEST_CASE_METHOD(Reader, "the fakes scan counts images, and gives limits where none fired") {
  make({"scan", "fakes", "--set", "events.count=10", "--vary", "detector.noise=0,0.5", "--set",
        "study.triggers=w4"});
  CHECK_THAT(test::drawn_page(out / "report.html"), Contains("Fakes an image against cell occ"));
  CHECK(number("charts.0.y.logarithmic") == 1);
  CHECK(number("charts.0.series.1.y.0") == 0);
  CHECK(std::pow(1 - number("charts.0.series.1.high.0"), 100) == Approx(0.025));
  CHECK(number("charts.0.series.1.y.1") == 1);
}

TEST_CASE_METHOD(Reader, "an option fixes a setting that the scenario would vary") {
  make({"scan", "vertex-z", "--set", "events.count=50", "--set", "detector.slice_overlap=0.25"});
  CHECK(find_entry(data, "charts.0.series.1.name") == nullptr);
  CHECK(number("charts.0.series.0.y.0") > 0.8);
  CHECK(number("charts.0.series.0.y.16") == 0);
  // The folder holds the plan as it was run.
  REQUIRE(test::run_trigsim({"scan", out, "--out", "again"}, folder.path()).status == 0);
  CHECK(test::read_text(folder.path() / "again/scan.csv") == read("scan.csv"));
}

}  // namespace
}  // namespace trigsim
