#include "sim/formats/tsplib.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <map>

#include "sim/formats/fields.hpp"
#include "sim/formats/matrix.hpp"

namespace trigsim {
namespace {

// The constants and roundings are those of G. Reinelt's TSPLIB 95.
double radians_of(double degrees_and_minutes) {
  constexpr double pi = 3.141592;  // NOLINT(modernize-use-std-numbers): the format's own value
  const double degrees = std::trunc(degrees_and_minutes);
  return pi * (degrees + 5 * (degrees_and_minutes - degrees) / 3) / 180;
}

double geographical(Vector from, Vector to) {
  constexpr double earth_radius = 6378.388;
  const double across = std::cos(radians_of(from.y) - radians_of(to.y));
  const double apart = std::cos(radians_of(from.x) - radians_of(to.x));
  const double together = std::cos(radians_of(from.x) + radians_of(to.x));
  const double cosine = ((1 + across) * apart - (1 - across) * together) / 2;
  return std::trunc(earth_radius * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1);
}

using Metric = double (*)(Vector, Vector);

Metric metric_named(std::string_view name) {
  if (name == "GEO") return geographical;
  if (name == "EUC_2D") return [](Vector a, Vector b) { return std::round((a - b).length()); };
  if (name == "CEIL_2D") return [](Vector a, Vector b) { return std::ceil((a - b).length()); };
  if (name != "ATT") return nullptr;
  return [](Vector a, Vector b) { return std::ceil(std::sqrt((a - b).dot(a - b) / 10)); };
}

// Which cells of each row a format lists. One triangle by columns is the other by rows.
struct Listing {
  bool lower, diagonal, upper;
};

std::optional<Listing> listing_named(const std::string& name) {
  if (name == "FULL_MATRIX") return Listing{true, true, true};
  for (const bool diagonal : {false, true}) {
    const std::string middle = diagonal ? "_DIAG_" : "_";
    if (name == "LOWER" + middle + "ROW" || name == "UPPER" + middle + "COL") {
      return Listing{true, diagonal, false};
    }
    if (name == "UPPER" + middle + "ROW" || name == "LOWER" + middle + "COL") {
      return Listing{false, diagonal, true};
    }
  }
  return {};
}

class Reader {
 public:
  Reader(const std::filesystem::path& file, int most_cities) : lines_(file), most_(most_cities) {}

  Cities read() {
    while (lines_.advance() && read_keyword()) {
    }
    const std::string file = lines_.file().string();
    if (metric_name_.empty())
      throw InputError(file, "has no EDGE_WEIGHT_TYPE; is it a TSPLIB file?");
    if (const Metric metric = metric_named(metric_name_)) {
      if (coordinates_.empty()) throw InputError(file, "has no NODE_COORD_SECTION");
      measure(metric);
    }
    if (cities_.distances.empty()) throw InputError(file, "has no EDGE_WEIGHT_SECTION");
    if (cities_.places.empty()) {
      cities_.places = coordinates_;
      // Latitude comes first, and belongs upwards.
      for (Vector& place : cities_.places) {
        if (metric_name_ == "GEO") std::swap(place.x, place.y);
      }
    }
    return cities_;
  }

 private:
  // False at EOF.
  bool read_keyword() {
    std::string text = boost::to_upper_copy(std::string(lines_.line()));
    std::ranges::replace(text, ':', ' ');
    Fields words;
    split_fields(text, blank_separator, words);
    if (words.empty()) return true;
    words.resize(2);
    const std::string_view key = words[0];
    const std::string value(words[1]);
    if (key == "TYPE" && value != "TSP") {
      throw lines_.error("the TYPE must be TSP, a symmetric travelling salesman problem");
    }
    if (key == "DIMENSION") read_dimension(value);
    if (key == "EDGE_WEIGHT_FORMAT") format_ = value;
    if (key == "EDGE_WEIGHT_TYPE") {
      if (value != "EXPLICIT" && metric_named(value) == nullptr) {
        throw lines_.error("the EDGE_WEIGHT_TYPE must be EUC_2D, CEIL_2D, ATT, GEO or EXPLICIT");
      }
      metric_name_ = value;
    }
    if (key.ends_with("_SECTION")) read_section(key);
    if (parse_number(key)) throw lines_.error("more numbers than the DIMENSION calls for");
    return key != "EOF";
  }

