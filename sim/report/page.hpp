#pragma once

#include <string>
#include <vector>

#include "sim/report/figure.hpp"
#include "sim/report/table.hpp"

namespace trigsim {

struct Page {
  std::string title;
  std::vector<std::string> problems;
  std::vector<std::string> paragraphs;
  std::vector<Chart> charts;
  std::vector<Picture> pictures;
  std::vector<Table> tables;
  std::string settings;
};

// One file that needs no network. All of the page's text is shown as text, whatever it holds.
std::string page_html(const Page& page);

}  // namespace trigsim
