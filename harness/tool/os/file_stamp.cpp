#include "os/file_stamp.hpp"

#include <uv.h>

#include "os/open_file.hpp"

namespace samestep::tool {
namespace {

constexpr std::uint64_t nanoseconds_per_second = 1'000'000'000;

std::uint64_t nanoseconds_of(const uv_timespec_t& time) {
  return static_cast<std::uint64_t>(time.tv_sec) * nanoseconds_per_second +
         static_cast<std::uint64_t>(time.tv_nsec);
}

}  // namespace

std::optional<FileStamp> stamp_file(const std::string& path) {
  uv_fs_t request{};
  const int result = uv_fs_stat(nullptr, &request, path.c_str(), nullptr);
  const uv_stat_t status = request.statbuf;
  uv_fs_req_cleanup(&request);
  if (result < 0) return std::nullopt;
  if ((status.st_mode & S_IFMT) != S_IFREG) return FileStamp();
  return FileStamp{status.st_size, status.st_ino, nanoseconds_of(status.st_mtim),
                   nanoseconds_of(status.st_ctim)};
}

void set_modified_time(const fs::path& file, std::uint64_t nanoseconds) {
  const double seconds = static_cast<double>(nanoseconds) / nanoseconds_per_second;
  file_call("write", file, uv_fs_utime, utf8(file).c_str(), seconds, seconds);
}

}  // namespace samestep::tool
