#pragma once

#include <fmt/format.h>
#include <uv.h>

#include <string_view>

#include "util/failure.hpp"
#include "util/files.hpp"

namespace samestep::tool {

/// Makes one of libuv's file calls and waits for it. Returns its result, or throws its error.
template <class Call, class... Arguments>
int file_call(std::string_view action, const fs::path& path, Call call, Arguments... arguments) {
  uv_fs_t request{};
  const int result = call(nullptr, &request, arguments..., nullptr);
  uv_fs_req_cleanup(&request);
  if (result >= 0) return result;
  throw Failure(ExitCode::could_not_run,
                fmt::format("cannot {} {}: {}", action, shown(path), uv_strerror(result)));
}

/// A descriptor that no other child inherits.
class OpenFile {
 public:
  OpenFile(const fs::path& path, int flags)
      : descriptor_(file_call("open", path, uv_fs_open, utf8(path).c_str(), flags, 0666)) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  ~OpenFile() {
    uv_fs_t request{};
    uv_fs_close(nullptr, &request, descriptor_, nullptr);
    uv_fs_req_cleanup(&request);
  }

  [[nodiscard]] uv_file descriptor() const { return descriptor_; }

 private:
  uv_file descriptor_;
};

}  // namespace samestep::tool
