#include "os/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace samestep::tool {
namespace {

std::atomic<int> caught_signal{0};

extern "C" void note_signal(int number) { caught_signal = number; }

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) static_cast<void>(std::signal(number, note_signal));
#ifndef _WIN32
  for (const int number : {SIGQUIT, SIGPIPE}) static_cast<void>(std::signal(number, note_signal));
  // Under nohup, a hang-up must stay ignored.
  if (std::signal(SIGHUP, note_signal) == SIG_IGN) static_cast<void>(std::signal(SIGHUP, SIG_IGN));
#endif
}

bool was_interrupted() { return caught_signal != 0; }

void throw_if_interrupted() {
  if (was_interrupted()) throw Interrupted();
}

int die_of_interrupt() {
#ifndef _WIN32
  static_cast<void>(std::signal(caught_signal, SIG_DFL));
  static_cast<void>(std::raise(caught_signal));
#endif
  return 128 + caught_signal;
}

}  // namespace samestep::tool
