#include "arena.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <samestep/detail/write_watcher.hpp>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace samestep::detail::arena {
namespace {

constexpr std::size_t chunk_size = 65536;
constexpr std::size_t chunk_count = 4096;
constexpr std::size_t region_size = chunk_size * chunk_count;
constexpr std::size_t grain = 16;

/// The header, then a guard, the block, and another guard. The guards only hold the fill.
struct Header {
  std::uint32_t offset;
  std::uint32_t span;
  std::uint32_t size;
  std::uint32_t event;
};
constexpr std::size_t guard_size = 2 * grain;
constexpr std::size_t header_room = grain + guard_size;

/// The same, rounded up as glibc's malloc_usable_size will report it.
std::size_t usable_size(std::size_t size) { return (size + 7) / 8 * 8; }

/// Where the next block goes. It holds its last chunk, as a block would.
struct Lane {
  std::size_t next = 0;
  std::size_t end = 0;
};

/// Hands out offsets in rising order, and takes a chunk again only after a lap of the whole region.
/// So the order of two blocks does not depend on what else was allocated and freed between them.
struct Region {
  unsigned char* base = nullptr;
  HeapConditions conditions;
  bool takes_malloc = false;
  std::array<std::uint32_t, chunk_count> holders{};
  std::size_t next_chunk = 0;
  std::array<Lane, 8> lanes{};
  std::uint32_t random = 0;

  void hold(std::size_t offset, std::size_t span, bool holds) {
    for (std::size_t chunk = offset / chunk_size; chunk * chunk_size < offset + span; ++chunk) {
      holders[chunk] = holds ? holders[chunk] + 1 : holders[chunk] - 1;
    }
  }

  bool refill(Lane& lane, std::size_t span) {
    const std::size_t wanted = (span + chunk_size - 1) / chunk_size;
    std::size_t found = 0;
    for (std::size_t tried = 0; found < wanted; ++tried) {
      if (tried == chunk_count + wanted) return false;
      if (next_chunk == chunk_count) next_chunk = found = 0;
      found = holders[next_chunk++] == 0 ? found + 1 : 0;
    }
    if (lane.end != 0) hold(lane.end - 1, 1, false);
    lane = {(next_chunk - wanted) * chunk_size, next_chunk * chunk_size};
    hold(lane.end - 1, 1, true);
    return true;
  }

  [[nodiscard]] unsigned char* start_of(const Header& header) const {
    const bool is_mirrored = conditions.order == AllocationOrder::falling;
    return base + (is_mirrored ? region_size - header.offset - header.span : header.offset);
  }

