#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/scenario/scenario.hpp"

namespace trigsim {

// A file or folder that a setting names.
struct Input {
  std::string key;
  std::string value;
  std::filesystem::path path;
  // What a copy needs: the file, the visible files under a folder, or a source and those that it
  // includes.
  std::vector<std::filesystem::path> files;
};

std::vector<Input> inputs_of(const Scenario& scenario);

// Copies the files of `input` to the same places under `to` that they have under `from`.
void copy_input(const Input& input, const std::filesystem::path& from,
                const std::filesystem::path& to);

// Where each copied input now is, by its value in the scenario.
using MovedInputs = std::map<std::string, std::string>;

// Copies the inputs into `folder`/inputs, apart from pipes and large data files.
MovedInputs keep_inputs(const Scenario& scenario, const std::filesystem::path& folder);

}  // namespace trigsim
