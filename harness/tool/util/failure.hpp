#pragma once

#include <samestep/error.hpp>
#include <samestep/status.hpp>
#include <stdexcept>
#include <string>
#include <utility>

namespace samestep::tool {

/// Ends the whole command. Whatever concerns one cell is a result instead.
class Failure : public std::runtime_error {
 public:
  Failure(ExitCode exit_code, const std::string& message)
      : std::runtime_error(message), exit_code_(exit_code) {}
  explicit Failure(const Error& error) : Failure(exit_code_of(error.status), error.message) {}

  [[nodiscard]] ExitCode exit_code() const { return exit_code_; }

 private:
  ExitCode exit_code_;
};

template <class T>
T or_fail(Expected<T> expected) {
  if (!expected) throw Failure(expected.error());
  return std::move(*expected);
}

}  // namespace samestep::tool
