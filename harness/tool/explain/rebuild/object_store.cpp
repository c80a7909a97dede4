#include "explain/rebuild/object_store.hpp"

#include <algorithm>
#include <samestep/text.hpp>
#include <set>

#include "util/job_pool.hpp"

namespace samestep::tool {
namespace {

bool changes_compilation(const UnitChange& change) {
  return !change.flags.empty() || !change.headers.empty() || !change.rewrites.empty() ||
         change.assembly_rewrite || change.is_recompiled || change.is_compiled_by_clang ||
         change.has_debug_information || change.has_line_tables;
}

/// Only a whole file ever has its name, since the name alone says that it is made.
fs::path unfinished(const fs::path& output) {
  return output.parent_path() / ("part-" + utf8(output.filename()));
}

void write_whole(const fs::path& output, const std::string& text) {
  write_text(unfinished(output), text);
  fs::rename(unfinished(output), output);
}

void copy_whole(const fs::path& made, const fs::path& output) {
  fs::create_directories(output.parent_path());
  fs::copy_file(made, unfinished(output), fs::copy_options::overwrite_existing);
  fs::rename(unfinished(output), output);
}

}  // namespace

void keep_only(const fs::path& folder, const std::vector<fs::path>& kept) {
  fs::create_directories(folder);
  const std::set<fs::path> wanted(kept.begin(), kept.end());
  const std::vector<fs::path> present(fs::directory_iterator(folder), {});
  for (const fs::path& path : present) {
    if (!wanted.contains(path)) fs::remove_all(path);
  }
}

ObjectStore::ObjectStore(ExperimentContext& context, Toolchain& toolchain,
                         const BuildDescription& description, const fs::path& folder,
                         const fs::path& shared_folder)
    : context_(context), toolchain_(toolchain), description_(description) {
  // The build writes an object again whenever its source, a header or a flag changes.
  for (const Unit& unit : description.units) {
    folders_.push_back(folder / digest_of({context.stamp(), stamp_of(unit.object)}));
  }
  keep_only(folder, folders_);
  folders_.push_back(shared_folder /
                     digest_of({context.stamp(), stamp_of(description.sdk_unit.object)}));
  keep_only(shared_folder, {folders_.back()});
}

fs::path ObjectStore::name_for(std::size_t unit, const Words& command, const UnitChange& change,
                               const char* extension) const {
  Words parts{digest_of(command), digest_of(change.flags),
              digest_of({change.headers.begin(), change.headers.end()}),
              change.assembly_rewrite ? change.assembly_rewrite->key : ""};
  for (const bool choice : {change.is_compiled_by_clang, change.has_debug_information,
                            change.has_line_tables, change.has_private_copies}) {
    parts.emplace_back(choice ? "yes" : "no");
  }
  for (const Rewrite& rewrite : change.rewrites) parts.push_back(rewrite.key);
  return folders_[unit] / (digest_of(parts) + extension);
}

fs::path ObjectStore::name_of(std::size_t unit, const Words& command,
                              const UnitChange& change) const {
  const Unit& own = description_.units[unit];
  const bool is_as_built =
      command == own.command && !changes_compilation(change) && !change.has_private_copies;
  return is_as_built ? own.object : name_for(unit, command, change, ".o");
}

Words ObjectStore::command_for(std::size_t unit, const Words& command, const UnitChange& change,
                               bool forces_headers) {
  Words words = change.is_compiled_by_clang ? toolchain_.by_clang(command, folders_[unit] / "clang")
                                            : command;
  const CompilerDriver& driver = toolchain_.driver;
  driver.add_flags(change.flags, words);
  for (const std::string& header : forces_headers ? change.headers : std::set<std::string>()) {
    std::ranges::copy(driver.forced_include(context_.instrument(header)),
                      std::back_inserter(words));
  }
  words.emplace_back("-w");
  // Debug information changes no instruction, and takes a third of the time.
  driver.add_flags({change.has_debug_information ? "-g"
                    : change.has_line_tables     ? "-g1"
                                                 : "-g0"},
                   words);
  return words;
}

void ObjectStore::translate(const Unit& unit, Words command, Phase phase, const fs::path& input,
                            const fs::path& output) {
  const fs::path part = unfinished(output);
  fs::create_directories(output.parent_path());
  const Words files = toolchain_.driver.input_and_output(phase, input, part);
  if (files.empty()) throw ExperimentError("it needs a compiler that takes GCC's options");
  command.insert(command.end(), files.begin(), files.end());
  toolchain_.make("compiling " + context_.name_of(unit.source), command, unit.directory,
                  log_of(output));
  fs::rename(part, output);
}

fs::path ObjectStore::preprocessed(std::size_t unit, const Words& command,
                                   const UnitChange& change) {
  UnitChange before = change;
  before.rewrites.clear();
  before.assembly_rewrite.reset();
  const Unit& own = description_.units[unit];
  fs::path output =
      name_for(unit, command, before, own.language == Unit::Language::c ? ".i" : ".ii");
  if (!fs::exists(output)) {
    translate(own, command_for(unit, command, before, true), Phase::preprocessed, own.source,
              output);
  }
  return output;
}

fs::path ObjectStore::input_for(std::size_t unit, const Words& command, const UnitChange& change) {
  if (change.rewrites.empty()) return description_.units[unit].source;
  const fs::path plain = preprocessed(unit, command, change);
  std::string text = read_text(plain).value_or("");
  for (const Rewrite& rewrite : change.rewrites) text = rewrite.apply(text);
  fs::path rewritten = folders_[unit] / (digest_of({text}) + utf8(plain.extension()));
  if (!fs::exists(rewritten)) write_whole(rewritten, text);
  return rewritten;
}

fs::path ObjectStore::assembly(std::size_t unit, const Words& command, const UnitChange& change) {
  UnitChange before = change;
  before.assembly_rewrite.reset();
  before.has_private_copies = false;
  fs::path output = name_for(unit, command, before, ".s");
  if (!fs::exists(output)) {
    translate(description_.units[unit], command_for(unit, command, before, before.rewrites.empty()),
              Phase::assembly, input_for(unit, command, before), output);
  }
  return output;
}

fs::path ObjectStore::object(std::size_t unit, const Words& command, const UnitChange& change) {
  fs::path output = name_of(unit, command, change);
  if (!fs::exists(output)) make_object(unit, command, change, output);
  return output;
}

void ObjectStore::make_object(std::size_t unit, const Words& command, const UnitChange& change,
                              const fs::path& output) {
  const Unit& own = description_.units[unit];
  if (change.has_private_copies) {
    UnitChange shared = change;
    shared.has_private_copies = false;
    toolchain_.rename_symbols(object(unit, command, shared), *shared_inline_functions_,
                              "." + decimal(unit), unfinished(output));
    fs::rename(unfinished(output), output);
  } else if (change.assembly_rewrite) {
    const fs::path rewritten = fs::path(output).replace_extension(".s");
    write_text(rewritten, change.assembly_rewrite->apply(
                              read_text(assembly(unit, command, change)).value_or("")));
    UnitChange assembling;
    assembling.is_compiled_by_clang = change.is_compiled_by_clang;
    translate(own, command_for(unit, command, assembling, false), Phase::object, rewritten, output);
    fs::remove(rewritten);
  } else if (change.rewrites.empty()) {
    translate(own, command_for(unit, command, change, true), Phase::object, own.source, output);
  } else {
    // Most steps of a bisection leave most files as some earlier step had them.
    const fs::path input = input_for(unit, command, change);
    const Words words = command_for(unit, command, change, false);
    const fs::path by_content =
        folders_[unit] / (digest_of({utf8(input), digest_of(words)}) + ".o");
    if (!fs::exists(by_content)) translate(own, words, Phase::object, input, by_content);
    copy_whole(by_content, output);
    fs::remove(input);
  }
}

fs::path ObjectStore::instrument(const std::string& text) {
  const fs::path source = folders_.back() / (digest_of({text}) + ".cpp");
  fs::path output = fs::path(source).replace_extension(".o");
  if (fs::exists(output)) return output;
  write_text(source, text);
  Words command = description_.sdk_unit.command;
  toolchain_.driver.add_flags({"-O1", "-ffp-contract=off", "-fno-fast-math", "-fno-lto",
                               "-fno-sanitize=all", "-fvisibility=default"},
                              command);
  command.insert(command.end(), {"-w", "-I" + utf8(context_.instrument("."))});
  Unit named = description_.sdk_unit;
  named.source = "the instrumentation";
  translate(named, command, Phase::object, source, output);
  return output;
}

const std::vector<std::vector<Symbol>>& ObjectStore::symbols() {
  if (symbols_) return *symbols_;
  std::vector<std::vector<Symbol>> symbols(description_.units.size());
  JobPool pool(context_.jobs);
  for (std::size_t unit = 0; unit < symbols.size(); ++unit) {
    pool.add([&, unit] {
      symbols[unit] = toolchain_.symbols_of(description_.units[unit].object, folders_[unit] / "nm");
    });
  }
  pool.run();
  return symbols_.emplace(std::move(symbols));
}

const Words& ObjectStore::shared_inline_functions() {
  if (shared_inline_functions_) return *shared_inline_functions_;
  std::map<std::string, int> copies;
  std::set<std::string> imported;
  for (const std::vector<Symbol>& of_unit : symbols()) {
    for (const Symbol& symbol : of_unit) {
      if (!symbol.name.starts_with("_Z")) continue;
      // A constructor's copies are told apart by a symbol of the second type.
      if (symbol.type == 'W' || symbol.type == 'n') ++copies[symbol.name];
      if (symbol.type == 'U') imported.insert(symbol.name);
    }
  }
  Words& shared = shared_inline_functions_.emplace();
  for (const auto& [name, count] : copies) {
    if (count > 1 && !imported.contains(name)) shared.push_back(name);
  }
  return shared;
}

}  // namespace samestep::tool
