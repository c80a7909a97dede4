// The order of a folder's entries, which is up to the file system.
#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <dirent.h>
#include <fcntl.h>
#include <fts.h>
#include <ftw.h>
#include <glob.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <cstdio>
#include <utility>
#include "hooks.hpp"
#include "private_memory.hpp"
#include "stand_in_files.hpp"

namespace samestep::detail {
namespace {

int compare_names(const char* left, const char* right) {
  if (current_variant() == static_cast<std::uint32_t>(OrderVariant::ascending))
    return std::strcmp(left, right);
  if (current_variant() == static_cast<std::uint32_t>(OrderVariant::descending))
    return std::strcmp(right, left);
  const std::uint64_t first = mix_bits(hash_name(left) + current_variant());
  const std::uint64_t second = mix_bits(hash_name(right) + current_variant());
  return static_cast<int>(first > second) - static_cast<int>(first < second);
}

template <class Entry>
void sort_entries(Entry* entries, std::size_t count, int (*compare)(const Entry*, const Entry*)) {
  const InsideHook inside;
  std::qsort(static_cast<void*>(entries), count,
             sizeof(Entry),  // NOLINT(bugprone-sizeof-expression)
             reinterpret_cast<int (*)(const void*, const void*)>(compare));
}

bool is_a_dot(std::string_view name) { return name == "." || name == ".."; }

ReadRecord& record_of_listing(int folder, const char* path) {
  PathBuffer buffer;
  return record_of(ReadKind::file_order, name_of_path(folder, path, buffer));
}

/// An open folder. It is read whole when its first entry is asked for.
struct Listing {
  DIR* folder;
  dirent* entries;
  std::size_t capacity;
  std::size_t count;
  std::size_t next;
  Listing* next_listing;
};

Listing* open_listings = nullptr;
std::atomic<int> are_listings_busy{0};

/// With null, one that is free.
Listing* find_listing(DIR* folder) {
  Listing* listing = open_listings;
  while (listing != nullptr && listing->folder != folder) listing = listing->next_listing;
  return listing;
}

void forget_listing(DIR* folder) {
  const SpinLock lock(are_listings_busy);
  if (Listing* listing = find_listing(folder)) listing->folder = nullptr;
}

dirent* on_readdir(DIR* folder);

void read_listing(Listing& listing) {
  const InsideHook inside;
  listing.count = listing.next = 0;
  while (const dirent* entry = real<on_readdir>(listing.folder)) {
    if (listing.count == listing.capacity) {
      listing.capacity = 4 * listing.capacity + 64;
      auto* larger = static_cast<dirent*>(allocate_for_good(listing.capacity * sizeof(dirent)));
      std::copy_n(listing.entries, listing.count, larger);
      listing.entries = larger;
    }
    std::memcpy(&listing.entries[listing.count++], entry,
                std::min<std::size_t>(entry->d_reclen, sizeof(dirent)));
  }
}

Listing* listing_of(DIR* folder) {
  Listing* listing = nullptr;
  {
    const bool is_wanted = is_watched();
    const SpinLock lock(are_listings_busy);
    listing = find_listing(folder);
    if (listing != nullptr || !is_wanted) return listing;
    listing = find_listing(nullptr);
    if (listing == nullptr) {
      listing = make_for_good<Listing>();
      listing->next_listing = std::exchange(open_listings, listing);
    }
    listing->folder = folder;
  }
  read_listing(*listing);
  remember_listed_folder(dirfd(folder), ".");
  ReadRecord& record = record_of_listing(dirfd(folder), "");
  const auto is_named = [](const dirent& entry) { return !is_a_dot(entry.d_name); };
  const auto named = std::count_if(listing->entries, listing->entries + listing->count, is_named);
  record.is_absent = named < 2;
  if (note_read(record, "readdir")) {
    sort_entries<dirent>(listing->entries, listing->count,
                         [](const dirent* left, const dirent* right) {
                           return compare_names(left->d_name, right->d_name);
                         });
  }
  return listing;
}

dirent* on_readdir(DIR* folder) {
  Listing* listing = listing_of(folder);
  if (listing == nullptr) return real<on_readdir>(folder);
  return listing->next < listing->count ? &listing->entries[listing->next++] : nullptr;
}

int on_readdir_r(DIR* folder, dirent* buffer, dirent** result) {
  const dirent* entry = readdir(folder);
  *result = entry == nullptr ? nullptr : buffer;
  if (entry != nullptr)
    std::memcpy(buffer, entry, offsetof(dirent, d_name) + std::strlen(entry->d_name) + 1);
  return 0;
}

DIR* on_opendir(const char* path) {
  DIR* folder = real<on_opendir>(PathInUse(AT_FDCWD, path, FileUse::list, "opendir").path());
  // So that the report can say where it was opened.
  if (folder != nullptr && is_watched()) note_read(record_of_listing(dirfd(folder), ""), "opendir");
  return folder;
}

template <int Which>
int on_closedir_or_rewinddir(DIR* folder) {
  if (folder != nullptr) forget_listing(folder);
  return real<on_closedir_or_rewinddir<Which>>(folder);
}

using EntryOrder = int (*)(const dirent**, const dirent**);

int on_scandir(const char* path, dirent*** entries, int (*keeps)(const dirent*),
               EntryOrder compare) {
  const PathInUse use(AT_FDCWD, path, FileUse::list, "scandir");
  const int count = real<on_scandir>(use.path(), entries, keeps, nullptr);
  if (count < 0) return count;
  const auto size = static_cast<std::size_t>(count);
  if (is_watched()) {
    remember_listed_folder(AT_FDCWD, path);
    ReadRecord& record = record_of_listing(AT_FDCWD, path);
    record.is_absent = std::count_if(*entries, *entries + count, [](const dirent* entry) {
                         return !is_a_dot(entry->d_name);
                       }) < 2;
    if (note_read(record, "scandir")) {
      sort_entries<dirent*>(*entries, size, [](dirent* const* left, dirent* const* right) {
        return compare_names((*left)->d_name, (*right)->d_name);
      });
    }
  }
  // Entries that it takes to be equal stay in the order above.
  if (compare != nullptr && size > 1)
    std::qsort(static_cast<void*>(*entries), size, sizeof(dirent*),
               reinterpret_cast<int (*)(const void*, const void*)>(compare));
  return count;
}

int on_glob(const char* pattern, int flags, void* on_error, glob_t* found) {
  const std::size_t before = (flags & GLOB_APPEND) != 0 ? found->gl_pathc : 0;
  const int result = real<on_glob>(pattern, flags, on_error, found);
  if (!is_watched()) return result;
  const std::size_t count = result == 0 ? found->gl_pathc - before : 0;
  char** paths = count == 0
                     ? nullptr
                     : found->gl_pathv + ((flags & GLOB_DOOFFS) != 0 ? found->gl_offs : 0) + before;
  for (std::size_t i = 0; i < count; ++i) remember_folder_of(paths[i]);
  ReadRecord& record = record_of_listing(AT_FDCWD, pattern);
  record.is_absent = count < 2;
  if (note_read(record, "glob") && (flags & GLOB_NOSORT) != 0 && count > 1)
    sort_entries<char*>(paths, count, [](char* const* left, char* const* right) {
      return compare_names(*left, *right);
    });
  return result;
}

using TreeOrder = int (*)(const FTSENT**, const FTSENT**);

FTS* on_fts_open(char* const* paths, int options, TreeOrder compare) {
  if (compare == nullptr && *paths != nullptr && is_watched()) {
    remember_listed_folder(AT_FDCWD, *paths);
    if (note_read(record_of_listing(AT_FDCWD, *paths), "fts_open")) {
      // The paths that it was given stay in their order.
      compare = [](const FTSENT** left, const FTSENT** right) {
        return (*left)->fts_level == 0 ? 0 : compare_names((*left)->fts_name, (*right)->fts_name);
      };
    }
  }
  return real<on_fts_open>(paths, options, compare);
}

using TreeVisitor = int (*)(const char*, const struct stat*, int, FTW*);

/// The C library's own walk reads folders past the hooks. This one goes through them.
int walk_tree(PathBuffer& path, FTW place, TreeVisitor visit, int flags) {
  struct stat file{};
  if (fstatat(AT_FDCWD, path.data(), &file, (flags & FTW_PHYS) != 0 ? AT_SYMLINK_NOFOLLOW : 0) != 0)
    return place.level == 0 ? -1 : visit(path.data(), &file, FTW_NS, &place);
  if (!S_ISDIR(file.st_mode))
    return visit(path.data(), &file, S_ISLNK(file.st_mode) ? FTW_SL : FTW_F, &place);
  DIR* folder = opendir(path.data());
  if (folder == nullptr) return visit(path.data(), &file, FTW_DNR, &place);
  int result = (flags & FTW_DEPTH) != 0 ? 0 : visit(path.data(), &file, FTW_D, &place);
  const std::size_t end = std::strlen(path.data());
  while (const dirent* entry = result == 0 ? readdir(folder) : nullptr) {
    if (is_a_dot(entry->d_name)) continue;
    static_cast<void>(std::snprintf(&path[end], path.size() - end, "/%s", entry->d_name));
    result = walk_tree(path, {static_cast<int>(end) + 1, place.level + 1}, visit, flags);
  }
  closedir(folder);
  path[end] = '\0';
  return result == 0 && (flags & FTW_DEPTH) != 0 ? visit(path.data(), &file, FTW_DP, &place)
                                                 : result;
}

int walk_tree_from(std::string_view root, TreeVisitor visit, int flags) {
  while (root.size() > 1 && root.back() == '/') root.remove_suffix(1);
  PathBuffer path{};
  root.copy(path.data(), path.size() - 1);
  return walk_tree(path, {static_cast<int>(root.rfind('/') + 1), 0}, visit, flags);
}

int on_nftw(const char* root, TreeVisitor visit, int descriptors, int flags) {
  if (is_watched() && (flags & ~(FTW_PHYS | FTW_DEPTH)) == 0)
    return walk_tree_from(root, visit, flags);
  if (is_watched()) note_read(record_of(ReadKind::unvariable, "nftw"), "nftw");
  return real<on_nftw>(root, visit, descriptors, flags);
}

/// Its visitor takes no fourth argument, and does not mind one.
int on_ftw(const char* root, TreeVisitor visit, int descriptors) {
  return is_watched() ? walk_tree_from(root, visit, 0) : real<on_ftw>(root, visit, descriptors);
}

}  // namespace

void add_directory_hooks() {
  hook<on_opendir>("opendir");
  hook<on_readdir>("readdir readdir64");
  hook<on_readdir_r>("readdir_r readdir64_r");
  hook<on_closedir_or_rewinddir<0>>("closedir");
  hook<on_closedir_or_rewinddir<1>>("rewinddir");
  hook<on_scandir>("scandir scandir64");
  hook<on_glob>("glob glob64");
  hook<on_fts_open>("fts_open fts64_open");
  hook<on_ftw>("ftw ftw64");
  hook<on_nftw>("nftw nftw64");
}

}  // namespace samestep::detail

#endif
