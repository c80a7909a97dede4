#include "os/process.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <array>
#include <atomic>
#include <samestep/text.hpp>
#include <utility>

#include "os/disk_space.hpp"
#include "os/host.hpp"
#include "os/interrupt.hpp"
#include "os/open_file.hpp"
#include "os/platform.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

using Ending = ProcessOutcome::Ending;

constexpr std::uint64_t poll_milliseconds = 25;

std::string new_marker() {
  static std::atomic<unsigned> started{0};
  return command_marker() + decimal(++started);
}

std::vector<std::string> environment_lines(const EnvironmentChanges& changes,
                                           const std::string& marker) {
  Environment environment = inherited_environment();
  const bool ignores_case = host_system_name() == "Windows";
  for (const auto& change : changes) {
    std::erase_if(environment, [&](const auto& variable) {
      return ignores_case ? ascii_lower(variable.first) == ascii_lower(change.first)
                          : variable.first == change.first;
    });
    if (const std::optional<std::string>& value = change.second) environment[change.first] = *value;
  }
  environment[process_tree_variable] = marker;

  std::vector<std::string> lines;
  for (const auto& [name, value] : environment) lines.push_back(concat({name, "=", value}));
  return lines;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// One child on an event loop of its own.
class Supervisor {
 public:
  explicit Supervisor(const ProcessRequest& request) : request_(request) {
    if (const int status = uv_loop_init(&loop_); status != 0) {
      throw Failure(ExitCode::could_not_run,
                    fmt::format("cannot start a process: {}. Lower -j.", uv_strerror(status)));
    }
    loop_.data = this;
    uv_timer_init(&loop_, &timer_);
  }
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  ~Supervisor() {
    uv_walk(&loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  ProcessOutcome run() {
    const std::string marker = new_marker();
    if (const int status = spawn(marker); status != 0) {
      return {Ending::not_started, 0, fmt::format("could not be started: {}", uv_strerror(status))};
    }
    tree_.emplace(process_.pid, marker);
    uv_timer_start(&timer_, on_tick, poll_milliseconds, poll_milliseconds);
    uv_run(&loop_, UV_RUN_DEFAULT);
    return outcome_;
  }

 private:
  int spawn(const std::string& marker) {
    constexpr int overwrite = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC;
    const OpenFile log(request_.log, overwrite);
    std::optional<OpenFile> output;
    if (!request_.output.empty()) output.emplace(request_.output, overwrite);
    std::array<uv_stdio_container_t, 3> streams{};
    streams[0].flags = UV_IGNORE;
    streams[1].flags = streams[2].flags = UV_INHERIT_FD;
    streams[1].data.fd = output ? output->descriptor() : log.descriptor();
    streams[2].data.fd = log.descriptor();

    std::vector<std::string> command = request_.command;
    std::vector<std::string> environment = environment_lines(request_.environment, marker);
    std::vector<char*> arguments = null_terminated(command);
    std::vector<char*> variables = null_terminated(environment);
    const std::string directory = utf8(request_.directory);

    uv_process_options_t options{};
    options.exit_cb = on_exit;
    options.file = arguments.front();
    options.args = arguments.data();
    options.env = variables.data();
    options.cwd = directory.c_str();
    options.flags = ProcessTree::spawn_flags();
    options.stdio_count = static_cast<int>(streams.size());
    options.stdio = streams.data();
    return uv_spawn(&loop_, &process_, &options);
  }

  bool shows_life() {
    if (request_.sign_of_life.empty()) return false;
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(request_.sign_of_life, absent);
    return !absent && std::exchange(size_seen_, size) != size;
  }

  // Counting ticks, not reading the clock: time spent suspended by Ctrl-Z is not the child's fault.
  static void on_tick(uv_timer_t* timer) {
    Supervisor& self = *static_cast<Supervisor*>(timer->loop->data);
    self.waited_ += std::chrono::milliseconds(poll_milliseconds);
    if (self.shows_life()) self.waited_ = {};
    self.timed_out_ = self.waited_ >= self.request_.timeout;
    if (!self.timed_out_ && !was_interrupted()) return;
    uv_timer_stop(timer);
    if (self.tree_) self.tree_->kill();
  }

  static void on_exit(uv_process_t* process, std::int64_t exit_code, int signal) {
    Supervisor& self = *static_cast<Supervisor*>(process->loop->data);
    uv_timer_stop(&self.timer_);
    if (self.timed_out_) {
      self.outcome_ = {Ending::timed_out, 0,
                       fmt::format("was stopped after {} s", self.request_.timeout.count())};
    } else if (signal != 0) {
      self.outcome_ = {Ending::signalled, 0, "died of " + signal_description(signal)};
    } else {
      self.outcome_ = {Ending::exited, exit_code, fmt::format("exited with code {}", exit_code)};
    }
  }

  const ProcessRequest& request_;
  uv_loop_t loop_{};
  uv_timer_t timer_{};
  uv_process_t process_{};
  std::optional<ProcessTree> tree_;
  std::chrono::milliseconds waited_{0};
  std::uintmax_t size_seen_ = 0;
  bool timed_out_ = false;
  ProcessOutcome outcome_;
};

}  // namespace

const std::string& command_marker() {
  static const std::string marker = fmt::format("{}-{}-", uv_os_getpid(), uv_hrtime());
  return marker;
}

ProcessOutcome run_process(const ProcessRequest& request) {
  throw_if_interrupted();
  fs::create_directories(request.log.parent_path());
  ProcessOutcome outcome = Supervisor(request).run();
  throw_if_interrupted();
  // Its caller would report a failure of the compiler or the simulation.
  const fs::path folder = request.log.parent_path();
  if (!outcome.succeeded() && (is_disk_full(folder) || reports_a_full_disk(request.log)))
    fail_for_full_disk(folder);
  return outcome;
}

}  // namespace samestep::tool
