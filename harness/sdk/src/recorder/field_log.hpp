#pragma once

#include <algorithm>
#include <memory>
#include <samestep/dump_file.hpp>
#include <samestep/recorder.hpp>
#include <samestep/text.hpp>
#include <string>
#include <utility>
#include <vector>

namespace samestep {

/// Writes each frame's fields, less those that are as they were on the frame before.
class Recorder::FieldLog final : private detail::FieldWriter {
 public:
  FieldLog(std::unique_ptr<Sink> sink, std::uint64_t most_bytes)
      : FieldWriter(Detail::target_paths), sink_(std::move(sink)), room_(most_bytes) {}

  /// False once the file is full, or cannot be written.
  bool append(std::uint32_t frame, const StateView& state) {
    count_ = 0;
    state.write_fields(*this);
    fields_.resize(count_);
    pending_ += concat({"frame ", decimal(frame), " ", decimal(count_), "\n"});
    if (pending_.size() > room_ || sink_->write(pending_)) return false;
    room_ -= pending_.size();
    pending_.clear();
    return true;
  }

 private:
  void consume(std::string_view path, std::string_view type, ByteView bytes) override {
    const std::size_t index = count_++;
    if (index == fields_.size()) fields_.emplace_back();
    Field& known = fields_[index];
    const bool is_same_field = known.path == path && known.type == type;
    if (is_same_field &&
        std::equal(bytes.begin(), bytes.end(), known.bytes.begin(), known.bytes.end())) {
      return;
    }
    known.bytes.assign(bytes.begin(), bytes.end());
    pending_.append(decimal(index)).append(" ");
    append_hex(pending_, bytes);
    if (!is_same_field) {
      known.path = path;
      known.type = type;
      pending_.append(" ")
          .append(without_target(type))
          .append(" ")
          .append(path_and_target(path, type));
    }
    pending_ += '\n';
  }

  std::unique_ptr<Sink> sink_;
  std::uint64_t room_;
  std::vector<Field> fields_;
  std::size_t count_ = 0;
  std::string pending_ = "samestep-fields 1\n";
};

}  // namespace samestep
