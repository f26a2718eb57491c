#include "models/detector/generated_events.hpp"

#include <numeric>
#include <utility>

#include "models/detector/detector.hpp"

namespace trigsim {
namespace {

class GeneratedEvents final : public EventStream {
 public:
  GeneratedEvents(SourceConfig source, const DetectorConfig& detector, std::uint64_t seed,
                  std::int64_t count)
      : source_(std::move(source)),
        geometry_(detector.geometry),
        detector_(detector, seed),
        seed_(seed),
        count_(count) {}

  bool next(Event& event) override {
    if (index_ >= count_) return false;
    const Source source = choose_source();
    const std::string_view name = source_names[static_cast<std::size_t>(source)];
    RandomStream random(seed_, name, index_);
    particles_.clear();
    generate_particles(source, source_.gun, geometry_, random, particles_);

    event.index = index_++;
    event.origin = name;
    event.weight = 1;
    detector_.observe(particles_, event);
    return true;
  }

  std::optional<std::int64_t> size() const override { return count_; }

 private:
  Source choose_source() const {
    const std::vector<SourceShare>& mixture = source_.mixture;
    const double total =
        std::accumulate(mixture.begin(), mixture.end(), 0.0,
                        [](double sum, const SourceShare& part) { return sum + part.share; });
    double draw = RandomStream(seed_, "events.mixture", index_).uniform(0, total);
    for (const SourceShare& part : mixture) {
      draw -= part.share;
      if (draw < 0) return part.source;
    }
    return mixture.back().source;
  }

  SourceConfig source_;
  Geometry geometry_;
  Detector detector_;
  std::uint64_t seed_;
  std::int64_t count_;
  std::int64_t index_ = 0;
  std::vector<Particle> particles_;
};

}  // namespace

std::unique_ptr<EventStream> generate_events(const SourceConfig& source,
                                             const DetectorConfig& detector, std::uint64_t seed,
                                             std::int64_t count) {
  return std::make_unique<GeneratedEvents>(source, detector, seed, count);
}

}  // namespace trigsim
