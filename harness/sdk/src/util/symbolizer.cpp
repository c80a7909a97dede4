#include <samestep/detail/symbolizer.hpp>
#include <samestep/text.hpp>

namespace samestep::detail {

std::vector<std::string> symbolizer_command(const std::string& program, const std::string& binary,
                                            const std::vector<std::uint64_t>& addresses) {
  std::vector<std::string> command{program, "-a", "-f", "-i", "-C", "-e", binary};
  for (const std::uint64_t address : addresses) command.push_back("0x" + hex64(address));
  return command;
}

std::vector<std::vector<Location>> parse_symbolizer_answer(std::string_view answer) {
  std::vector<std::vector<Location>> stacks;
  while (!answer.empty()) {
    const std::string_view function = take_until(answer, '\n');
    if (starts_with(function, "0x") || stacks.empty()) {
      stacks.emplace_back();
      continue;
    }
    std::string_view place = take_until(answer, '\n');
    place = place.substr(0, place.rfind(" (discriminator"));
    const std::size_t colon = place.rfind(':');
    const bool has_file = colon != std::string_view::npos && !starts_with(place, "??");
    stacks.back().push_back({std::string(has_file ? place.substr(0, colon) : ""),
                             has_file ? parse_count(place.substr(colon + 1)).value_or(0) : 0,
                             function == "??" ? "" : short_function_name(function)});
  }
  for (std::vector<Location>& stack : stacks) {
    // GNU's gives a local function that was inlined the name of the one that holds it.
    if (stack.size() > 1 && stack.front().function == stack.back().function)
      stack.front().function.clear();
  }
  return stacks;
}

bool is_in_a_dependency(std::string_view path) {
  while (!path.empty()) {
    const std::string_view folder = take_until(path, '/');
    for (const std::string_view name :
         {"_deps", "vcpkg_installed", ".conan2", "third_party", "third-party", "thirdparty",
          "3rdparty", "extern", "external", "vendor", "glm", "Eigen"}) {
      if (folder == name) return true;
    }
  }
  return false;
}

std::string short_function_name(std::string_view demangled) {
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  std::string name;
  int depth = 0;
  while (!demangled.empty()) {
    if (starts_with(demangled, anonymous)) {
      demangled.remove_prefix(anonymous.size());
      continue;
    }
    if (depth == 0 && starts_with(demangled, "operator") && (name.empty() || name.back() == ':')) {
      const std::size_t parameters =
          demangled.find('(', starts_with(demangled, "operator()") ? 10 : 0);
      return concat({name, demangled.substr(0, parameters)});
    }
    const char character = demangled.front();
    demangled.remove_prefix(1);
    if (depth == 0 && character == '(') break;
    if (character == '<') ++depth;
    if (depth == 0) name += character;
    if (character == '>') --depth;
    // What came before was the return type.
    if (depth == 0 && character == ' ') name.clear();
  }
  return name;
}

}  // namespace samestep::detail
