#include "sim/system/analog/problem.hpp"

#include <cmath>

namespace trigsim {

std::vector<std::int64_t> from_one(const std::vector<int>& indices) {
  std::vector<std::int64_t> numbers(indices.begin(), indices.end());
  for (std::int64_t& number : numbers) ++number;
  return numbers;
}

Picture shaded(std::string title, std::vector<double> values, std::string caption) {
  const int columns = static_cast<int>(std::ceil(std::sqrt(values.size())));
  values.resize((values.size() + columns - 1) / columns * columns);
  return {std::move(title), std::move(caption), {columns, std::move(values)}};
}

}  // namespace trigsim
