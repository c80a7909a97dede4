// Doom as a simulation: one player on one map. A command is the four bytes of a demo's tic.
#include "adapter.h"
#include "d_main.h"
#include "doomstat.h"
#include "g_game.h"

static ticcmd_t commands[MAXPLAYERS];

static void* create(const samestep_setup* setup) {
  size_t size = 0;
  const uint8_t* iwad = samestep_asset(setup, "iwad", &size);
  start_engine(iwad, size);
  netcmds = commands;
  playeringame[0] = true;
  gametic = 0;
  G_InitNew((skill_t)samestep_setting_integer(setup, "skill", sk_medium, sk_baby, sk_nightmare),
            (int)samestep_setting_integer(setup, "episode", 1, 1, 4),
            (int)samestep_setting_integer(setup, "map", 1, 1, 32));
  return commands;
}

static void step(void* unused, const samestep_frame* frame) {
  uint8_t tic[4] = {0};
  if (frame->command_count != 0) samestep_argument_bytes(frame->commands, 0, tic, sizeof tic);
  commands[0] = (ticcmd_t){.forwardmove = (signed char)tic[0],
                           .sidemove = (signed char)tic[1],
                           .angleturn = (short)(tic[2] << 8),
                           .buttons = tic[3] & BT_SPECIAL ? 0 : tic[3]};
  G_Ticker();
  ++gametic;
  // The exit leads back to the same map.
  if (gameaction != ga_nothing) gameaction = ga_loadlevel;
}

static void destroy(void* unused) { stop_engine(); }

static void declare_verbs(samestep_verbs* verbs) {
  samestep_verb(verbs, "tic");
  samestep_takes_bytes(verbs, 4, 4);
}

static const samestep_simulation simulation = {.name = "doom",
                                               .version = 1,
                                               .create = create,
                                               .step = step,
                                               .describe = describe_doom,
                                               .destroy = destroy,
                                               .declare_verbs = declare_verbs};
SAMESTEP_C_SIMULATION(simulation)
