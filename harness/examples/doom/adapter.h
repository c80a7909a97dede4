// What the example's files share.
#pragma once

#include <samestep/samestep.h>

void describe_doom(void* unused, samestep_visitor* v);

/// What the block was allocated as, such as PU_LEVEL.
int zone_tag_of(const void* block);

/// Starts the engine afresh, on the game in these bytes.
void start_engine(const uint8_t* iwad, size_t size);
void stop_engine(void);
