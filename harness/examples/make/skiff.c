// Boats row along a river, whose current is an asset.
#include <samestep/samestep.h>
#include <stdlib.h>

enum { most_boats = 8 };

typedef struct Boat {
  int32_t place;
  uint16_t strokes;
} Boat;

typedef struct River {
  const uint8_t* current;
  int32_t length;
  Boat boats[most_boats];
  size_t boat_count;
} River;

static void* create(const samestep_setup* setup) {
  River* river = calloc(1, sizeof(River));
  if (river == NULL) abort();
  size_t size = 0;
  river->current = samestep_asset(setup, "river", &size);
  while (river->current[river->length] >= '0' && river->current[river->length] <= '9') {
    ++river->length;
  }
  if (river->length == 0) samestep_refuse_setting(setup, "river", "a river is a line of digits.");

  if (samestep_players(setup) > most_boats) {
    samestep_refuse_setting(setup, "players", "there are at most 8 boats.");
  } else {
    river->boat_count = (size_t)samestep_players(setup);
  }
  return river;
}

static void step(void* self, const samestep_frame* frame) {
  River* river = self;
  for (size_t i = 0; i < frame->command_count; ++i) {
    Boat* boat = &river->boats[frame->commands[i].player];
    boat->place += (int32_t)samestep_argument_integer(&frame->commands[i], 0);
    ++boat->strokes;
  }
  for (size_t i = 0; i < river->boat_count; ++i) {
    Boat* boat = &river->boats[i];
    boat->place %= river->length;
    boat->place += river->current[boat->place] - '0';
  }
}

static void describe(void* self, samestep_visitor* v) {
  River* river = self;
  river->boat_count = samestep_begin_sequence(v, "boats", river->boat_count, most_boats);
  for (size_t i = 0; i < river->boat_count; ++i) {
    samestep_begin_element(v, i);
    samestep_i32(v, "place", &river->boats[i].place);
    samestep_u16(v, "strokes", &river->boats[i].strokes);
    samestep_end(v);
  }
  samestep_end(v);
}

static void declare_verbs(samestep_verbs* verbs) {
  samestep_verb(verbs, "row");
  samestep_takes_integer(verbs, 1, 3);
}

static const samestep_simulation skiff = {.name = "skiff",
                                          .version = 1,
                                          .create = create,
                                          .step = step,
                                          .describe = describe,
                                          .destroy = free,
                                          .declare_verbs = declare_verbs};
SAMESTEP_C_SIMULATION(skiff)
