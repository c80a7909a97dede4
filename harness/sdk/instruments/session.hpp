// The plan that the tool gave this run, and the record that goes back to it.
#pragma once

#include <cstdint>
#include <memory>
#include <samestep/io.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::instruments {

using Words = std::vector<std::string>;

/// Calls `take` with the words of each line.
void read_lines(const std::string& path, void (*take)(const Words& words, void* context),
                void* context);

class Session {
 public:
  /// Made on first use, since a static initialiser may come first. It is never destroyed.
  static Session& get();

  /// The lines of the plan that begin with the word, without it.
  [[nodiscard]] std::vector<Words> orders(std::string_view word) const;

  [[nodiscard]] bool is_watching() const { return frame < frames_watched_; }

  void record(const Words& words);
  /// For what can be recorded only when the run is over.
  void at_end(void (*finish)()) { finishers_.push_back(finish); }

  std::uint32_t frame = 0;
  bool keeps_denormals = false;
  void (*at_start_of_frame)() = nullptr;

 private:
  Session();
  void flush();

  std::vector<Words> plan_;
  std::uint32_t frames_watched_ = 0;
  std::unique_ptr<Sink> record_;
  std::string pending_;
  std::vector<void (*)()> finishers_;
};

/// Held around all use of the instrumentation, since a simulation may have threads.
class InstrumentLock {
 public:
  InstrumentLock();
  InstrumentLock(const InstrumentLock&) = delete;
  InstrumentLock& operator=(const InstrumentLock&) = delete;
  ~InstrumentLock();
};

}  // namespace samestep::instruments
