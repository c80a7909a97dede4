// In place of the one that Chocolate Doom's own build makes.
#pragma once

#define PACKAGE_NAME "Chocolate Doom"
#define HAVE_DECL_STRCASECMP 1
#define HAVE_DECL_STRNCASECMP 1
