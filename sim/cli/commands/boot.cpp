#include "sim/cli/execute.hpp"
#include "sim/cli/program_options.hpp"

namespace trigsim {
namespace {

class BootCommand : public Command {
 public:
  std::string name() const override { return "boot"; }
  std::string summary() const override {
    return "Boot a program on a transputer or a network, and serve its requests";
  }

  void declare(Arguments& arguments) override {
    arguments.optional("PROGRAM", "FILE", program_.program, "A boot file, or a .occ or .s source");
    program_.declare(arguments);
    arguments.optional("--link-socket", "FILE", program_.socket,
                       "Offer the host's link on this Unix socket; PROGRAM is then optional");
    options_.declare(arguments);
    options_.declare_watchers(arguments);
    arguments.example("trigsim boot hello.occ");
    arguments.example("trigsim boot raytrace16.btl --network raytrace16.map");
    arguments.example("trigsim boot oc.btl --env ISEARCH=libs/ -- hello.occ -t8");
  }

  int run() override {
    if (program_.program.empty() && program_.socket.empty()) {
      throw InputError("boot", "name a PROGRAM to boot; see trigsim boot --help");
    }
    return execute(program_.scenario(), program_.factory(true), options_, Reporting::quiet);
  }

 private:
  ProgramOptions program_;
  RunOptions options_;
};

}  // namespace

std::unique_ptr<Command> boot_command() { return std::make_unique<BootCommand>(); }

}  // namespace trigsim
