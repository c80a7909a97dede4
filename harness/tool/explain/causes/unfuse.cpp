#include "explain/causes/unfuse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

struct Instruction {
  std::string name;
  std::vector<std::string> operands;
};

Instruction read_instruction(std::string_view line) {
  for (const std::string_view comment : {"//", "# ", "@ "})
    line = line.substr(0, line.find(comment));
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::size_t end_of_name = std::min(line.find_first_of(" \t"), line.size());
  Instruction instruction{std::string(line.substr(0, end_of_name)), {{}}};
  int depth = 0;
  for (const char character : line.substr(end_of_name)) {
    if (character == '(') ++depth;
    if (character == ')') --depth;
    if (character == ',' && depth == 0) {
      instruction.operands.emplace_back();
    } else if (character > ' ') {
      instruction.operands.back() += character;
    }
  }
  return instruction;
}

/// A register's number that is in none of the operands, and is not `taken`.
std::string spare_register(const Instruction& instruction, std::string_view taken = {}) {
  for (int number = 8;; ++number) {
    std::string text = std::to_string(number);
    const auto has_it = [&](const std::string& operand) {
      const std::size_t digits = std::min(operand.find_first_of("0123456789"), operand.size());
      return operand.substr(digits, operand.find_first_not_of("0123456789", digits) - digits) ==
             text;
    };
    if (text != taken && std::ranges::none_of(instruction.operands, has_it)) return text;
  }
}

// Each of these gives the lines that replace the instruction, or nothing if it is not fused.

std::string unfuse_x86_64(const Instruction& fused) {
  static const std::regex form("vf(n?)m(add|sub|addsub)(132|213|231)([sp][sd])");
  std::smatch part;
  const std::vector<std::string>& operand = fused.operands;
  if (!std::regex_match(fused.name, part, form) || operand.size() != 3) return {};
  const std::string& result = operand[2];
  if (result.size() > 6 || result.starts_with("%zmm")) return {};
  const std::string first = spare_register(fused);
  const std::string second = spare_register(fused, first);
  const std::string product = result.substr(0, 4) + first;
  const std::string other = result.substr(0, 4) + second;
  const std::string type = part[4];
  // In AT&T's order, where only the first operand can be in memory.
  const std::array<std::size_t, 3> order = part[3] == "132"   ? std::array<std::size_t, 3>{0, 2, 1}
                                           : part[3] == "213" ? std::array<std::size_t, 3>{1, 2, 0}
                                                              : std::array<std::size_t, 3>{0, 1, 2};
  const std::string& addend = operand[order[2]];
  const bool is_whole = addend.starts_with(result.substr(0, 4)) || type.starts_with('p');
  std::string sum = fmt::format("{} {}, {}\n", is_whole ? "vmovups" : "vmov" + type, addend, other);
  if (part[1] != "n") {
    sum += fmt::format("v{}{} {}, {}, {}\n", part.str(2), type, other, product, result);
  } else if (part[2] == "add") {
    sum += fmt::format("vsub{} {}, {}, {}\n", type, product, other, result);
  } else {
    sum += fmt::format("vadd{0} {1}, {2}, {2}\nvxorps {1}, {1}, {1}\nvsub{0} {2}, {1}, {3}\n", type,
                       other, product, result);
  }
  // An operand may be relative to the stack, so the spare registers are saved elsewhere.
  return fmt::format(
      "vmovups %ymm{0}, samestep_spill(%rip)\nvmovups %ymm{1}, samestep_spill+32(%rip)\n"
      "vmul{2} {3}, {4}, {5}\n{6}"
      "vmovups samestep_spill(%rip), %ymm{0}\nvmovups samestep_spill+32(%rip), %ymm{1}\n",
      first, second, type, operand[order[0]], operand[order[1]], product, sum);
}

std::string unfuse_aarch64(const Instruction& fused) {
  static const std::regex form("f(n?)m(add|sub|la|ls)");
  std::smatch part;
  const std::vector<std::string>& operand = fused.operands;
  if (!std::regex_match(fused.name, part, form) || operand.size() < 3) return {};
  const std::string& result = operand[0];
  if (result.starts_with('z')) return {};
  const std::string spare = spare_register(fused);
  const std::string product =
      result.front() + spare + result.substr(std::min(result.find('.'), result.size()));
  const std::string& addend = operand.size() == 4 ? operand[3] : result;
  const bool adds = part[2] == "add" || part[2] == "la";
  const bool is_negated = part[1] == "n";
  const std::string sum =
      is_negated ? fmt::format("fsub {}, {}, {}", result, product, addend)
                 : fmt::format("f{} {}, {}, {}", adds ? "add" : "sub", result, addend, product);
  return fmt::format("str q{0}, [sp, #-16]!\n{1} {2}, {3}, {4}\n{5}\nldr q{0}, [sp], #16\n", spare,
                     is_negated && adds ? "fnmul" : "fmul", product, operand[1], operand[2], sum);
}

/// It has the same instructions with two roundings.
std::string unfuse_arm(const Instruction& fused) {
  static const std::regex form(R"(vf(n?m)([as])(\w*\.f\d+))");
  std::smatch part;
  if (!std::regex_match(fused.name, part, form) || fused.operands.size() != 3) return {};
  return fmt::format("v{}l{}{} {}, {}, {}\n", part.str(1), part.str(2), part.str(3),
                     fused.operands[0], fused.operands[1], fused.operands[2]);
}

