#include "os/host.hpp"

#include <uv.h>

#include <array>
#include <span>
#include <vector>

namespace samestep::tool {

Environment inherited_environment() {
  uv_env_item_t* items = nullptr;
  int count = 0;
  Environment environment;
  if (uv_os_environ(&items, &count) != 0) return environment;
  for (const uv_env_item_t& item : std::span(items, static_cast<std::size_t>(count))) {
    environment.emplace(item.name, item.value);
  }
  uv_os_free_environ(items, count);
  return environment;
}

std::optional<std::string> environment_variable(const std::string& name) {
  std::vector<char> value(256);
  std::size_t size = value.size();
  int status = uv_os_getenv(name.c_str(), value.data(), &size);
  if (status == UV_ENOBUFS) {
    value.resize(size);
    status = uv_os_getenv(name.c_str(), value.data(), &size);
  }
  if (status != 0) return std::nullopt;
  return std::string(value.data(), size);
}

fs::path own_executable() {
  std::array<char, 32768> path{};
  std::size_t size = path.size();
  return uv_exepath(path.data(), &size) == 0 ? path_of({path.data(), size}) : fs::path();
}

unsigned usable_cores() { return uv_available_parallelism(); }

std::string host_system_name() {
  uv_utsname_t system{};
  uv_os_uname(&system);
  const std::string name = system.sysname;
  return name.ends_with("_NT") || name.starts_with("MINGW") ? "Windows" : name;
}

char path_list_separator() { return host_system_name() == "Windows" ? ';' : ':'; }

}  // namespace samestep::tool
