#include "firmware/toolchain/compile.hpp"
#include "models/base/input_error.hpp"

namespace trigsim::toolchain {

[[gnu::weak]] isa::Program compile(const std::filesystem::path& source, const CompileOptions&) {
  throw InputError(source.string(), "this build has no compiler");
}

}  // namespace trigsim::toolchain
