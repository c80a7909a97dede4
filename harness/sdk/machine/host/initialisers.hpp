#pragma once

namespace samestep::detail {

/// Before any has run: turns round the order in which the program's files construct their globals,
/// as linking them in the opposite order would. Those with a priority keep their place.
void reverse_initialisers();

/// False if they cannot be reversed in this program.
bool unlock_initialisers();

}  // namespace samestep::detail
