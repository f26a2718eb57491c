#include <catch2/catch.hpp>

#include "sim/formats/matrix.hpp"
#include "sim/formats/tsplib.hpp"
#include "tests/bench/analog/studies.hpp"
#include "tests/support/files.hpp"

using namespace trigsim;
using Catch::Contains;

namespace {

using Rows = std::vector<std::vector<double>>;

Matrix matrix_of(const std::string& text, const std::vector<std::string>& names = {}) {
  const test::ScratchFolder folder;
  return read_columns(folder.write("m.txt", text), names);
}

Cities cities_of(const std::string& text) {
  const test::ScratchFolder folder;
  return read_tsplib(folder.write("c.tsp", text), 64);
}

std::string plane(const std::string& type, const std::string& places) {
  return "TYPE : TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE : " + type + "\nNODE_COORD_SECTION\n" + places;
}

std::string listed(const std::string& format, const std::string& numbers) {
  return "DIMENSION:4\nEDGE_WEIGHT_TYPE:EXPLICIT\nEDGE_WEIGHT_FORMAT:" + format +
         "\nEDGE_WEIGHT_SECTION\n" + numbers + "\nEOF\n";
}

Cities tsplib(const std::string& name) {
  return read_tsplib(test::outside_folder("TRIGSIM_DATA") / "tsplib" / name, 64);
}

}  // namespace

TEST_CASE("a matrix reads the same however it was saved") {
  const std::string text = GENERATE(
      "0,1.5\n-2,3\n",
      "\xEF\xBB\xBF"
      "0;1,5\r\n-2;3\r\n",
      "0\t1.5\n\n-2\t3", "  0   1,5\n -2 3\n", "# weights\n0, 15e-1,\n,,\n\"-2\", +3,\n",
      "Weights of run 7\na,b\n0,1.5\n-2,3\n", ",0,1\n0,0,1.5\n1,-2,3\n",
      "name,a,b\na,0,1.5\nb,-2,3\n",
      "%%MatrixMarket matrix array real general\n% note\n2 2\n0\n-2\n1.5\n3\n",
      "%%MatrixMarket matrix coordinate real general\r\n2 2 3\r\n2 2 3\r\n1 2 1.5\r\n2 1 -2\r\n");
  CAPTURE(text);
  CHECK(matrix_of(text).dense() == Rows{{0, 1.5}, {-2, 3}});
}

TEST_CASE("Matrix Market's symmetries fill in the other triangle") {
  const std::string banner = "%%MatrixMarket matrix ";
  CHECK(matrix_of(banner + "array real symmetric\n2 2\n1\n2\n3\n").dense() == Rows{{1, 2}, {2, 3}});
  CHECK(matrix_of(banner + "array integer skew-symmetric\n3 3\n1\n2\n3\n").dense() ==
        Rows{{0, -1, -2}, {1, 0, -3}, {2, 3, 0}});
  CHECK(matrix_of(banner + "coordinate pattern symmetric\n2 2 1\n2 1\n").dense() ==
        Rows{{0, 1}, {1, 0}});
}

TEST_CASE("lists and named columns are picked from a matrix") {
  CHECK(matrix_of("bias\n1\n2\n").list(2, "") == std::vector{1.0, 2.0});
  CHECK(matrix_of("1,2\n").list(2, "") == std::vector{1.0, 2.0});
  CHECK_THROWS_WITH(matrix_of("1,2\n").list(3, "one each"), Contains("column of 3, one each"));
  CHECK(matrix_of("Y [cm],id,X [cm]\n1,2,3\n", {"x", "y"}).dense() == Rows{{3, 1}});
  CHECK(matrix_of("y,x,note\ncm,cm,\n1,2,good\n3,4,\n", {"x", "y"}).dense() ==
        Rows{{2, 1}, {4, 3}});
  CHECK(matrix_of("# y x\n1 2\n", {"x", "y"}).dense() == Rows{{2, 1}});
  CHECK(matrix_of("Run seven of ten\n1 2\n", {"x", "y"}).dense() == Rows{{1, 2}});
  CHECK_THROWS_WITH(matrix_of("1,2,3\n", {"x", "y"}), Contains("expected the columns x, y"));
  CHECK_THROWS_WITH(matrix_of("r,phi\n1,2\n", {"x", "y"}), Contains("must name"));
}

