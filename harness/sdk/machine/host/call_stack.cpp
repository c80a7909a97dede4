#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include "call_stack.hpp"

#include <unwind.h>

#include <algorithm>
#include <cstring>

#include "../source_lookup.hpp"
#include "x86_decoder.hpp"

namespace samestep::detail {
namespace {

using Code = const std::uint8_t*;

const Module* module_holding(const void* address) {
  for (const Module& module : loaded_modules()) {
    if (module.holds(address)) return &module;
  }
  return nullptr;
}

#ifdef __x86_64__
/// Where a jump or call goes, if the instruction alone says.
Code destination_of(const Instruction& instruction) {
  if (instruction.branch != nullptr) return instruction.branch;
  const bool is_through_a_slot = instruction.is(0, 0xFF) && instruction.operand != nullptr &&
                                 (instruction.extension() == 2 || instruction.extension() == 4);
  Code destination = nullptr;
  if (is_through_a_slot)
    std::memcpy(static_cast<void*>(&destination), instruction.operand, sizeof destination);
  return destination;
}

/// The function behind an import's stub, and behind a trap's.
Code past_stubs(Code code) {
  for (int hops = 0; hops < 3 && code != nullptr; ++hops) {
    Code first = code;
    Instruction instruction = decode_instruction(first);
    // `endbr64`, or the trap itself.
    if (instruction.is(1, 0x1E) || instruction.is(0, 0xCC))
      instruction = decode_instruction(first + instruction.length);
    if (!instruction.is(0, 0xFF) || instruction.extension() != 4 || instruction.operand == nullptr)
      break;
    code = destination_of(instruction);
  }
  return code;
}

/// Adds the jumps that lead from one function to another, the last first.
bool add_tail_calls(Code from, Code to, int depth, std::vector<Code>& addresses) {
  from = past_stubs(from);
  if (from == to) return true;
  if (from == nullptr || depth == 0) return false;
  for (Code code = from; function_holding(code) == from;) {
    const Instruction instruction = decode_instruction(code);
    if (instruction.length == 0) break;
    const bool is_a_call =
        instruction.is(0, 0xE8) || (instruction.is(0, 0xFF) && instruction.extension() == 2);
    const Code destination = is_a_call ? nullptr : destination_of(instruction);
    if (destination != nullptr && function_holding(destination) != from &&
        add_tail_calls(destination, to, depth - 1, addresses)) {
      addresses.push_back(code);
      return true;
    }
    code += instruction.length;
  }
  return false;
}

/// `return getenv(name);` compiles to a jump, which leaves no frame. The code still shows it.
void add_lost_frames(const RawStack::Frame& caller, Code callee, std::vector<Code>& addresses) {
  if (caller.function == nullptr || module_holding(caller.function) == nullptr) return;
  Instruction call;
  Code code = caller.function;
  for (; code < caller.next; code += call.length) {
    call = decode_instruction(code);
    if (call.length == 0) return;
  }
  if (code == caller.next) add_tail_calls(destination_of(call), callee, 4, addresses);
}
#else
void add_lost_frames(const RawStack::Frame& /*caller*/, Code /*callee*/,
                     std::vector<Code>& /*addresses*/) {}
#endif

}  // namespace

RawStack current_stack() {
  RawStack stack{};
  const auto add_frame = [](_Unwind_Context* context, void* argument) {
    RawStack& found = *static_cast<RawStack*>(argument);
    int is_exact = 0;
    const std::uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    if (address == 0) return _URC_END_OF_STACK;
    // NOLINTBEGIN(*-int-to-ptr)
    found.frames[found.size++] = {reinterpret_cast<Code>(address + (is_exact != 0 ? 1 : 0)),
                                  reinterpret_cast<Code>(_Unwind_GetRegionStart(context))};
    // NOLINTEND(*-int-to-ptr)
    return found.size == found.frames.size() ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(add_frame, &stack);
  auto* const end = stack.frames.data() + stack.size;
  const auto is_trapped = [](const auto& frame) { return frame.next - 1 == trapped_instruction; };
  if (trapped_instruction != nullptr && stack.size < stack.frames.size() &&
      std::none_of(stack.frames.data(), end, is_trapped))
    stack.frames[stack.size++] = {trapped_instruction + 1, nullptr};
  return stack;
}

bool has_frame_in_users_library(const RawStack& stack) {
  for (std::size_t i = 0; i < stack.size; ++i) {
    const Module* module = module_holding(stack.frames[i].next - 1);
    if (module != nullptr && *module->path != '\0' && !is_a_system_library(module->path))
      return true;
  }
  return false;
}

CallStack resolve_stack(const RawStack& stack) {
  std::vector<Code> addresses;
  for (std::size_t i = 0; i < stack.size; ++i) {
    if (i > 0) add_lost_frames(stack.frames[i], stack.frames[i - 1].function, addresses);
    addresses.push_back(stack.frames[i].next - 1);
  }
  CallStack resolved;
  for (const Code address : addresses) {
    if (std::optional<CodeAddress> code = users_code_at(address))
      resolved.push_back(std::move(*code));
  }
  return resolved;
}

}  // namespace samestep::detail

#endif
