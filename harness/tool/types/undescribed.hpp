// From the bits of a type that changed to the names of its members.
#pragma once

#include "model/undescribed_member.hpp"
#include "types/member_file.hpp"
#include "types/type.hpp"

namespace samestep::tool {

std::vector<UndescribedMember> undescribed_members(const Type& type, const TypeChanges& changes);

}  // namespace samestep::tool