TEST_CASE("a bad matrix is refused with its place") {
  const std::string market = "%%MatrixMarket matrix coordinate real ";
  const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
      {"1,2\n3,NaN\n", "m.txt:2: \"NaN\" in column 2 is not a finite number"},
      {"nan,nan\n3,4\n", "m.txt:1: \"nan\" in column 1"},
      {"-inf\n3\n", "m.txt:1: \"-inf\" in column 1"},
      {"1,x\n3,4\n", "m.txt:1: \"x\" in column 2"},
      {"1x,2\n3,4\n", "m.txt:1: \"1x\" in column 1"},
      {"N/A,2\n3,4\n", "m.txt:1: \"N/A\" in column 1"},
      {"1,2\n#DIV/0!,4\n", "m.txt:2: \"#DIV/0!\" in column 1"},
      {",5,7\n1,2,3\n4,5,6\n", "m.txt:1: column 1 is empty"},
      {"1,1e999\n", "m.txt:1: \"1e999\""},
      {"1,1e13\n", "beyond the limit"},
      {"1,2,3\n4,,6\n", "m.txt:2: column 2 is empty"},
      {"1,2\n\n3\n", "m.txt:3: this row has 1 values, but the first, on line 1, has 2"},
      {"", "m.txt: has no rows of numbers"},
      {market + "general\n2 2 1\n1 1 nan\n", "m.txt:3: \"nan\" in column 3"},
      {market + "general\n2 2 1\n0 1 5\n",
       "m.txt:3: \"0\" in column 1 is not a whole number from 1 to 2"},
      {market + "general\n2 2 2\n1 1 5\n", "ends after 1 of its 2 entries"},
      {market + "general\n2 2 1\n1 1 5\n2 2 5\n", "m.txt:4: the file has more than"},
      {market + "general\n9999999 2 1\n", "m.txt:2:"},
      {market + "symmetric\n2 2 2\n2 1 5\n1 2 5\n", "m.txt:4: a symmetric matrix lists only one"},
      {market + "hermitian\n", "m.txt:1: expected"},
  }));
  CHECK_THROWS_WITH(matrix_of(text), Contains(message));
}

TEST_CASE("TSPLIB's distances are rounded as the format defines") {
  const std::string places = "1 0 0\n3 0 31\n2 10.4 0\n";
  CHECK(cities_of(plane("EUC_2D", places)).distance(0, 1) == 10);
  CHECK(cities_of(plane("EUC_2D", places)).distance(2, 1) == 33);
  CHECK(cities_of(plane("CEIL_2D", places)).distance(0, 1) == 11);
  CHECK(cities_of(plane("ATT", places)).distance(0, 1) == 4);
  // A degree and a half along the equator is 166.99 km.
  CHECK(cities_of(plane("GEO", "1 0 0\n2 0 1.30\n3 5 5\n")).distance(0, 1) == 167);
}

TEST_CASE("every explicit TSPLIB format gives the same distances") {
  const auto [format, numbers] = GENERATE(table<std::string, std::string>({
      {"FULL_MATRIX", "9 1 2 3\n1 9 4 5\n2 4 9 6\n3 5 6 9"},
      {"UPPER_ROW", "1 2 3 4\n5 6"},
      {"LOWER_COL", "1 2 3 4 5 6"},
      {"LOWER_ROW", "1 2 4 3 5 6"},
      {"UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"},
      {"LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"},
  }));
  CHECK(cities_of(listed(format, numbers)).distances ==
        std::vector<double>{0, 1, 2, 3, 1, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0});
}

TEST_CASE("a bad TSPLIB file is refused with its place") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"TYPE: ATSP\n", "c.tsp:1: the TYPE must be TSP"},
      {"DIMENSION: 85900\n", "c.tsp:1: the DIMENSION must be from 3 to 64"},
      {"hello\n", "is it a TSPLIB file?"},
      {plane("XRAY1", ""), "c.tsp:3: the EDGE_WEIGHT_TYPE must be"},
      {plane("EUC_2D", "1 0 0\n2 nan 0\n"), "c.tsp:6: \"nan\" in column 2"},
      {plane("EUC_2D", "1 0 0\n1 1 0\n"), "c.tsp:6: number the cities"},
      {plane("EUC_2D", "1 0 0\n2 1 0\nEOF\n"), "c.tsp:7: the section above is short"},
      {plane("EUC_2D", "1 0 0\n2 1 0\n3 1 1\n4 2 2\n"), "c.tsp:8: more numbers"},
      {listed("UPPER_ROW", "1 2 3 4 5 6 7"), "c.tsp:5: more numbers"},
      {listed("FULL_MATRIX", "0 1 2 3\n7 0 4 5"), "c.tsp:6: the distance from city 2 to 1 differs"},
  }));
  CHECK_THROWS_WITH(cities_of(text), Contains(message));
}

TEST_CASE("the chip finds the optimum of burma14") {
  const Cities cities = tsplib("burma14.tsp");
  CHECK(tour_length(cities, shortest_tour(cities)) == 3323);
  CHECK(test::study_tours(cities, 100).excess == 0);
}

TEST_CASE("the chip comes within 3 % on gr17") {
  const Cities cities = tsplib("gr17.tsp");
  CHECK(tour_length(cities, shortest_tour(cities)) == 2085);
  CHECK(test::study_tours(cities, 100).excess <= 0.03);
}
