#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace samestep::tool {

/// What a certificate is worth against the present suite.
struct CertificateStanding {
  enum class Standing : std::uint8_t { valid, stale, failing, damaged, missing };

  std::string file;
  Standing standing = Standing::valid;
  std::string platform{};
  /// What it is of, in one line.
  std::string statement{};
  std::vector<std::string> waivers{};
  /// Why it is not valid.
  std::vector<std::string> reasons{};
};

inline std::string_view standing_name(CertificateStanding::Standing standing) {
  constexpr std::array names{"valid", "stale", "failing", "damaged", "missing"};
  return names.at(static_cast<std::size_t>(standing));
}

}  // namespace samestep::tool
