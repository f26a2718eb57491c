#include "sim/modules/analog_chip.hpp"

#include <catch2/catch.hpp>
#include <map>

#include "sim/modules/kernel.hpp"

using namespace trigsim;

namespace {

class Recorder : public ProbeSink {
 public:
  std::optional<SignalId> declare(const Signal& signal) override {
    paths_.push_back(signal.path);
    return paths_.size() - 1;
  }
  void record(SignalId signal, Time time, std::uint64_t bits) override {
    numbers[paths_[signal]][time] = bits;
  }
  void record(SignalId, Time, std::span<const std::uint32_t>) override {}
  void record(SignalId signal, Time, std::string_view text) override {
    texts[paths_[signal]] = text;
  }
  TimeWindow window() const override { return {}; }
  void before_flush(std::function<void(Time)>) override {}

  double real(const std::string& path, Time time) const {
    return std::bit_cast<double>(numbers.at(path).at(time));
  }

  std::map<std::string, std::map<Time, std::uint64_t>> numbers;
  std::map<std::string, std::string> texts;

 private:
  std::vector<std::string> paths_;
};

Image straight_track() {
  Image image;
  for (int row = 0; row < pad_rows; ++row) image.set(row, 40);
  return image;
}

}  // namespace

TEST_CASE("the analog chip latches its answer at the strobe") {
  AnalogChip chip("chip", std::make_shared<NeuralTrigger>(), Engine::fast);
  sc_core::sc_signal<bool> busy;
  sc_core::sc_signal<bool> fired;
  chip.busy(busy);
  chip.fired(fired);
  sc_core::sc_start(to_kernel(2us));

  chip.start(straight_track());
  sc_core::sc_start(to_kernel(7999ns));
  CHECK(busy.read());
  CHECK_FALSE(fired.read());
  CHECK_FALSE(chip.result().fired);
  CHECK_THROWS_AS(chip.start({}), std::logic_error);

  sc_core::sc_start();
  CHECK(now() == 10us);
  CHECK_FALSE(busy.read());
  CHECK(fired.read());
  CHECK(chip.result().neurons_on == 15);

  chip.start({});
  sc_core::sc_start();
  CHECK_FALSE(fired.read());
}

TEST_CASE("the analog chip reports voltages and a falling energy") {
  Recorder recorder;
  AnalogChip chip("chip", std::make_shared<NeuralTrigger>(), Engine::fast, Scope(recorder),
                  {{7, 40, 1, 0}, {7, 90, 1, 0}});
  sc_core::sc_start(to_kernel(1us));
  chip.start(straight_track());
  sc_core::sc_start();

  CHECK(recorder.numbers.at("fired").at(9us) == 1);
  CHECK(recorder.numbers.at("neurons_on").at(9us) == 15);
  CHECK(recorder.real("r7c40_r8c40", 1us) == 0);
  CHECK(recorder.real("r7c40_r8c40", 9us) > 0);
  CHECK(recorder.real("r7c90_r8c90", 9us) < 0);
  CHECK(recorder.real("winner_volts", 9us) >= recorder.real("r7c40_r8c40", 9us));
  CHECK(recorder.real("loser_volts", 9us) < 0);
  CHECK_THAT(recorder.texts.at("winner"), Catch::Contains("c40"));
  // 14 joints, 15 biases and 15 integrals up to a full output.
  CHECK(recorder.real("energy", 9us) == Approx(-14 - 15 * 0.05 + 15 * 0.5));
  for (Time time = 1us; time < 9us; time += 100ns) {
    REQUIRE(recorder.real("energy", time + 100ns) <= recorder.real("energy", time));
  }
}
