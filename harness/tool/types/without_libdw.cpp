#include "types/debug_types.hpp"

namespace samestep::tool {

Expected<std::shared_ptr<DebugTypes>> DebugTypes::open(const fs::path& /*file*/) {
  return Error{Status::skipped, "this samestep was built without libdw, which only Linux has"};
}

}  // namespace samestep::tool
