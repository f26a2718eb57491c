#pragma once

#include <string>
#include <vector>

#include "sim/cli/command.hpp"

namespace trigsim {

// Turns the options that are declared to it back into the words that would set them.
class OptionWords final : public Arguments {
 public:
  using Words = std::vector<std::string>;

  void required(const std::string& name, const std::string& /*value*/, std::string& target,
                const std::string& /*help*/) override {
    words.push_back(name + '=' + target);
  }
  void optional(const std::string& name, const std::string& value, std::string& target,
                const std::string& help) override {
    if (!target.empty()) required(name, value, target, help);
  }
  void repeated(const std::string& name, const std::string& value, Words& target,
                const std::string& help) override {
    for (auto& item : target) required(name, value, item, help);
  }
  void list(const std::string& name, const std::string& value, Words& target,
            const std::string& help) override {
    repeated(name, value, target, help);
  }
  void flag(const std::string& name, bool& target, const std::string& /*help*/) override {
    if (target) words.push_back(name);
  }
  void example(const std::string& /*command_line*/) override {}

  Words words;
};

}  // namespace trigsim
