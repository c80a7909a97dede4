#include "../imports.hpp"

#if defined(SAMESTEP_HOOKS_IMPORTS) && defined(__x86_64__)

#include <sys/mman.h>
#include "traps.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "call_stack.hpp"
#include "private_memory.hpp"

namespace samestep::detail {
namespace {

constexpr std::uint8_t breakpoint = 0xCC;

struct Trap {
  TrapPurpose purpose;
  ReadRecord* record;
  /// For an instruction. Its stub is a copy of it, and then a breakpoint.
  std::uint8_t* address;
  std::uint8_t first_byte;
  Instruction instruction;
  /// For a call. Its stub is a breakpoint, and then a jump to `target`.
  Import import;
  void** target;
  std::uint8_t* stub;
  std::atomic<std::uint32_t> hits;
  std::atomic<bool> is_set;
  Trap* next;
};

struct Breakpoint {
  const std::uint8_t* address;
  Trap* trap;
  Breakpoint* next_in_bucket;
};

std::array<std::atomic<Breakpoint*>, 1024> breakpoints{};
std::atomic<Trap*> traps_in_use{nullptr};
struct sigaction programs_trap_action{};
thread_local bool is_copy_varied = false;

std::atomic<std::uint32_t>& hits_of(ReadKind kind) {
  static std::array<std::atomic<std::uint32_t>,
                    static_cast<std::size_t>(ReadKind::cpu_features) + 1>
      hits{};
  return hits[static_cast<std::size_t>(kind)];
}

std::atomic<Breakpoint*>& bucket_of(const std::uint8_t* address) {
  return breakpoints[reinterpret_cast<std::uintptr_t>(address) % 1021];
}

void add_breakpoint(const std::uint8_t* address, Trap* trap) {
  auto* added = make_for_good<Breakpoint>();
  *added = {address, trap, bucket_of(address)};
  bucket_of(address) = added;
}

/// Near enough to the code for a copied instruction to reach its operand; or null.
std::uint8_t* allocate_stub(const void* code) {
  constexpr std::size_t block_size = 65536;
  constexpr std::size_t stub_size = 32;
  static std::uint8_t* block = nullptr;
  static std::size_t used = 0;
  const auto place = reinterpret_cast<std::intptr_t>(code);
  const auto is_usable = [&] {
    return block != nullptr && used < block_size &&
           std::abs(reinterpret_cast<std::intptr_t>(block) - place) < 1 << 30;
  };
  for (std::intptr_t step = -15; step < 16 && !is_usable(); ++step) {
    void* hint =
        reinterpret_cast<void*>((place >> 16 << 16) + step * (1 << 26));  // NOLINT(*-int-to-ptr)
    void* mapped = mmap(hint, block_size, PROT_READ | PROT_WRITE | PROT_EXEC,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return nullptr;
    block = static_cast<std::uint8_t*>(mapped);
    used = 0;
    if (!is_usable()) munmap(std::exchange(block, nullptr), block_size);
  }
  return is_usable() ? block + std::exchange(used, used + stub_size) : nullptr;
}

Trap* add_trap(const TrapPurpose& purpose, std::uint8_t* stub) {
  const char* sole_name = sole_name_of(purpose.kind);
  auto* trap = make_for_good<Trap>();
  trap->purpose = purpose;
  trap->record = &record_of(purpose.kind, sole_name != nullptr ? sole_name : purpose.function);
  trap->stub = stub;
  trap->next = traps_in_use;
  return trap;
}

/// Traps get about half a second of each run; or ten seconds, when they are what is varied. Then
/// one instruction gets only a part, so that it leaves some for the others.
bool has_run_out(const Trap& trap) {
  const Variation::Rule* rule = variation_rule();
  const std::uint32_t scale = rule != nullptr && rule->is_thorough ? 20 : 1;
  const std::uint32_t of_its_kind = hits_of(trap.purpose.kind);
  if (trap.purpose.holds_still) return of_its_kind > 150'000 * scale;
  return trap.hits > 500'000 * scale || of_its_kind > 1'500'000 * scale;
}

bool is_needed(const Trap& trap) {
  const TrapPurpose& purpose = trap.purpose;
  if (trap.hits == 0 || (is_counting(purpose.kind) && trap.record->other_value != nullptr))
    return true;
  if (purpose.change_result == nullptr ||
      !(purpose.holds_still || has_variation_begun(purpose.kind)))
    return false;
  if (has_run_out(trap)) trap.record->is_too_frequent = true;
  return !has_run_out(trap);
}

void set_trap(Trap& trap, bool is_set) {
  if (trap.is_set.exchange(is_set) == is_set) return;
  if (trap.address == nullptr)
    return write_slot(trap.import.slot, is_set ? trap.stub : *trap.target);
  if (make_writable(trap.address, true)) *trap.address = is_set ? breakpoint : trap.first_byte;
}

void pass_on_foreign_trap(int signal, siginfo_t* information, void* context) {
  const struct sigaction& action = programs_trap_action;
  if ((action.sa_flags & SA_SIGINFO) != 0) return action.sa_sigaction(signal, information, context);
  if (action.sa_handler == SIG_IGN) return;
  if (action.sa_handler != SIG_DFL) return action.sa_handler(signal);
  const InsideHook inside;
  sigaction(SIGTRAP, &action, nullptr);
  static_cast<void>(raise(SIGTRAP));
}

void handle_trap(int signal, siginfo_t* information, void* context) {
  mcontext_t& registers = static_cast<ucontext_t*>(context)->uc_mcontext;
  const auto go_to = [&](const void* code) {
    registers.gregs[REG_RIP] = reinterpret_cast<greg_t>(code);
  };
  const auto* address =
      reinterpret_cast<const std::uint8_t*>(registers.gregs[REG_RIP] - 1);  // NOLINT(*-int-to-ptr)
  const Breakpoint* found = bucket_of(address);
  while (found != nullptr && found->address != address) found = found->next_in_bucket;
  if (found == nullptr) return pass_on_foreign_trap(signal, information, context);

  Trap& trap = *found->trap;
  const bool is_a_call = trap.address == nullptr;
  const auto finish_instruction = [&] {
    const InsideHook inside;
    if (trap.purpose.change_result != nullptr)
      trap.purpose.change_result(trap.instruction, is_copy_varied, registers);
    go_to(trap.address + trap.instruction.length);
  };
  if (!is_a_call && address != trap.address) return finish_instruction();
  // The unwinder knows nothing of stubs.
  go_to(is_a_call ? *trap.target : trap.address);
  if (is_watched()) {
    ++trap.hits;
    ++hits_of(trap.purpose.kind);
  }
  trapped_instruction = trap.address;
  is_copy_varied = note_read(*trap.record, trap.purpose.function);
  trapped_instruction = nullptr;
  const InsideHook inside;
  if (!is_needed(trap)) set_trap(trap, false);
  if (trap.purpose.holds_still) return finish_instruction();
  if (trap.purpose.see_operands != nullptr) trap.purpose.see_operands(registers);
  // The read may have begun a variation that picks another function.
  go_to(is_a_call ? *trap.target : trap.stub);
}

// An engine's crash handler must not take the signal, and its threads must not block it.

int on_sigaction(int signal, const struct sigaction* action, struct sigaction* old) {
  if (signal != SIGTRAP || InsideHook::is_active()) return real<on_sigaction>(signal, action, old);
  const struct sigaction before = programs_trap_action;
  if (action != nullptr) programs_trap_action = *action;
  if (old != nullptr) *old = before;
  return 0;
}

template <int Which>
sighandler_t on_signal(int signal, sighandler_t handler) {
  if (signal != SIGTRAP) return real<on_signal<Which>>(signal, handler);
  programs_trap_action.sa_flags = 0;
  return std::exchange(programs_trap_action.sa_handler, handler);
}

template <int Which>
int on_signal_mask(int how, const sigset_t* signals, sigset_t* old) {
  if (signals == nullptr || how == SIG_UNBLOCK)
    return real<on_signal_mask<Which>>(how, signals, old);
  sigset_t without_traps = *signals;
  sigdelset(&without_traps, SIGTRAP);
  return real<on_signal_mask<Which>>(how, &without_traps, old);
}

}  // namespace

bool prepare_traps() {
  auto* own_code = reinterpret_cast<void*>(handle_trap);
  if (allocate_stub(own_code) == nullptr || !make_writable(own_code, true)) return false;
  struct sigaction action{};
  action.sa_sigaction = handle_trap;
  action.sa_flags = SA_SIGINFO | SA_NODEFER;
  sigset_t traps;
  sigemptyset(&traps);
  sigaddset(&traps, SIGTRAP);
  if (sigaction(SIGTRAP, &action, &programs_trap_action) != 0) return false;
  sigprocmask(SIG_UNBLOCK, &traps, nullptr);
  hook<on_sigaction>("sigaction");
  hook<on_signal<0>>("signal");
  hook<on_signal<1>>("__sysv_signal");
  hook<on_signal_mask<0>>("sigprocmask");
  hook<on_signal_mask<1>>("pthread_sigmask");
  return true;
}

void trap_instruction(const std::uint8_t* address, const Instruction& instruction,
                      const TrapPurpose& purpose) {
  std::uint8_t* stub = allocate_stub(address);
  if (stub == nullptr) return;
  Trap* trap = add_trap(purpose, stub);
  trap->address = const_cast<std::uint8_t*>(address);
  trap->first_byte = *address;
  trap->instruction = instruction;
  std::memcpy(stub, address, instruction.length);
  stub[instruction.length] = breakpoint;
  if (instruction.operand != nullptr) {
    const auto offset =
        static_cast<std::int32_t>(instruction.operand - (stub + instruction.length));
    std::memcpy(stub + instruction.offset_position, &offset, sizeof offset);
  }
  add_breakpoint(address, trap);
  add_breakpoint(stub + instruction.length, trap);
  traps_in_use = trap;
}

void trap_calls(const Import& import, const TrapPurpose& purpose) {
  void* target = import.resolver != nullptr ? *import.slot : library_function(import.name);
  std::uint8_t* stub = target == nullptr ? nullptr : allocate_stub(static_cast<void*>(import.slot));
  if (stub == nullptr) return;
  constexpr std::array<std::uint8_t, 8> trap_and_jump{breakpoint, 0xFF, 0x25, 1,
                                                      0,          0,    0,    breakpoint};
  std::memcpy(stub, trap_and_jump.data(), trap_and_jump.size());
  Trap* trap = add_trap(purpose, stub);
  trap->import = import;
  trap->target = reinterpret_cast<void**>(stub + trap_and_jump.size());
  *trap->target = target;
  add_breakpoint(stub, trap);
  traps_in_use = trap;
}

void resolve_trapped_calls(ReadKind kind) {
  for (Trap* trap = traps_in_use; trap != nullptr; trap = trap->next) {
    if (trap->purpose.kind != kind || trap->address != nullptr) continue;
    const Import& import = trap->import;
    *trap->target = import.resolver != nullptr ? import.resolver() : library_function(import.name);
    if (!trap->is_set) write_slot(import.slot, *trap->target);
  }
}

bool has_held_an_instruction_still() {
  return hits_of(ReadKind::clock) + hits_of(ReadKind::entropy) != 0;
}

void update_traps() {
  for (Trap* trap = traps_in_use; trap != nullptr; trap = trap->next)
    set_trap(*trap, is_needed(*trap));
}

void reset_traps() {
  for (Trap* trap = traps_in_use; trap != nullptr; trap = trap->next)
    trap->hits = hits_of(trap->purpose.kind) = 0;
}

void remove_traps() {
  for (Trap* trap = traps_in_use.exchange(nullptr); trap != nullptr; trap = trap->next) {
    const void* place =
        trap->address != nullptr ? trap->address : static_cast<void*>(trap->import.slot);
    for (const Module& module : loaded_modules()) {
      if (!module.holds(place)) continue;
      if (trap->address != nullptr ? *trap->address == breakpoint
                                   : *trap->import.slot == trap->stub)
        set_trap(*trap, false);
    }
  }
}

}  // namespace samestep::detail

#endif