  void read_dimension(const std::string& text) {
    const double count = parse_number(text).value_or(0);
    if (count < 3 || count > most_ || count != std::floor(count)) {
      throw lines_.error(fmt::format("the DIMENSION must be from 3 to {} cities", most_));
    }
    if (cities_.count != 0) throw lines_.error("a second DIMENSION; a file holds one problem");
    cities_.count = static_cast<int>(count);
  }

  void read_section(std::string_view name) {
    if (cities_.count == 0) throw lines_.error("the DIMENSION must come before this section");
    if (name == "NODE_COORD_SECTION")
      coordinates_ = read_places();
    else if (name == "DISPLAY_DATA_SECTION")
      cities_.places = read_places();
    else if (name == "EDGE_WEIGHT_SECTION")
      read_weights();
    else
      throw lines_.error(fmt::format("{:.40} is not supported", name));
  }

  std::vector<double> read_numbers() {
    Fields fields;
    do {
      if (!lines_.advance()) throw lines_.error("the file ends short of its DIMENSION");
      split_fields(lines_.line(), blank_separator, fields);
    } while (fields.empty());
    if (fields.front() == "EOF" || fields.front().ends_with("_SECTION")) {
      throw lines_.error("the section above is short of the DIMENSION");
    }
    std::vector<double> numbers;
    for (const auto field : fields) numbers.push_back(matrix_value(lines_, field, numbers.size()));
    return numbers;
  }

  std::vector<Vector> read_places() {
    std::map<double, Vector> by_number;
    while (std::ssize(by_number) < cities_.count) {
      const std::vector<double> row = read_numbers();
      if (row.size() != 3) throw lines_.error("expected a city's number, x and y");
      const bool in_range = row[0] >= 1 && row[0] <= cities_.count && row[0] == std::floor(row[0]);
      if (!in_range || !by_number.try_emplace(row[0], Vector{row[1], row[2]}).second) {
        throw lines_.error(fmt::format("number the cities from 1 to {}, once each", cities_.count));
      }
    }
    std::vector<Vector> places;
    places.reserve(by_number.size());
    for (const auto& [number, place] : by_number) places.push_back(place);
    return places;
  }

  void read_weights() {
    const std::optional<Listing> listing = listing_named(format_);
    if (!listing) throw lines_.error("an EDGE_WEIGHT_FORMAT such as FULL_MATRIX must come first");
    const int count = cities_.count;
    cities_.distances.assign(count * count, 0);
    std::vector<double> numbers;
    std::size_t used = 0;
    for (int cell = 0; cell < count * count; ++cell) {
      const int row = cell / count;
      const int column = cell % count;
      if (!(column < row ? listing->lower : column > row ? listing->upper : listing->diagonal))
        continue;
      if (used == numbers.size()) {
        numbers = read_numbers();
        used = 0;
      }
      const double distance = numbers[used++];
      if (row == column) continue;
      if (distance < 0) throw lines_.error("a distance cannot be negative");
      if (listing->upper && column < row && distance != cities_.distances[cell]) {
        throw lines_.error(fmt::format("the distance from city {} to {} differs from the way back",
                                       row + 1, column + 1));
      }
      cities_.distances[cell] = cities_.distances[column * count + row] = distance;
    }
    if (used != numbers.size()) throw lines_.error("more numbers than the DIMENSION calls for");
  }

  void measure(Metric metric) {
    cities_.distances.clear();
    for (const Vector& from : coordinates_) {
      for (const Vector& to : coordinates_) {
        cities_.distances.push_back(&from == &to ? 0 : metric(from, to));
      }
    }
  }

  LineReader lines_;
  int most_;
  std::string metric_name_, format_;
  std::vector<Vector> coordinates_;
  Cities cities_;
};

}  // namespace

Cities read_tsplib(const std::filesystem::path& file, int most_cities) {
  return Reader(file, most_cities).read();
}

}  // namespace trigsim
