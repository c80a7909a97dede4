#include "util/job_pool.hpp"

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

namespace samestep::tool {

void JobPool::add(std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  narrow_.push_back(std::move(job));
  changed_.notify_one();
}

void JobPool::add_wide(std::function<void(unsigned)> job) {
  const std::lock_guard lock(mutex_);
  wide_.push_back(std::move(job));
  changed_.notify_one();
}

void JobPool::run() {
  std::vector<std::thread> workers;
  for (unsigned i = 1; i < limit_; ++i) workers.emplace_back([this] { work(); });
  work();
  for (std::thread& worker : workers) worker.join();
  if (first_exception_) std::rethrow_exception(first_exception_);
}

void JobPool::work() {
  std::unique_lock lock(mutex_);
  const auto has_job = [&] { return !first_exception_ && !(narrow_.empty() && wide_.empty()); };
  for (;;) {
    changed_.wait(lock, [&] { return has_job() ? free_slots_ > 0 : free_slots_ == limit_; });
    if (!has_job()) return;

    unsigned slots = 1;
    std::function<void()> job;
    if (narrow_.empty()) {
      slots = std::max(1U, free_slots_ / static_cast<unsigned>(wide_.size()));
      job = [wide = std::move(wide_.front()), slots] { wide(slots); };
      wide_.pop_front();
    } else {
      job = std::move(narrow_.front());
      narrow_.pop_front();
    }
    free_slots_ -= slots;
    lock.unlock();
    std::exception_ptr thrown;
    try {
      job();
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    if (!first_exception_) first_exception_ = thrown;
    free_slots_ += slots;
    changed_.notify_all();
  }
}

}  // namespace samestep::tool
