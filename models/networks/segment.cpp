#include "models/networks/segment.hpp"

#include <fmt/core.h>

#include "models/base/input_error.hpp"
#include "models/networks/segment_grid.hpp"

namespace trigsim {

std::string to_string(Segment segment) {
  return fmt::format("r{}c{}_r{}c{}", segment.row, segment.column, segment.head_row(),
                     segment.head_column());
}

Segment parse_segment(std::string_view text, const std::string& place) {
  for (int neuron = 0; neuron < trigger_neurons; ++neuron) {
    if (to_string(segment_of(neuron)) == text) return segment_of(neuron);
  }
  throw InputError(place, fmt::format("the chip has no neuron '{}'; name one as r3c40_r5c41, with "
                                      "its head 1 to 3 rows outside its tail and within 3 columns",
                                      text));
}

}  // namespace trigsim
