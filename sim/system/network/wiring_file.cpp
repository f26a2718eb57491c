#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <set>
#include <span>

#include "models/base/input_error.hpp"
#include "sim/system/network/whole_file.hpp"
#include "sim/system/network/wiring.hpp"

namespace trigsim {
namespace {

using Words = std::span<const std::string>;

struct Line {
  std::vector<std::string> words;  // in lower case; there is at least one
  std::string place;
};

std::vector<Line> read_lines(const std::filesystem::path& file) {
  std::string text = read_whole_file(file);
  if (text.find('\0') != std::string::npos) {
    throw InputError(file.string(), "it is not plain text; save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  boost::replace_all(text, "\r\n", "\n");
  boost::replace_all(text, "\u00A0", " ");
  boost::to_lower(text);
  std::vector<std::string> rows;
  boost::split(rows, text, boost::is_any_of("\r\n"));
  std::vector<Line> lines;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::string content = boost::trim_copy(rows[index].substr(0, rows[index].find("--")));
    if (content.empty()) continue;
    Line& line = lines.emplace_back(Line{{}, fmt::format("{}:{}", file.string(), index + 1)});
    boost::split(line.words, content, boost::is_space(), boost::token_compress_on);
  }
  return lines;
}

void attach_host(Wiring& wiring, LinkAddress link, const std::string& place) {
  if (wiring.host && wiring.host != link) {
    throw InputError(place, "the host is already on link " + to_string(*wiring.host));
  }
  wiring.host = link;
  wiring.add_node(link.unit, place);
}

// "processor 1 link 2"
std::optional<LinkAddress> processor_link(Words words, const std::string& place) {
  if (words.size() != 4 || words[0] != "processor" || words[2] != "link") return std::nullopt;
  return parse_link(words[1] + "." + words[3], place);
}

// "Connect HOST to processor 0 link 0", or two processors, or a processor and another edge
void read_connection(Wiring& wiring, const Line& line) {
  const auto to = std::ranges::find(line.words, "to");
  const Words left(line.words.begin() + 1, to);
  const Words right(to == line.words.end() ? to : to + 1, line.words.end());
  const auto a = processor_link(left, line.place);
  const auto b = processor_link(right, line.place);
  const Words edge = a ? right : left;
  if (a && b) {
    wiring.add({*a, *b, line.place});
  } else if ((!a && !b) || edge.size() != 1 || edge[0] == "processor") {
    throw InputError(line.place,
                     "expected \"Connect processor N link L to processor N link L\", "
                     "with HOST in place of one end");
  } else if (edge[0] == "host") {
    attach_host(wiring, a ? *a : *b, line.place);
  }
}

// "Memory map for 'name' processor 3 T800". The later 32-bit chips run as the ones they extend.
void read_processor(Wiring& wiring, const Line& line) {
  const Words last = Words(line.words).last(3);
  const auto number = parse_count(last[1]);
  if (last[0] != "processor" || !number) return;
  const std::string& type = last[2];
  wiring.add_node(*number, line.place);
  const std::set<std::string> as_t414{"t4", "t400", "t425", "ta", "tb"};
  const std::set<std::string> as_t800{"t8", "t801", "t805"};
  wiring.nodes[*number] = as_t414.contains(type)   ? Chip::t414
                          : as_t800.contains(type) ? Chip::t800
                                                   : parse_chip(type, line.place);
}

Wiring read_map(const std::vector<Line>& lines) {
  Wiring wiring;
  for (const Line& line : lines) {
    const auto has = [&](const char* word) { return std::ranges::count(line.words, word) > 0; };
    // A map has many other lines, but a damaged connection must not pass for one of them.
    if (line.words[0] == "connect" || (has("to") && has("link"))) read_connection(wiring, line);
    if (line.words[0] == "memory" && line.words.size() >= 3) read_processor(wiring, line);
  }
  return wiring;
}

// A row is a node's number, then for each link "host", "-" or "NODE-LINK". Most wires are listed
// from both ends.
Wiring read_table(const std::vector<Line>& lines) {
  // These place t4's processes on hosts, which means nothing here.
  const std::set<std::string> placements{"link", "network", "port", "scale", "node", "address"};
  Wiring wiring;
  std::set<std::pair<LinkAddress, LinkAddress>> listed;
  std::set<int> rows;
  for (const auto& [words, place] : lines) {
    if (placements.contains(words[0])) continue;
    const auto node = parse_count(words[0]);
    if (!node || words.size() > 1 + links_per_chip) {
      throw InputError(place,
                       "expected a node's number and up to four links, such as "
                       "\"0 host - 1-1\"");
    }
    if (!rows.insert(*node).second) {
      throw InputError(place, fmt::format("node {} has a row already", *node));
    }
    wiring.add_node(*node, place);
    for (int link = 0; link + 1 < std::ssize(words); ++link) {
      const std::string& entry = words[link + 1];
      const LinkAddress near{*node, link};
      if (entry == "host") attach_host(wiring, near, place);
      if (entry == "host" || entry == "-") continue;
      const std::size_t dash = entry.find('-');
      if (dash == std::string::npos || !parse_count(entry.substr(0, dash))) {
        throw InputError(place, fmt::format("{:?} should be host, - or NODE-LINK", entry));
      }
      const LinkAddress far = parse_link(boost::replace_first_copy(entry, "-", "."), place);
      if (!listed.contains({far, near})) wiring.add({near, far, place});
      listed.emplace(near, far);
    }
  }
  return wiring;
}

}  // namespace

Wiring read_wiring(const std::filesystem::path& file) {
  const std::vector<Line> lines = read_lines(file);
  const bool is_map = std::ranges::any_of(lines, [](const Line& line) {
    return line.words[0] == "connect" || line.words[0] == "memory";
  });
  Wiring wiring = is_map ? read_map(lines) : read_table(lines);
  if (wiring.nodes.empty()) throw InputError(file.string(), "it describes no processor");
  return wiring;
}

}  // namespace trigsim
