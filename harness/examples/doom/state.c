// Doom's state.
#include "adapter.h"
#include "d_main.h"
#include "doomstat.h"
#include "p_local.h"
#include "r_state.h"
#include "z_zone.h"

// No header has these.
void T_FireFlicker(fireflicker_t* flicker);
extern int prndindex;

static const samestep_list thinkers;
// Doom frees things that others still point to.
#define THINKERS samestep_or_null(samestep_in_list(&thinkers))
#define SECTORS SAMESTEP_IN(sectors, numsectors)
#define STATES SAMESTEP_IN(states, NUMSTATES)

/// In the order of `kinds`. The last marks a thinker that is about to be freed.
static const actionf_v functions[] = {P_MobjThinker, T_MoveCeiling, T_PlatRaise,  T_VerticalDoor,
                                      T_MoveFloor,   T_FireFlicker, T_LightFlash, T_StrobeFlash,
                                      T_Glow,        (actionf_v)-1};

static void describe_thinker(void* object, samestep_visitor* v) {
  thinker_t* self = object;
  SAMESTEP_REF(v, self, function.acv, SAMESTEP_AMONG(functions, SAMESTEP_LENGTH(functions)));
}

static void describe_mobj(void* object, samestep_visitor* v) {
  mobj_t* self = object;
  SAMESTEP_STRUCT(v, self, thinker, describe_thinker);
  SAMESTEP_FIELDS(v, self, type, x, y, z, angle, momx, momy, momz, floorz, ceilingz, radius,
                  height);
  SAMESTEP_FIELDS(v, self, sprite, frame, tics, flags, health, movedir, movecount, reactiontime,
                  threshold, lastlook);
  SAMESTEP_FIELDS(v, self, spawnpoint.x, spawnpoint.y, spawnpoint.angle, spawnpoint.type,
                  spawnpoint.options);
  SAMESTEP_REF(v, self, target, THINKERS);
  SAMESTEP_REF(v, self, tracer, THINKERS);
  SAMESTEP_REF(v, self, snext, THINKERS);
  SAMESTEP_REF(v, self, sprev, THINKERS);
  SAMESTEP_REF(v, self, bnext, THINKERS);
  SAMESTEP_REF(v, self, bprev, THINKERS);
  SAMESTEP_REF(v, self, subsector, SAMESTEP_IN(subsectors, numsubsectors));
  SAMESTEP_REF(v, self, info, SAMESTEP_IN(mobjinfo, NUMMOBJTYPES));
  SAMESTEP_REF(v, self, state, STATES);
  SAMESTEP_REF(v, self, player, SAMESTEP_IN(players, MAXPLAYERS));
}

/// Each of the other thinkers works on one sector.
#define DESCRIBE_SPECIAL(Type, ...)                                \
  static void describe_##Type(void* object, samestep_visitor* v) { \
    Type* self = object;                                           \
    SAMESTEP_STRUCT(v, self, thinker, describe_thinker);           \
    SAMESTEP_REF(v, self, sector, SECTORS);                        \
    SAMESTEP_FIELDS(v, self, __VA_ARGS__);                         \
  }
DESCRIBE_SPECIAL(ceiling_t, type, bottomheight, topheight, speed, crush, direction, tag,
                 olddirection)
DESCRIBE_SPECIAL(plat_t, type, speed, low, high, wait, count, status, oldstatus, crush, tag)
DESCRIBE_SPECIAL(vldoor_t, type, topheight, speed, direction, topwait, topcountdown)
DESCRIBE_SPECIAL(floormove_t, type, crush, direction, newspecial, texture, floordestheight, speed)
DESCRIBE_SPECIAL(fireflicker_t, count, maxlight, minlight)
DESCRIBE_SPECIAL(lightflash_t, count, maxlight, minlight, maxtime, mintime)
DESCRIBE_SPECIAL(strobe_t, count, minlight, maxlight, darktime, brighttime)
DESCRIBE_SPECIAL(glow_t, minlight, maxlight, direction)

#define KIND(Type) {sizeof(Type), describe_##Type}
static const samestep_kind kinds[] = {{sizeof(mobj_t), describe_mobj},
                                      KIND(ceiling_t),
                                      KIND(plat_t),
                                      KIND(vldoor_t),
                                      KIND(floormove_t),
                                      KIND(fireflicker_t),
                                      KIND(lightflash_t),
                                      KIND(strobe_t),
                                      KIND(glow_t),
                                      {sizeof(thinker_t), describe_thinker}};

