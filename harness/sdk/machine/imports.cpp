#include "imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <dlfcn.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include <array>
#include <cstring>
#include <samestep/text.hpp>

#pragma weak dlsym
#pragma weak dlvsym

namespace samestep::detail {
namespace {

struct ImportHook {
  std::string_view name;
  void* replacement;
  void** next;
  HookReach reach;
};

std::array<ImportHook, 256> import_hooks{};
std::size_t import_hook_count = 0;
/// A bit for the length of each hooked name, by its first letter. It rules out most imports at
/// once.
std::array<std::uint64_t, 256> lengths_by_letter{};

std::array<Module, 512> known_modules{};
std::size_t known_module_count = 0;
unsigned long long known_module_changes = 0;

struct ImportTables {
  const ElfW(Sym) * symbols = nullptr;
  const char* names = nullptr;
  std::array<const ElfW(Rela)*, 2> tables{};
  std::array<std::size_t, 2> sizes{};
};

// NOLINTBEGIN(*-int-to-ptr, *-union-access)
void add_dynamic_entry(const ElfW(Dyn) & entry, ElfW(Addr) base, ImportTables& imports) {
  // The loader has added the file's address on most processors.
  const ElfW(Addr) value = entry.d_un.d_ptr;
  const ElfW(Addr) address = value < base ? base + value : value;
  const ElfW(Sxword) tag = entry.d_tag;
  if (tag == DT_SYMTAB) imports.symbols = reinterpret_cast<const ElfW(Sym)*>(address);
  if (tag == DT_STRTAB) imports.names = reinterpret_cast<const char*>(address);
  if (tag == DT_JMPREL || tag == DT_RELA)
    imports.tables[tag == DT_RELA ? 1 : 0] = reinterpret_cast<const ElfW(Rela)*>(address);
  if (tag == DT_PLTRELSZ || tag == DT_RELASZ) imports.sizes[tag == DT_RELASZ ? 1 : 0] = value;
}

ImportTables import_tables_of(const Module& module) {
  ImportTables imports;
  for (const ElfW(Phdr) & part : Span<ElfW(Phdr)>(module.segments, module.segment_count)) {
    if (part.p_type != PT_DYNAMIC) continue;
    for (const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(module.base + part.p_vaddr);
         entry->d_tag != DT_NULL; ++entry) {
      add_dynamic_entry(*entry, module.base, imports);
    }
  }
  return imports;
}

void redirect_import(const Module& module, const Import& import) {
  void* outermost = nullptr;
  const std::string_view name = import.name;
  if (name.size() >= 64 ||
      (lengths_by_letter[static_cast<unsigned char>(*import.name)] >> name.size() & 1U) == 0)
    return;
  for (const ImportHook& one : Span<ImportHook>(import_hooks.data(), import_hook_count)) {
    if (one.name != name || (one.reach == HookReach::program && *module.path != '\0')) continue;
    if (*one.next == nullptr)
      *one.next = outermost != nullptr ? outermost : library_function(import.name);
    if (*one.next != nullptr) outermost = one.replacement;
  }
  if (outermost != nullptr) write_slot(import.slot, outermost);
}

}  // namespace

void for_each_import(const Module& module, void (*visit)(const Module&, const Import&)) {
  const ImportTables imports = import_tables_of(module);
  for (std::size_t table = 0; table < imports.tables.size(); ++table) {
    for (std::size_t i = 0; i < imports.sizes[table] / sizeof(ElfW(Rela)); ++i) {
      const ElfW(Rela)& use = imports.tables[table][i];
      auto** const slot = reinterpret_cast<void**>(module.base + use.r_offset);
#ifdef __x86_64__
      if (ELF64_R_TYPE(use.r_info) == R_X86_64_IRELATIVE) {
        const std::uintptr_t resolver = module.base + static_cast<std::uintptr_t>(use.r_addend);
        visit(module, {slot, "", reinterpret_cast<void* (*)()>(resolver)});
      }
#endif
      const ElfW(Sym)& symbol = imports.symbols[ELF64_R_SYM(use.r_info)];
      if (symbol.st_name == 0) continue;
      // The C++ library calls its own functions through the table, too.
      const char* name = imports.names + symbol.st_name;
      if (symbol.st_shndx == SHN_UNDEF || (table == 0 && std::strncmp(name, "_ZNS", 4) == 0))
        visit(module, {slot, name, nullptr});
    }
  }
}

bool make_writable(void* address, bool is_code) {
  const std::uintptr_t page = getauxval(AT_PAGESZ);
  return mprotect(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(address) / page * page),
                  page, PROT_READ | PROT_WRITE | (is_code ? PROT_EXEC : 0)) == 0;
}
// NOLINTEND(*-int-to-ptr, *-union-access)

void write_slot(void** slot, void* function) {
  if (*slot != function && make_writable(static_cast<void*>(slot), false)) *slot = function;
}

bool Module::holds(const void* address) const {
  const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) - base;
  for (const ElfW(Phdr) & part : Span<ElfW(Phdr)>(segments, segment_count)) {
    if (part.p_type == PT_LOAD && offset - part.p_vaddr < part.p_memsz) return true;
  }
  return false;
}

bool Module::is_among(std::string_view names) const {
  std::string_view name = path;
  name.remove_prefix(name.rfind('/') + 1);
  return has_word(names, name.substr(0, name.find_first_of(".-")));
}

bool is_linked_dynamically() {
  return &dlsym != nullptr && &dlvsym != nullptr && dlsym(RTLD_NEXT, "syscall") != nullptr;
}

void* library_function(const char* name) {
  // Before glibc 2.36, `dlsym` gives an older function of this name.
  void* current = std::strcmp(name, "pthread_cond_timedwait") == 0
                      ? dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2")
                      : nullptr;
  return current != nullptr ? current : dlsym(RTLD_NEXT, name);
}

Span<Module> loaded_modules() { return {known_modules.data(), known_module_count}; }

bool have_modules_changed() {
  const auto compare = [](dl_phdr_info* file, std::size_t /*size*/, void* /*context*/) {
    return file->dlpi_adds + file->dlpi_subs == known_module_changes ? 1 : 2;
  };
  return dl_iterate_phdr(compare, nullptr) == 2;
}

void add_hook(std::string_view names, void* replacement, void** next, HookReach reach) {
  while (!names.empty()) {
    const std::string_view name = take_until(names, ' ');
    import_hooks.at(import_hook_count++) = {name, replacement, next, reach};
    lengths_by_letter[static_cast<unsigned char>(name.front())] |= std::uint64_t{1} << name.size();
  }
}

void redirect_imports() {
  known_module_count = 0;
  const auto remember = [](dl_phdr_info* file, std::size_t /*size*/, void* /*context*/) {
    known_module_changes = file->dlpi_adds + file->dlpi_subs;
    known_modules[known_module_count] = {file->dlpi_addr, file->dlpi_name, file->dlpi_phdr,
                                         file->dlpi_phnum};
    return ++known_module_count == known_modules.size() ? 1 : 0;
  };
  dl_iterate_phdr(remember, nullptr);
  for (const Module& module : loaded_modules()) {
    // A sanitizer's own calls are not the simulation's, and it makes some before it can take ours.
    // libc++abi asks for the thread's id whenever it guards a static variable.
    if (!module.is_among("libasan libtsan libubsan liblsan libclang_rt libc++abi"))
      for_each_import(module, redirect_import);
  }
}

}  // namespace samestep::detail

#endif
