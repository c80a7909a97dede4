// The process's time zone and locale. Each function returns false if it cannot set them.
#pragma once

#include <string>

namespace samestep::detail {

bool use_time_zone(bool is_foreign);

/// The foreign one has a decimal comma. Where none is installed, it may be made in the folder.
bool use_locale(bool is_foreign, const std::string& scratch_folder);

}  // namespace samestep::detail
