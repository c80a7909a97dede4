#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>

namespace samestep::tool {

/// Runs jobs under one limit on the processes that they keep busy.
class JobPool {
 public:
  explicit JobPool(unsigned limit) : limit_(limit), free_slots_(limit) {}

  /// A job for one slot. These go first, so that results come early. Jobs may add jobs.
  void add(std::function<void()> job);
  /// A job that can use several slots, such as a build. It is told how many it got.
  void add_wide(std::function<void(unsigned slots)> job);

  /// Returns when every job is done. After a job throws, none is started, and this rethrows.
  void run();

 private:
  void work();

  unsigned limit_;
  std::mutex mutex_;
  std::condition_variable changed_;
  unsigned free_slots_;
  std::deque<std::function<void()>> narrow_;
  std::deque<std::function<void(unsigned)>> wide_;
  std::exception_ptr first_exception_;
};

}  // namespace samestep::tool
