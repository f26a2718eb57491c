#include "sim/formats/event_files.hpp"

#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <catch2/catch.hpp>

#include "models/base/input_error.hpp"
#include "models/detector/pdg.hpp"
#include "tests/support/files.hpp"

namespace trigsim {
namespace {

using Catch::Contains;
using namespace std::string_literals;

std::vector<Event> events_in(const std::filesystem::path& path,
                             const DetectorConfig& detector = DetectorConfig::ideal()) {
  const auto stream = read_events({path}, detector, 1);
  std::vector<Event> events;
  for (Event event; stream->next(event);) events.push_back(event);
  return events;
}

std::vector<Event> events_of(const std::string& text, const std::string& name = "points") {
  const test::ScratchFolder folder;
  return events_in(folder.write(name, text));
}

std::string fault_of(const std::string& text, const std::string& name = "points") {
  try {
    events_of(text, name);
  } catch (const InputError& fault) {
    return fault.what();
  }
  return "accepted";
}

std::string gzipped(const std::string& text) {
  std::string bytes;
  boost::iostreams::filtering_ostream stream;
  stream.push(boost::iostreams::gzip_compressor());
  stream.push(boost::iostreams::back_inserter(bytes));
  stream << text;
  stream.reset();
  return bytes;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST_CASE("space points read the same however they were saved") {
  const Readout clean = events_of("40.5 -1.25 3\n0 63 -20.5\n").at(0).readout;
  REQUIRE(clean.hits.size() == 2);
  CHECK(clean.hits[0].row == 5);
  CHECK(clean.hits[0].z == -20.5);

  const std::string text = GENERATE(
      as<std::string>{}, "  40.5\t -1.25   3\n\n0 63 -20.5", "40.5\t-1.25\t3\n0 63 -20.5\n",
      "\xEF\xBB\xBFx,y,z\r\n40.5,-1.25,3\r\n0,63,-20.5\r\n", "40.5, -1.25, 3,\r0, 63, -20.5,\r",
      "Z;X;Y\n3;40,5;-1,25\n;;\n-20,5;0;63\n", "40,5 -1,25 3\n0 63 -20,5\n",
      "Run 12 of 1994,,\n,,\n\"x\",\"y\",\"z\"\n\"40,5\",\"-1,25\",3\n0,63,\"-20,5\"\n",
      "DELPHI event 1\n+4.05D1 \u22121.25 3 # first\n# between\n0 63 -20.5\n",
      "# z y x\n3 -1.25 40.5\n-20.5 63 0\n", "# columns: z, y, x\n3 -1.25 40.5\n-20.5 63 0\n",
      "# x y z in cm, where z is the beam\n40.5 -1.25 3\n0 63 -20.5\n",
      "x (mm) y (mm) z (mm)\n405 -12.5 30\n0 630 -205\n",
      "x y z\ncm cm cm\n-- -- --\n40.5 -1.25 3\nx y z\n0 63 -20.5\n",
      ",x_cm,note,y_cm,z_cm,q\n0,40.5,\"a, b\",-1.25,3,\n1,0,,63,-20.5,7\n");
  CAPTURE(text);
  const std::vector<Event> events = events_of(text);
  REQUIRE(events.size() == 1);
  CHECK(events[0].readout == clean);
}

TEST_CASE("an event column divides a file, and measured points get no noise") {
  const test::ScratchFolder folder;
  const auto file =
      folder.write("a.csv", "x,y,z,Event ID\n40,0,0,7\n50,0,0,7\n5,0,0,3\n0,40,0,b\n");
  const std::vector<Event> events = events_in(file, {.hit_efficiency = 0, .noise = 0.5});
  REQUIRE(events.size() == 3);
  CHECK(events[0].readout.hits.size() == 2);
  CHECK(events[1].origin == "a.csv:3");
  CHECK(events[1].dropped[Drop::off_pad_rows] == 1);
  CHECK(events[2].index == 2);
}

TEST_CASE("the usual names of an event column divide a file") {
  const std::string name = GENERATE("entry", "evtNum", "EVT_NO", "iev", "event_index", "run");
  CHECK(events_of(name + ",x,y,z\n1,40,0,0\n1,50,0,0\n2,40,0,0\n").size() == 2);
  CHECK(events_of("entry,event,x,y,z\n0,1,40,0,0\n1,1,50,0,0\n").size() == 1);
  CHECK(events_of("event,entry,x,y,z\n1,0,40,0,0\n1,1,50,0,0\n").size() == 1);
}

TEST_CASE("each run numbers its own events") {
  const std::string text = "run,event,x,y,z\n7,1,40,0,0\n8,1,50,0,0\n8,2,40,0,0\n";
  const std::vector<Event> events = events_of(text);
  REQUIRE(events.size() == 3);
  CHECK(events[1].origin == "points:8:1");
  CHECK_THAT(fault_of(text + "7,1,60,0,0\n"), Contains("event 7:1 appears again"));
}

TEST_CASE("an ambiguous or faulty space-point file gets a message with its place and cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "points: the file is empty"},
      {"x y z\n", "found neither space points"},
      {"1 40 0 0\n", "points:1: 4 columns, but no header"},
      {"40,5,1,25,3,0\n", "points:1: 6 columns"},
      {"r phi z\n40 1 0\n", "points:1: this line is neither"},
      {"a,b,c\n40,1,0\n", "points:1: this line is neither"},
      {"x,y,z,x\n40,1,0,2\n", "points:1: a column is named twice"},
      {"# here z y x\n0 1 40\n", "points:1: this line has 4 names"},
      {"40 1 oops\n40 1 0\n", "points:1: z is \"oops\""},
      {"40,1,0\n#N/A,1,0\n", "points:2: x is \"#N/A\""},
      {"x y z\nnan nan nan\n40 1 0\n", "points:2: x is \"nan\""},
      {"40 1 0\r\n\r\n40 1\r\n", "points:3: expected 3 columns, but found 2"},
      {"x,y,z\n40,1,0\n40,,0\n", "points:3: the y column is empty"},
      {"40.5;1;0\n40;1,234;0\n", "points:2: \"1,234\": the file has both"},
      {"event x y z\n1 40 0 0\n2 40 0 0\n1 50 0 0\n", "points:4: event 1 appears again"},
      {"400 0 10\n0 900 20\n", "look like millimetres"},
      {"400 0 10\n0 900 20\n63 0 1\n", "look like millimetres"},
      {"0.4 0 0.1\n", "look like metres"},
      {"5 0 50\n", "0 of 1 points fall on the pad rows"},
      {"\xFF\xFEx\0 \0"s, "points:1: this is not UTF-8"},
      {std::string(200'000, '1'), "points:1: the line is longer"},
  }));
  CHECK_THAT(fault_of(text), Contains(message));
}

TEST_CASE("a folder is read in natural order, without its clutter") {
  const test::ScratchFolder folder;
  CHECK_THROWS_WITH(events_in(folder.path()), Contains("holds no event files"));
  CHECK_THROWS_WITH(events_in(folder.path() / "absent"), Contains("absent: cannot be read"));
  folder.write("event10", "40 0 0\n");
  folder.write("event2.gz", gzipped("50 0 0\n"));
  folder.write(".DS_Store", "\0"s);
  folder.write("README.md", "Our events\n");
  const std::vector<Event> events = events_in(folder.path());
  REQUIRE(events.size() == 2);
  CHECK(events[0].origin == "event2.gz");
  CHECK(events[1].origin == "event10");
}

// A muon from the origin, a neutrino, a quark, and a kaon that decays at x = 60 cm to a pion.
const char* const version3 = R"(HepMC::Version 3.02.05
HepMC::Asciiv3-START_EVENT_LISTING
W nominal other
E 42 2 6
U MEV MM
W 0.25 9
P 1 0 23 0 0 0 91190 91190 4
P 2 1 -13 0 3000 0 3002 105.7 1
P 3 1 14 0 -3000 0 3000 0 1
P 4 1 2 0 0 1000 1000 0 1
P 5 1 -321 50000 0 0 50002 493.7 2
V -2 0 [5] @ 600 0 0 600
P 6 -2 -211 40000 0 0 40000 139.6 1
HepMC::Asciiv3-END_EVENT_LISTING
)";

const char* const version2 = R"(
HepMC::Version 2.06.09
HepMC::IO_GenEvent-START_EVENT_LISTING
E 42 -1 -1 -1 -1 0 0 2 0 0 0 1 0.25
U GEV CM
V -1 0 0 0 0 0 1 4 0
P 1 23 0 0 0 91.19 91.19 4 0 0 -1 0
P 2 -13 0 3 0 3.002 0.1057 1 0 0 0 0
P 3 14 0 -3 0 3 0 1 0 0 0 0
P 4 2 0 0 1 1 0 1 0 0 0 0
P 5 -321 50 0 0 50.002 0.4937 2 0 0 -2 0
V -2 0 60 0 0 60 0 1 0
P 6 -211 40 0 0 40 0.1396 1 0 0 0 0
HepMC::IO_GenEvent-END_EVENT_LISTING
)";

