#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "sim/report/csv.hpp"
#include "sim/report/table.hpp"

namespace trigsim {

// Where a node's cycles went. Both lists have the largest first.
struct NodeProfile {
  // A line of source, an address of a program without source, or the likes of "(idle)".
  struct Line {
    std::string routine;
    std::string place;
    std::string source;
    std::int64_t cycles = 0;
    std::int64_t instructions = 0;

    auto rank() const { return std::tuple(-cycles, routine, place); }
  };

  struct Wait {
    std::string channel;
    std::string link;  // where a hard channel leads
    std::string kind;  // input, output, ALT or delay
    std::int64_t count = 0;
    std::int64_t cycles = 0;  // summed over processes

    auto rank() const { return std::tuple(-cycles, channel, kind, link, count); }
  };

  std::string node;
  std::int64_t cycles = 0;  // the node's own count, to which those of `lines` add up
  std::int64_t idle_cycles = 0;
  std::vector<Line> lines;
  std::vector<Wait> waits;
};

// For each of the busiest `nodes`, its routines, lines and channels, in at most `rows` rows each.
std::vector<Table> profile_tables(std::span<const NodeProfile> profiles, std::size_t nodes,
                                  std::size_t rows);

void write_profile(std::span<const NodeProfile> profiles, CsvWriter lines, CsvWriter waits);

}  // namespace trigsim
