// The process's time zone and locale. Each function returns false if it cannot set them.
#pragma once

#include <string>

namespace samestep::detail {

bool use_time_zone(bool is_foreign);

void use_plain_locale();
/// One that behaves as Turkish does, whatever its name, such as "de_DE.UTF-8": a decimal comma,
/// another upper case of `i`, and words in dictionary order. With glibc it is made in the folder.
bool use_foreign_locale(const std::string& name, const std::string& scratch_folder);

}  // namespace samestep::detail
