#include "os/progress.hpp"

#include <fmt/format.h>

#include <samestep/io.hpp>
#include <samestep/text.hpp>

#include "os/colour.hpp"
#include "os/platform.hpp"

namespace samestep::tool {
namespace {

constexpr int standard_error = 2;
constexpr std::string_view clear_line = "\r\x1b[K";

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

Progress::Progress() : is_live_(takes_escape_codes(standard_error)) {
  if (!is_live_) return;
  ticker_ = std::thread([this] {
    std::unique_lock lock(mutex_);
    while (!closing_.wait_for(lock, std::chrono::milliseconds(100), [&] { return is_closing_; })) {
      redraw();
    }
  });
}

Progress::~Progress() {
  if (!is_live_) return;
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  closing_.notify_one();
  ticker_.join();
  standard_files().tell(clear_line);
}

void Progress::note(std::string_view line) {
  const std::lock_guard lock(mutex_);
  standard_files().tell(concat({is_live_ ? clear_line : "", printable(line), "\n"}));
}

void Progress::redraw() {
  std::string line = fmt::format("[{} done]", finished_);
  for (const Running& step : running_) {
    line += fmt::format("  {} ({:.0f} s)", step.title, seconds_since(step.start));
  }
  // A line that wraps could not be erased.
  const unsigned columns = terminal_columns(standard_error);
  while (!line.empty() && (display_width(line) >= columns || printable(line) != line)) {
    line.pop_back();
  }
  standard_files().tell(concat({clear_line, line}));
}

Progress::Step::Step(Progress& progress, std::string_view title) : progress_(progress) {
  const std::lock_guard lock(progress_.mutex_);
  entry_ = progress_.running_.insert(progress_.running_.end(),
                                     {printable(title), std::chrono::steady_clock::now()});
}

Progress::Step::~Step() {
  const std::lock_guard lock(progress_.mutex_);
  progress_.running_.erase(entry_);
  ++progress_.finished_;
}

void Progress::Step::finish(std::string_view outcome) {
  if (progress_.is_live_) return;
  progress_.note(
      fmt::format("{}: {} ({:.1f} s)", entry_->title, outcome, seconds_since(entry_->start)));
}

}  // namespace samestep::tool
