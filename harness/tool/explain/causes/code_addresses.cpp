#include "explain/causes/code_addresses.hpp"

#include <algorithm>
#include <samestep/text.hpp>

#include "util/glob.hpp"

namespace samestep::tool {
namespace {

bool is_at_a_brace(const std::vector<Location>& stack) {
  if (stack.empty()) return false;
  const std::string text = read_text(path_of(stack.front().file)).value_or("");
  std::string_view rest = text;
  std::string_view line;
  for (std::uint32_t number = 0; number < stack.front().line; ++number)
    line = take_until(rest, '\n');
  return !line.empty() && line.find_first_not_of(" \t\r}") == std::string_view::npos;
}

std::vector<Location> stack_at(VariantBuilder& builder, const Variant& variant,
                               const std::string& name, std::int64_t offset) {
  const fs::path log = builder.folder() / "symbols";
  for (const fs::path& binary : builder.link(variant)) {
    const std::vector<Symbol> symbols = builder.toolchain().symbols_of(binary, log);
    const auto symbol = std::ranges::find_if(
        symbols, [&](const Symbol& one) { return one.name == name && one.type != 'U'; });
    if (symbol == symbols.end()) continue;
    // A label would be taken for the name of its function.
    const fs::path plain = fs::path(binary) += ".plain";
    if (!fs::exists(plain)) builder.toolchain().strip_symbols(binary, "samestep_fused_*", plain);
    // GCC can give the last operation of a function the line of its closing brace.
    const std::uint64_t address = symbol->address + static_cast<std::uint64_t>(offset);
    std::vector<Location> stack = builder.toolchain().inline_stack(plain, address, log);
    for (std::uint64_t back = 1; back < 32 && is_at_a_brace(stack); back += 4) {
      const std::vector<Location> earlier =
          builder.toolchain().inline_stack(plain, address - back, log);
      if (earlier.empty() || earlier.back().function != stack.back().function) break;
      stack = earlier;
    }
    return stack;
  }
  return {};
}

}  // namespace

std::vector<Location> lines_at(CellRunner& side, const Variant& variant, const std::string& symbol,
                               std::int64_t offset, const std::string& note) {
  const ExperimentContext& context = side.context();
  std::vector<Location> stack = stack_at(side.builder(), variant, symbol, offset);
  std::erase_if(stack, [&](const Location& frame) {
    const fs::path file = path_of(frame.file).lexically_normal();
    return frame.line == 0 || context.is_of_the_sdk(file) ||
           (!context.is_of_the_project(file) &&
            is_selected({"/usr/*", "*/include/c++/*"}, utf8(file)));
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
  for (Location& line : lines) line.file = context.name_of(path_of(line.file));
  return lines;
}

}  // namespace samestep::tool