TEST_CASE("HepMC events keep their units, weight and displaced vertices") {
  const std::string text = GENERATE(version3, version2);
  const std::vector<Event> events = events_of(gzipped(text + text), "z.gz");
  REQUIRE(events.size() == 2);
  const Event& event = events[1];
  CHECK(event.origin == "z.gz:42");
  CHECK(event.weight == 0.25);
  CHECK(event.dropped[Drop::neutral_particle] == 1);
  CHECK(event.dropped[Drop::unknown_particle] == 1);

  std::vector<TrueTrack> tracks = event.truth.tracks;
  std::ranges::sort(tracks, {}, &TrueTrack::pt);
  REQUIRE(tracks.size() == 3);
  CHECK(tracks[0].charge == 1);
  CHECK(tracks[0].pt == Approx(3));
  CHECK(tracks[0].crosses_all_rows());
  CHECK(tracks[1].rows_crossed == 0xFFE0);
  CHECK(tracks[2].rows_crossed == 0x001F);
}

TEST_CASE("a faulty HepMC file gets a message with its place and cause") {
  const std::string text = version3;
  CHECK_THAT(fault_of(text.substr(0, text.find("V -2"))), Contains(":4: the file ends within"));
  CHECK_THAT(fault_of(text.substr(0, text.find("139.6"))), Contains(":13: the line is cut short"));
  CHECK_THAT(fault_of(text.substr(0, text.find("E 42"))), Contains("holds no events"));
  CHECK_THAT(fault_of(replaced(text, "3002", "nan")), Contains(":8: \"nan\" is not a number"));
  CHECK_THAT(fault_of(replaced(text, "MEV", "TEV")), Contains(":5: the units must be"));
  CHECK_THAT(fault_of(replaced(text, "P 6 -2", "P 6 -9")), Contains(":13: its vertex does not"));
  CHECK_THAT(fault_of(replaced(text, "P 6 -2", "P 9 -2")), Contains(":13: the particle is out"));
  CHECK_THAT(fault_of(replaced(version2, "V -1", "X -1")), Contains(":7: its vertex does not"));
  CHECK_THAT(fault_of(replaced(version2, "1 0.25", "2000000000 0.25")), Contains(":4: the line"));
  CHECK_THAT(fault_of(replaced(text, "Asciiv3", "IO_Ascii")), Contains("no HepMC::Asciiv3"));
  CHECK_THAT(fault_of(gzipped(text).substr(0, 100), "z.gz"), Contains("gzip data is damaged"));
}

