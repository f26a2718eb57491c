#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/report/figure.hpp"
#include "sim/report/table.hpp"

namespace trigsim {

// Something for the reader to type, and what it does.
struct Recipe {
  std::string purpose;
  std::string command;
};

struct Page {
  std::string title;
  std::vector<std::string> problems;
  std::vector<std::string> paragraphs;
  std::vector<Recipe> recipes;
  std::vector<Chart> charts;
  std::vector<Picture> pictures;
  std::vector<Table> tables;
  std::string settings;
};

// `options` choose the point, if the report is a scan's.
Recipe slowest_event_recipe(std::int64_t event, double microseconds,
                            const std::string& options = {});

// One file that needs no network. All of the page's text is shown as text, whatever it holds.
std::string page_html(const Page& page);

}  // namespace trigsim
