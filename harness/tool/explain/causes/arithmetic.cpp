// The faults that samestep::strict_fp fixes.
#include <fmt/format.h>

#include "explain/causes/file_experiment.hpp"
#include "explain/causes/fused_lines.hpp"
#include "explain/causes/ranking.hpp"

namespace samestep::tool {
namespace {

bool has_fast_math(const CellRunner& side) {
  return side.trait("fast-math") == "yes" ||
         side.has_flag({"-ffast-math", "-Ofast", "?fp:fast", "-ffp-model=fast",
                        "-ffp-model=aggressive", "-funsafe-math-optimizations",
                        "-fassociative-math", "-freciprocal-math", "-ffinite-math-only",
                        "-fno-signed-zeros", "-fcx-limited-range", "-fapprox-func"});
}

bool may_fuse(const CellRunner& side) {
  // The probes do not see the flags of one target.
  return side.trait("fused") == "yes" ||
         side.has_flag({"-mfma", "-march=*", "-mavx512*", "-mcpu=*", "-mfpu=*", "?arch:AVX*",
                        "-ffp-contract=fast", "-ffp-contract=on"}) ||
         (!side.trait("cpu").starts_with("x86") && side.trait("cpu") != "wasm32" &&
          side.trait("cpu") != "arm");
}

bool has_x87(const CellRunner& side) {
  return side.trait("excess-precision") == "yes" || side.has_flag({"-mfpmath=387"});
}

/// "<preset> <does>", for the first side that does.
std::string who(const PresetPair& pair, bool (*does)(const CellRunner&), std::string_view what) {
  for (const Role role : both_roles) {
    if (does(pair.side(role))) return fmt::format("{} {}", pair.side(role).name(), what);
  }
  return {};
}

Hypotheses arithmetic_hypothesis(int rank, std::string difference, Experiment experiment) {
  return {{rank, true, std::move(difference), always({std::move(experiment)}),
           std::string(strict_arithmetic)}};
}

void find_part_of_fast_math(const Improvement& improvement, const FaultyFiles& faulty,
                            Attribution& attribution) {
  const CompilerDriver& driver = improvement.divergence.pair().side(faulty.role).driver();
  // With GCC, keeping the sign of zero also stops reordering, so that comes later.
  for (const char* flag :
       {"-fno-associative-math", "-fno-reciprocal-math", "-fno-finite-math-only", "-fsigned-zeros",
        "-fno-cx-limited-range", "-fno-approx-func", "-fno-unsafe-math-optimizations"}) {
    if (!driver.supports(flag)) continue;
    const auto add = [flag](std::size_t /*unit*/, UnitChange& unit) {
      unit.flags.emplace_back(flag);
    };
    if (!improvement.is_equalled_by(faulty.with_first(add), improvement.divergence.frame()))
      continue;
    attribution.remarks.push_back(
        fmt::format("{} alone makes frame {} match", flag, improvement.divergence.frame()));
    return;
  }
}

Experiment unfusing_where(std::function<bool(const CellRunner&)> applies) {
  const FileChange change = flags_where(std::move(applies), {"-ffp-contract=off"});
  return file_experiment("-ffp-contract=off", change,
                         [change](const Improvement& improvement, const FaultyFiles& faulty,
                                  Attribution& attribution) {
                           find_fused_lines(improvement, change, faulty, attribution);
                         });
}

Experiment keeping_denormals() {
  const auto instrumented = [](bool keeps) -> VariantEdit {
    return [keeps](CellRunner& /*side*/, Role /*role*/, Variant& variant) {
      variant.has_instruments = true;
      if (keeps) variant.plan.push_back({"keep-denormals"});
    };
  };
  return {
      "flush-to-zero turned off", instrumented(true),
      [=](const Improvement& improvement, Attribution& attribution) {
        attribution.is_proved = improvement.divergence.is_undisturbed_by(instrumented(false));
        const std::string linked =
            who(improvement.divergence.pair(), has_fast_math, "is linked with fast math");
        attribution.remarks.push_back(linked.empty()
                                          ? "the code, or a library that it loads, turns it on"
                                          : linked + ", whose start-up code turns it on");
        attribution.targets = {improvement.divergence.pair().subject.cell().runner->target.name};
        return attribution.is_proved;
      }};
}

}  // namespace

Hypotheses denormals_hypotheses(const PresetPair& pair, const Shape& shape) {
  // It takes only a link, so it goes before fast math, which brings it along.
  const std::string flushes = difference_in(pair, {"denormals"});
  return arithmetic_hypothesis((flushes.empty() ? 4 : 14) + (shape.has_denormal ? 20 : 0), flushes,
                               keeping_denormals());
}

Hypotheses fast_math_hypotheses(const PresetPair& pair, const Shape& /*shape*/) {
  const std::string difference = who(pair, has_fast_math, "has fast math");
  if (difference.empty()) return {};
  return arithmetic_hypothesis(
      13, difference,
      file_experiment("-fno-fast-math", flags_where(has_fast_math, {"-fno-fast-math"}),
                      find_part_of_fast_math));
}

Hypotheses excess_precision_hypotheses(const PresetPair& pair, const Shape& /*shape*/) {
  const std::string difference = who(pair, has_x87, "computes with the x87");
  if (difference.empty()) return {};
  return arithmetic_hypothesis(
      13, difference,
      file_experiment("-msse2 -mfpmath=sse", flags_where(has_x87, {"-msse2", "-mfpmath=sse"})));
}

Hypotheses fma_contraction_hypotheses(const PresetPair& pair, const Shape& /*shape*/) {
  const std::string fuses = who(pair, may_fuse, "fuses multiply-adds");
  // With no sign of it, a pragma or an attribute may still allow it.
  const auto applies = [has_sign = !fuses.empty()](const CellRunner& side) {
    return !has_sign || may_fuse(side);
  };
  return arithmetic_hypothesis(fuses.empty() ? 0 : 11, fuses, unfusing_where(applies));
}

}  // namespace samestep::tool
