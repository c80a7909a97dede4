#pragma once

#include <exception>

namespace samestep::tool {

class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// From now on Ctrl-C and its kin only set a flag, so that every child can be ended first.
void catch_interrupts();
bool was_interrupted();
void throw_if_interrupted();

/// Dies of the signal that was caught, so that a calling shell stops too. If the platform cannot,
/// returns the exit code that stands for it.
int die_of_interrupt();

}  // namespace samestep::tool
