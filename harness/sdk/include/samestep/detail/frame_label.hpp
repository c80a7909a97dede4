#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace samestep::detail {

/// A frame's number in decimal and then a space, as its line begins. Counting up divides nothing.
class FrameLabel {
 public:
  /// How much of a line `begins` reads and `write` writes, whatever the label's size.
  static constexpr std::size_t width = 16;

  explicit FrameLabel(std::uint32_t number = 0);

  [[nodiscard]] std::uint32_t number() const { return number_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void increment() {
    ++number_;
    if (last_digit_++ == '9') carry();
  }

  [[nodiscard]] bool begins(const char* line) const {
    const auto differences = [&](std::size_t at) {
      return (word(line + at) ^ word(text_.data() + at)) & word(mask_.data() + at);
    };
    return (differences(0) | differences(width / 2)) == 0 && line[size_ - 2] == last_digit_;
  }

  void write(char* line) const {
    std::memcpy(line, text_.data(), width);
    line[size_ - 2] = last_digit_;
  }

 private:
  static std::uint64_t word(const char* bytes) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, sizeof(value));
    return value;
  }

  void carry();

  std::array<char, width> text_{};
  std::array<char, width> mask_{};
  /// Apart from the text, since loading a word right after storing a byte of it stalls.
  char last_digit_ = '0';
  std::size_t size_ = 0;
  std::uint32_t number_;
};

}  // namespace samestep::detail
