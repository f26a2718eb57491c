#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/base/probe.hpp"

namespace trigsim {

// Takes records in any order and gives them back by time; those of one time in the order they came.
// Each span of 4 us has its own list, so records that were reported far ahead cost nothing to hold.
class RecordQueue {
 public:
  struct Record {
    Time time;
    std::uint64_t bits;  // for text, where it starts among the texts
    SignalId signal;
    std::uint32_t text_size;
  };
  using Reader = std::function<void(std::span<const Record> records, std::string_view texts)>;

  void push(SignalId signal, Time time, std::uint64_t bits) {
    span_at(time).add({time, bits, signal, 0});
  }
  void push(SignalId signal, Time time, std::string_view text);

  // Removes the records before `end`, and passes them on in batches that split no instant.
  void pop_before(Time end, const Reader& read);

 private:
  static constexpr int digit_bits = 11;
  static constexpr int span_bits = 2 * digit_bits;

  struct Span {
    std::vector<Record> records;
    std::string texts;
    bool in_order = true;

    void add(const Record& record) {
      if (!records.empty() && record.time < records.back().time) in_order = false;
      records.push_back(record);
    }
  };
  using Spans = std::map<std::int64_t, Span>;

  Span& span_at(Time time) {
    const auto number = time.count() >> span_bits;
    return latest_ != nullptr && latest_->first == number ? latest_->second : find_span(number);
  }
  Span& find_span(std::int64_t number);
  void sort(std::vector<Record>& records);

  Spans spans_;
  Spans::value_type* latest_ = nullptr;
  std::vector<Spans::node_type> spare_;  // kept for their memory
  std::vector<Record> scratch_;
};

}  // namespace trigsim
