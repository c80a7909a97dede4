#include <algorithm>
#include <array>
#include <new>
#include <samestep/hasher.hpp>
#include <samestep/state.hpp>
#include <utility>

namespace samestep {
namespace {

/// Small enough to stay in the first-level cache.
constexpr std::size_t stretch_size = 16384;

class HashingWriter final : public detail::ByteWriter {
 public:
  // The buffer is left uninitialised: clearing it would cost more than hashing a small state.
  HashingWriter() { write_into(buffer_.data(), buffer_.size()); }

  /// A state that fits the buffer skips the streaming hasher altogether.
  std::uint64_t digest() {
    if (hasher_ == nullptr) return hash_bytes(buffer_.data(), written_since(buffer_.data()));
    return drain().digest();
  }

 private:
  Hasher& drain() {
    if (hasher_ == nullptr) hasher_ = new (room_for_hasher_.data()) Hasher;
    hasher_->update(buffer_.data(), written_since(buffer_.data()));
    write_into(buffer_.data(), buffer_.size());
    return *hasher_;
  }

  void make_room(std::size_t /*size*/) override { drain(); }
  void take_block(ByteView block) override { drain().update(block.data(), block.size()); }

  alignas(64) std::array<std::uint8_t, stretch_size> buffer_;
  // An empty std::optional would be cleared, on every frame.
  alignas(Hasher) std::array<std::uint8_t, sizeof(Hasher)> room_for_hasher_;
  Hasher* hasher_ = nullptr;
};

/// Writes over what the vector holds from `start` on, so that saving again clears no memory.
class SavingWriter final : public detail::ByteWriter {
 public:
  SavingWriter(Bytes& bytes, std::size_t start) : bytes_(bytes) { go_on_at(start); }

  void trim() { bytes_.resize(written_since(bytes_.data())); }

 private:
  void go_on_at(std::size_t offset) { write_into(bytes_.data() + offset, bytes_.size() - offset); }

  void make_room(std::size_t size) override {
    const std::size_t written = written_since(bytes_.data());
    const std::size_t spare = bytes_.capacity() - written;
    bytes_.resize(written + std::max(size, std::min(spare, stretch_size)));
    go_on_at(written);
  }

  void take_block(ByteView block) override {
    trim();
    bytes_.insert(bytes_.end(), block.begin(), block.end());
    go_on_at(bytes_.size());
  }

  Bytes& bytes_;
};

class DiscardingWriter final : public detail::ByteWriter {
 public:
  DiscardingWriter() { write_into(buffer_.data(), buffer_.size()); }

 private:
  void make_room(std::size_t /*size*/) override { write_into(buffer_.data(), buffer_.size()); }
  void take_block(ByteView /*block*/) override {}

  std::array<std::uint8_t, 4 * detail::ElementWriter::capacity> buffer_;
};

class FieldCollector final : public detail::FieldWriter {
 public:
  FieldCollector() : FieldWriter(Detail::target_paths) {}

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

bool StateView::hash_into(std::uint64_t& hashed) const {
  HashingWriter writer;
  write_bytes_(object_, writer);
  hashed = writer.digest();
  return !writer.faulted();
}

bool StateView::write_bytes_from(std::size_t start, Bytes& bytes) const {
  SavingWriter writer(bytes, start);
  write_bytes_(object_, writer);
  writer.trim();
  return !writer.faulted();
}

bool StateView::link(detail::Links& loaded) const {
  if (!loaded.has_tables() || loaded.tables().loaded_positions.empty()) return true;
  DiscardingWriter writer;
  writer.links().link(loaded);
  write_bytes_(object_, writer);
  const detail::LinkTables& tables = writer.links().tables();
  return !writer.faulted() && tables.linked_positions == tables.loaded_positions.size();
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
