// The faults that samestep::strict_fp mends.
#include <fmt/core.h>

#include "explain/causes/flag_remedy.hpp"
#include "explain/causes/fused_lines.hpp"
#include "explain/causes/lineup.hpp"

namespace samestep::tool {
namespace {

bool has_fast_math(const Side& side) {
  return side.trait("fast-math") == "yes" ||
         side.has_flag({"-ffast-math", "-Ofast", "?fp:fast", "-ffp-model=fast",
                        "-ffp-model=aggressive", "-funsafe-math-optimizations",
                        "-fassociative-math", "-freciprocal-math", "-ffinite-math-only",
                        "-fno-signed-zeros", "-fcx-limited-range", "-fapprox-func"});
}

bool may_fuse(const Side& side) {
  // The probes do not see the flags of one target.
  return side.trait("fused") == "yes" ||
         side.has_flag({"-mfma", "-march=*", "-mavx512*", "-mcpu=*", "-mfpu=*", "?arch:AVX*",
                        "-ffp-contract=fast", "-ffp-contract=on"}) ||
         (!side.trait("cpu").starts_with("x86") && side.trait("cpu") != "wasm32" &&
          side.trait("cpu") != "arm");
}

bool has_x87(const Side& side) {
  return side.trait("excess-precision") == "yes" || side.has_flag({"-mfpmath=387"});
}

/// "<preset> <does>", for the first side that does.
std::string who(const Pair& pair, bool (*does)(const Side&), std::string_view what) {
  for (const Role role : both_roles) {
    if (does(pair.side(role))) return fmt::format("{} {}", pair.side(role).name(), what);
  }
  return {};
}

Suspect arithmetic_suspect(const char* kind, int rank, std::string motive, const char* advice,
                           std::vector<Remedy> remedies) {
  Suspect suspect{kind, rank, true, std::move(motive), advice, std::string(strict_arithmetic)};
  suspect.remedies = always(std::move(remedies));
  return suspect;
}

void find_part_of_fast_math(const Cure& cure, const GuiltyFiles& guilty, Blame& blame) {
  if (cure.scene.pair.side(guilty.role).workshop().toolset().is_cl()) return;
  // With GCC, keeping the sign of zero also stops reordering, so that comes later.
  for (const char* flag :
       {"-fno-associative-math", "-fno-reciprocal-math", "-fno-finite-math-only", "-fsigned-zeros",
        "-fno-cx-limited-range", "-fno-approx-func", "-fno-unsafe-math-optimizations"}) {
    const auto add = [flag](std::size_t /*unit*/, UnitChange& unit) {
      unit.flags.emplace_back(flag);
    };
    if (!cure.is_equalled_by(guilty.with_first(add), cure.scene.frame())) continue;
    blame.remarks.push_back(fmt::format("{} alone cures frame {}", flag, cure.scene.frame()));
    return;
  }
}

Remedy unfusing_where(std::function<bool(const Side&)> applies) {
  const FileChange change = flags_where(std::move(applies), {"-ffp-contract=off"});
  return file_remedy("-ffp-contract=off", change,
                     [change](const Cure& cure, const GuiltyFiles& guilty, Blame& blame) {
                       find_fused_lines(cure, change, guilty, blame);
                     });
}

Remedy keeping_denormals() {
  const auto instrumented = [](bool keeps) -> Treatment {
    return [keeps](Side& /*side*/, Role /*role*/, Variant& variant) {
      variant.has_instruments = true;
      if (keeps) variant.plan.push_back({"keep-denormals"});
    };
  };
  return {
      "flush-to-zero turned off", instrumented(true), [=](const Cure& cure, Blame& blame) {
        blame.is_proved = cure.scene.is_undisturbed_by(instrumented(false));
        const std::string linked = who(cure.scene.pair, has_fast_math, "is linked with fast math");
        blame.remarks.push_back(linked.empty() ? "the code, or a library that it loads, turns it on"
                                               : linked + ", whose start-up code turns it on");
        blame.targets = {cure.scene.pair.subject.cell().runner->target.name};
        return blame.is_proved;
      }};
}

}  // namespace

// NOLINTBEGIN(*NewDeleteLeaks): the analyser follows a std::function in, and not its destructor.
void add_arithmetic_suspects(const Pair& pair, const Shape& shape, Suspects& suspects) {
  // It takes only a link, so it goes before fast math, which brings it along.
  const std::string flushes = difference_in(pair, {"denormals"});
  suspects.push_back(arithmetic_suspect(
      "denormals", (flushes.empty() ? 4 : 14) + (shape.has_denormal ? 20 : 0), flushes,
      "link without -ffast-math and -Ofast, and set flush-to-zero the same way on every platform",
      {keeping_denormals()}));

  if (std::string motive = who(pair, has_fast_math, "has fast math"); !motive.empty()) {
    suspects.push_back(arithmetic_suspect(
        "fast-math", 13, std::move(motive),
        "compile and link the simulation without -ffast-math, -Ofast or /fp:fast",
        {file_remedy("-fno-fast-math", flags_where(has_fast_math, {"-fno-fast-math"}),
                     find_part_of_fast_math)}));
  }
  if (std::string motive = who(pair, has_x87, "computes with the x87"); !motive.empty()) {
    suspects.push_back(arithmetic_suspect(
        "excess-precision", 13, std::move(motive),
        "compile the simulation with -msse2 -mfpmath=sse",
        {file_remedy("-msse2 -mfpmath=sse", flags_where(has_x87, {"-msse2", "-mfpmath=sse"}))}));
  }

  const std::string fuses = who(pair, may_fuse, "fuses multiply-adds");
  // With no sign of it, a pragma or an attribute may still allow it.
  const auto applies = [has_sign = !fuses.empty()](const Side& side) {
    return !has_sign || may_fuse(side);
  };
  suspects.push_back(arithmetic_suspect(
      "fma-contraction", fuses.empty() ? 0 : 11, fuses,
      "compile the simulation, and all that includes its headers, with -ffp-contract=off",
      {unfusing_where(applies)}));
}

// NOLINTEND(*NewDeleteLeaks)

}  // namespace samestep::tool
