#include "arena.hpp"

#ifdef SAMESTEP_HOOKS_GLIBC

#include <link.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "source_lookup.hpp"

#include <algorithm>
#include <map>
#include <samestep/detail/symbolizer.hpp>
#include <samestep/io.hpp>
#include <samestep/text.hpp>

#include "child_process.hpp"
#include "word_list.hpp"

namespace samestep::detail {
namespace {

using InlineStacks = std::map<std::uint64_t, std::vector<Location>>;

void symbolize(const std::string& binary, InlineStacks& stacks, const std::string& scratch_file) {
  std::vector<std::uint64_t> addresses;
  for (const auto& [address, stack] : stacks) addresses.push_back(address);
  for (const char* program : symbolizer_programs) {
    if (run_program(symbolizer_command(program, binary, addresses), scratch_file) != 0) continue;
    const Expected<std::string> answer =
        read_whole_file(standard_files(), scratch_file, SIZE_MAX / 2);
    std::vector<std::vector<Location>> found = parse_symbolizer_answer(answer ? *answer : "");
    for (std::size_t i = 0; i < std::min(found.size(), addresses.size()); ++i)
      stacks[addresses[i]] = std::move(found[i]);
    return;
  }
}

bool is_system_or_sdk(const Location& place) {
  const auto has = [&](std::string_view part) {
    return place.file.find(part) != std::string::npos;
  };
  for (const char* part : {"/usr/include/", "/usr/local/include/", "/usr/lib/", "/include/c++/",
                           "/lib/gcc/", "/lib/clang/", "/sysroot/", "/include/samestep/",
                           "/sdk/machine/", "/sdk/instruments/", "/sdk/main/"}) {
    if (has(part)) return true;
  }
  for (const char* start : {"samestep::", "samestep_", "std::", "__", "_start"}) {
    if (starts_with(place.function, start) && (place.line == 0 || has("/sdk/src/"))) return true;
  }
  return false;
}

std::vector<Location> users_lines(std::vector<Location> places, const std::string& binary,
                                  std::size_t most) {
  const auto remove = [&](auto is_unwanted) {
    places.erase(std::remove_if(places.begin(), places.end(), is_unwanted), places.end());
  };
  // Up to the first caller that is not ours, they are the hooks themselves.
  const auto is_a_hook = [](const Location& place) {
    return place.line == 0 &&
           (starts_with(place.function, "samestep::") ||
            has_word("clock_gettime time gettimeofday clock timespec_get", place.function));
  };
  remove(is_a_hook);
  remove(is_system_or_sdk);
  if (places.empty()) return {};
  const auto lacks_a_line = [](const Location& place) { return place.line == 0; };
  if (std::all_of(places.begin(), places.end(), lacks_a_line))
    return {{binary, 0, places.front().function, "build with -g to get the line"}};
  remove(lacks_a_line);
  const auto is_third_party = [](const Location& place) { return is_in_a_dependency(place.file); };
  if (!std::all_of(places.begin(), places.end(), is_third_party)) remove(is_third_party);
  // A compiler may split a function, and have one part call the other.
  const auto is_the_same_line = [](const Location& left, const Location& right) {
    return left.file == right.file &&
           (left.line == right.line || (left.function == right.function && !left.function.empty()));
  };
  places.erase(std::unique(places.begin(), places.end(), is_the_same_line), places.end());
  places.resize(std::min(places.size(), most));
  for (Location& place : places) {
    if (&place != places.data()) place.note = "called from here";
    // The compiler's name for the code that constructs globals.
    if (starts_with(place.function, "__") || starts_with(place.function, "_GLOBAL_"))
      place.function.clear();
  }
  return places;
}

std::string program_path() {
  std::array<char, PATH_MAX> path{};
  return readlink("/proc/self/exe", path.data(), path.size() - 1) > 0 ? path.data() : "";
}

}  // namespace

bool is_a_system_library(const char* path) {
  std::string_view name = path;
  name.remove_prefix(name.rfind('/') + 1);
  return starts_with(path, "/lib") || starts_with(path, "/usr/lib") ||
         has_word("libc libm ld libstdc++ libc++ libgcc_s libgomp libomp linux",
                  name.substr(0, name.find_first_of(".-")));
}

std::optional<CodeAddress> users_code_at(const void* address) {
  struct Search {
    std::uintptr_t offset;
    const char* path;
  } search{reinterpret_cast<std::uintptr_t>(address), nullptr};
  const auto look_in = [](dl_phdr_info* file, std::size_t /*size*/, void* context) {
    Search& found = *static_cast<Search*>(context);
    for (const ElfW(Phdr) & part : Span<ElfW(Phdr)>(file->dlpi_phdr, file->dlpi_phnum)) {
      if (part.p_type != PT_LOAD || found.offset - file->dlpi_addr - part.p_vaddr >= part.p_memsz)
        continue;
      found = {found.offset - file->dlpi_addr, file->dlpi_name};
      return 1;
    }
    return 0;
  };
  if (dl_iterate_phdr(look_in, &search) == 0 || is_a_system_library(search.path))
    return std::nullopt;
  static const std::string program = program_path();
  return CodeAddress{*search.path == '\0' ? program : search.path, search.offset};
}

std::vector<std::vector<Location>> look_up_lines(const std::vector<CallStack>& stacks,
                                                 const std::string& scratch_file,
                                                 std::size_t most) {
  std::map<std::string, InlineStacks> by_binary;
  for (const CallStack& stack : stacks) {
    for (const CodeAddress& address : stack) by_binary[address.file][address.offset];
  }
  for (auto& [binary, found] : by_binary) symbolize(binary, found, scratch_file);

  std::vector<std::vector<Location>> lines;
  for (const CallStack& stack : stacks) {
    std::vector<Location> places;
    for (const CodeAddress& address : stack) {
      const std::vector<Location>& inlined = by_binary[address.file][address.offset];
      places.insert(places.end(), inlined.begin(), inlined.end());
    }
    lines.push_back(users_lines(std::move(places), stack.empty() ? "" : stack.front().file, most));
  }
  return lines;
}

}  // namespace samestep::detail

#endif
