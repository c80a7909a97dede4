#include <algorithm>
#include <array>
#include <atomic>
#include <samestep/detail/links.hpp>
#include <utility>

namespace samestep::detail {
namespace {

// Not `thread_local`, which some targets lack. Each walk that runs at the same time takes its own.
std::array<std::atomic<LinkTables*>, 16> spare_tables{};

}  // namespace

std::size_t Numbering::add(std::size_t slot, std::pair<Address, Address> key) {
  keys_.push_back(key);
  slots_[slot] = static_cast<std::uint32_t>(keys_.size());
  if (2 * keys_.size() > slots_.size()) {
    slots_.assign(std::size_t{1} << ++bits_, 0);
    std::uint32_t after = 0;
    for (const auto& [first, second] : keys_) {
      std::size_t free = slot_of(first + second, bits_);
      while (slots_[free] != 0) free = (free + 1) & mask();
      slots_[free] = ++after;
    }
  }
  return keys_.size() - 1;
}

void Numbering::clear() {
  if (keys_.empty()) return;
  // The next walk probably needs as many, and a small one must not pay for an earlier large one.
  while (bits_ > least_bits && mask() > 8 * keys_.size()) --bits_;
  keys_.clear();
  slots_.assign(mask() + 1, 0);
}

void LinkTables::index_targets_from(std::size_t first) {
  Targets targets{addresses_.size() - first, 0, first, slots_.size(), 1};
  while ((std::size_t{1} << targets.slot_bits) < 4 * targets.count) ++targets.slot_bits;
  const std::size_t mask = (std::size_t{1} << targets.slot_bits) - 1;
  slots_.resize(slots_.size() + mask + 1);
  std::uint32_t* const slots = slots_.data() + targets.first_slot;
  const Address* const addresses = addresses_.data() + first;
  for (std::size_t position = 0; position < targets.count; ++position) {
    const Address address = addresses[position];
    std::size_t slot = slot_of(address, targets.slot_bits);
    while (slots[slot] != 0 && addresses[slots[slot] - 1] != address) slot = (slot + 1) & mask;
    if (slots[slot] == 0) slots[slot] = static_cast<std::uint32_t>(position + 1);
  }
  listed_.push_back(targets);
}

void LinkTables::declare(const void* type, const Targets& targets) {
  for (auto& declared : declared_) {
    if (declared.first != type) continue;
    declared.second = targets;
    return;
  }
  declared_.emplace_back(type, targets);
}

void LinkTables::begin_linking() {
  containers_.clear();
  listed_.clear();
  addresses_.clear();
  slots_.clear();
  declared_.clear();
  sorted_entries.clear();
  shared_numbers.clear();
  shared.clear();
  postponed.clear();
  is_in_a_shared_object = false;
  linked_positions = 0;
}

void LinkTables::clear() {
  begin_linking();
  loaded_positions.clear();
  loaded_owners.clear();
}

void Links::link(Links& loaded) {
  tables_ = std::exchange(loaded.tables_, nullptr);
  tables().begin_linking();
  is_linking_ = true;
}

std::uint32_t Links::next_loaded_position() {
  const std::size_t next = tables_->linked_positions++;
  return next < tables_->loaded_positions.size() ? tables_->loaded_positions[next] : no_position;
}

void Links::take() {
  for (std::atomic<LinkTables*>& spare : spare_tables) {
    tables_ = spare.exchange(nullptr);
    if (tables_ != nullptr) return;
  }
  tables_ = new LinkTables;
}

void Links::give_back() {
  tables_->clear();
  for (std::atomic<LinkTables*>& spare : spare_tables) {
    LinkTables* none = nullptr;
    if (spare.compare_exchange_strong(none, tables_)) return;
  }
  delete tables_;
}

}  // namespace samestep::detail
