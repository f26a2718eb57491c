#include <catch2/catch.hpp>
#include <fstream>

#include "tests/support/files.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

// The folders that the files under `folder` may include, apart from their own.
struct Layer {
  std::string folder;
  Names below;
};

// The first that holds a file applies.
const std::vector<Layer> layers = {
    {"models/base/", {}},
    {"models/isa/", {"models/base/"}},
    {"models/", {}},
    {"firmware/toolchain/", {"models/base/", "models/isa/"}},
    {"sim/cli/", {"models/", "firmware/", "sim/"}},
    {"sim/system/",
     {"models/", "firmware/", "sim/files/", "sim/formats/", "sim/host/", "sim/modules/",
      "sim/report/", "sim/scenario/"}},
    {"sim/scan/", {"models/base/", "sim/files/", "sim/report/", "sim/scenario/"}},
    {"sim/report/", {"models/base/", "sim/scenario/"}},
    {"sim/modules/", {"models/", "sim/host/"}},
    {"sim/", {"models/", "sim/files/"}},
};

const Names project = {"models/", "firmware/", "hw/", "sim/", "tests/", "."};
const Names kernel = {"systemc", "sysc/", "tlm"};
const Names input_output = {"iostream", "fstream",  "filesystem", "cstdio",
                            "stdio.h",  "unistd.h", "fcntl.h",    "fmt/os.h"};

bool starts_with_any(const std::string& text, const Names& prefixes) {
  return std::ranges::any_of(prefixes, [&](auto& prefix) { return text.starts_with(prefix); });
}

bool is_allowed(const std::string& file, const std::string& header) {
  const bool verilated = header.starts_with("verilated") ||
                         (header.starts_with('V') && header.find('/') == std::string::npos);
  if (verilated) return file.starts_with("sim/modules/");
  if (starts_with_any(header, kernel)) {
    return starts_with_any(file, {"sim/modules/", "sim/system/", "sim/cli/main.cpp"});
  }
  if (starts_with_any(header, input_output)) return !file.starts_with("models/");
  if (!starts_with_any(header, project)) return true;

  const auto layer =
      std::ranges::find_if(layers, [&](auto& layer) { return file.starts_with(layer.folder); });
  if (layer == layers.end()) return false;
  // Each folder directly under sim/ is a layer of its own.
  const auto own = layer->folder == "sim/" ? file.substr(0, file.find('/', 4) + 1) : layer->folder;
  return header.starts_with(own) || starts_with_any(header, layer->below);
}

Names headers_of(const fs::path& file) {
  Names headers;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (!line.starts_with("#include") && !line.starts_with("`include")) continue;
    const auto start = line.find_first_of("<\"") + 1;
    headers.push_back(line.substr(start, line.find_first_of(">\"", start) - start));
  }
  return headers;
}

struct Scan {
  int includes = 0;
  Names faults;
};

Scan scan(const fs::path& root) {
  Scan scan;
  for (const auto* top : {"models", "firmware", "hw", "sim"}) {
    if (!exists(root / top)) continue;
    for (const auto& entry : fs::recursive_directory_iterator(root / top)) {
      if (!entry.is_regular_file()) continue;
      const std::string file = entry.path().lexically_relative(root);
      for (const auto& header : headers_of(entry.path())) {
        ++scan.includes;
        if (!is_allowed(file, header))
          scan.faults.push_back(fs::path(file) += " includes " + header);
      }
    }
  }
  return scan;
}

TEST_CASE("dependencies run one way") {
  const auto [includes, faults] = scan(test::source_folder());
  CHECK(includes > 500);
  for (const auto& fault : faults) FAIL_CHECK(fault);
}

TEST_CASE("the layering check finds a planted fault") {
  const auto [file, header] = GENERATE(table<std::string, std::string>({
      {"models/link/a.hpp", "sim/modules/link.hpp"},
      {"models/link/a.hpp", "../../sim/modules/link.hpp"},
      {"models/link/a.cpp", "systemc"},
      {"models/link/a.cpp", "fstream"},
      {"models/base/a.hpp", "models/isa/chip.hpp"},
      {"firmware/toolchain/a.cpp", "models/transputer/config.hpp"},
      {"sim/system/a.cpp", "Vcontiguity.h"},
      {"sim/system/a.cpp", "sim/cli/command.hpp"},
      {"sim/trace/a.cpp", "sim/report/results.hpp"},
      {"sim/cli/a.cpp", "tests/support/files.hpp"},
      {"hw/link/a.sv", "sim/modules/a.svh"},
  }));
  const test::ScratchFolder root;
  root.write(file, "#include <vector>\n#include \"" + header + "\"\n");
  CHECK(scan(root.path()).faults == Names{file + " includes " + header});
}

}  // namespace
}  // namespace trigsim