TEST_CASE("a HepMC particle that descends from itself is no harm") {
  const std::string loop = replaced(
      version2, "P 1 23 0 0 0 91.19 91.19 4 0 0 -1 0\nP 2 -13 0 3 0 3.002 0.1057 1 0 0 0 0",
      "P 1 23 0 0 0 91.19 91.19 4 0 0 -2 0\nP 2 -13 0 3 0 3.002 0.1057 2 0 0 -1 0");
  CHECK(events_of(loop).at(0).truth.tracks.size() == 2);
}

TEST_CASE("particle numbers give their charges") {
  const auto [number, charge] = GENERATE(table<int, int>({{11, -1},
                                                          {-13, 1},
                                                          {16, 0},
                                                          {22, 0},
                                                          {211, 1},
                                                          {-321, -1},
                                                          {130, 0},
                                                          {310, 0},
                                                          {411, 1},
                                                          {521, 1},
                                                          {531, 0},
                                                          {2212, 1},
                                                          {2112, 0},
                                                          {3112, -1},
                                                          {2224, 2},
                                                          {-3334, 1},
                                                          {1000020040, 2},
                                                          {1000015, -1},
                                                          {1000022, 0}}));
  CHECK(charge_of(number) == charge);
  CHECK_FALSE(charge_of(2101));
}

TEST_CASE("the outside samples are read in full") {
  const std::filesystem::path data = test::outside_folder("TRIGSIM_DATA");
  std::vector<std::size_t> hits;
  for (const Event& event : events_in(data / "delphi")) hits.push_back(event.readout.hits.size());
  CHECK(hits == std::vector<std::size_t>{234, 308, 294});

  for (const auto& file : std::filesystem::directory_iterator(data / "hepmc")) {
    const std::string text = test::read_text(file.path());
    std::size_t events = 0;
    for (std::size_t at = 0; (at = text.find("\nE ", at)) != std::string::npos; ++at) ++events;
    CHECK(events_in(file.path()).size() == events);
  }
  for (const Event& event : events_in(data / "hepmc/z-muons.hepmc3")) {
    for (const TrueTrack& track : event.truth.tracks) CHECK(track.pt < 46);
  }
}

}  // namespace
}  // namespace trigsim
