#include "tests/support/vcd.hpp"

#include <sstream>
#include <stdexcept>

namespace trigsim::test {
namespace {

// The path of each identifier code.
std::map<std::string, std::string> read_header(std::istream& words) {
  std::map<std::string, std::string> paths;
  std::string scope;
  std::string skipped;
  std::string code;
  std::string name;
  for (std::string word; words >> word && word != "$enddefinitions";) {
    if (word == "$scope" && words >> skipped >> name) scope += '.' + name;
    if (word == "$upscope") scope.erase(scope.rfind('.'));
    if (word == "$var" && words >> skipped >> skipped >> code >> name) {
      auto& path = paths[code] = scope;
      path.append(".").append(name);
      path.erase(0, path.find('.', 1) + 1);
    }
  }
  return paths;
}

}  // namespace

const std::string& Wave::at(Time time) const {
  const auto after = changes.upper_bound(time);
  if (after == changes.begin()) throw std::out_of_range("before the trace");
  return std::prev(after)->second;
}

std::uint64_t Wave::bits_at(Time time) const { return std::stoull(at(time), nullptr, 2); }

std::map<std::string, Wave> parse_vcd(const std::string& text) {
  std::istringstream words(text);
  const auto paths = read_header(words);
  std::map<std::string, Wave> waves;
  Time time{-1};
  for (std::string word; words >> word;) {
    std::string rest = word.substr(1);
    if (word.front() == '#') {
      if (std::stoll(rest) <= time.count()) throw std::runtime_error("time goes back to " + word);
      time = Time{std::stoll(rest)};
    } else if (word.front() == '0' || word.front() == '1') {
      waves[paths.at(rest)].changes[time] = word.front();
    } else if (word.front() != '$' && words >> word) {
      waves[paths.at(word)].changes[time] = std::move(rest);
    }
  }
  return waves;
}

}  // namespace trigsim::test
