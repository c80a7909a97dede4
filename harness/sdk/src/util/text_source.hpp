#pragma once

#include <samestep/io.hpp>
#include <string_view>

namespace samestep::detail {

/// Reads text that something else owns.
class TextSource final : public Source {
 public:
  explicit TextSource(std::string_view text) : rest_(text) {}

  Expected<std::size_t> read(char* buffer, std::size_t capacity) override {
    const std::size_t size = rest_.copy(buffer, capacity);
    rest_.remove_prefix(size);
    return size;
  }

 private:
  std::string_view rest_;
};

}  // namespace samestep::detail
