// How certificates stand, as text.
#pragma once

#include <string>

#include "model/report.hpp"

namespace samestep::tool {

/// "VALID", "QUALIFIED", "STALE"...
std::string standing_heading(const CertificateStanding& certificate);

std::string certificate_lines(const Report& report);

/// "PASS  2 valid"
std::string verify_summary(const Report& report);

}  // namespace samestep::tool
