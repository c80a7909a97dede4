#include "suspects/code_addresses.hpp"

#include <algorithm>

#include "util/glob.hpp"

namespace samestep::tool {
namespace {

std::vector<Location> stack_at(Workshop& workshop, const Variant& variant, const std::string& name,
                               std::int64_t offset) {
  const fs::path log = workshop.folder() / "symbols";
  for (const fs::path& binary : workshop.link(variant)) {
    const std::vector<Symbol> symbols = workshop.toolset().symbols_of(binary, log);
    const auto symbol = std::ranges::find_if(
        symbols, [&](const Symbol& one) { return one.name == name && one.type != 'U'; });
    if (symbol == symbols.end()) continue;
    return workshop.toolset().inline_stack(
        binary, symbol->address + static_cast<std::uint64_t>(offset), log);
  }
  return {};
}

}  // namespace

std::vector<Location> lines_at(Side& side, const Variant& variant, const std::string& symbol,
                               std::int64_t offset, const std::string& note) {
  const Lab& lab = side.lab();
  std::vector<Location> stack = stack_at(side.workshop(), variant, symbol, offset);
  std::erase_if(stack, [&](const Location& frame) {
    const fs::path file = path_of(frame.file).lexically_normal();
    return frame.line == 0 || lab.is_of_the_sdk(file) ||
           (!lab.is_of_the_project(file) && is_selected({"/usr/*", "*/include/c++/*"}, utf8(file)));
  });
  if (stack.empty()) return {};

  auto inner = std::ranges::find_if(stack, [](const Location& frame) {
    return frame.function.find("operator") == std::string::npos ||
           frame.function.ends_with("operator()");
  });
  if (inner == stack.end()) --inner;
  const auto outer = std::find_if(inner, stack.end(), [&](const Location& frame) {
    return std::ranges::count(side.units(), path_of(frame.file).lexically_normal(),
                              &Unit::source) != 0;
  });
  std::vector<Location> lines{*inner};
  lines.front().note = note;
  if (outer != inner && outer != stack.end()) lines.emplace_back(*outer).note = "inlined here";
  for (Location& line : lines) line.file = lab.name_of(path_of(line.file));
  return lines;
}

}  // namespace samestep::tool
