#include "firmware/toolchain/check/front_end.hpp"

#include <algorithm>

#include "firmware/toolchain/check/checker.hpp"
#include "firmware/toolchain/source/libraries.hpp"
#include "firmware/toolchain/source/sources.hpp"

namespace trigsim::toolchain {

std::string FrontEnd::read_program(int file, const std::map<std::string, Setting>& constants) {
  Names names;
  Checker checker(*this, tree_, names, diagnostics_, false);
  Definitions definitions;
  for (const auto& [key, value] : constants) {
    std::string& name = tree_.texts.emplace_back(key);
    std::ranges::replace(name, '_', '.');
    checker.predefine(name, value);
    if (const auto* truth = std::get_if<bool>(&value)) definitions[name] = *truth;
    if (const auto* number = std::get_if<std::int64_t>(&value)) definitions[name] = *number;
  }
  const Syntax& program = read(file, std::move(definitions));
  diagnostics_.throw_if_any();
  checker.program(program);
  diagnostics_.throw_if_any();
  return files_.front().option_letters;
}

Symbol* FrontEnd::built_in(std::string_view name) {
  for (const auto& [file, names] : libraries_) {
    if (Symbol* symbol = names.find(name); symbol != nullptr && symbol->routine != nullptr)
      return symbol;
  }
  // Reading a whole library would take longer than most programs do, so look for the heading.
  for (const LibraryFile& file : library_files()) {
    const auto declares = [&](std::string_view keyword) {
      return file.text.find(fmt::format("{} {} (", keyword, name)) != std::string_view::npos;
    };
    if (!file.name.starts_with("runtime/") || libraries_.contains(file.name)) continue;
    if (!declares("FUNCTION") && !declares("PROC")) continue;
    Names& names = libraries_[file.name];
    Checker(*this, tree_, names, diagnostics_, true)
        .library(read(*sources_.find_built_in(file.name), {}));
    return names.find(name);
  }
  return nullptr;
}

const Syntax& FrontEnd::read(int file, Definitions definitions) {
  files_.push_back(preprocess(sources_, file, std::move(definitions)));
  return parse(files_.back().tokens, syntax_, diagnostics_);
}

}  // namespace trigsim::toolchain
