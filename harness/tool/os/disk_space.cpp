#include "os/disk_space.hpp"

#include <fmt/format.h>

#include <fstream>
#include <samestep/text.hpp>
#include <thread>

#include "util/failure.hpp"

namespace samestep::tool {

bool is_disk_full(const fs::path& folder) {
  constexpr std::size_t least_bytes = std::size_t{1} << 20U;
  std::error_code unknown;
  const fs::space_info space = fs::space(folder, unknown);
  if (unknown || space.capacity == 0 || space.available >= least_bytes) return false;
  // Root may write in the blocks that are reserved.
  const fs::path probe =
      folder / fmt::format(".room-{}", std::hash<std::thread::id>()(std::this_thread::get_id()));
  const bool has_room =
      (std::ofstream(probe, std::ios::binary) << std::string(least_bytes, ' ') << std::flush)
          .good();
  fs::remove(probe, unknown);
  return !has_room;
}

bool reports_a_full_disk(const fs::path& log) {
  constexpr std::size_t window = 4096;
  std::string end = end_of(log, window);
  if (end.empty()) end = start_of(log, window);
  return end.find("No space left on device") != std::string::npos ||
         end.find("Disk quota exceeded") != std::string::npos;
}

void fail_for_full_disk(const fs::path& folder) {
  throw Failure(ExitCode::could_not_run,
                fmt::format("the disk that holds {} is full. Make room, or use another with "
                            "--build-dir.",
                            shown(folder)));
}

}  // namespace samestep::tool
