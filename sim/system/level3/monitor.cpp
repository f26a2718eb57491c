#include "sim/system/level3/monitor.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <utility>

#include "models/base/input_error.hpp"
#include "sim/system/level3/tracks.hpp"

namespace trigsim {
namespace {

constexpr std::array<CsvWriter::Cell, 11> columns{
    "event",   "charge",      "pt_gev",      "phi_rad",      "theta_rad",     "hits",
    "matched", "true_charge", "true_pt_gev", "true_phi_rad", "true_theta_rad"};

double fraction(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

// Finer than any step of the firmware's.
double rounded(double value) { return std::round(value * 1e5) / 1e5; }

}  // namespace

Level3Monitor::Level3Monitor(const Geometry& geometry, host::Exchange& exchange, CsvWriter table)
    : table_(std::move(table)) {
  table_.row(columns);
  exchange.provide("geometry", encode_geometry(geometry));
  exchange.on_block([this](const host::Block& block) {
    if (block.name == "tracks") take(block);
  });
}

void Level3Monitor::take(const host::Block& block) {
  if (waiting_.empty()) {
    throw InputError("the level 3 firmware", "it reported tracks while no event was waiting");
  }
  const Event& event = waiting_.front();
  const TrackReport report = decode_tracks(block.words, event.readout.hits.size());
  ++events_;
  tracks_ += std::ssize(report.tracks);
  if (report.cut_short) ++events_cut_short_;
  write_rows(event, report, event.truth.known ? score_.add(event, report.tracks) : Matches{});
  if (on_tracks) on_tracks(event, report);
  waiting_.pop_front();
}

void Level3Monitor::write_rows(const Event& event, const TrackReport& report,
                               const Matches& matches) {
  std::vector<CsvWriter::Cell> cells;
  const auto add_helix = [&](const auto& track) {
    cells.insert(cells.end(), {std::int64_t{track.charge}, rounded(track.pt),
                               rounded(wrap_angle(track.phi)), rounded(track.theta)});
  };
  for (std::size_t index = 0; index < report.tracks.size(); ++index) {
    cells = {event.index};
    add_helix(report.tracks[index]);
    cells.emplace_back(std::ssize(report.tracks[index].hits));
    if (event.truth.known) {
      const std::optional<int> particle = matches[index];
      cells.emplace_back(std::int64_t{particle.has_value()});
      if (particle) add_helix(event.truth.tracks[*particle]);
    }
    cells.resize(columns.size());
    table_.row(cells);
  }
}

void Level3Monitor::report(Results& results) const {
  results.set("tracks.reported", tracks_);
  results.set("tracks.events_cut_short", events_cut_short_);
  if (events_ == 0) return;

  std::string note = fmt::format("Level 3 reported {} tracks in {} events.", tracks_, events_);
  if (score_.tracks > 0) {
    const double false_fraction = fraction(score_.false_tracks, score_.tracks);
    results.set("tracks.false", score_.false_tracks);
    results.set("tracks.false_fraction", false_fraction);
    note += fmt::format(" {:.1f} % were false.", 100 * false_fraction);
  }
  if (score_.wanted > 0) {
    const double efficiency = fraction(score_.found, score_.wanted);
    results.set("tracks.wanted", score_.wanted);
    results.set("tracks.found", score_.found);
    results.set("tracks.well_measured", score_.well_measured);
    results.set("tracks.efficiency", efficiency);
    note += fmt::format(" It found {:.1f} % of the {} above 1 GeV/c that crossed all rows.",
                        100 * efficiency, score_.wanted);
  }
  results.notes.push_back(note);
  if (events_cut_short_ > 0) {
    results.notes.push_back(fmt::format("{} events were too crowded for level 3 to search in full.",
                                        events_cut_short_));
  }
}

}  // namespace trigsim
