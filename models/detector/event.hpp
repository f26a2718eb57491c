#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/base/time.hpp"
#include "models/detector/image.hpp"

namespace trigsim {

struct Hit {
  Time arrival{};            // at the end plate, from the crossing; at most the full drift time
  float phi = 0;             // in [0, 2 pi)
  float z = 0;               // cm
  std::uint16_t slices = 0;  // bit t: the hit sets (row, column) in image t. May be empty
  std::uint8_t row = 0;
  std::uint8_t column = 0;

  bool operator==(const Hit&) const = default;
};

// All that a trigger may see of an event.
struct Readout {
  std::vector<Hit> hits;  // in order of arrival
  Images images{};        // once every hit has arrived

  bool operator==(const Readout&) const = default;
};

// A generated charged particle that reached a pad row, as it was at its vertex.
struct TrueTrack {
  int charge = 0;
  double pt = 0;  // GeV/c
  double phi = 0;
  double theta = 0;
  std::uint16_t rows_crossed = 0;  // bit r: it passed row r's radius, with or without a hit

  bool crosses_all_rows() const { return rows_crossed == (1 << pad_rows) - 1; }
};

// For scoring only.
struct Truth {
  static constexpr int no_track = -1;

  bool known = false;  // measured points come with none
  std::vector<TrueTrack> tracks;
  std::vector<int> track_of_hit;  // for each hit of the readout, an index in `tracks` or no_track
};

// Why a point made no hit, or a particle no track.
enum class Drop {
  off_pad_rows,
  beyond_end_plate,
  out_of_time,
  in_crack,
  inefficiency,
  merged,
  dead_cell,
  neutral_particle,
  unknown_particle,
  particle_missed_rows,
};

inline constexpr std::array<std::string_view, 10> drop_names{
    "off_pad_rows",     "beyond_end_plate",
    "out_of_time",      "in_crack",
    "inefficiency",     "merged",
    "dead_cell",        "neutral_particle",
    "unknown_particle", "particle_missed_rows"};

struct DropCounts {
  std::array<std::int64_t, drop_names.size()> counts{};

  std::int64_t& operator[](Drop reason) { return counts[static_cast<std::size_t>(reason)]; }
  std::int64_t operator[](Drop reason) const { return counts[static_cast<std::size_t>(reason)]; }
  DropCounts& operator+=(const DropCounts& other) {
    for (std::size_t reason = 0; reason < counts.size(); ++reason) {
      counts[reason] += other.counts[reason];
    }
    return *this;
  }
};

struct Event {
  std::int64_t index = 0;  // its place in the stream, from 0
  std::string origin;      // the name of its source, or its file and its label there
  double weight = 1;
  Readout readout;
  Truth truth;
  DropCounts dropped;
};

class EventStream {
 public:
  virtual ~EventStream() = default;

  // Overwrites `event`, reusing its storage. False at the end. A file may throw InputError.
  virtual bool next(Event& event) = 0;
  // How many events there are in all, if that is known beforehand.
  virtual std::optional<std::int64_t> size() const { return std::nullopt; }
};

}  // namespace trigsim
