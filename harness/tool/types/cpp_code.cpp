#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <samestep/text.hpp>

#include "types/describing_code.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

using Names = std::set<std::string>;

std::string spelling(const Type& type) {
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  std::string name = type.name;
  for (std::size_t at = 0; (at = name.find(unnamed)) != std::string::npos;)
    name.erase(at, unnamed.size());
  return name;
}

bool is_a_map(const Type& type) { return type.standard_name().ends_with("map"); }
bool is_unordered(const Type& type) { return type.standard_name().starts_with("unordered_"); }
bool is_an_owning_pointer(const Type& type) {
  return Names{"unique_ptr", "shared_ptr"}.contains(type.standard_name()) &&
         !type.arguments.empty();
}

/// What a sequence, an array or a map has as its values; else null.
const TypeUse* values_of(const Type& type) {
  if (type.arguments.empty()) return nullptr;
  if (is_a_map(type) && type.arguments.size() > 1) return &type.arguments[1];
  const bool is_a_sequence =
      type.kind == Type::Kind::array ||
      Names{"vector", "deque", "list", "forward_list", "array"}.contains(type.standard_name()) ||
      (!type.is_of_the_standard_library() && type.has_function("begin") &&
       type.has_function("pop_back"));
  return is_a_sequence ? &type.element() : nullptr;
}

/// The types inside one of the standard library that needs no description; else nothing.
std::optional<std::vector<TypeUse>> parts_of(const Type& type) {
  const std::string name = type.standard_name();
  if (Names{"pair", "tuple", "variant"}.contains(name)) return type.arguments;
  if (is_a_map(type) && type.arguments.size() > 1) return {{type.arguments[0], type.arguments[1]}};
  const bool has_one_part =
      name.ends_with("set") ||
      Names{"optional", "unique_ptr", "shared_ptr", "queue", "stack", "atomic"}.contains(name);
  if ((has_one_part && !type.arguments.empty()) || values_of(type) != nullptr)
    return {{type.element()}};
  if (name.ends_with("_engine") ||
      Names{"basic_string", "bitset", "duration", "time_point", "monostate", "weak_ptr"}.contains(
          name))
    return std::vector<TypeUse>();
  return std::nullopt;
}

/// What a pointer into a container's values would point to.
const Type& target_among(const TypeUse& values) {
  const bool is_held = is_an_owning_pointer(*values.type) || values->standard_name() == "optional";
  return is_held && !values->arguments.empty() ? *values->element().type : *values.type;
}

class CppCode {
 public:
  CppCode(const Type& root, DebugTypes& types) : types_(types) { collect(root); }

  std::string text() {
    std::map<const Type*, std::string> bodies;
    for (const Type* type : order_) {
      for (const Member& member : named_members(*type))
        bodies[type] += line_for(*type, member) + '\n';
    }
    std::string code;
    for (const std::string& header : headers_)
      code += concat({"#include <samestep/", header, ">\n"});
    for (const Type* type : order_) {
      const std::string name = spelling(*type);
      code += '\n';
      if (!std::ranges::all_of(named_members(*type), &Member::is_public)) {
        code += fmt::format(
            "{0}`{1}` has private members. Move this function into it, or add to it:\n//   friend "
            "struct samestep::Describe<{1}>;\n",
            decision_mark, name);
      }
      std::string body;
      for (const std::string& line : declared_targets_[type]) body += line + '\n';
      body += bodies[type];
      code += fmt::format(
          "template <>\nstruct samestep::Describe<{0}> {{\n  template <class V>\n  static void "
          "describe(V&{1}, {0}&{2}) {{\n{3}  }}\n}};\n",
          name, body.empty() ? "" : " v", body.empty() ? "" : " self", indented(body, "    "));
    }
    return code;
  }

 private:
  /// A container, which pointers may point into.
  struct Holder {
    const Type* owner;
    std::string member;
    const Type* target;
  };

  /// Lists the types to describe, each after those that it holds.
  void collect(const Type& type) {
    if (!seen_.insert(type.name).second) return;
    for (const Member& member : named_members(type)) {
      if (const TypeUse* values = values_of(*member.type.type))
        holders_.push_back({&type, member.name, &target_among(*values)});
      collect_within(*member.type.type);
    }
    order_.push_back(&type);
  }

