// Forced into the files whose calls the tool qualifies with `std::`.
#pragma once

#include <cmath>
#include <cstdlib>
