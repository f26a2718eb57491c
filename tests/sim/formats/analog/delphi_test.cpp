#include <algorithm>
#include <catch2/catch.hpp>

#include "models/networks/neural_trigger.hpp"
#include "sim/formats/event_files.hpp"
#include "tests/support/files.hpp"

using namespace trigsim;

TEST_CASE("the window rule fires 7, 9 and 6 slices of the DELPHI events") {
  const Engine engine = GENERATE(Engine::fast, Engine::reference);
  const NeuralTrigger trigger;
  const auto events = read_events({test::outside_folder("TRIGSIM_DATA") / "delphi"}, {}, 1);
  std::vector<std::ptrdiff_t> fired;
  for (Event event; events->next(event);) {
    fired.push_back(std::ranges::count_if(event.readout.images, [&](const Image& image) {
      return trigger.decide(image, engine).fired;
    }));
  }
  CHECK(fired == std::vector<std::ptrdiff_t>{7, 9, 6});
}