  void collect_within(const Type& type) {
    if (is_an_owning_pointer(type) && type.element()->is_polymorphic()) {
      for (const Type* kind : kinds_of(*type.element().type)) collect_within(*kind);
    } else if (const auto parts = parts_of(type)) {
      if (Names{"subtract_with_carry_engine", "discard_block_engine", "shuffle_order_engine",
                "independent_bits_engine"}
              .contains(type.standard_name()))
        headers_.insert("random.hpp");
      for (const TypeUse& part : *parts) collect_within(*part.type);
    } else if (type.name.starts_with("glm::")) {
      headers_.insert("glm.hpp");
    } else if (needs_a_description(type)) {
      collect(type);
    }
  }

  bool needs_a_description(const Type& type) {
    if (type.kind != Type::Kind::structure || type.name.empty() ||
        type.is_of_the_standard_library() || type.name.starts_with("entt::") ||
        type.functions.contains("describe")) {
      return false;
    }
    const Type* specialised = types_.named(concat({"samestep::Describe<", type.name, ", void>"}));
    return specialised == nullptr || !specialised->has_function("describe");
  }

  /// The classes that derive from it, and from which none does. The others are often abstract.
  std::vector<const Type*> kinds_of(const Type& base) {
    const std::vector<const Type*> derived = types_.derived_from(base);
    std::vector<const Type*> kinds;
    std::ranges::copy_if(derived, std::back_inserter(kinds), [&](const Type* kind) {
      return std::ranges::none_of(
          derived, [&](const Type* other) { return other != kind && other->derives_from(*kind); });
    });
    return kinds.empty() ? std::vector{&base} : kinds;
  }

  /// Why `v(name, member)` would not compile; else empty.
  static std::string obstacle_in(const Type& type) {
    if (type.kind == Type::Kind::number) return advice_on_number(type);
    if (type.kind == Type::Kind::union_of_members)
      return "is a union. Make it a std::variant, or describe the member that is in use";
    if (type.kind == Type::Kind::reference)
      return "is a reference. Describe what it refers to where that is owned";
    if (type.name.starts_with("entt::basic_registry"))
      return "is a registry. Include <samestep/entt.hpp>, and list its components in "
             "samestep::components<...>(registry)";
    if (type.kind == Type::Kind::pointer || is_unordered(type) ||
        (is_an_owning_pointer(type) && type.element()->is_polymorphic()))
      return "has pointers or an unordered container inside it. Give those a struct of their own";
    if (is_an_owning_pointer(type) && type.name.find("[]") != std::string::npos)
      return "owns an array whose length it does not know. Make it a std::vector";
    const auto parts = parts_of(type);
    if (!parts && (type.is_of_the_standard_library() || type.kind == Type::Kind::other))
      return "has a type that cannot be looked into. Describe what it stands for with v.property";
    for (const TypeUse& part : parts.value_or(std::vector<TypeUse>())) {
      if (std::string obstacle = obstacle_in(*part.type); !obstacle.empty()) return obstacle;
    }
    return {};
  }

  static bool holds_a_long(const TypeUse& use) {
    return has_no_fixed_width(use) ||
           std::ranges::any_of(parts_of(*use.type).value_or(std::vector<TypeUse>()), holds_a_long);
  }

  /// A line about what the debug information leaves open; or nothing.
  static std::string doubt_about(const Member& member) {
    const Type& type = *member.type.type;
    if (holds_a_long(member.type))
      return fmt::format("{}if `{}` holds a long or a size_t, give that a fixed width.\n",
                         decision_mark, member.name);
    const bool has_keys_of_its_own = is_unordered(type) &&
                                     type.element()->kind == Type::Kind::structure &&
                                     !type.element()->is_of_the_standard_library();
    if (!has_keys_of_its_own || type.element()->has_function("operator")) return {};
    return fmt::format("{}if the keys of `{}` have no operator<, give sorted() a comparison too.\n",
                       decision_mark, member.name);
  }

  static std::string field(const Member& member, const std::string& form = "{}") {
    return fmt::format("v(\"{}\", {});", member.name,
                       fmt::format(fmt::runtime(form), "self." + member.name));
  }

  static std::string ignored(const Member& member) {
    return fmt::format("samestep::ignore(v, \"{0}\", self.{0});", member.name);
  }

  static std::string undecided(const Member& member, std::string_view advice,
                               const std::string& form = {}) {
    return fmt::format("{}`{}` {}, or leave it out.\n{}// {}", decision_mark, member.name, advice,
                       form.empty() ? "" : concat({"// ", field(member, form), "\n"}),
                       ignored(member));
  }

