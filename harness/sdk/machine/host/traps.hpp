// Breakpoints that the process sets on itself, on x86-64. They see an instruction, or a call to a
// function of any signature. One costs microseconds, so each is set only while it is needed.
#pragma once

#ifdef __x86_64__

#include <ucontext.h>

#include "../imports.hpp"
#include "read_log.hpp"
#include "x86_decoder.hpp"

namespace samestep::detail {

struct TrapPurpose {
  using Action = void (*)(const Instruction& instruction, bool is_varied, mcontext_t& registers);

  ReadKind kind;
  /// The instruction or function. It is also the read's name, unless the kind has only one.
  const char* function;
  /// Changes the registers once the instruction has run; or null.
  Action change_result = nullptr;
  /// Then it does so in every run, and the instruction itself need not run.
  bool holds_still = false;
  /// Sees the registers before the instruction runs; or null.
  void (*see_operands)(const mcontext_t& registers) = nullptr;
};

/// False if the system does not let a process change its code.
bool prepare_traps();

void trap_instruction(const std::uint8_t* address, const Instruction& instruction,
                      const TrapPurpose& purpose);
void trap_calls(const Import& import, const TrapPurpose& purpose);

/// Asks again which function each trapped import of that kind stands for.
void resolve_trapped_calls(ReadKind kind);

bool has_held_an_instruction_still();

/// Sets each trap that is needed now, and clears the others.
void update_traps();
/// For a new run, in which each must be seen again.
void reset_traps();
/// Before the modules are searched again. Those that are gone are not touched.
void remove_traps();

}  // namespace samestep::detail

#endif
