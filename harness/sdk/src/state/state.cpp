#include <samestep/hasher.hpp>
#include <samestep/state.hpp>
#include <utility>

namespace samestep {
namespace {

class HashingWriter final : public detail::ByteWriter {
 public:
  /// A state that fits the buffer skips the streaming hasher altogether.
  std::uint64_t digest() {
    if (!hasher_) return hash_bytes(unflushed().data(), unflushed().size());
    Hasher& hasher = *hasher_;
    flush();
    return hasher.digest();
  }

 private:
  void consume(ByteView chunk) override {
    (hasher_ ? *hasher_ : hasher_.emplace()).update(chunk.data(), chunk.size());
  }

  std::optional<Hasher> hasher_;
};

class AppendingWriter final : public detail::ByteWriter {
 public:
  explicit AppendingWriter(Bytes& bytes) : bytes_(bytes) {}
  using ByteWriter::flush;

 private:
  void consume(ByteView chunk) override { bytes_.insert(bytes_.end(), chunk.begin(), chunk.end()); }

  Bytes& bytes_;
};

class FieldCollector final : public detail::FieldWriter {
 public:
  std::vector<Field> fields;

 private:
  void consume(std::string_view path, std::string_view type, ByteView bytes) override {
    fields.push_back({std::string(path), std::string(type), Bytes(bytes.begin(), bytes.end())});
  }
};

class FaultFinder final : public detail::FieldWriter {
  void consume(std::string_view /*path*/, std::string_view /*type*/, ByteView /*bytes*/) override {}
};

}  // namespace

std::optional<std::uint64_t> StateView::hash() const {
  HashingWriter writer;
  write_bytes_(object_, writer);
  if (writer.faulted()) return std::nullopt;
  return writer.digest();
}

bool StateView::append_bytes(Bytes& bytes) const {
  AppendingWriter writer(bytes);
  write_bytes_(object_, writer);
  writer.flush();
  return !writer.faulted();
}

std::string StateView::fault() const {
  FaultFinder finder;
  write_fields(finder);
  return finder.first_fault();
}

std::vector<Field> StateView::fields() const {
  FieldCollector collector;
  write_fields(collector);
  return std::move(collector.fields);
}

}  // namespace samestep