  unsigned char* take(std::size_t size, std::size_t alignment, std::uint32_t event) {
    const std::size_t span =
        header_room + (size + grain - 1) / grain * grain + guard_size + alignment - grain;
    random = random * 1664525U + 1013904223U;
    Lane& lane = lanes[conditions.order == AllocationOrder::shuffled ? random >> 29U : 0];
    if (lane.end - lane.next < span && !refill(lane, span)) return nullptr;
    const Header header{static_cast<std::uint32_t>(lane.next), static_cast<std::uint32_t>(span),
                        static_cast<std::uint32_t>(size), event};
    lane.next += span;
    hold(header.offset, span, true);

    unsigned char* block = start_of(header) + header_room;
    block += (alignment - reinterpret_cast<std::uintptr_t>(block) % alignment) % alignment;
    std::memcpy(block - header_room, &header, sizeof header);
    return block;
  }
};

// All are constant-initialised, since `new` is called before `main`.
Region region;
std::atomic<bool> region_is_active{false};
// A whole word, since RISC-V swaps a byte only through a library.
std::atomic<int> region_is_busy{0};
std::atomic<bool> is_noting_calls{false};
std::atomic<unsigned> noted_calls{0};
std::atomic<std::uint32_t> event_count{0};
CallStack* noted_stack = nullptr;

struct RegionLock {
  RegionLock() {
    while (region_is_busy.exchange(1, std::memory_order_acquire) != 0) {
    }
  }
  ~RegionLock() { region_is_busy.store(0, std::memory_order_release); }
};

/// At the same address in every process, where the platform allows.
unsigned char* reserve_region() {
#ifdef __linux__
  constexpr std::uintptr_t usual_address = sizeof(void*) == 8 ? 0x2000000000 : 0x60000000;
  void* mapped = mmap(reinterpret_cast<void*>(usual_address), region_size,  // NOLINT(*-int-to-ptr)
                      PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return mapped == MAP_FAILED ? nullptr : static_cast<unsigned char*>(mapped);
#else
  auto* block = static_cast<unsigned char*>(std::malloc(region_size + chunk_size));
  if (block == nullptr) return nullptr;
  return block + (chunk_size - reinterpret_cast<std::uintptr_t>(block) % chunk_size);
#endif
}

Header header_of_block(const void* block) {
  Header header{};
  std::memcpy(&header, static_cast<const unsigned char*>(block) - header_room, sizeof header);
  return header;
}

/// One allocation or release.
struct HeapEvent {
  HeapEvent() {
    if (number == region.conditions.noted_event && WriteWatcher::registered != nullptr)
      noted_stack = new CallStack(WriteWatcher::registered->current_stack());
  }

  [[nodiscard]] std::uint8_t fill_of(UnownedMemory memory) const {
    const HeapConditions& conditions = region.conditions;
    const bool is_filled = conditions.filled == UnownedMemory::all || conditions.filled == memory;
    return is_filled && number <= conditions.filling_events ? conditions.fill : 0;
  }

  const std::uint32_t number = ++event_count;
};

}  // namespace

void open(const HeapConditions& conditions, bool takes_malloc) {
  region.conditions = conditions;
  region.takes_malloc = takes_malloc;
  event_count = 0;
  region.random = conditions.seed * 0x9E3779B9U;
  if (region.base == nullptr) region.base = reserve_region();
}

void set_active(bool is_active) { region_is_active.store(is_active, std::memory_order_release); }

void* allocate(std::size_t size, std::size_t alignment, bool is_for_malloc) {
  if (!region_is_active.load(std::memory_order_acquire) || region.base == nullptr) return nullptr;
  if ((is_for_malloc && !region.takes_malloc) || size > region_size / 8 || alignment > chunk_size) {
    return nullptr;
  }
  const HeapEvent event;
  unsigned char* block = nullptr;
  {
    const RegionLock lock;
    block = region.take(size, alignment < grain ? grain : alignment, event.number);
  }
  if (block == nullptr) return nullptr;
  std::memset(block - guard_size, event.fill_of(UnownedMemory::around_blocks), guard_size);
  std::memset(block + size, event.fill_of(UnownedMemory::around_blocks), guard_size);
  // Where glibc's malloc_usable_size looks for the size of a block that it takes to be mapped.
  const std::size_t as_glibc_has_it = (usable_size(size) + 2 * sizeof(std::size_t)) | 2U;
  if (is_for_malloc)
    std::memcpy(block - sizeof as_glibc_has_it, &as_glibc_has_it, sizeof as_glibc_has_it);
  return std::memset(block, event.fill_of(UnownedMemory::new_blocks), size);
}

void* fill_if_active(void* block, std::size_t size) {
  if (block != nullptr && region_is_active.load(std::memory_order_acquire)) {
    std::memset(block, HeapEvent().fill_of(UnownedMemory::new_blocks), size);
  }
  return block;
}

void fill_freed_if_active(void* block, std::size_t size) {
  if (block == nullptr || !region_is_active.load(std::memory_order_acquire)) return;
  // The plain run leaves it as it was, as a real allocator mostly does.
  if (const std::uint8_t fill = HeapEvent().fill_of(UnownedMemory::freed))
    std::memset(block, fill, size);
}

HeapEvents events() { return {event_count, noted_stack != nullptr ? *noted_stack : CallStack()}; }

HeapBlock block_holding(const void* address) {
  if (!owns(address)) return {};
  const auto* block = static_cast<const unsigned char*>(address);
  block -= reinterpret_cast<std::uintptr_t>(block) % grain;
  for (int step = 0; step < 1024 && owns(block - header_room); ++step, block -= grain) {
    const Header header = header_of_block(block);
    const bool is_a_header = header.span != 0 && header.offset < region_size &&
                             header.span <= region_size - header.offset &&
                             region.start_of(header) == block - header_room;
    if (is_a_header) return {header.event, block, header.size};
  }
  return {};
}

bool owns(const void* block) {
  return region.base != nullptr &&
         reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(region.base) <
             region_size;
}

std::size_t size_of(const void* block) { return usable_size(header_of_block(block).size); }

void release(void* block) {
  const Header header = header_of_block(block);
  fill_freed_if_active(block, header.size);
  const RegionLock lock;
  region.hold(header.offset, header.span, false);
}

void note_call(Hook hook) {
  if (is_noting_calls.load(std::memory_order_relaxed)) noted_calls |= hook;
}

unsigned hooks_called_by(void (*exercise)()) {
  noted_calls = 0;
  is_noting_calls = true;
  exercise();
  is_noting_calls = false;
  return noted_calls;
}

void handle_exhaustion() {
#if !(defined(_WIN32) && defined(_LIBCPP_VERSION))
  if (const std::new_handler handler = std::get_new_handler()) return handler();
#endif
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw std::bad_alloc();
#else
  std::abort();
#endif
}

}  // namespace samestep::detail::arena
