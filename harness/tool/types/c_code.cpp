#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <samestep/text.hpp>

#include "types/describing_code.hpp"

namespace samestep::tool {
namespace {

/// An array of any number of dimensions, as one run of elements.
struct Elements {
  TypeUse type;
  std::string first;
  std::string count;
  std::size_t dimensions = 0;
};

Elements elements_of(const Member& member) {
  Elements elements{member.type, "self->" + member.name, ""};
  for (; elements.type->kind == Type::Kind::array;
       elements.type = TypeUse(elements.type->element())) {
    if (elements.dimensions++ != 0) {
      elements.first += "[0]";
      elements.count += " * ";
    }
    elements.count += concat({"SAMESTEP_LENGTH(", elements.first, ")"});
  }
  return elements;
}

class CCode {
 public:
  std::string text;

  /// After those of the structs that it holds. Returns the function's name.
  std::string add_function_for(const Type& type) {
    if (functions_.contains(&type)) return functions_[&type];
    // A tag and a typedef may have one name.
    std::string function = "describe_" + type.name;
    while (!names_.insert(function).second) function += '2';
    functions_[&type] = function;
    std::string body;
    std::vector<std::string> fields;
    const auto end_fields = [&] {
      if (!fields.empty())
        body += fmt::format("  SAMESTEP_FIELDS(v, self, {});\n", fmt::join(fields, ", "));
      fields.clear();
    };
    constexpr std::size_t fields_on_a_line = 6;
    for (const Member& member : named_members(type)) {
      const std::string line = line_for(type, member);
      if (line.empty()) fields.push_back(member.name);
      if (!line.empty() || fields.size() == fields_on_a_line) end_fields();
      body += as_statements(line);
    }
    end_fields();
    text += fmt::format(
        "\nstatic void {}(void* object, samestep_visitor* v) {{\n  {}{}* self = object;\n{}}}\n",
        function, type.keyword, type.name, body);
    return function;
  }

 private:
  static std::string as_statements(std::string_view lines) {
    std::string result;
    while (!lines.empty()) result += concat({"  ", take_until(lines, '\n'), "\n"});
    return result;
  }

  static std::string decision(const Member& member, std::string_view advice,
                              const std::string& line = {}) {
    return fmt::format("{0}`{1}` {2}, or leave it out.\n{3}// SAMESTEP_IGNORE(v, self, {1});",
                       decision_mark, member.name, advice,
                       line.empty() ? "" : concat({"// ", line, "\n"}));
  }

  /// Empty for a plain number.
  std::string line_for(const Type& owner, const Member& member) {
    const Elements elements = elements_of(member);
    const Type& type = *elements.type.type;
    if (elements.type.is_const && type.kind != Type::Kind::pointer)
      return fmt::format("SAMESTEP_IGNORE(v, self, {});", member.name);
    if (member.type->kind == Type::Kind::array && member.type->size == 0)
      return decision(member, "has no fixed length. Describe it after samestep_begin_sequence");
    if (type.kind == Type::Kind::number) return line_for_numbers(member, elements);
    if (type.kind == Type::Kind::pointer) return line_for_pointers(owner, member, elements);
    if (type.kind == Type::Kind::union_of_members)
      return decision(
          member, "is a union. Describe the member that is in use, after samestep_begin_variant");
    if (type.kind != Type::Kind::structure || type.name.empty())
      return decision(member, "has a type with no name. Describe its parts");
    const std::string function = add_function_for(type);
    if (elements.dimensions == 0)
      return fmt::format("SAMESTEP_STRUCT(v, self, {}, {});", member.name, function);
    return fmt::format("SAMESTEP_STRUCTS(v, \"{}\", {}, {}, {});", member.name, elements.first,
                       elements.count, function);
  }

  static std::string line_for_numbers(const Member& member, const Elements& elements) {
    const std::string advice = advice_on_number(*elements.type.type);
    if (!advice.empty()) return decision(member, advice);
    if (member.is_bit_field) return fmt::format("SAMESTEP_BIT_FIELD(v, self, {});", member.name);
    if (has_no_fixed_width(elements.type)) {
      if (elements.dimensions == 0)
        return fmt::format("SAMESTEP_FIELD_AS(v, self, {}, 64);", member.name);
      return decision(
          member,
          "has numbers whose width differs between platforms. Make them int32_t or int64_t");
    }
    if (elements.dimensions == 0) return {};
    if (elements.dimensions == 1) return fmt::format("SAMESTEP_ARRAY(v, self, {});", member.name);
    return fmt::format("SAMESTEP_NUMBERS(v, \"{}\", {}, {});", member.name, elements.first,
                       elements.count);
  }

  std::string line_for_pointers(const Type& owner, const Member& member, const Elements& elements) {
    const Type& pointee = *elements.type->element().type;
    const auto line_with = [&](const std::string& targets) {
      if (elements.dimensions == 0)
        return fmt::format("SAMESTEP_REF(v, self, {}, {});", member.name, targets);
      return fmt::format("samestep_refs(v, \"{}\", {}, {}, {});", member.name, elements.first,
                         elements.count, targets);
    };
    if (pointee.kind == Type::Kind::function)
      return decision(member, "points to a function. List the possible ones in a table",
                      line_with("SAMESTEP_AMONG(table, count)"));
    std::vector<Elements> arrays;
    for (const Member& other : named_members(owner)) {
      const Elements array = elements_of(other);
      if (array.dimensions != 0 && array.type.type == &pointee &&
          pointee.kind == Type::Kind::structure)
        arrays.push_back(array);
    }
    if (arrays.size() == 1)
      return line_with(fmt::format("SAMESTEP_IN({}, {})", arrays[0].first, arrays[0].count));
    if (&pointee == &owner)
      return decision(member,
                      "points to its own type. If it links a list, describe that with "
                      "samestep_nodes; else say where it points",
                      line_with("SAMESTEP_IN(array, count)"));
    return decision(member, "is a pointer. Describe what it owns, or say where it points",
                    line_with("SAMESTEP_IN(array, count)"));
  }

  std::map<const Type*, std::string> functions_;
  std::set<std::string> names_;
};

}  // namespace

std::string describing_code_in_c(const Type& type) {
  CCode code;
  code.add_function_for(type);
  return "#include <samestep/samestep.h>\n" + code.text;
}

}  // namespace samestep::tool
