#include <catch2/catch.hpp>
#include <fstream>
#include <ranges>

#include "tests/occam/boot.hpp"
#include "tests/occam/random/generator.hpp"

namespace trigsim::random_programs {
namespace {

// Empty if the program does what the evaluator did.
std::string disagreement(const Program& program, const std::string& chip) {
  const test::ProgramRun run = test::boot(program.source, chip);
  const bool has_halted = run.status == 3 && run.err.find("error halt") != std::string::npos;
  if (run.out == program.output && (program.halts ? has_halted : run.status == 0)) return {};
  const auto same = std::ranges::mismatch(run.out, program.output).in1 - run.out.begin();
  const std::size_t line = run.out.substr(0, same).rfind('\n') + 1;
  const auto line_of = [&](const std::string& text) {
    return text.substr(line, text.find('\n', line) - line);
  };
  return fmt::format("on a {}, output line {} is '{}' for '{}', and the status is {}\n{}", chip,
                     std::ranges::count(run.out.substr(0, line), '\n') + 1, line_of(run.out),
                     line_of(program.output), run.status, run.err);
}

// A program that disagrees is left in the working folder.
void check_seed(int seed) {
  const Program program = generate(seed);
  for (const char* chip : {"t414", "t800"}) {
    const std::string problem = disagreement(program, chip);
    const std::string file = fmt::format("seed-{}.occ", seed);
    if (!problem.empty()) std::ofstream(file) << program.source;
    INFO(file << ' ' << problem);
    CHECK(problem.empty());
  }
}

TEST_CASE("random programs agree with the evaluator") { check_seed(GENERATE(range(0, 8))); }

TEST_CASE("a program that does something else is noticed") {
  const auto [right, wrong] = GENERATE(table<std::string, std::string>(
      {{" TRUNC ", " ROUND "}, {" >= ", " > "}, {"#USE", "#OPTION \"K\"\n#USE"}}));
  const auto is_noticed = [&, right = right, wrong = wrong](int seed) {
    Program program = generate(seed);
    for (std::size_t at = program.source.find(right); at != std::string::npos;
         at = program.source.find(right, at + wrong.size())) {
      program.source.replace(at, right.size(), wrong);
    }
    const std::string problem = disagreement(program, "t800");
    return !problem.empty() && problem.find("the status is 2") == std::string::npos;
  };
  INFO(wrong);
  CHECK(std::ranges::any_of(std::views::iota(0, 100), is_noticed));
}

// Takes the first of its seeds from --rng-seed.
TEST_CASE("a thousand random programs agree with the evaluator", "[.thousand]") {
  check_seed(static_cast<int>(Catch::rngSeed()) + GENERATE(range(0, 1000)));
}

}  // namespace
}  // namespace trigsim::random_programs
