// Wine's defines this function, which Clang has built in.
#pragma once

#define _InterlockedCompareExchange128 wine_InterlockedCompareExchange128
#include_next <winnt.h>
