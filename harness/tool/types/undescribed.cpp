#include "types/undescribed.hpp"

#include <algorithm>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

/// Where a member lies in the object: once, or once for each element of an array.
struct Positions {
  std::vector<std::uint64_t> first_bits;
  std::uint64_t bits = 0;

  [[nodiscard]] bool overlap(const BitRanges& ranges) const {
    return std::ranges::any_of(first_bits,
                               [&](std::uint64_t first) { return ranges.overlaps(first, bits); });
  }
  [[nodiscard]] Positions of(const Member& member) const {
    Positions inner{first_bits, member.bits};
    for (std::uint64_t& first : inner.first_bits) first += member.first_bit;
    return inner;
  }
  [[nodiscard]] Positions of_elements(const Type& array) const {
    Positions inner{{}, 8 * array.element()->size};
    for (const std::uint64_t first : first_bits) {
      for (std::uint64_t at = 0; at < 8 * array.size; at += inner.bits)
        inner.first_bits.push_back(first + at);
    }
    return inner;
  }
};

/// A member of which no part is covered.
struct Uncovered {
  UndescribedMember name;
  const Type* type = nullptr;
  Positions positions;
};

/// Padding never counts.
bool has_changed(const Type& type, const Positions& positions, const TypeChanges& changes) {
  if (!positions.overlap(changes.changed) && !positions.overlap(changes.leading)) return false;
  if (type.kind == Type::Kind::array && type.element()->kind != Type::Kind::number)
    return has_changed(*type.element().type, positions.of_elements(type), changes);
  if (type.kind == Type::Kind::structure && type.standard_name() != "weak_ptr") {
    return std::ranges::any_of(type.members, [&](const Member& member) {
      return has_changed(*member.type.type, positions.of(member), changes);
    });
  }
  // What a member only looks at is another's state.
  const bool may_own = type.kind == Type::Kind::pointer && !type.element().is_const;
  return positions.overlap(changes.changed) || may_own;
}

/// `hp`, `hp_`, `m_hp`, `mHp` and `HP` are one name.
std::string plain_name(std::string name) {
  name.erase(0, name.rfind('.') + 1);
  if (name.size() > 1 && name[0] == 'm' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z')))
    name.erase(0, 1);
  std::erase(name, '_');
  return ascii_lower(name);
}

class MemberSearch {
 public:
  explicit MemberSearch(const TypeChanges& changes) : changes_(changes) {}

  /// For what is at least partly covered. `owner` has the nearest type that the user named, and the
  /// path within it.
  void look_into(const Type& type, const Positions& positions, UndescribedMember owner) {
    if (type.kind == Type::Kind::array && type.element()->kind != Type::Kind::number)
      return look_into(*type.element().type, positions.of_elements(type), owner);
    if (type.kind != Type::Kind::structure) return;
    const bool is_standard = type.is_of_the_standard_library();
    if (!type.name.empty() && !is_standard) owner = {type.name, "", {}, type.is_of_c};
    for (const Member& member : type.members) {
      const bool is_internal = member.name.empty() || (is_standard && member.name.starts_with('_'));
      UndescribedMember name = owner;
      if (!is_internal) name.member += (name.member.empty() ? "" : ".") + member.name;
      if (!is_standard) name.place = member.place;
      const Positions inner = positions.of(member);
      const bool is_an_unnamed_union =
          member.name.empty() && member.type->kind == Type::Kind::union_of_members;
      if (!inner.overlap(changes_.covered) && is_an_unnamed_union &&
          !member.type->members.empty() && !is_standard) {
        name.member += (name.member.empty() ? "" : ".") + member.type->members.front().name;
        uncovered_.push_back({name, member.type.type, inner});
      } else if (is_internal || inner.overlap(changes_.covered)) {
        look_into(*member.type.type, inner, name);
      } else {
        uncovered_.push_back({name, member.type.type, inner});
      }
    }
  }

  [[nodiscard]] std::vector<UndescribedMember> findings() const {
    std::vector<UndescribedMember> found;
    for (const Uncovered& member : uncovered_) {
      const auto describes_it = [&](const auto& field) {
        return comes_from(field.first, field.second, member);
      };
      if (has_changed(*member.type, member.positions, changes_) &&
          std::ranges::none_of(changes_.derived, describes_it))
        found.push_back(member.name);
    }
    return found;
  }

 private:
  /// By its name; or else by where its value is; or else because they only ever changed together.
  [[nodiscard]] bool comes_from(const std::string& name, const DerivedField& field,
                                const Uncovered& member) const {
    const auto has_the_name = [&](const Uncovered& one) {
      return plain_name(one.name.member) == plain_name(name);
    };
    if (std::ranges::any_of(uncovered_, has_the_name)) return has_the_name(member);
    if (!field.holders.ranges.empty()) return member.positions.overlap(field.holders);
    return member.positions.overlap(changes_.changed) && !member.positions.overlap(field.apart);
  }

  const TypeChanges& changes_;
  std::vector<Uncovered> uncovered_;
};

}  // namespace

std::vector<UndescribedMember> undescribed_members(const Type& type, const TypeChanges& changes) {
  MemberSearch search(changes);
  search.look_into(type, {{0}, 8 * type.size},
                   {type.name.empty() ? "(unnamed)" : type.name, "", {}, type.is_of_c});
  return search.findings();
}

}  // namespace samestep::tool
