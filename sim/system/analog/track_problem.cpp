#include <fmt/core.h>

#include <array>
#include <cmath>

#include "models/networks/track_network.hpp"
#include "sim/formats/matrix.hpp"
#include "sim/system/analog/chip_settings.hpp"
#include "sim/system/analog/problem.hpp"

namespace trigsim {
namespace {

constexpr int most_points = 5000;
constexpr std::array stages_in_tau{0.5, 1.0, 2.0, 4.0};

TrackEvent read_points(const std::filesystem::path& file) {
  const Matrix matrix = read_columns(file, {"x", "y", "z"});
  if (matrix.rows > most_points)
    throw matrix.wrong_shape(fmt::format("at most {} points", most_points));
  TrackEvent event;
  for (const auto& row : matrix.dense()) {
    event.points.push_back({row[0], row[1], row[2]});
  }
  return event;
}

Picture points_picture(std::string title, const TrackEvent& event) {
  Picture picture{std::move(title)};
  for (const Vector& point : event.points) picture.dots.push_back({point.x, point.y});
  return picture;
}

void draw(Picture& picture, const TrackEvent& event, PointPair segment, double strength) {
  const bool wrong = !event.truth.empty() && score_segments({&segment, 1}, event.truth).right == 0;
  const Vector tail = event.points[segment.tail];
  const Vector head = event.points[segment.head];
  picture.lines.push_back({tail.x, tail.y, head.x, head.y, wrong ? 2 : 1, strength});
}

void report_score(Results& results, const std::string& prefix, const SegmentScore& score) {
  results.set(prefix + "segments", std::int64_t{score.reported});
  if (score.wanted == 0) return;
  results.set(prefix + "efficiency", score.efficiency());
  results.set(prefix + "purity", score.purity());
}

class TrackProblem final : public Problem {
 public:
  explicit TrackProblem(const Scenario& scenario)
      : generator_{.fewest_tracks = int_of(scenario, "tracks.fewest"),
                   .most_tracks = int_of(scenario, "tracks.most"),
                   .points_per_track = int_of(scenario, "tracks.points_per_track"),
                   .largest_dip = scenario.real("tracks.dip"),
                   .vertex_spread = scenario.real("tracks.vertex_spread"),
                   .resolution = scenario.real("tracks.resolution"),
                   .noise_points = int_of(scenario, "tracks.noise_points")},
        finder_{.sense = choice_of<SegmentSense>(scenario, "tracks.segments"),
                .cutoff = scenario.real("tracks.cutoff"),
                .type2 = scenario.real("tracks.type2"),
                .circle_width = scenario.real("tracks.circle_width")},
        measured_(scenario.has("tracks.points")),
        events_(measured_ ? 1 : int_of(scenario, "tracks.events")),
        seed_(scenario.seed()) {
    if (generator_.fewest_tracks > generator_.most_tracks) {
      throw scenario.error("tracks.fewest", "is more than tracks.most");
    }
    if (measured_) event_ = read_points(scenario.file("tracks.points"));
  }

  int trials() const override { return events_; }

  bool program(int trial, Network& network) override {
    if (!measured_) event_ = random_track_event(generator_, RandomStream(seed_, "tracks", trial));
    segments_ = track_network(event_.points, finder_);
    network = segments_.network;
    return true;
  }

  void watch(Transient& run) override {
    while (pictures_.size() < stages_in_tau.size()) {
      const double stage = stages_in_tau[pictures_.size()];
      const auto due = std::chrono::round<Time>(stage * run.equations().circuit().tau);
      if (due > run.time()) return;
      add_stage(fmt::format("After {:g} τ", stage), run.equations(), run.state_at(due));
    }
  }

  // An event is right if at most one in twenty of its segments is missing, or false.
  Verdict judge(int /*trial*/, Transient& run) override {
    const std::vector<PointPair> by_histogram = histogram_segments(event_.points);
    if (judged_++ == 0) {
      add_stage("At the end", run.equations(), run.state());
      pictures_.push_back(points_picture("By histogramming", event_));
      for (const PointPair segment : by_histogram) draw(pictures_.back(), event_, segment, 1);
    }
    const SegmentScore score = score_segments(segments_.segments_on(run.levels()), event_.truth);
    chip_ += score;
    histogram_ += score_segments(by_histogram, event_.truth);
    perfect_ += score.perfect() ? 1 : 0;
    return {measured_ ? run.settling_time().has_value()
                      : std::min(score.efficiency(), score.purity()) >= 0.95,
            std::int64_t{score.reported}};
  }

  void report(Results& results) const override {
    report_score(results, "results.", chip_);
    if (!measured_) results.set("results.perfect_events", perfect_);
    report_score(results, "results.histogram.", histogram_);
    results.pictures = pictures_;
  }

 private:
  void add_stage(std::string title, Equations& equations, const CircuitState& state) {
    Picture picture = points_picture(std::move(title), event_);
    picture.caption = fmt::format("Energy {:.1f}. Outputs above 0.1 are drawn, seen along z.",
                                  equations.energy(state));
    const auto outputs = equations.outputs(state);
    for (std::size_t neuron = 0; neuron < outputs.size(); ++neuron) {
      const double level = outputs[neuron] / equations.circuit().swing;
      if (level > 0.1) draw(picture, event_, segments_.segments[neuron], std::sqrt(level));
    }
    pictures_.push_back(std::move(picture));
  }

  TrackEventConfig generator_;
  TrackFinderConfig finder_;
  bool measured_;
  int events_;
  std::uint64_t seed_;
  TrackEvent event_;
  TrackNetwork segments_;
  SegmentScore chip_, histogram_;
  std::int64_t judged_ = 0, perfect_ = 0;
  std::vector<Picture> pictures_;
};

}  // namespace

ProblemKind track_problem() {
  return {"track-finder",
          "Track finding in free space, on the analog chip",
          "segments",
          {file_key("tracks.points", "One event's space points: x, y, z in any one unit"),
           ranged_key("tracks.events", Type::integer, "100", "1", "100000",
                      "Generated events, when there is no file"),
           ranged_key("tracks.fewest", Type::integer, "4", "1", "50", "Fewest tracks in an event"),
           ranged_key("tracks.most", Type::integer, "5", "1", "50", "Most tracks in an event"),
           ranged_key("tracks.points_per_track", Type::integer, "16", "3", "50",
                      "Points on each track"),
           ranged_key("tracks.dip", Type::angle, "0.5rad", "0rad", "90deg",
                      "Largest angle of a track out of the x-y plane"),
           ranged_key("tracks.vertex_spread", Type::real, "0", "0", "10",
                      "How far from the origin a track may start, in track lengths"),
           ranged_key("tracks.resolution", Type::real, "0.001", "0", "1",
                      "Error of a coordinate, in track lengths"),
           ranged_key("tracks.noise_points", Type::integer, "0", "0", "1000",
                      "Stray points in an event"),
           {.name = "tracks.segments",
            .fallback = "outward",
            .help = "Which directions of a segment have neurons",
            .choices = {"outward", "both", "undirected"}},
           ranged_key("tracks.cutoff", Type::real, "4.5", ">1", "20",
                      "Longest segment, in spacings of the points"),
           ranged_key("tracks.type2", Type::real, "0.1", "0", "10",
                      "Strength of the type 2 coefficients; 0 for none"),
           ranged_key("tracks.circle_width", Type::real, "0.05", ">0", "10",
                      "Error of a point in the type 2 circle fit, in spacings")},
          pose<TrackProblem>};
}

}  // namespace trigsim
