// Doom's memory pool, with the hook that lets the `memory` trial see into it.
#include <samestep/pool.h>

#define Z_Malloc take_from_the_zone
#include "z_zone.c"
#undef Z_Malloc

void* Z_Malloc(int size, int tag, void* user) {
  void* block = take_from_the_zone(size, tag, user);
  samestep_pool_allocated(block, (size_t)size);
  return block;
}

int zone_tag_of(const void* block) { return ((const memblock_t*)block - 1)->tag; }
