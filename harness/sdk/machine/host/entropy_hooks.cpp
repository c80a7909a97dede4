// True random numbers, replaced by ones that depend only on the frame and on their order in it.
#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "hooks.hpp"
#include "private_memory.hpp"

namespace samestep::detail {
namespace {

std::uint64_t entropy_salt = 0;
/// The frame, plus one, is in its upper half.
std::atomic<std::uint64_t> entropy_position{0};

/// One file stands in for every open random device. Each frame reads from another place in its
/// first quarter, so there is no end to it.
constexpr std::size_t device_size = std::size_t{1} << 22U;
std::atomic<int> device_descriptor{-1};
std::atomic<int> is_device_busy{0};
std::uint32_t device_variant = 0;

/// `variant` is an EntropyVariant plus one, or 0 for what is held still. `count` is of all the
/// draws.
std::uint64_t entropy_at(std::uint64_t position, std::uint64_t count, std::uint32_t variant) {
  // Rare events are tested for with `% 100 == 0` or `< limit`. Unlike zeros, these still make
  // unique ids.
  if (variant / 2 == 1) return variant % 2 == 0 ? count * 30'000 : ~(count * 30'000);
  const std::uint64_t bits = mix_bits(mix_bits(entropy_salt + variant / 2) + position);
  return variant % 2 == 0 ? bits : ~bits;
}

void fill_with_entropy(void* buffer, std::size_t size, const char* function) {
  const bool is_varied = note_read(ReadKind::entropy, function);
  for (std::size_t done = 0; done < size; done += 8) {
    const std::uint64_t bits = next_entropy(is_varied);
    std::memcpy(static_cast<char*>(buffer) + done, &bits, std::min<std::size_t>(8, size - done));
  }
}

std::uint32_t draw_entropy(const char* function) {
  return static_cast<std::uint32_t>(next_entropy(note_read(ReadKind::entropy, function)));
}

int on_getentropy(void* buffer, std::size_t size) {
  fill_with_entropy(buffer, size, "getentropy");
  return 0;
}

void on_arc4random_buf(void* buffer, std::size_t size) {
  fill_with_entropy(buffer, size, "arc4random_buf");
}

std::uint32_t on_arc4random() { return draw_entropy("arc4random"); }

std::uint32_t on_arc4random_uniform(std::uint32_t bound) {
  return static_cast<std::uint32_t>(std::uint64_t{draw_entropy("arc4random_uniform")} * bound >>
                                    32U);
}

std::uint32_t on_random_device(void* /*device*/) { return draw_entropy("std::random_device"); }

unsigned long on_getauxval(unsigned long type) {
  if (type != AT_RANDOM || !is_watched()) return real<on_getauxval>(type);
  static std::array<std::uint8_t, 16> bytes{};
  fill_with_entropy(bytes.data(), bytes.size(), "getauxval");
  return reinterpret_cast<unsigned long>(bytes.data());
}

void fill_device(std::uint32_t variant) {
  void* mapped = mmap(nullptr, device_size, PROT_WRITE, MAP_SHARED, device_descriptor, 0);
  if (mapped == MAP_FAILED) return;
  for (std::size_t i = 0; i < device_size / 8; ++i)
    static_cast<std::uint64_t*>(mapped)[i] = entropy_at(~i, i, variant);
  munmap(mapped, device_size);
  device_variant = variant;
}

void rewind_device() {
  const std::uint64_t place = mix_bits(entropy_position >> 32U) % (device_size / 32) * 8;
  lseek(device_descriptor, static_cast<off_t>(place), SEEK_SET);
}

}  // namespace

ssize_t on_getrandom(void* buffer, std::size_t size, unsigned /*flags*/) {
  fill_with_entropy(buffer, size, "getrandom");
  return static_cast<ssize_t>(size);
}

std::uint64_t next_entropy(bool is_varied) {
  static std::atomic<std::uint64_t> varied_draws{0};
  return entropy_at(entropy_position++, is_varied ? varied_draws++ : 0,
                    is_varied ? current_variant() + 1 : 0);
}

void set_entropy_frame(std::uint32_t frame) {
  if (entropy_position >> 32U == frame + 1U) return;
  entropy_position.store((std::uint64_t{frame} + 1) << 32U, std::memory_order_relaxed);
  if (device_descriptor.load(std::memory_order_relaxed) >= 0) rewind_device();
}

void replace_entropy_device(int descriptor, bool is_varied) {
  const InsideHook inside;
  const SpinLock lock(is_device_busy);
  const std::uint32_t variant = is_varied ? current_variant() + 1 : 0;
  if (device_descriptor < 0) {
    const int file = memfd_create("entropy", MFD_CLOEXEC);
    if (file < 0 || ftruncate(file, device_size) != 0) return;
    device_descriptor = file;
    fill_device(variant);
    rewind_device();
  }
  if (variant != device_variant) fill_device(variant);
  // A buffered reader takes 4 KB for each number, so it would use the file up by opening it often.
  if (lseek(device_descriptor, 0, SEEK_CUR) > static_cast<off_t>(device_size / 2)) {
    lseek(device_descriptor, static_cast<off_t>(next_entropy(false) % (device_size / 4)), SEEK_SET);
  }
  dup2(device_descriptor, descriptor);
}

void add_entropy_hooks(std::uint64_t salt) {
  entropy_salt = salt;
  hook<on_getrandom>("getrandom");
  hook<on_getentropy>("getentropy");
  hook<on_arc4random>("arc4random");
  hook<on_arc4random_buf>("arc4random_buf");
  hook<on_arc4random_uniform>("arc4random_uniform");
  hook<on_getauxval>("getauxval");
  hook<on_random_device>("_ZNSt13random_device9_M_getvalEv _ZNSt3__113random_deviceclEv");
}

}  // namespace samestep::detail

#endif
