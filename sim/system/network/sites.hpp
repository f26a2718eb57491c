#pragma once

#include <string>
#include <unordered_map>

#include "models/isa/program.hpp"

namespace trigsim {

// Where an instruction comes from.
struct Site {
  const isa::LineEntry* line = nullptr;
  const isa::Frame* frame = nullptr;
  std::string text;  // such as "farm.occ:12 in worker"; empty without source
};

// Remembers what a line map says of each address, for those who ask at every step.
class Sites {
 public:
  explicit Sites(const isa::LineMap& lines) : lines_(lines) {}

  // The reference stays valid.
  const Site& at(Word address);

 private:
  const isa::LineMap& lines_;
  std::unordered_map<Word, Site> known_;
};

// Without its folder, so that what is written does not depend on where the source lay.
std::string file_name(const isa::LineMap& lines, int file);

// As Site::text, but the address if there is no source.
std::string place_of(const isa::LineMap& lines, Word address);

}  // namespace trigsim
