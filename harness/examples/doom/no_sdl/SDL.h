// All that the play code uses of this header.
#pragma once

typedef union SDL_Event SDL_Event;
