#include "sim/trace/view.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "models/base/input_error.hpp"
#include "sim/cli/command.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

fs::path save_file_of(const fs::path& path) {
  if (!exists(path)) throw InputError(path, "no such folder or waveform");
  if (is_directory(path)) {
    if (exists(path / "trace.gtkw")) return path / "trace.gtkw";
    throw InputError(path, "holds no waveform; run it again with --trace-event N or --trace FILE");
  }
  auto own = fs::path(path).replace_extension(".gtkw");
  return exists(own) ? own : path.parent_path() / "trace.gtkw";
}

class OpenView final : public Command {
 public:
  std::string name() const override { return "view"; }
  std::string summary() const override { return "Open a run's waveform in GTKWave"; }

  void declare(Arguments& arguments) override {
    arguments.required("DIR", "", path_, "A run's folder, or a waveform that trigsim wrote");
    arguments.example("trigsim view runs/0001");
  }

  int run() override {
    // Absolute, so that no name can pass for an option.
    const auto save_file = absolute(save_file_of(path_));
    const bool named = is_regular_file(fs::path(path_)) && !equivalent(save_file, path_);
    const auto waveform = named ? fs::absolute(path_) : waveform_of(save_file);
    if (!exists(waveform)) throw InputError(waveform, "the waveform is no longer there");
    execlp("gtkwave", "gtkwave", "--rcvar", "splash_disable on", "--rcvar",
           "do_initial_zoom_fit off", waveform.c_str(), save_file.c_str(), nullptr);
    throw InputError("gtkwave",
                     std::strerror(errno) + std::string("; install the gtkwave package"));
  }

 private:
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> view_command() { return std::make_unique<OpenView>(); }

}  // namespace trigsim
