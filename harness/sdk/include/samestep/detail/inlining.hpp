// At -O2, no compiler inlines a `describe` of many fields unless it is told to.
#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define SAMESTEP_INLINE_CALLEES __attribute__((flatten, noinline))
#define SAMESTEP_NEVER_INLINE __attribute__((noinline))
#else
#define SAMESTEP_INLINE_CALLEES
#define SAMESTEP_NEVER_INLINE
#endif

// GCC's `flatten` goes all the way down, and Clang's one level. So for Clang, each function on the
// way to a field is marked.
#if defined(__clang__) && defined(__OPTIMIZE__)
#define SAMESTEP_INLINE __attribute__((always_inline))
#define SAMESTEP_INLINE_WITH_CALLEES __attribute__((always_inline, flatten))
#else
#define SAMESTEP_INLINE
#define SAMESTEP_INLINE_WITH_CALLEES
#endif

namespace samestep::detail {

// Before 17, Clang takes for ever to inline types that reach each other through pointers.
#if defined(__clang__) && __clang_major__ < 17
inline constexpr bool inlines_nested_types = false;
#else
inline constexpr bool inlines_nested_types = true;
#endif

}  // namespace samestep::detail
