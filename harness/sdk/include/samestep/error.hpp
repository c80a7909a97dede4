#pragma once

#include <optional>
#include <samestep/status.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace samestep {

/// What went wrong and what to do next, with the status that it gives a result.
struct Error {
  Status status = Status::damaged;
  std::string message;
  /// If the message begins with a file and a line: that line, and the length of that beginning.
  std::uint64_t line = 0;
  std::size_t place_size = 0;
};

/// For bugs in the calling program, never for bad input: prints the message and aborts.
[[noreturn]] void panic(std::string_view message);

/// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Expected {
 public:
  Expected(T value) : value_(std::move(value)) {}
  Expected(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  [[nodiscard]] const Error& error() const { return error_; }

  T& operator*() { return checked(*this); }
  const T& operator*() const { return checked(*this); }
  T* operator->() { return &checked(*this); }
  const T* operator->() const { return &checked(*this); }

 private:
  template <class Self>
  static auto& checked(Self& self) {
    if (!self.value_) panic(self.error_.message);
    return *self.value_;
  }

  std::optional<T> value_;
  Error error_;
};

}  // namespace samestep
