#include <fmt/core.h>

#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <sstream>

#include "firmware/toolchain/compile.hpp"
#include "models/base/random.hpp"
#include "tests/occam/boot.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

fs::path here() { return test::source_folder() / "tests/occam/libraries"; }

std::string output_of(const fs::path& program, const std::string& chip,
                      const std::string& input = {}) {
  const test::ProgramRun run = test::trigsim(
      {"boot", program, "--cpu", chip, "--env", "SEARCH=none/;./temp", "--", "one", "two"}, {},
      input);
  INFO(run.err);
  CHECK(run.status == 0);
  return run.out;
}

// As Ip = 0 writes it: with room for a sign, and a fixed width of the exponent.
std::string exponential(double value, int digits, int exponent_digits) {
  if (std::isinf(value))
    return fmt::format("{:<{}}", value < 0 ? "-Inf" : " Inf", digits + exponent_digits + 4);
  const std::string text = fmt::format("{: .{}E}", value, digits - 1);
  const std::size_t exponent = text.find('E') + 2;
  return fmt::format("{}{:0>{}}", text.substr(0, exponent), text.substr(exponent), exponent_digits);
}

TEST_CASE("library programs print what their comments state") {
  const std::string chip = GENERATE("t414", "t800");
  for (const auto& file : fs::directory_iterator(here() / "programs")) {
    INFO(file.path().filename() << " on a " << chip);
    CHECK(output_of(file, chip) == test::stated_output(test::read_text(file)));
  }
}

TEST_CASE("lines and numbers come from the keyboard however lines end") {
  const std::string end = GENERATE("\r", "\n", "\r\n");
  const fs::path program = here() / "keyboard.occ";
  CHECK(output_of(program, "t414",
                  fmt::format("ab\bcdefg{0} -12 {0}3000000000{0}%1F{0}#100000000{0}xn1.5e3",
                              end)) == test::stated_output(test::read_text(program)));
}

TEST_CASE("reals are read and written as the host's C library does") {
  std::vector<std::string> numbers{"0",
                                   "-0.0",
                                   ".5",
                                   "12.",
                                   "+0001.2500e+0002",
                                   "1E400",
                                   "1E-400",
                                   "1E99999999999",
                                   "1.7976931348623158E308",
                                   "1.7976931348623159E308",
                                   "2.4703282292062327E-324",
                                   "2.4703282292062328E-324",
                                   "2.2250738585072011E-308",
                                   "3.4028235677973366E38",
                                   "9007199254740993",
                                   "9007199254740993." + std::string(400, '0') + "1"};
  RandomStream random(1, "reals");
  for (int count = 0; count < 200; ++count) {
    const int spread = random.chance(0.2) ? 1000 : 150;
    const double value = std::ldexp(random.uniform(-1, 1), random.below(2 * spread) - spread);
    numbers.push_back(fmt::format("{:.{}e}", value, random.below(25)));
    // Exactly halfway between two REAL32s.
    const float single = std::ldexp(static_cast<float>(random.uniform()), random.below(250) - 140);
    numbers.push_back(fmt::format("{:.120e}", (double{single} + std::nextafter(single, 0.0F)) / 2));
  }
  std::string input;
  for (const std::string& number : numbers) input += number + '\n';
  std::istringstream output(output_of(here() / "reals.occ", "t414", input + ".\n1e\n1.2.3\nx\n"));
  std::string line;
  for (const std::string& number : numbers) {
    const double wide = std::strtod(number.c_str(), nullptr);
    const float narrow = std::strtof(number.c_str(), nullptr);
    std::getline(output, line);
    INFO(number);
    CHECK(line == fmt::format("#{:016X}#{:08X}{}{}", std::bit_cast<std::uint64_t>(wide),
                              std::bit_cast<std::uint32_t>(narrow), exponential(wide, 17, 3),
                              exponential(narrow, 4, 2)));
  }
  std::getline(output, line, '\0');
  CHECK(line == "error\nerror\nerror\nerror\n");
}

TEST_CASE("a library that is not called takes no memory") {
  const std::string program = "PROC p (CHAN OF BYTE keyboard, screen, error)\n  SKIP\n:\n";
  std::string uses;
  for (const char* name : {"hostio.lib", "string.lib", "tbmaths.lib", "mathvals.inc",
                           "linkaddr.inc", "ticks.inc", "trigsim.lib"}) {
    uses += fmt::format("#USE \"{}\"\n", name);
  }
  CHECK(toolchain::compile_text(uses + program, "p.occ").boot_file ==
        toolchain::compile_text(program, "p.occ").boot_file);
}

TEST_CASE("sources written for the INMOS tools print what their boot files print") {
  const fs::path examples = test::outside_folder("TRIGSIM_CORPUS") / "examples";
  const auto [source, boot_file, chip] = GENERATE(table<std::string, std::string, std::string>(
      {{"hello/hello.occ", "hello/hello.btl", "t414"},
       {"sqrroots/sqrroots.occ", "sqrroots/sqrroots.b4h", "t414"},
       {"sqrroots/sqrroots.occ", "sqrroots/sqrroots.b8h", "t800"}}));
  const std::string keys = "2.0\r9.0\r1.0E+12\r-1.0\r";
  CHECK(output_of(examples / source, chip, keys) == output_of(examples / boot_file, chip, keys));
}

}  // namespace
}  // namespace trigsim
