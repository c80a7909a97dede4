// All that the play code uses of SDL.
#pragma once

#define SDL_BIG_ENDIAN __ORDER_BIG_ENDIAN__
#define SDL_BYTEORDER __BYTE_ORDER__

#if SDL_BYTEORDER == SDL_BIG_ENDIAN
#define SDL_SwapLE16(x) __builtin_bswap16(x)
#define SDL_SwapLE32(x) __builtin_bswap32(x)
#else
#define SDL_SwapLE16(x) (x)
#define SDL_SwapLE32(x) (x)
#endif
