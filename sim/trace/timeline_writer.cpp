#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <map>
#include <utility>
#include <vector>

#include "sim/files/output_file.hpp"
#include "sim/trace/wave_writer.hpp"

namespace trigsim {
namespace {

std::string json_text(std::string_view text) {
  return boost::json::serialize(boost::json::string_view(text));
}

// Each top scope is one of the format's processes, and each signal in it a thread.
class TimelineWriter final : public WaveWriter {
 public:
  explicit TimelineWriter(const std::filesystem::path& file) : file_(file) {
    file_.write(R"({"displayTimeUnit":"ns","traceEvents":[)");
  }

  void enter_scope(const std::string& /*name*/) override {}
  void leave_scope() override {}

  void declare(const std::string& /*name*/, const Signal& signal) override {
    const std::size_t dot = signal.path.find('.');
    const std::string scope = signal.path.substr(0, dot);
    const auto [group, is_new] = groups_.try_emplace(scope, groups_.size() + 1);
    if (is_new) put_name("process_name", fmt::format(R"("pid":{})", group->second), scope);
    tracks_.push_back(
        {signal.path.substr(dot + 1),
         fmt::format(R"("pid":{},"tid":{})", group->second, first_thread + tracks_.size()),
         signal.kind == Signal::Kind::text});
  }

  void write(Time time, std::span<const SignalId> changed,
             std::span<const SignalValue> values) override {
    for (const SignalId signal : changed) {
      Track& track = tracks_[signal];
      if (track.is_text) {
        end_slice(track, time);
        if (!values[signal].text.empty()) begin_slice(track, time, values[signal].text);
      } else {
        put_at('C', track, time,
               fmt::format(R"(,"name":{},"args":{{"value":{}}})", json_text(track.name),
                           values[signal].bits));
      }
    }
  }

  std::int64_t bytes_written() const override { return bytes_; }

  void close(Time end) override {
    for (Track& track : tracks_) end_slice(track, end);
    file_.write("\n]}\n");
    file_.close();
  }

 private:
  // A viewer takes a thread with its process's number for the main one.
  static constexpr std::size_t first_thread = 10'000;

  struct Track {
    std::string name;
    std::string ids;
    bool is_text = false;
    bool is_named = false;
    bool is_open = false;
  };

  // A track that stays empty never appears.
  void begin_slice(Track& track, Time time, std::string_view name) {
    if (!std::exchange(track.is_named, true)) put_name("thread_name", track.ids, track.name);
    put_at('B', track, time, R"(,"name":)" + json_text(name));
    track.is_open = true;
  }

  void end_slice(Track& track, Time time) {
    if (std::exchange(track.is_open, false)) put_at('E', track, time, "");
  }

  void put_name(std::string_view what, std::string_view ids, std::string_view name) {
    put(fmt::format(R"({{"ph":"M",{},"name":"{}","args":{{"name":{}}}}})", ids, what,
                    json_text(name)));
  }

  // The format counts in microseconds.
  void put_at(char phase, const Track& track, Time time, std::string_view rest) {
    put(fmt::format(R"({{"ph":"{}",{},"ts":{}.{:06}{}}})", phase, track.ids, time / 1us,
                    (time % 1us).count(), rest));
  }

  void put(std::string_view event) {
    file_.write(bytes_ == 0 ? "\n" : ",\n");
    file_.write(event);
    bytes_ += std::ssize(event) + 2;
  }

  OutputFile file_;
  std::map<std::string, std::size_t> groups_;
  std::vector<Track> tracks_;
  std::int64_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<WaveWriter> open_timeline(const std::filesystem::path& file) {
  return std::make_unique<TimelineWriter>(file);
}

}  // namespace trigsim
