#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <list>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace samestep::tool {

/// Progress on stderr: one live line on a terminal, and a plain line for each step elsewhere.
class Progress {
  struct Running {
    std::string title;
    std::chrono::steady_clock::time_point start;
  };

 public:
  /// A step, shown for as long as this lives.
  class Step {
   public:
    Step(Progress& progress, std::string_view title);
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step();

    void finish(std::string_view outcome);

   private:
    Progress& progress_;
    std::list<Running>::iterator entry_;
  };

  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// A line that stays, on a terminal too.
  void note(std::string_view line);

 private:
  void redraw();

  bool is_live_;
  std::mutex mutex_;
  std::condition_variable closing_;
  bool is_closing_ = false;
  std::list<Running> running_;
  std::size_t finished_ = 0;
  std::thread ticker_;
};

}  // namespace samestep::tool
