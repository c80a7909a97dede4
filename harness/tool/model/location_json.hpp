// Places in the source, and unvaried reads, as results and certificates both hold them.
#pragma once

#include <samestep/result.hpp>

#include "util/json.hpp"

namespace samestep::tool {

Json location_json(const Location& location);
Location read_location(const Json& json);

/// Adds the key only if the result has any.
void add_unvaried_reads(const Result& result, Json& json);
std::vector<UnvariedRead> unvaried_reads_at(const Json& json);

}  // namespace samestep::tool
