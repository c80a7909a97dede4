#include "support/memory_files.hpp"

#include <algorithm>

namespace samestep::testing {
namespace {

class MemoryFile final : public Source, public Sink {
 public:
  MemoryFile(std::string& text, std::size_t read_size) : text_(text), read_size_(read_size) {}

  Expected<std::size_t> read(char* buffer, std::size_t capacity) override {
    const std::size_t size = text_.copy(buffer, std::min(capacity, read_size_), position_);
    position_ += size;
    return size;
  }

  std::optional<Error> write(std::string_view text) override {
    text_ += text;
    return std::nullopt;
  }

 private:
  std::string& text_;
  std::size_t read_size_;
  std::size_t position_ = 0;
};

}  // namespace

Expected<std::unique_ptr<Source>> MemoryFiles::open(const std::string& path) {
  const auto file = contents.find(path);
  if (file == contents.end()) return Error{Status::missing, "cannot read " + path};
  return {std::make_unique<MemoryFile>(file->second, read_size)};
}

Expected<std::unique_ptr<Sink>> MemoryFiles::create(const std::string& path) {
  return {std::make_unique<MemoryFile>(contents[path] = "", read_size)};
}

}  // namespace samestep::testing
