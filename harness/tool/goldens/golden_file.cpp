#include "goldens/golden_file.hpp"

#include "util/failure.hpp"

namespace samestep::tool {

Expected<GoldenSummary> summarise(const std::string& path, HashFileKind kind) {
  Expected<HashFileReader> file = HashFileReader::open(standard_files(), path, kind);
  if (!file) return file.error();
  std::optional<std::uint64_t> only_hash = file->next();
  while (const std::optional<std::uint64_t> hash = file->next()) {
    if (hash != only_hash) only_hash.reset();
  }
  const Expected<std::uint64_t> digest = file->finish();
  if (!digest) return digest.error();
  return GoldenSummary{file->header(), *digest, only_hash};
}

std::optional<std::uint32_t> first_changed_frame(HashFileReader& before, HashFileReader& after) {
  for (std::uint32_t frame = 0;; ++frame) {
    const std::optional<std::uint64_t> old_hash = before.next();
    const std::optional<std::uint64_t> new_hash = after.next();
    if (!old_hash || !new_hash) return std::nullopt;
    if (*old_hash != *new_hash) return frame;
  }
}

HashFileReader open_hashes(const std::string& path, HashFileKind kind) {
  return or_fail(HashFileReader::open(standard_files(), path, kind));
}

}  // namespace samestep::tool
