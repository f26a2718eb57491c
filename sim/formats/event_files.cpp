#include "sim/formats/event_files.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "sim/formats/hepmc.hpp"
#include "sim/formats/space_points.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

// What people, editors and file managers leave in a folder beside the data.
bool is_clutter(const std::string& name) {
  constexpr std::array starts{".",       "~$",        "__MACOSX",   "readme",
                              "license", "thumbs.db", "desktop.ini"};
  return name.ends_with('~') || std::ranges::any_of(starts, [&](const char* start) {
           return strncasecmp(name.c_str(), start, std::strlen(start)) == 0;
         });
}

std::vector<fs::path> files_in(const fs::path& folder) try {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (is_clutter(entry->path().filename().string())) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory()) {
      files.push_back(entry->path());
    }
  }
  if (files.empty()) throw InputError(folder.string(), "the folder holds no event files");
  std::ranges::sort(files, [](const fs::path& left, const fs::path& right) {
    return strverscmp(left.c_str(), right.c_str()) < 0;
  });
  return files;
} catch (const fs::filesystem_error& fault) {
  throw InputError(folder.string(), "cannot be listed: " + fault.code().message());
}

class EventFiles final : public EventStream {
 public:
  EventFiles(const std::vector<fs::path>& paths, const DetectorConfig& config, std::uint64_t seed,
             FileCounts* counts)
      : detector_(config, seed), counts_(counts != nullptr ? counts : &unwatched_) {
    for (const fs::path& path : paths) {
      std::error_code reported_on_opening;
      if (fs::is_directory(path, reported_on_opening)) {
        std::ranges::move(files_in(path), std::back_inserter(files_));
      } else {
        files_.push_back(path);
      }
    }
  }

  bool next(Event& event) override {
    event.index = index_;
    while (!file_ || !file_->read(event)) {
      if (opened_ == files_.size()) return false;
      open(files_[opened_++]);
    }
    ++index_;
    return true;
  }

 private:
  void open(const fs::path& path) {
    LineReader lines(path);
    if (!lines.advance()) throw InputError(path.string(), "the file is empty");
    if (starts_hepmc(lines.line())) {
      ++counts_->hepmc;
      file_ = read_hepmc(std::move(lines), detector_);
    } else {
      file_ = read_space_points(std::move(lines), detector_.geometry(), *counts_);
    }
  }

  Detector detector_;
  FileCounts unwatched_;
  FileCounts* counts_;
  std::vector<fs::path> files_;
  std::size_t opened_ = 0;
  std::unique_ptr<EventFile> file_;
  std::int64_t index_ = 0;
};

}  // namespace

std::unique_ptr<EventStream> read_events(const std::vector<fs::path>& paths,
                                         const DetectorConfig& detector, std::uint64_t seed,
                                         FileCounts* counts) {
  return std::make_unique<EventFiles>(paths, detector, seed, counts);
}

}  // namespace trigsim
