// Times the event sources, and then the reading of each file or folder named on the command line.

#include <fmt/core.h>

#include <ctime>
#include <exception>
#include <span>

#include "models/detector/generated_events.hpp"
#include "sim/formats/event_files.hpp"

namespace trigsim {
namespace {

void measure(std::string_view name, EventStream& stream) {
  const std::clock_t start = std::clock();
  double events = 0;
  double hits = 0;
  for (Event event; stream.next(event); ++events) hits += std::ssize(event.readout.hits);
  const double microseconds = 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  fmt::print("{:8.1f} us an event, {:5.0f} hits: {}\n", microseconds / events, hits / events, name);
}

void measure_all(std::span<char*> paths) {
  constexpr int count = 20'000;
  for (std::size_t source = 0; source < source_names.size(); ++source) {
    const SourceConfig only{.mixture = {{static_cast<Source>(source)}}};
    measure(source_names[source], *generate_events(only, {}, 1, count));
  }
  measure("noise at 7 %",
          *generate_events({.mixture = {{Source::noise}}}, {.noise = 0.07}, 1, count));
  for (const char* path : paths) measure(path, *read_events({path}, {}, 1));
}

}  // namespace
}  // namespace trigsim

int main(int count, char** arguments) try {
  trigsim::measure_all({arguments + 1, arguments + count});
} catch (const std::exception& fault) {
  std::fputs(fault.what(), stderr);
  return 2;
}
