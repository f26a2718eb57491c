#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "models/base/input_error.hpp"
#include "models/base/time.hpp"
#include "sim/scenario/schema.hpp"
#include "sim/scenario/shipped.hpp"

namespace trigsim {

// A value in one of the user's own tables, such as farm.items, which firmware sees as a VAL.
struct UserConstant {
  using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<std::int64_t>>;

  std::string name;
  Value value;
  std::string place;
};

// A line of [expect]: limits on a number in summary.json.
struct Expectation {
  std::string key;
  std::optional<double> min;
  std::optional<double> max;
  std::string place;
};

// The settings of one run, each checked against the schema when it is set.
// Reading a key that has no value throws InputError.
class Scenario {
 public:
  struct Setting {
    std::vector<std::string> items;  // as written, with paths made absolute; one, unless a list
    std::string place;               // "file:line" or an option; empty for a default
  };
  using Settings = std::map<std::string, Setting, std::less<>>;

  // Starts with the defaults. The keys that every scenario has, such as `seed`, are added.
  // Default files are looked for in `folder` first.
  explicit Scenario(const Schema& schema, const std::filesystem::path& folder = shipped_root());

  // As --set does, for a key or an existing user constant. Throws InputError.
  void set(std::string_view key, std::string_view text, const std::string& place = "--set");
  // Relative paths start from `folder`.
  void set_items(std::string_view key, std::vector<std::string> items, const std::string& place,
                 const std::filesystem::path& folder = {});
  void define(UserConstant constant);
  void expect(Expectation expectation);

  bool has(std::string_view key) const;
  // Whether the value came from a file or an option, and not from the schema.
  bool given(std::string_view key) const;

  bool flag(std::string_view key) const;
  std::int64_t integer(std::string_view key) const;  // also a size or a bit rate
  double real(std::string_view key) const;           // also any quantity, in its Type's unit
  Time time(std::string_view key) const;
  Frequency frequency(std::string_view key) const;
  const std::string& text(std::string_view key) const;
  std::filesystem::path file(std::string_view key) const;  // absolute, and known to exist
  std::uint64_t seed() const;

  // A list that is not set is empty.
  std::vector<std::string> texts(std::string_view key) const;
  std::vector<double> reals(std::string_view key) const;
  std::vector<std::filesystem::path> files(std::string_view key) const;

  // The numbers N, ascending, for which some key "prefix.N.*" is set. The second [[device]] of a
  // file has the keys "device.1.*".
  std::vector<int> indices(std::string_view prefix) const;

  // "file:line: key", to begin a message about a value.
  std::string place(std::string_view key) const;
  // For faults that the schema cannot see: `throw scenario.error("device.1.link", "is in use")`.
  InputError error(std::string_view key, const std::string& cause) const;

  const Schema& schema() const { return schema_; }
  const Settings& settings() const { return settings_; }
  const std::vector<UserConstant>& constants() const { return constants_; }
  const std::vector<Expectation>& expectations() const { return expectations_; }

 private:
  const Key& declared(std::string_view key) const;
  const Key& known(std::string_view key, const std::string& place) const;

  Schema schema_;
  Settings settings_;
  std::vector<UserConstant> constants_;
  std::vector<Expectation> expectations_;
};

}  // namespace trigsim
