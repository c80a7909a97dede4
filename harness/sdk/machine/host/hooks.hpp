// What the watcher asks of each family of hooks.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>

#include <array>
#include "../imports.hpp"
#include "read_log.hpp"

namespace samestep::detail {

void add_file_hooks();
void add_directory_hooks();
void add_hardware_hooks();
void add_environment_hooks();
void add_identity_hooks(std::uint64_t salt);
void add_entropy_hooks(std::uint64_t salt);

/// The same for every run of a script, so that the other trials can compare theirs.
void set_entropy_frame(std::uint32_t frame);
std::uint64_t next_entropy(bool is_varied);
/// Makes an open random device give bytes that are held still, too.
void replace_entropy_device(int descriptor, bool is_varied);
ssize_t on_getrandom(void* buffer, std::size_t size, unsigned flags);

/// The simulation is given a process id that no process can have. This gives the true one for it.
pid_t real_process_id(pid_t given);

/// OpenMP counted the cores when it was loaded. 0 gives it that count back.
void set_openmp_threads(std::uint32_t count);

#ifdef __x86_64__
void trap_instructions_in(const Module& module);
void trap_calls_in(const Module& module);

/// Whether it is where `__builtin_cpu_supports` keeps its answers.
bool is_in_cpu_model(const void* address);
/// That function runs in every program, and uses no answer itself.
bool fills_cpu_model(const void* function);
void initialise_cpu_model();
void hide_features_from_cpuid(CpuVariant variant, std::uint32_t leaf, std::uint32_t subleaf,
                              std::array<std::uint32_t, 4>& answer);
/// Null shows them again.
void hide_cpu_features(const CpuVariant* variant);
/// False if the maths library has no other versions to choose here.
bool hide_features_from_maths_library(bool hides);
#endif

}  // namespace samestep::detail
