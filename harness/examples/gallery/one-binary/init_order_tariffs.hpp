#pragma once

#include <vector>

/// Each file adds its own as the program starts.
std::vector<int>& tariffs();
