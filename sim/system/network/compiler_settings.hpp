#pragma once

#include "firmware/toolchain/compile.hpp"

// The compiler's options as a user types them. A fault throws InputError at `place`.
namespace trigsim {

toolchain::ErrorMode parse_error_mode(std::string_view text, const std::string& place);
void add_folder(toolchain::CompileOptions& options, const std::filesystem::path& folder,
                const std::string& place);
// `text` is NAME=VALUE.
void add_definition(toolchain::CompileOptions& options, const std::string& text,
                    const std::string& place);

}  // namespace trigsim
