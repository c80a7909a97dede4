// What the play code needs of a machine, with no screen, sound, network or files.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adapter.h"
#include "doomstat.h"
#include "p_setup.h"
#include "r_data.h"
#include "w_wad.h"
#include "z_zone.h"

static const uint8_t* wad_bytes;
static wad_file_t wad;
static byte* zone;

void start_engine(const uint8_t* iwad, size_t size) {
  wad_bytes = iwad;
  wad.length = (unsigned)size;
  numlumps = 0;
  Z_Init();
  W_AddFile("iwad.wad");
  gamemode = W_CheckNumForName("MAP01") >= 0 ? commercial : retail;
  gamemission = gamemode == commercial ? doom2 : doom;
  gameversion = gamemode == commercial ? exe_doom_1_9 : exe_ultimate;
  precache = false;
  R_InitData();
  P_Init();
}

void stop_engine(void) { free(zone); }

wad_file_t* W_OpenFile(const char* path) { return &wad; }

size_t W_Read(wad_file_t* file, unsigned offset, void* buffer, size_t size) {
  if (offset > wad.length || size > wad.length - offset) return 0;
  memcpy(buffer, wad_bytes + offset, size);
  return size;
}

byte* I_ZoneBase(int* size) {
  *size = 16 << 20;
  return zone = malloc((size_t)*size);
}

void* I_Realloc(void* block, size_t size) { return realloc(block, size); }

void I_Error(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  abort();
}

const char* DEH_String(const char* text) { return text; }

void DEH_snprintf(char* buffer, size_t size, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(buffer, size, format, arguments);
  va_end(arguments);
}
