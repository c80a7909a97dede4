// What one `describe` gives: canonical bytes, their hash, named fields, and the way back.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/bytes.hpp>
#include <samestep/detail/aggregate.hpp>
#include <samestep/detail/loader.hpp>
#include <samestep/detail/observer.hpp>
#include <samestep/detail/outputs.hpp>
#include <samestep/detail/random_engines.hpp>
#include <samestep/detail/shared.hpp>
#include <samestep/detail/standard_types.hpp>
#include <samestep/error.hpp>
#include <samestep/forms/intrusive_list.hpp>
#include <samestep/forms/one_of.hpp>
#include <samestep/forms/ref.hpp>
#include <samestep/forms/sorted.hpp>
#include <string>
#include <vector>

namespace samestep {

struct Field {
  std::string path;
  /// Of a pointer: `ref`, a space, and the path of its target or `null`.
  std::string type;
  Bytes bytes;
};

/// A reference to any object that can be described.
class StateView {
 public:
  template <class T>
  explicit StateView(const T& object)
      : object_(&object),
        write_bytes_(&walk<T, detail::ByteWriter>),
        write_fields_(&walk<T, detail::FieldWriter>) {}

  /// For an object that has no C++ type to describe it.
  StateView(const void* object, void (*to_bytes)(const void*, detail::ByteWriter&),
            void (*to_fields)(const void*, detail::FieldWriter&))
      : object_(object), write_bytes_(to_bytes), write_fields_(to_fields) {}

  /// Empty if the state has no canonical bytes; `fault` then says why.
  [[nodiscard]] std::optional<std::uint64_t> hash() const {
    std::uint64_t hashed = 0;
    return hash_into(hashed) ? std::optional(hashed) : std::nullopt;
  }
  [[nodiscard]] bool append_bytes(Bytes& bytes) const {
    return write_bytes_from(bytes.size(), bytes);
  }
  [[nodiscard]] bool replace_bytes(Bytes& bytes) const { return write_bytes_from(0, bytes); }
  [[nodiscard]] std::string fault() const;

  [[nodiscard]] std::vector<Field> fields() const;
  void write_fields(detail::FieldWriter& writer) const { writer.walk(write_fields_, object_); }

  /// The end of a restore: gives each pointer the target at its loaded position, if there is one.
  [[nodiscard]] bool link(detail::Links& loaded) const;

 private:
  // An optional that a call returns goes through memory, which costs as much as a small hash.
  bool hash_into(std::uint64_t& hashed) const;
  bool write_bytes_from(std::size_t start, Bytes& bytes) const;

  template <class T, class Out>
  static void walk(const void* object, Out& out) {
    detail::Observer<Out> observer(out);
    observer(*static_cast<const T*>(object));
    detail::describe_postponed(observer);
  }

  const void* object_;
  void (*write_bytes_)(const void*, detail::ByteWriter&);
  void (*write_fields_)(const void*, detail::FieldWriter&);
};

/// The hash that a golden holds for this state. Panics if the state has no canonical bytes,
/// as when an `as<Width>()` value does not fit or a `ref` dangles.
template <class T>
std::uint64_t hash(const T& object) {
  const StateView state(object);
  const std::optional<std::uint64_t> hashed = state.hash();
  if (!hashed) panic(state.fault());
  return *hashed;
}

/// Replaces `bytes` with the canonical bytes, reusing its memory. Panics as `hash` does.
template <class T>
void save(const T& object, Bytes& bytes) {
  const StateView state(object);
  if (!state.replace_bytes(bytes)) panic(state.fault());
}

template <class T>
Bytes canonical_bytes(const T& object) {
  Bytes bytes;
  samestep::save(object, bytes);
  return bytes;
}

/// Loads canonical bytes in place. If they are malformed it returns false, and the object may be
/// partly loaded: for bytes from outside the process, use `restore_snapshot`.
template <class T>
[[nodiscard]] bool restore(T& object, ByteView bytes) {
  detail::Links links;
  detail::Loader loader(bytes, links);
  loader(object);
  detail::describe_postponed(loader);
  return loader.succeeded() && StateView(object).link(links);
}

template <class T>
std::vector<Field> fields(const T& object) {
  return StateView(object).fields();
}

}  // namespace samestep
