// The `main` of every runner that samestep_add_runner makes.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <samestep/detail/host_watcher.hpp>
#include <samestep/pack.hpp>
#include <samestep/runner.hpp>
#include <string>
#include <vector>

#ifdef _WIN32
#include "../src/util/utf8.hpp"
#elif defined(__wasi__)
#include <unistd.h>
#endif

#if defined(__wasi__) && !defined(_REENTRANT)
// Without threads the C++ library lacks this, and a `thread_local` with a destructor cannot link.
extern "C" int __cxa_atexit(void (*destroy)(void*), void* object, void* library);
extern "C" __attribute__((weak)) int __cxa_thread_atexit(void (*destroy)(void*), void* object,
                                                         void* library) {
  return __cxa_atexit(destroy, object, library);
}
#endif

namespace {

bool run_has_finished = false;

/// Without this, a simulation that calls `exit(0)` would look like a pass.
void fail_if_unfinished() {
  if (run_has_finished) return;
  samestep::standard_files().tell("error: the simulation called exit() before the run was over.\n");
  static_cast<void>(std::fflush(nullptr));
  std::_Exit(static_cast<int>(samestep::ExitCode::could_not_run));
}

/// The command line without the program's name, which only a pack is told.
std::vector<std::string> runner_arguments(std::vector<std::string> words) {
  if (words.empty()) return words;
  const std::string program = words.front();
  words.erase(words.begin());
  if (words.empty() && samestep::EmbeddedPack::registered() != nullptr) words = {"pack"};
  const bool is_told = std::any_of(words.begin(), words.end(), [](const std::string& word) {
    return word.rfind("--executable", 0) == 0;
  });
  if (!words.empty() && words.front() == "pack" && !is_told && !program.empty()) {
    words.insert(words.begin() + 1, {"--executable", program});
  }
  return words;
}

int run_guarded(const std::vector<std::string>& command_line) {
#ifdef __wasi__
  // A WASI program starts in the root folder, wherever its launcher is.
  if (const char* folder = std::getenv("PWD")) chdir(folder);
#endif
  if (auto* watcher = samestep::detail::HostWatcher::registered) watcher->reach_main();
  static_cast<void>(std::atexit(fail_if_unfinished));
  const samestep::ExitCode exit_code =
      samestep::run(runner_arguments(command_line), samestep::standard_files());
  run_has_finished = true;
  return static_cast<int>(exit_code);
}

}  // namespace

#ifdef _WIN32
extern "C" int wmain(int argc, wchar_t** argv) {
  std::vector<std::string> arguments;
  for (int i = 0; i < argc; ++i) {
    arguments.push_back(samestep::detail::utf16_to_utf8(reinterpret_cast<char16_t*>(argv[i])));
  }
  return run_guarded(arguments);
}
#else
int main(int argc, char** argv) { return run_guarded({argv, argv + argc}); }
#endif
