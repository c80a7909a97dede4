// What the calls of a C `describe` go to.
#pragma once

#include <samestep/samestep.h>

#include <cstddef>
#include <cstdint>
#include <samestep/bytes.hpp>
#include <samestep/detail/outputs.hpp>
#include <string_view>
#include <vector>

namespace samestep::c {

/// The bytes are in the machine's order, and need not be aligned.
struct NumberType {
  std::size_t size;
  bool is_bool;
  void (*write_field)(detail::FieldWriter& writer, const void* bytes);
};

/// One part of a path.
struct Label {
  enum class Kind : std::uint8_t { member, index, integer_key, text_key };

  Kind kind = Kind::member;
  std::string_view name{};
  std::int64_t number = 0;
  std::string_view text{};
};

class Visitor {
 public:
  Visitor(const Visitor&) = delete;
  Visitor& operator=(const Visitor&) = delete;

  static Visitor& of(samestep_visitor* handle) { return *reinterpret_cast<Visitor*>(handle); }
  samestep_visitor* handle() { return reinterpret_cast<samestep_visitor*>(this); }

  void begin(const Label& label);
  void end();
  /// For a number that is described through a copy.
  virtual void comes_from(const void* /*memory*/, std::size_t /*size*/) {}
  /// After the last call.
  void finish();

  virtual void number(std::string_view name, const NumberType& type, void* value) = 0;
  virtual void numbers(const NumberType& type, void* values, std::size_t count) = 0;
  /// `size` is the length of the text that is there.
  virtual void string(char* text, std::size_t size, std::size_t capacity) = 0;
  virtual void fault(std::string_view reason) = 0;

  [[nodiscard]] virtual bool is_restoring() const { return false; }

 protected:
  Visitor() = default;
  ~Visitor() = default;

  virtual void enter(const Label& /*label*/) {}
  virtual void leave() {}

 private:
  std::size_t depth_ = 0;
};

class ByteVisitor final : public Visitor {
 public:
  explicit ByteVisitor(detail::ByteWriter& writer) : writer_(writer) {}

  void number(std::string_view name, const NumberType& type, void* value) override;
  void numbers(const NumberType& type, void* values, std::size_t count) override;
  void string(char* text, std::size_t size, std::size_t capacity) override;
  void fault(std::string_view reason) override { writer_.fault(reason); }

 private:
  detail::ByteWriter& writer_;
};

class FieldVisitor final : public Visitor {
 public:
  explicit FieldVisitor(detail::FieldWriter& writer) : writer_(writer) {}

  void comes_from(const void* memory, std::size_t size) override {
    writer_.comes_from(memory, size);
  }
  /// The next call's values are a copy of what is there.
  void copies(const void* original) { original_ = static_cast<const std::uint8_t*>(original); }

  void number(std::string_view name, const NumberType& type, void* value) override;
  void numbers(const NumberType& type, void* values, std::size_t count) override;
  void string(char* text, std::size_t size, std::size_t capacity) override;
  void fault(std::string_view reason) override { writer_.fault(reason); }

 private:
  void enter(const Label& label) override;
  void leave() override;

  detail::FieldWriter& writer_;
  std::vector<std::size_t> marks_;
  const std::uint8_t* original_ = nullptr;
};

/// After the first failure it reads nothing more, and leaves the remaining fields as they were.
class LoadingVisitor final : public Visitor {
 public:
  explicit LoadingVisitor(ByteView bytes) : next_(bytes.begin()), end_(bytes.end()) {}

  void number(std::string_view name, const NumberType& type, void* value) override;
  void numbers(const NumberType& type, void* values, std::size_t count) override;
  void string(char* text, std::size_t size, std::size_t capacity) override;
  void fault(std::string_view /*reason*/) override { failed_ = true; }
  [[nodiscard]] bool is_restoring() const override { return true; }

  [[nodiscard]] bool succeeded() const { return !failed_ && next_ == end_; }
  [[nodiscard]] std::size_t remaining() const {
    return failed_ ? 0 : static_cast<std::size_t>(end_ - next_);
  }

 private:
  const std::uint8_t* next_;
  const std::uint8_t* end_;
  bool failed_ = false;
};

}  // namespace samestep::c
