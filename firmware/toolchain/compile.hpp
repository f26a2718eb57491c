#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "firmware/toolchain/options.hpp"
#include "models/isa/program.hpp"

namespace trigsim::toolchain {

struct CompileOptions {
  // Searched after the including file's folder, and before the libraries built into trigsim.
  std::vector<std::filesystem::path> include_folders;
  // For a program without a PLACED PAR, and for a PROCESSOR that names no type.
  Chip chip = Chip::t800;
  // If set, replaces the chip that the source gives the PROCESSOR with this number.
  std::function<Chip(int number, Chip in_source)> chip_of;
  // The bytes of memory, on-chip ones included, of the PROCESSOR with this number.
  std::function<Word(int number)> memory_of = [](int) { return Word{2} << 20; };
  // Visible everywhere as VALs, unless the source declares the name. `_` in a key becomes `.`.
  std::map<std::string, Setting> constants;
  ErrorMode error_mode = ErrorMode::halt;
  // Ranges of subscripts, segments and conversions, at run time.
  bool range_checks = true;
  // Aliasing, and the use of variables and channels in parallel, at compile time.
  bool usage_checks = true;
};

// Compiles occam, or assembles a file that ends in `.s`. Throws InputError, whose text has for each
// fault a line "file:line:column: cause", the source line and a caret.
isa::Program compile(const std::filesystem::path& source, const CompileOptions& options = {});

// As `compile`, for text that is not in a file. `name` stands for the file in messages.
isa::Program compile_text(std::string_view text, const std::filesystem::path& name,
                          const CompileOptions& options = {});

}  // namespace trigsim::toolchain