static size_t kind_of(const void* node) {
  // A thing is still looked at after it is marked, and a paused ceiling or platform has no
  // function.
  if (zone_tag_of(node) == PU_LEVEL) return 0;
  const actionf_v function = ((const thinker_t*)node)->function.acv;
  for (size_t i = 0; function == NULL && i < MAXCEILINGS; ++i) {
    if (activeceilings[i] == node) return 1;
  }
  size_t kind = 0;
  while (kind < SAMESTEP_LENGTH(functions) && functions[kind] != function) ++kind;
  return function == NULL ? 2 : kind;
}

static void* allocate(size_t size) {
  return Z_Malloc((int)size, size == sizeof(mobj_t) ? PU_LEVEL : PU_LEVSPEC, NULL);
}

static const samestep_list thinkers = {.name = "thinkers",
                                       .first = &thinkercap.next,
                                       .sentinel = &thinkercap,
                                       .next = offsetof(thinker_t, next),
                                       .previous = offsetof(thinker_t, prev),
                                       .has_previous = true,
                                       .kinds = kinds,
                                       .kind_count = SAMESTEP_LENGTH(kinds),
                                       .kind_of = kind_of,
                                       .allocate = allocate,
                                       .release = Z_Free};

static void describe_weapon(pspdef_t* self, samestep_visitor* v) {
  SAMESTEP_REF(v, self, state, STATES);
  SAMESTEP_FIELDS(v, self, tics, sx, sy);
}

static void describe_player(player_t* self, samestep_visitor* v) {
  SAMESTEP_REF(v, self, mo, THINKERS);
  SAMESTEP_REF(v, self, attacker, THINKERS);
  SAMESTEP_FIELDS(v, self, playerstate, viewz, viewheight, deltaviewheight, bob, health,
                  armorpoints, armortype, backpack, readyweapon, pendingweapon, cheats);
  SAMESTEP_FIELDS(v, self, attackdown, usedown, refire, killcount, itemcount, secretcount,
                  damagecount, bonuscount, extralight, fixedcolormap);
  SAMESTEP_ARRAY(v, self, powers);
  SAMESTEP_ARRAY(v, self, cards);
  SAMESTEP_ARRAY(v, self, frags);
  SAMESTEP_ARRAY(v, self, weaponowned);
  SAMESTEP_ARRAY(v, self, ammo);
  SAMESTEP_ARRAY(v, self, maxammo);
  SAMESTEP_STRUCTS(v, "psprites", self->psprites, NUMPSPRITES, describe_weapon);
  SAMESTEP_IGNORE(v, self, cmd, message);
}

static void describe_sector(sector_t* self, samestep_visitor* v) {
  SAMESTEP_FIELDS(v, self, floorheight, ceilingheight, floorpic, ceilingpic, lightlevel, special,
                  tag);
  SAMESTEP_REF(v, self, soundtarget, THINKERS);
  SAMESTEP_REF(v, self, thinglist, THINKERS);
  SAMESTEP_REF(v, self, specialdata, THINKERS);
  // Marks of one search, which the next does not read; and a list that is set when the map loads.
  SAMESTEP_IGNORE(v, self, validcount, soundtraversed, lines);
}

static void describe_line(line_t* self, samestep_visitor* v) {
  SAMESTEP_FIELDS(v, self, flags, special);
  SAMESTEP_IGNORE(v, self, validcount, v1, v2, frontsector, backsector);
}

static void describe_side(side_t* self, samestep_visitor* v) {
  SAMESTEP_FIELDS(v, self, textureoffset, toptexture, bottomtexture, midtexture);
  SAMESTEP_IGNORE(v, self, sector);
}

static void describe_button(button_t* self, samestep_visitor* v) {
  SAMESTEP_REF(v, self, line, samestep_or_null(SAMESTEP_IN(lines, numlines)));
  SAMESTEP_FIELDS(v, self, where, btexture, btimer);
  SAMESTEP_IGNORE(v, self, soundorg);
}

void describe_doom(void* unused, samestep_visitor* v) {
  SAMESTEP_GLOBALS(v, prndindex, gametic, leveltime, gameaction, totalkills, totalitems,
                   totalsecret);
  SAMESTEP_STRUCTS(v, "players", players, 1, describe_player);
  samestep_nodes(v, &thinkers);
  SAMESTEP_STRUCTS(v, "sectors", sectors, numsectors, describe_sector);
  SAMESTEP_STRUCTS(v, "lines", lines, numlines, describe_line);
  SAMESTEP_STRUCTS(v, "sides", sides, numsides, describe_side);
  SAMESTEP_STRUCTS(v, "buttons", buttonlist, MAXBUTTONS, describe_button);
  samestep_refs(v, "blocklinks", blocklinks, (size_t)bmapwidth * (size_t)bmapheight, THINKERS);
  samestep_refs(v, "activeceilings", activeceilings, MAXCEILINGS, THINKERS);
  samestep_refs(v, "activeplats", activeplats, MAXPLATS, THINKERS);
}
