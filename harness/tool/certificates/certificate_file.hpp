#pragma once

#include <string>

#include "certificates/certificate.hpp"

namespace samestep::tool {

/// JSON, with a digest of its own contents.
std::string certificate_text(const Certificate& certificate);

/// Fails, as `damaged`, unless it is whole and its verdict follows from its results.
Expected<Certificate> parse_certificate(const std::string& text);

/// Whether the file at least claims to be one.
bool looks_like_a_certificate(const fs::path& file);

}  // namespace samestep::tool
