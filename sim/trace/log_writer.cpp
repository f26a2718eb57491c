#include "sim/files/output_file.hpp"
#include "sim/trace/wave_writer.hpp"

namespace trigsim {
namespace {

class LogWriter final : public WaveWriter {
 public:
  LogWriter(const std::filesystem::path& file, std::string_view header) : file_(file) {
    put_line(header);
  }

  void enter_scope(const std::string& /*name*/) override {}
  void leave_scope() override {}
  void declare(const std::string& /*name*/, const Signal& /*signal*/) override {}

  void write(Time /*time*/, std::span<const SignalId> changed,
             std::span<const SignalValue> values) override {
    for (const SignalId signal : changed) {
      if (!values[signal].text.empty()) put_line(values[signal].text);
    }
  }

  std::int64_t bytes_written() const override { return bytes_; }
  void close(Time /*end*/) override { file_.close(); }

 private:
  void put_line(std::string_view text) {
    file_.write(text);
    file_.write("\n");
    bytes_ += std::ssize(text) + 1;
  }

  OutputFile file_;
  std::int64_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<WaveWriter> open_log(const std::filesystem::path& file, std::string_view header) {
  return std::make_unique<LogWriter>(file, header);
}

}  // namespace trigsim
