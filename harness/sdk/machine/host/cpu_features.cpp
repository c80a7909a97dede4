// Making the processor seem older, or another maker's, to code that picks a version as it runs.
#include "../imports.hpp"

#if defined(SAMESTEP_HOOKS_IMPORTS) && defined(__x86_64__)

#include <array>
#include <cstring>
#include "hooks.hpp"

#include "traps.hpp"

// The compiler's run-time library: the maker, two words for the model, and 32 features.
extern "C" __attribute__((visibility("hidden"))) std::uint32_t cpu_model[4] __asm__("__cpu_model");
// Its further features. Only GCC's has more than one word of them.
#if defined(__clang__) || __GNUC__ < 11
#define SAMESTEP_FEATURE_WORDS 1
#else
#define SAMESTEP_FEATURE_WORDS 3
#endif
extern "C" __attribute__((visibility(
    "hidden"))) std::uint32_t more_cpu_features[SAMESTEP_FEATURE_WORDS] __asm__("__cpu_features2");

extern "C" __attribute__((visibility("hidden"))) int fill_cpu_model() __asm__(
    "__cpu_indicator_init");

namespace samestep::detail {
namespace {

std::array<std::uint32_t, 4> real_cpu_model{};
std::array<std::uint32_t, SAMESTEP_FEATURE_WORDS> real_more_features{};

/// The feature bits that each CpuVariant loses, in one register or word.
using HiddenBits = std::array<std::uint32_t, 3>;

// FMA, AVX and F16C; then SSE3, PCLMUL, SSSE3, SSE4.1, SSE4.2, POPCNT and AES.
constexpr HiddenBits leaf_1_ecx{0, 0x30001000, 0x32981203};
// AVX-512; then AVX2, BMI1, BMI2, ADX and SHA.
constexpr HiddenBits leaf_7_ebx{0xDC230000, 0xFC2B0128, 0xFC2B0128};
// AVX-512; then GFNI, VAES and VPCLMULQDQ.
constexpr HiddenBits leaf_7_ecx{0x00005842, 0x00005F42, 0x00005F42};
// XOP and FMA4; then LZCNT and SSE4a.
constexpr HiddenBits extended_leaf_1_ecx{0, 0x00010800, 0x00010860};
// The same, as `__builtin_cpu_supports` numbers them.
constexpr HiddenBits builtin_features{0xFFF08000, 0xFFF3F600, 0xFFFFFFE4};

/// How glibc keeps one leaf: what the processor said, and what the library will use.
struct GlibcLeaf {
  std::array<std::uint32_t, 4> present;
  std::array<std::uint32_t, 4> active;
};

void resolve_import_again(const Module& /*module*/, const Import& import) {
  if (import.resolver != nullptr) write_slot(import.slot, import.resolver());
}

bool is_within(const void* address, const void* start, std::size_t size) {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start) < size;
}

}  // namespace

bool is_in_cpu_model(const void* address) {
  return is_within(address, cpu_model, sizeof cpu_model) ||
         is_within(address, more_cpu_features, sizeof more_cpu_features);
}

bool fills_cpu_model(const void* function) {
  return function == reinterpret_cast<const void*>(fill_cpu_model);
}

void initialise_cpu_model() {
  fill_cpu_model();
  std::memcpy(real_cpu_model.data(), cpu_model, sizeof cpu_model);
  std::memcpy(real_more_features.data(), more_cpu_features, sizeof more_cpu_features);
}

void hide_features_from_cpuid(CpuVariant variant, std::uint32_t leaf, std::uint32_t subleaf,
                              std::array<std::uint32_t, 4>& answer) {
  const auto level = static_cast<std::size_t>(variant);
  auto& [eax, ebx, ecx, edx] = answer;
  if (leaf == 0 && variant == CpuVariant::other_maker) {
    const char* maker = std::memcmp(&ebx, "Genu", 4) == 0 ? "AuthenticAMD" : "GenuineIntel";
    std::memcpy(&ebx, maker, 4);
    std::memcpy(&edx, maker + 4, 4);
    std::memcpy(&ecx, maker + 8, 4);
  }
  // Another model and stepping.
  if (leaf == 1) eax ^= 0x11;
  if (leaf == 1) ecx &= ~leaf_1_ecx[level];
  if (leaf == 7 && subleaf == 0) {
    ebx &= ~leaf_7_ebx[level];
    ecx &= ~leaf_7_ecx[level];
  }
  if (leaf == 0x80000001) ecx &= ~extended_leaf_1_ecx[level];
  // The first letter of its name.
  if (leaf == 0x80000002) eax ^= 1;
}

void hide_cpu_features(const CpuVariant* variant) {
  std::memcpy(cpu_model, real_cpu_model.data(), sizeof cpu_model);
  std::memcpy(more_cpu_features, real_more_features.data(), sizeof more_cpu_features);
  if (variant != nullptr) {
    constexpr std::uint32_t intel = 1;
    constexpr std::uint32_t amd = 2;
    if (*variant == CpuVariant::other_maker) cpu_model[0] = cpu_model[0] == intel ? amd : intel;
    cpu_model[1] = cpu_model[2] = 0;
    cpu_model[3] &= ~builtin_features[static_cast<std::size_t>(*variant)];
    if (*variant != CpuVariant::other_maker)
      std::memset(more_cpu_features, 0, sizeof more_cpu_features);
  }
  resolve_trapped_calls(ReadKind::cpu_features);
}

bool hide_features_from_maths_library(bool hides) {
  // Since glibc 2.33. Its leaves are 1, 7 and 0x80000001, in a row.
  const auto leaf_at =
      reinterpret_cast<GlibcLeaf* (*)(unsigned)>(library_function("__x86_get_cpuid_feature_leaf"));
  if (leaf_at == nullptr) return false;
  GlibcLeaf* leaves = leaf_at(0);
  if (!make_writable(leaves, false) || !make_writable(&leaves[2].active[3], false)) return false;
  const std::array<GlibcLeaf, 3> before{leaves[0], leaves[1], leaves[2]};
  const void* usual_sine = library_function("sin");
  if (hides) {
    constexpr auto level = static_cast<std::size_t>(CpuVariant::without_avx);
    leaves[0].active[2] &= ~leaf_1_ecx[level];
    leaves[1].active[1] &= ~leaf_7_ebx[level];
    leaves[2].active[2] &= ~extended_leaf_1_ecx[level];
  }
  for (const Module& module : loaded_modules()) {
    if (module.is_among("libm")) for_each_import(module, resolve_import_again);
  }
  resolve_trapped_calls(ReadKind::maths_library);
  const bool has_changed = library_function("sin") != usual_sine;
  std::memcpy(leaves, before.data(), sizeof before);
  return has_changed;
}

}  // namespace samestep::detail

#endif
