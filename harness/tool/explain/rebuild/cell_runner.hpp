// One script on one preset, as one of the two that an experiment compares.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "explain/rebuild/source_text.hpp"
#include "explain/rebuild/variant_builder.hpp"
#include "suite/golden_file.hpp"

namespace samestep::tool {

/// What one variant did with the script.
struct Run {
  Variant variant;
  fs::path trace;
  /// What its instrumentation wrote.
  fs::path record;

  /// The lines of the record that begin with the word, without it.
  [[nodiscard]] std::vector<Words> recorded(std::string_view word) const;
};

/// The form of plans and records.
std::string tabulated(const std::vector<Words>& lines);

class CellRunner {
 public:
  /// `trace` is of the runner as it was built.
  CellRunner(ExperimentContext& context, VariantBuilder& builder, Cell cell, fs::path trace);

  [[nodiscard]] const std::string& name() const { return cell_.build->name(); }
  [[nodiscard]] const Cell& cell() const { return cell_; }
  [[nodiscard]] std::string_view trait(std::string_view name) const;
  [[nodiscard]] ExperimentContext& context() const { return context_; }
  [[nodiscard]] VariantBuilder& builder() const { return builder_; }
  [[nodiscard]] const CompilerDriver& driver() const { return builder_.toolchain().driver; }
  [[nodiscard]] bool has_microsoft_abi() const { return trait("compiler") == "clang-cl"; }
  [[nodiscard]] const std::vector<Unit>& units() const { return builder_.units(); }
  /// Whether any unit or link has a flag that one of the globs matches.
  [[nodiscard]] bool has_flag(const Words& globs) const;

  /// The first frame on which a second run of the same program differs.
  std::optional<std::uint32_t> first_unrepeated_frame();

  /// Each throws ExperimentError. A run may go beyond `last_frame`, if a whole one exists.
  Run run(const Variant& variant, std::optional<std::uint32_t> last_frame = std::nullopt);
  /// Plays the run's variant several more times, as far as that frame.
  std::optional<std::uint32_t> first_unrepeated_frame(const Run& run, std::uint32_t last_frame);
  /// Any other command of the runner. Its output is the `trace`.
  Run run_command(const Variant& variant, const Words& arguments);
  fs::path dump(const Variant& variant, std::uint32_t frame);

  /// Throws ExperimentError.
  [[nodiscard]] std::string preprocessed_text(std::size_t unit,
                                              const UnitChange& change = {}) const;
  [[nodiscard]] SourceText tokens_of(std::string_view preprocessed) const;

  /// The places that `find` gives, for each unit that has any. It is asked once for one key.
  /// Throws ExperimentError.
  using Finder = std::function<std::vector<Place>(const SourceText&, Unit::Language)>;
  using Found = std::map<std::size_t, std::vector<Place>>;
  const Found& search(const std::string& key, const Finder& find);
  /// Where the code has any of these tokens.
  const Found& mentions_of(const Words& names);

  /// The place as a report gives it.
  [[nodiscard]] Location location_of(const Place& place, std::string note = {}) const;

 private:
  [[nodiscard]] fs::path name_of_output(const Variant& variant, const Words& arguments) const;
  fs::path output_of(const Variant& variant, const Words& arguments);
  void play(const Variant& variant, const Words& arguments, const fs::path& output);

  ExperimentContext& context_;
  VariantBuilder& builder_;
  Cell cell_;
  fs::path trace_;
  std::string script_key_;
  std::optional<std::optional<std::uint32_t>> first_unrepeated_frame_;
  /// A variant may never end.
  std::chrono::seconds run_timeout_;
  std::map<fs::path, ExperimentError> errors_;
  std::map<std::string, Found> searches_;
};

}  // namespace samestep::tool
