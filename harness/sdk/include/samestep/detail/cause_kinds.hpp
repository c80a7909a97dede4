// The table in cause_kinds.def, as the trials and the tool use it.
#pragma once

#include <samestep/result.hpp>

namespace samestep::detail {

enum class Confidence : std::uint8_t { likely, verified };

enum class CauseKind : std::uint8_t {
#define SAMESTEP_KIND(identifier, name, best, advice) identifier,
#define SAMESTEP_EXPERIMENT_KIND SAMESTEP_KIND
#include "cause_kinds.def"
};

struct CauseKindInfo {
  const char* name;
  Confidence best;
  const char* advice;
};

inline constexpr CauseKindInfo cause_kinds[] = {
#define SAMESTEP_KIND(identifier, name, best, advice) {name, Confidence::best, advice},
#define SAMESTEP_EXPERIMENT_KIND SAMESTEP_KIND
#include "cause_kinds.def"  // NOLINT(readability-duplicate-include)
};

constexpr const CauseKindInfo& info(CauseKind kind) {
  return cause_kinds[static_cast<std::size_t>(kind)];
}

/// With the kind's advice as its fix, and no more confidence than the kind can have.
inline Cause make_cause(CauseKind kind, std::string evidence,
                        Confidence confidence = Confidence::likely) {
  const bool is_verified = confidence == Confidence::verified && info(kind).best == confidence;
  return {info(kind).name, is_verified ? "verified" : "likely", std::move(evidence),
          info(kind).advice};
}

}  // namespace samestep::detail
