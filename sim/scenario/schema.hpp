#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace trigsim {

enum class Type {
  flag,
  integer,
  real,
  text,
  file,      // or a folder; relative to the file that names it
  firmware,  // a file, looked for beside the scenario and then among the shipped applications
  // Quantities carry a unit, and are read in the one named here.
  time,         // s
  frequency,    // Hz
  size,         // bytes
  bit_rate,     // bit/s
  energy,       // GeV, also for momentum and mass
  length,       // cm
  speed,        // cm/s
  angle,        // rad
  field,        // T
  voltage,      // V
  slew_rate,    // V/s
  resistance,   // ohm
  capacitance,  // F
};

// One setting. Its default and its limits are written as a user would write them: "39us".
struct Key {
  std::string name;  // a part that is just N stands for any number: "network.node.N.memory"
  Type type = Type::text;
  std::string fallback;  // empty: unset until the user sets it
  std::string help;      // one phrase, without a full stop
  std::string min;       // ">0V" excludes the limit itself
  std::string max;
  std::vector<std::string> choices;
  bool list = false;  // an array in a file; separated by commas in `fallback` and after --set
};

using Schema = std::vector<Key>;

// The keys of all the parts, in order. A key that two parts declare is kept once.
Schema join(const std::vector<Schema>& parts);

// The keys that every scenario has.
Schema common_settings();

// Null when the schema has no such key.
const Key* find_key(const Schema& schema, std::string_view name);

}  // namespace trigsim