std::string unfuse_riscv64(const Instruction& fused) {
  static const std::regex form(R"(f(n?)m(add|sub)\.([sd]))");
  std::smatch part;
  const std::vector<std::string>& operand = fused.operands;
  if (!std::regex_match(fused.name, part, form) || operand.size() < 4) return {};
  const std::string product = "ft" + spare_register(fused);
  if (product == "ft12") return {};
  const bool is_negated = part[1] == "n";
  return fmt::format(
      "addi sp,sp,-16\nfsd {0},0(sp)\nfmul.{1} {0},{2},{3}\n{4}f{5}.{1} {6},{0},{7}\n"
      "fld {0},0(sp)\naddi sp,sp,16\n",
      product, part.str(3), operand[1], operand[2],
      is_negated ? fmt::format("fneg.{0} {1},{1}\n", part.str(3), product) : "",
      (part[2] == "add") != is_negated ? "add" : "sub", operand[0], operand[3]);
}

std::string unfuse_ppc64(const Instruction& fused) {
  static const std::regex classic("f(n?)m(add|sub)(s?)");
  static const std::regex vector("(x[sv])(n?)m(add|sub)([am])([sd]p)");
  const std::vector<std::string>& operand = fused.operands;
  const std::string spare = spare_register(fused);
  std::string steps;
  std::smatch part;
  if (std::regex_match(fused.name, part, classic) && operand.size() == 4) {
    steps = fmt::format("fmul{0} {1},{2},{3}\nf{4}{0} {5},{1},{6}\n", part.str(3), spare,
                        operand[1], operand[2], part.str(2), operand[0], operand[3]);
    if (part[1] == "n") steps += fmt::format("fneg {0},{0}\n", operand[0]);
  } else if (std::regex_match(fused.name, part, vector) && operand.size() == 3) {
    const bool adds_to_result = part[4] == "a";
    steps = fmt::format("{0}mul{1} {2},{3},{4}\n{0}{5}{1} {6},{2},{7}\n", part.str(1), part.str(5),
                        spare, operand[1], operand[adds_to_result ? 2 : 0], part.str(3), operand[0],
                        operand[adds_to_result ? 0 : 2]);
    if (part[2] == "n") {
      steps += fmt::format("{0}neg{1} {2},{2}\n", part.str(1), part[1] == "xs" ? "dp" : part.str(5),
                           operand[0]);
    }
  } else {
    return {};
  }
  // Beyond the 288 bytes below the stack that the function may be using.
  return fmt::format("addi 1,1,-320\nstxvd2x {0},0,1\n{1}lxvd2x {0},0,1\naddi 1,1,320\n", spare,
                     steps);
}

/// An addition would set the condition code, so the rounded product is fused with a factor of 1.
std::string unfuse_s390x(const Instruction& fused) {
  static const std::regex form("m([as])([ed])b(r?)");
  std::smatch part;
  const std::vector<std::string>& operand = fused.operands;
  if (!std::regex_match(fused.name, part, form) || operand.size() != 3) return {};
  const bool is_single = part[2] == "e";
  return fmt::format(
      "stdy {0},-16(%r15)\nldr {0},{1}\n{2}{3} {0},{4}\nlay %r15,-16(%r15)\n"
      "mvghi 8(%r15),0\nmvhhi 8(%r15),{5}\nm{6}{7}b {8},{0},8(%r15)\nld {0},0(%r15)\n"
      "la %r15,16(%r15)\n",
      "%f" + spare_register(fused), operand[1], is_single ? "meeb" : "mdb", part.str(3), operand[2],
      is_single ? "0x3f80" : "0x3ff0", part.str(1), part.str(2), operand[0]);
}

std::string unfused(std::string_view line, std::string_view cpu) {
  const Instruction instruction = read_instruction(line);
  if (instruction.name.starts_with('.') || instruction.name.find('m') == std::string::npos)
    return {};
  if (cpu == "x86_64") return unfuse_x86_64(instruction);
  if (cpu == "aarch64") return unfuse_aarch64(instruction);
  if (cpu == "arm") return unfuse_arm(instruction);
  if (cpu == "riscv64") return unfuse_riscv64(instruction);
  if (cpu == "ppc64") return unfuse_ppc64(instruction);
  return cpu == "s390x" ? unfuse_s390x(instruction) : "";
}

}  // namespace

std::vector<std::string> find_fused(std::string_view assembly, std::string_view cpu) {
  std::vector<std::string> places;
  std::string place;
  while (!assembly.empty()) {
    const std::string_view line = take_until(assembly, '\n');
    if (line.starts_with("\t.loc ") || line.starts_with("\t.loc\t")) {
      std::string_view numbers = line.substr(6);
      take_until(numbers, ' ');
      place = take_until(numbers, ' ');
      place += concat({":", take_until(numbers, ' ')});
    } else if (!unfused(line, cpu).empty()) {
      places.push_back(place);
    }
  }
  return places;
}

std::string unfuse(std::string_view assembly, std::string_view cpu,
                   const std::set<std::size_t>& chosen, std::string_view label_prefix) {
  std::string text;
  std::size_t count = 0;

  while (!assembly.empty()) {
    const std::string_view line = take_until(assembly, '\n');
    const std::string replacement = unfused(line, cpu);
    const std::size_t number = replacement.empty() ? SIZE_MAX : count++;
    if (!chosen.contains(number)) {
      text += concat({line, "\n"});
      continue;
    }
    text += concat({label_prefix, decimal(number), ":\n", replacement});
  }
  return cpu == "x86_64" ? text + ".lcomm samestep_spill, 64\n" : text;
}

}  // namespace samestep::tool
