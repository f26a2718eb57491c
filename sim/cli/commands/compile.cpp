#include "firmware/toolchain/compile.hpp"

#include <algorithm>

#include "firmware/toolchain/listing.hpp"
#include "models/base/input_error.hpp"
#include "sim/cli/compiler_options.hpp"
#include "sim/files/output_file.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view map_heading = "Written by trigsim compile, which will overwrite it";

class CompileCommand : public Command {
 public:
  std::string name() const override { return "compile"; }
  std::string summary() const override {
    return "Compile occam, or assemble a .s file, into a boot file and its map";
  }

  void declare(Arguments& arguments) override {
    arguments.required("SOURCE", "FILE", source_, "An occam program, or assembly in a .s file");
    arguments.optional("-o,--output", "FILE", output_,
                       "The boot file; by default SOURCE's name with .btl, in the working folder");
    options_.declare(arguments);
    arguments.example("trigsim compile farm.occ -o farm.btl --define farm.items=100");
  }

  int run() override {
    const isa::Program program = toolchain::compile(source_, options_.resolve());
    const fs::path boot = output_.empty() ? fs::path(source_).filename().replace_extension(".btl")
                                          : fs::path(output_);
    const fs::path map = fs::path(boot).replace_extension(".map");
    if (boot == map)
      throw InputError("--output", "the map is written to " + map.string() + "; name a .btl file");
    std::vector<std::string> sources = program.processors[0].map.files;
    sources.push_back(source_);
    std::error_code absent;
    for (const std::string& source : sources) {
      if (fs::equivalent(source, boot, absent) || fs::equivalent(source, map, absent)) {
        throw InputError("--output", "this would overwrite the source " + source);
      }
    }
    if (fs::is_regular_file(map, absent) && !read_file(map).starts_with(map_heading)) {
      throw InputError(map.string(),
                       "is not a map that compile wrote; move it, or name another --output");
    }
    write_file(boot, std::string(program.boot_file.begin(), program.boot_file.end()));
    write_file(map, std::string(map_heading) + "\n\n" + toolchain::map_text(program));
    return 0;
  }

 private:
  std::string source_;
  std::string output_;
  CompilerOptions options_;
};

}  // namespace

std::unique_ptr<Command> compile_command() { return std::make_unique<CompileCommand>(); }

}  // namespace trigsim
