#include "types/describing_code.hpp"

#include <algorithm>
#include <samestep/text.hpp>

namespace samestep::tool {

bool has_no_fixed_width(const TypeUse& use) {
  if (use->kind != Type::Kind::number) return false;
  for (const std::string& name : use.typedefs) {
    if (name.find("_fast") != std::string::npos && name.find("8_t") == std::string::npos)
      return true;
    if (name.ends_with("int32_t") || name.ends_with("int64_t")) return false;
    if (name.ends_with("size_t") || name.ends_with("intptr_t") || name == "ptrdiff_t") return true;
  }
  static const std::set<std::string> names{"long", "long int", "unsigned long",
                                           "long unsigned int"};
  return names.contains(use->name);
}

bool is_unsigned(const Type& number) { return number.name.find("unsigned") != std::string::npos; }

std::string advice_on_number(const Type& number) {
  if (number.name == "wchar_t")
    return "is a wchar_t, which has 2 bytes on Windows and 4 elsewhere. Make it a char32_t";
  if (number.name == "long double" || number.size > sizeof(std::uint64_t))
    return "is wider than 64 bits, which not every platform has. Make it narrower";
  return {};
}

std::string code_to_ignore(const std::string& member, bool is_of_c, bool is_bit_field) {
  if (!is_of_c) return concat({"samestep::ignore(v, \"", member, "\", ", member, ")"});
  return concat({"SAMESTEP_IGNORE", is_bit_field ? "_BIT_FIELD" : "", "(v, self, ", member, ")"});
}

std::vector<Member> named_members(const Type& type) {
  std::vector<Member> members;
  for (const Member& member : type.members) {
    if (member.type->kind != Type::Kind::structure || !member.type->name.empty()) {
      members.push_back(member);
      if (member.name.empty() && !member.is_base && !member.type->members.empty())
        members.back().name = member.type->members.front().name;
      continue;
    }
    for (Member inner : named_members(*member.type.type)) {
      if (!member.name.empty()) inner.name = member.name + "." + inner.name;
      inner.first_bit += member.first_bit;
      inner.is_public &= member.is_public;
      members.push_back(inner);
    }
  }
  return members;
}

}  // namespace samestep::tool