  std::string line_for(const Type& owner, const Member& member) {
    const Type& type = *member.type.type;
    if (member.is_base && type.is_of_the_standard_library() && !parts_of(type))
      return concat({"// ", type.name, " has no state."});
    if (member.is_base) return fmt::format("v(static_cast<{}&>(self));", spelling(type));
    if (member.type.is_const) return ignored(member);
    if (member.is_bit_field)
      return fmt::format(
          "v.property(\"{0}\", [&] {{ return self.{0}; }}, [&](auto value) {{ self.{0} = value; "
          "}});",
          member.name);
    const TypeUse* values = values_of(type);
    const TypeUse& each = values != nullptr ? *values : member.type;
    if (each->kind == Type::Kind::pointer)
      return line_for_pointers(owner, member, *each->element().type);
    if (is_an_owning_pointer(*each.type) && each->element()->is_polymorphic())
      return line_for_kinds(member, *each->element().type);
    if (has_no_fixed_width(each) && !is_a_map(type))
      return field(member, is_unsigned(*each.type) ? "samestep::as<std::uint64_t>({})"
                                                   : "samestep::as<std::int64_t>({})");
    std::string obstacle =
        is_unordered(type) ? obstacle_in(*type.element().type) : obstacle_in(type);
    if (obstacle.empty() && values != nullptr) obstacle = obstacle_in(*values->type);
    if (!obstacle.empty()) return undecided(member, obstacle);
    return doubt_about(member) + field(member, is_unordered(type) ? "samestep::sorted({})" : "{}");
  }

  std::string line_for_kinds(const Member& member, const Type& base) {
    std::vector<std::string> names;
    for (const Type* kind : kinds_of(base)) names.push_back(spelling(*kind));
    std::vector<std::string> others{spelling(base)};
    for (const Type* derived : types_.derived_from(base)) others.push_back(spelling(*derived));
    std::erase_if(others,
                  [&](const std::string& name) { return std::ranges::count(names, name) != 0; });
    return fmt::format(
        "{}add any other class that `{}` can hold{}{}.\n{}", decision_mark, member.name,
        others.empty() ? "" : ", such as ", fmt::join(others, " or "),
        field(member, fmt::format("samestep::one_of<{}>({{}})", fmt::join(names, ", "))));
  }

  std::string line_for_pointers(const Type& owner, const Member& member, const Type& pointee) {
    if (pointee.kind == Type::Kind::function)
      return undecided(member, "points to a function. List the possible ones in a table",
                       "samestep::ref({}, table)");
    std::vector<Holder> holders;
    std::ranges::copy_if(holders_, std::back_inserter(holders), [&](const Holder& holder) {
      return pointee.kind == Type::Kind::structure && holder.target->derives_from(pointee);
    });
    if (holders.size() != 1) {
      return undecided(member,
                       pointee.name == owner.name && holders.empty()
                           ? "points to its own type. If it links a list, describe that with "
                             "samestep::intrusive_list; else say where it points"
                           : "is a pointer. Say which container it points into, hold what it owns "
                             "in a std::unique_ptr",
                       "samestep::ref({}, container)");
    }
    const Holder& holder = holders.front();
    if (holder.owner == &owner)
      return field(member, concat({"samestep::ref({}, self.", holder.member, ")"}));
    // The last type is described first, so what it declares comes before every pointer.
    const std::optional<std::string> path = path_to(*order_.back(), *holder.owner);
    declared_targets_[path ? order_.back() : holder.owner].insert(
        fmt::format("samestep::targets<{}>(v, self.{}{});", spelling(pointee), path.value_or(""),
                    holder.member));
    return field(member, "samestep::ref({})");
  }

  /// Through public members, such as `world.`.
  static std::optional<std::string> path_to(const Type& from, const Type& to) {
    if (from.name == to.name) return "";
    for (const Member& member : from.members) {
      if (!member.is_public || member.type->is_of_the_standard_library() ||
          !std::ranges::all_of(member.type->members, &Member::is_public))
        continue;
      if (const auto rest = path_to(*member.type.type, to))
        return member.name.empty() ? *rest : concat({member.name, ".", *rest});
    }
    return std::nullopt;
  }

  DebugTypes& types_;
  Names seen_;
  Names headers_{"samestep.hpp"};
  std::vector<const Type*> order_;
  std::vector<Holder> holders_;
  std::map<const Type*, Names> declared_targets_;
};

}  // namespace

std::string describing_code_in_cpp(const Type& type, DebugTypes& types) {
  return CppCode(type, types).text();
}

}  // namespace samestep::tool
