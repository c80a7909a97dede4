#include "types/undescribed.hpp"

#include <algorithm>
#include <samestep/text.hpp>

#include "types/describing_code.hpp"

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
    if (!type.name.empty() && !is_standard) owner = {type.name, ""};
    for (const Member& member : is_standard ? type.members : named_members(type)) {
      const bool is_internal = member.name.empty() || (is_standard && member.name.starts_with('_'));
      UndescribedMember name = owner;
      if (!is_internal) name.member += (name.member.empty() ? "" : ".") + member.name;
      if (!is_standard) name.place = member.place;
      if (!is_internal) plain_names_.insert(plain_name(member.name));
      name.ignoring_code = code_to_ignore(name.member, type.is_of_c, member.is_bit_field);
      const Positions inner = positions.of(member);
      if (is_internal || inner.overlap(changes_.covered)) {
        look_into(*member.type.type, inner, name);
      } else {
        uncovered_.push_back({name, member.type.type, inner});
      }
    }
  }

  [[nodiscard]] std::vector<UndescribedMember> findings() const {
    std::set<const Uncovered*> described;
    for (const auto& [name, field] : changes_.derived)
      std::ranges::copy(sources_of(name, field), std::inserter(described, described.end()));
    std::vector<UndescribedMember> found;
    for (const Uncovered& member : uncovered_) {
      if (!described.contains(&member) && has_changed(*member.type, member.positions, changes_))
        found.push_back(member.name);
    }
    return found;
  }

 private:
  template <class Test>
  [[nodiscard]] std::vector<const Uncovered*> uncovered_that(const Test& test) const {
    std::vector<const Uncovered*> members;
    for (const Uncovered& member : uncovered_) {
      if (test(member)) members.push_back(&member);
    }
    return members;
  }

  /// By its name; or else by where its value is; or else by when they changed.
  [[nodiscard]] std::vector<const Uncovered*> sources_of(const std::string& name,
                                                         const DerivedField& field) const {
    if (plain_names_.contains(plain_name(name)))
      return uncovered_that([&](const Uncovered& member) {
        return plain_name(member.name.member) == plain_name(name);
      });
    if (!field.holders.ranges.empty())
      return uncovered_that(
          [&](const Uncovered& member) { return member.positions.overlap(field.holders); });
    const auto changes_only_with_it = [&](const Uncovered& member) {
      return member.positions.overlap(changes_.changed) && !member.positions.overlap(field.apart);
    };
    // One flag among several that are packed together may be in step by chance.
    const std::vector<const Uncovered*> in_step = uncovered_that([&](const Uncovered& member) {
      return member.positions.bits > 8 && changes_only_with_it(member) &&
             std::ranges::all_of(field.together, [&](const BitRanges& sample) {
               return member.positions.overlap(sample);
             });
    });
    return in_step.empty() ? uncovered_that(changes_only_with_it) : in_step;
  }

  std::set<std::string> plain_names_;
  const TypeChanges& changes_;
  std::vector<Uncovered> uncovered_;
};

}  // namespace

std::vector<UndescribedMember> undescribed_members(const Type& type, const TypeChanges& changes) {
  MemberSearch search(changes);
  search.look_into(type, {{0}, 8 * type.size}, {type.name.empty() ? "(unnamed)" : type.name, ""});
  return search.findings();
}

}  // namespace samestep::tool
