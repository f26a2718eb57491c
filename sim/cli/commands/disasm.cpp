#include <iostream>

#include "firmware/toolchain/listing.hpp"
#include "sim/cli/compiler_options.hpp"
#include "sim/scenario/spelling.hpp"
#include "sim/system/network/whole_file.hpp"

namespace trigsim {
namespace {

class DisasmCommand : public Command {
 public:
  std::string name() const override { return "disasm"; }
  std::string summary() const override {
    return "List a boot file, or the code of a source, as assembly";
  }

  void declare(Arguments& arguments) override {
    arguments.required("PROGRAM", "FILE", program_, "A boot file, or a .occ or .s source");
    options_.declare(arguments);
    arguments.example("trigsim disasm farm.occ");
    arguments.example("trigsim disasm farm.btl > farm.s");
  }

  int run() override {
    const std::string extension = std::filesystem::path(program_).extension();
    if (same_ignoring_case(extension, ".occ") || same_ignoring_case(extension, ".s")) {
      std::cout << toolchain::listing(toolchain::compile(program_, options_.resolve()));
    } else {
      const std::string bytes = read_whole_file(program_);
      std::cout << toolchain::raw_listing({bytes.begin(), bytes.end()});
    }
    return 0;
  }

 private:
  std::string program_;
  CompilerOptions options_;
};

}  // namespace

std::unique_ptr<Command> disasm_command() { return std::make_unique<DisasmCommand>(); }

}  // namespace trigsim
