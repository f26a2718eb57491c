#pragma once

#include <string>
#include <vector>

namespace trigsim {

struct Table {
  using Row = std::vector<std::string>;

  std::string title;
  Row header;
  std::vector<Row> rows;
  Row margin;  // for a terminal only: text to the right of the header and of each row
};

// The first column is aligned to the left and the others to the right.
std::string terminal_text(const Table& table);

// Text that may come from a user or a guest, without the characters that would command a terminal.
std::string printable(std::string text);

}  // namespace trigsim
