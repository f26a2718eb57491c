#include <fstapi.h>

#include <cerrno>
#include <cstring>
#include <vector>

#include "models/base/input_error.hpp"
#include "sim/trace/wave_writer.hpp"

namespace trigsim {
namespace {

// The library holds a block in memory, and only a finished block counts towards the file's size.
constexpr std::size_t changes_per_block = 1 << 20;

class FstWriter final : public WaveWriter {
 public:
  explicit FstWriter(const std::filesystem::path& file)
      : file_(file), context_(fstWriterCreate(file.c_str(), 1), fstWriterClose) {
    if (!context_) throw fault(errno);
    fstWriterSetPackType(context(), FST_WR_PT_LZ4);
    fstWriterSetTimescaleFromString(context(), "1ps");
    fstWriterSetVersion(context(), "trigsim");
    fstWriterSetDate(context(), "undated");  // the same run writes the same bytes
  }

  void enter_scope(const std::string& name) override {
    fstWriterSetScope(context(), FST_ST_VCD_MODULE, name.c_str(), nullptr);
  }
  void leave_scope() override { fstWriterSetUpscope(context()); }

  void declare(const std::string& name, const Signal& signal) override {
    const auto create = [&](fstVarType type, int width, const std::string& range) {
      const auto handle =
          fstWriterCreateVar(context(), type, FST_VD_IMPLICIT, width, (name + range).c_str(), 0);
      variables_.push_back({handle, type, width});
    };
    if (signal.kind == Signal::Kind::real) {
      create(FST_VT_VCD_REAL, 64, "");
    } else if (signal.kind == Signal::Kind::text) {
      create(FST_VT_GEN_STRING, 0, "");
    } else {
      create(FST_VT_VCD_WIRE, signal.width,
             signal.width == 1 ? "" : " [" + std::to_string(signal.width - 1) + ":0]");
    }
  }

  void write(Time time, std::span<const SignalId> changed,
             std::span<const SignalValue> values) override {
    errno = 0;
    const bool block_full = changes_in_block_ >= changes_per_block;
    if (block_full) fstWriterFlushContext(context());
    fstWriterEmitTimeChange(context(), time.count());
    for (const SignalId signal : changed) emit(variables_[signal], values[signal]);
    check();
    last_time_ = time;
    changes_in_block_ = (block_full ? 0 : changes_in_block_) + changed.size();
    if (block_full) bytes_ = file_size(file_);
  }

  std::int64_t bytes_written() const override { return bytes_; }

  void close(Time end) override {
    errno = 0;
    if (end > last_time_) fstWriterEmitTimeChange(context(), end.count());
    context_.reset();
    check();
  }

 private:
  struct Variable {
    fstHandle handle;
    fstVarType type;
    int width;
  };

  void emit(const Variable& variable, const SignalValue& value) {
    if (variable.type == FST_VT_GEN_STRING) {
      const auto text = value.text.empty() ? " " : std::string_view(value.text);
      fstWriterEmitVariableLengthValueChange(context(), variable.handle, text.data(), text.size());
    } else if (variable.type == FST_VT_VCD_REAL) {
      fstWriterEmitValueChange(context(), variable.handle, &value.bits);
    } else if (!value.text.empty()) {
      fstWriterEmitValueChange(context(), variable.handle, value.text.data());
    } else {
      fstWriterEmitValueChange64(context(), variable.handle, variable.width, value.bits);
    }
  }

  // The library ignores failed writes, which leave their mark only in errno.
  void check() const {
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO) throw fault(errno);
  }

  InputError fault(int number) const {
    return {file_, std::string("cannot write: ") + std::strerror(number)};
  }

  void* context() const { return context_.get(); }

  std::filesystem::path file_;
  std::unique_ptr<void, void (*)(void*)> context_;
  std::vector<Variable> variables_;
  std::size_t changes_in_block_ = 0;
  std::int64_t bytes_ = 0;
  Time last_time_{};
};

}  // namespace

std::unique_ptr<WaveWriter> open_fst(const std::filesystem::path& file) {
  return std::make_unique<FstWriter>(file);
}

}  // namespace trigsim
