// Where a walk over the state goes: into canonical bytes, or into named fields.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <samestep/bytes.hpp>
#include <samestep/detail/scalar.hpp>
#include <string>
#include <string_view>

namespace samestep::detail {

/// Gathers canonical bytes in a buffer that stays in the first-level cache.
class ByteWriter {
 public:
  static constexpr std::size_t capacity = 16384;

  ByteWriter(const ByteWriter&) = delete;
  ByteWriter& operator=(const ByteWriter&) = delete;

  template <class T>
  void scalar(const T& value) {
    copy_little_endian<sizeof(T)>(reserve(sizeof(T)), &value);
    used_ += sizeof(T);
  }

  void bytes(const void* data, std::size_t size);

  /// The state has no canonical bytes. A FieldWriter finds out which field is to blame.
  void fault(std::string_view /*reason*/) { faulted_ = true; }
  [[nodiscard]] bool faulted() const { return faulted_; }

  /// Returns the cursor, with at least `size` bytes of room after it.
  std::uint8_t* reserve(std::size_t size) {
    if (capacity - used_ < size) flush();
    return buffer_.data() + used_;
  }
  void advance_to(const std::uint8_t* cursor) {
    used_ = static_cast<std::size_t>(cursor - buffer_.data());
  }
  [[nodiscard]] const std::uint8_t* buffer_end() const { return buffer_.data() + capacity; }

 protected:
  ByteWriter();
  ~ByteWriter() = default;

  virtual void consume(ByteView chunk) = 0;
  void flush();
  [[nodiscard]] ByteView unflushed() const { return {buffer_.data(), used_}; }

 private:
  std::size_t used_ = 0;
  bool faulted_ = false;
  alignas(64) std::array<std::uint8_t, capacity> buffer_;
};

/// Writes one element into room that was reserved for it. The offset starts at a constant, so for
/// an element of fixed size the compiler folds every check away and leaves plain stores.
class ElementWriter {
 public:
  static constexpr std::size_t capacity = 1024;

  explicit ElementWriter(std::uint8_t* room) : room_(room) {}

  template <class T>
  void scalar(const T& value) {
    if (used_ <= capacity - sizeof(T)) copy_little_endian<sizeof(T)>(room_ + used_, &value);
    used_ += sizeof(T);
  }

  void bytes(const void* data, std::size_t size) {
    if (overflowed() || size > capacity - used_) {
      used_ = capacity + 1;
    } else if (size != 0) {
      std::memcpy(room_ + used_, data, size);
      used_ += size;
    }
  }

  /// Hands the element back to the ByteWriter, which records the fault.
  void fault(std::string_view /*reason*/) { used_ = capacity + 1; }

  [[nodiscard]] bool overflowed() const { return used_ > capacity; }
  [[nodiscard]] std::size_t size() const { return used_; }

 private:
  std::uint8_t* room_;
  std::size_t used_ = 0;
};

/// Tracks the path of each field. The fields' bytes, in order, are the canonical bytes.
class FieldWriter {
 public:
  FieldWriter(const FieldWriter&) = delete;
  FieldWriter& operator=(const FieldWriter&) = delete;

  template <class T>
  void scalar(const T& value) {
    std::array<std::uint8_t, sizeof(T)> canonical{};
    copy_little_endian<sizeof(T)>(canonical.data(), &value);
    consume(path_, type_name<T>(), {canonical.data(), canonical.size()});
  }

  void string(std::string_view text);
  void fault(std::string_view reason);

  /// The path and reason of the first fault; empty if there was none.
  [[nodiscard]] const std::string& first_fault() const { return first_fault_; }

  // Each returns the mark that `leave` takes.
  std::size_t enter_member(std::string_view name);
  std::size_t enter_index(std::size_t index);
  std::size_t enter_key(std::string_view key_name, std::int64_t key);
  std::size_t enter_key(std::string_view key_name, std::uint64_t key);
  std::size_t enter_key(std::string_view key_name, std::string_view key);
  void leave(std::size_t mark) { path_.resize(mark); }

 protected:
  FieldWriter() = default;
  ~FieldWriter() = default;

  virtual void consume(std::string_view path, std::string_view type, ByteView bytes) = 0;

 private:
  std::size_t enter_label(std::string_view key_name, std::string_view label);

  std::string path_;
  std::string first_fault_;
};

}  // namespace samestep::detail
