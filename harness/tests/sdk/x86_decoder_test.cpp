// A wrong length would put a breakpoint in the middle of an instruction.
#include "../../sdk/machine/host/x86_decoder.hpp"

#include <gtest/gtest.h>

#include <samestep/text.hpp>

#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

/// One line of `objdump`: its address, its bytes and its text, with tabs between.
bool agrees_with_objdump(std::string_view line) {
  const auto address = std::stoull(std::string(take_until(line, '\t')), nullptr, 16);
  std::string digits(take_until(line, '\t'));
  std::erase(digits, ' ');
  Bytes bytes = parse_hex_bytes(digits).value();
  // It prints `fwait` and the next instruction as one.
  if (bytes.size() > 1 && bytes.front() == 0x9B) bytes.erase(bytes.begin());
  const std::size_t length = bytes.size();
  bytes.resize(32);
  const detail::Instruction found = detail::decode_instruction(bytes.data());
  const std::size_t comment = line.find("# ");
  if (comment == std::string_view::npos) return found.length == length && found.operand == nullptr;
  const auto operand = std::stoull(std::string(line.substr(comment + 2)), nullptr, 16);
  return found.length == length &&
         static_cast<std::uint64_t>(found.operand - bytes.data()) == operand - address;
}

TEST(X86Decoder, AgreesWithObjdumpOnEveryInstructionOfTheMathsLibrary) {
  // It has x87, SSE, AVX and FMA code.
  const ScratchProject project;
  const std::string library = project.run({"g++", "-print-file-name=libm.so.6"}).out;
  const Outcome listing =
      project.run({"objdump", "-d", "--insn-width=15", library.substr(0, library.size() - 1)});
  std::size_t count = 0;
  for (std::string_view rest = listing.out; !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    if (line.find(":\t") == std::string_view::npos) continue;
    ASSERT_TRUE(agrees_with_objdump(line)) << line;
    ++count;
  }
  EXPECT_GT(count, 50'000U);
}

TEST(X86Decoder, KnowsTheFormsThatTheMathsLibraryLacks) {
  // From `objdump`.
  for (const char* line :
       {"0:\t62 f1 7c 48 10 44 24 01\tvmovups 0x40(%rsp),%zmm0",
        "0:\t62 f3 7d 48 25 c0 ff\tvpternlogd $0xff,%zmm0,%zmm0,%zmm0",
        "0:\t48 a1 01 02 03 04 05 06 07 08\tmovabs 0x807060504030201,%rax",
        "0:\t66 f7 00 01 00\ttestw $0x1,(%rax)", "0:\tc8 10 00 00\tenter $0x10,$0x0",
        "0:\tc5 f8 77\tvzeroupper", "0:\t48 0f c7 f0\trdrand %rax"}) {
    EXPECT_TRUE(agrees_with_objdump(line)) << line;
  }
}

}  // namespace
}  // namespace samestep::testing
