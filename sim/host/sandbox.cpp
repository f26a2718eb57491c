#include "sim/host/sandbox.hpp"

#include <algorithm>

#include "models/base/input_error.hpp"

namespace trigsim::host {

namespace fs = std::filesystem;

namespace {

fs::path resolved_folder(const fs::path& folder) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) throw InputError(folder.string(), "no such folder");
  return fs::canonical(folder);
}

}  // namespace

Sandbox::Sandbox(const fs::path& working_folder, const std::vector<fs::path>& allowed_folders)
    : folders_{resolved_folder(working_folder)} {
  for (const fs::path& folder : allowed_folders) folders_.push_back(resolved_folder(folder));
}

std::optional<fs::path> Sandbox::admit(const std::string& name) const {
  if (name.find('\0') != std::string::npos) return std::nullopt;
  const fs::path wanted = folders_.front() / name;
  std::error_code error;
  if (!fs::exists(wanted.parent_path(), error)) {
    // Nothing can be opened below a missing folder, so the name goes back as it came. Shortening
    // "missing/../link" to "link" would skip the check of that link.
    const bool inside = contains(fs::weakly_canonical(wanted, error));
    return inside ? std::optional(wanted) : std::nullopt;
  }
  fs::path entry = fs::canonical(wanted.parent_path(), error) / wanted.filename();
  if (error || !contains(entry.lexically_normal())) return std::nullopt;
  // A dangling link resolves to the empty path, which no folder contains.
  if (fs::is_symlink(entry, error) && !contains(fs::canonical(entry, error))) return std::nullopt;
  return entry;
}

bool Sandbox::contains(const fs::path& resolved) const {
  return std::ranges::any_of(folders_, [&](const fs::path& folder) {
    const auto [in_folder, below] =
        std::mismatch(folder.begin(), folder.end(), resolved.begin(), resolved.end());
    return in_folder == folder.end() && below != resolved.end();
  });
}

}  // namespace trigsim::host
