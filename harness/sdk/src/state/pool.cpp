#include <samestep/pool.h>

#include <samestep/machine.hpp>

void samestep_pool_allocated(void* block, size_t size) {
  if (auto* machine = samestep::Machine::registered()) machine->note_pool_block(block, size, false);
}

void samestep_pool_freed(void* block, size_t size) {
  if (auto* machine = samestep::Machine::registered()) machine->note_pool_block(block, size, true);
}
