#include "render/certificate_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <samestep/text.hpp>

#include "util/words.hpp"

namespace samestep::tool {

std::string standing_heading(const CertificateStanding& certificate) {
  const bool is_valid = certificate.standing == CertificateStanding::Standing::valid;
  if (is_valid && !certificate.waivers.empty()) return "QUALIFIED";
  std::string heading(standing_name(certificate.standing));
  for (char& letter : heading) letter = static_cast<char>(letter - 'a' + 'A');
  return heading;
}

std::string certificate_lines(const Report& report) {
  std::string text;
  for (const CertificateStanding& certificate : report.certificates()) {
    text +=
        fmt::format("{:<9}  {}{}{}\n", standing_heading(certificate), certificate.file,
                    certificate.statement.empty() ? "" : ": ", printable(certificate.statement));
    for (const std::string& waiver : certificate.waivers) text += indented(waiver, "  ");
    for (const std::string& reason : certificate.reasons) text += indented(reason, "  ");
  }
  return text;
}

std::string verify_summary(const Report& report) {
  std::map<CertificateStanding::Standing, std::size_t> standings;
  for (const CertificateStanding& certificate : report.certificates()) {
    ++standings[certificate.standing];
  }
  std::vector<std::string> counts;
  counts.reserve(standings.size());
  for (const auto& [standing, count] : standings) {
    counts.push_back(fmt::format("{} {}", count, standing_name(standing)));
  }
  if (counts.empty()) return "FAIL  no certificate was verified\n";
  return fmt::format("{}  {}\n", report.exit_code() == ExitCode::conforms ? "PASS" : "FAIL",
                     fmt::join(counts, ", "));
}

}  // namespace samestep::tool
