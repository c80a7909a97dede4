#include <samestep/pack.hpp>
#include <samestep/play.hpp>
#include <samestep/text.hpp>

#include "../util/text_source.hpp"
#include "reports.hpp"

namespace samestep::detail {
namespace {

/// The pack's own files by their names, wherever they are.
class PackFiles final : public Files {
 public:
  PackFiles(Files& files, const std::string& folder)
      : files_(files),
        folder_(folder.empty() ? "." : folder),
        embedded_(folder.empty() ? EmbeddedPack::registered() : nullptr) {}

  Expected<std::unique_ptr<Source>> open(const std::string& name) override {
    if (embedded_ == nullptr) return files_.open(concat({folder_, "/", name}));
    const std::optional<std::string_view> text = embedded_->find(name);
    if (!text) return Error{Status::missing, "the pack in this runner lacks " + name};
    return std::unique_ptr<Source>(std::make_unique<TextSource>(*text));
  }
  Expected<std::unique_ptr<Sink>> create(const std::string& path) override {
    return files_.create(path);
  }
  void tell(std::string_view text) override { files_.tell(text); }

 private:
  Files& files_;
  std::string folder_;
  const EmbeddedPack* embedded_;
};

Error spoilt_pack(const Error& error) {
  return {error.status, error.message + "\nCopy the whole pack again, and name it with --pack."};
}

std::optional<Error> run_job(const Simulation& simulation, const PackJob& job, Files& files,
                             Sink& sink) {
  const Expected<Script> script = read_script(files, job.script_file_name());
  if (!script) return spoilt_pack(script.error());
  if (script_digest(*script) != job.script) {
    return spoilt_pack({Status::damaged, job.script_file_name() + " was edited."});
  }
  if (job.frame) return dump_frame(simulation, *script, *job.frame, sink);
  files.tell(concat({"playing ", job.simulation, "/", job.name, "\n"}));
  return write_trace(simulation, *script, sink);
}

}  // namespace

std::optional<Error> write_pack_result(const std::vector<Simulation>& simulations,
                                       const RunnerOptions& options, Files& files, Sink& sink) {
  PackFiles pack_files(files, options.pack);
  const Expected<Pack> pack = Pack::read(pack_files, std::string(Pack::file_name));
  if (!pack) return spoilt_pack(pack.error());

  std::optional<std::uint64_t> executable;
  if (const Expected<std::uint64_t> digest = file_digest(files, options.executable)) {
    executable = *digest;
  }
  std::optional<Error> error = sink.write(concat({Pack::result_signature, " 1\n", pack->text()}));
  if (!error) error = write_listing(simulations, executable, sink);
  if (!error) error = write_traits(sink);
  bool has_played = false;
  for (const PackJob& job : pack->jobs) {
    for (const Simulation& simulation : simulations) {
      if (error || simulation.name != job.simulation) continue;
      error = run_job(simulation, job, pack_files, sink);
      has_played = true;
    }
  }
  if (error) return error;
  if (!has_played) {
    return Error{Status::crashed,
                 "the pack is for no simulation that this runner holds. Use its own runner."};
  }
  files.tell(concat({"Done. This is not a verdict yet: give ", printable(options.output),
                     " to `samestep certify --result`.\n"}));
  return std::nullopt;
}

}  // namespace samestep::detail
