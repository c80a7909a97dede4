#include "suite/golden_file.hpp"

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

CommonPrefix common_prefix_of(HashFileReader& one, HashFileReader& other) {
  for (std::uint32_t frame = 0;; ++frame) {
    const std::optional<std::uint64_t> hash = one.next();
    const std::optional<std::uint64_t> other_hash = other.next();
    if (!hash || hash != other_hash) return {frame, hash && other_hash};
  }
}

CommonPrefix common_prefix_of(const fs::path& trace, const fs::path& other_trace) {
  auto one = HashFileReader::open(standard_files(), utf8(trace), HashFileKind::trace);
  auto other = HashFileReader::open(standard_files(), utf8(other_trace), HashFileKind::trace);
  return one && other ? common_prefix_of(*one, *other) : CommonPrefix();
}

HashFileReader open_hashes(const std::string& path, HashFileKind kind) {
  return or_fail(HashFileReader::open(standard_files(), path, kind));
}

}  // namespace samestep::tool
