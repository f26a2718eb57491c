#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/report/summary.hpp"
#include "sim/scan/grid.hpp"

namespace trigsim {

// Where a point's results are in a scan's folder. It exists once the point is finished.
std::filesystem::path point_folder(const std::filesystem::path& scan, int point);

struct PointResult {
  // The summary without its arrays, and with each trigger's accepted fraction and its interval.
  Summary figures;
  std::vector<std::string> problems;  // why it did not finish, or each failed expectation
  std::vector<std::string> ignored;   // a sentence for each input that had no effect
  Ending ending = Ending::finished;
};

// NaN when the point has no such number.
double number_of(const PointResult& point, const std::string& key);

PointResult read_point(const std::filesystem::path& scan, int point,
                       const std::vector<Expectation>& expectations);

// Where points report results.update_ns, adds results.speed_up over the first point.
void add_speed_ups(std::vector<PointResult>& points);

// The keys that any point has, in order of appearance.
std::vector<std::string> figure_keys(const std::vector<PointResult>& points);

// A row a point, with the varied settings and then its figures. With no points: the settings alone.
std::string scan_csv(const Grid& grid, const std::vector<PointResult>& points);

}  // namespace trigsim
