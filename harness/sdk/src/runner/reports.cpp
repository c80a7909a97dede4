#include "reports.hpp"

#include <samestep/hash_file.hpp>
#include <samestep/hasher.hpp>
#include <samestep/play.hpp>
#include <samestep/text.hpp>
#include <samestep/traits.hpp>

namespace samestep::detail {
namespace {

std::optional<Error> write_sealed(const std::string& text, Sink& sink) {
  return sink.write(concat({text, "end ", hex64(hash_text(text)), "\n"}));
}

}  // namespace

std::optional<Error> write_listing(const std::vector<Simulation>& simulations,
                                   std::optional<std::uint64_t> executable, Sink& sink) {
  std::string text = "samestep-runner 1\n";
  if (executable) text += concat({"executable ", hex64(*executable), "\n"});
  for (const Simulation& simulation : simulations) {
    text += concat({"simulation ", simulation.name, " ", decimal(simulation.version), " ",
                    hex64(simulation.rules().digest()), "\n"});
  }
  return write_sealed(text + "trials\n", sink);
}

std::optional<Error> write_traits(Sink& sink) {
  std::string text = "samestep-traits 1\n";
  for (const Trait& trait : measure_traits())
    text += concat({"trait ", trait.name, " ", trait.value, "\n"});
  return write_sealed(text, sink);
}

std::optional<Error> write_trace(const Simulation& simulation, const Script& script, Sink& sink) {
  HashFileWriter writer(sink, HashFileKind::trace);
  play(simulation, script, writer);
  const Expected<std::uint64_t> written = writer.finish();
  return written ? std::optional<Error>() : written.error();
}

}  // namespace samestep::detail
