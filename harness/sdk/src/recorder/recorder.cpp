#include <samestep/recorder.hpp>
#include <samestep/script.hpp>
#include <samestep/text.hpp>
#include <utility>

#include "field_log.hpp"

namespace samestep {
namespace {

std::string recording_header(const RecordingOptions& options, const Setup& setup) {
  std::string text =
      concat({"samestep-recording 1\nsimulation ", quote_if_needed(options.simulation), " ",
              decimal(options.version), options.rules ? " " + hex64(*options.rules) : "", "\nseed ",
              decimal(setup.seed), "\nplayers ", signed_decimal(setup.players), "\n"});
  for (const Setting& setting : setup.settings) {
    text +=
        concat({"set ", quote_if_needed(setting.name), " ", quote_if_needed(setting.value), "\n"});
  }
  for (const Asset& asset : setup.assets) text += asset_line(asset.name, asset.bytes);
  return text;
}

}  // namespace

Recorder::Recorder(const std::string& path, const RecordingOptions& options, const Setup& setup,
                   Files& files)
    : files_(files), players_(setup.players) {
  const std::string header = recording_header(options, setup);
  // Said now, and not when someone needs the recording.
  const Expected<Script> readable =
      parse_script(header + "frames 1\nhash 0 " + hex64(0) + "\n", path);
  Expected<std::unique_ptr<Sink>> script = readable ? files.create(path) : readable.error();
  if (!script) {
    fail(script.error().message);
    return;
  }
  script_ = std::move(*script);
  write(header);
  if (options.most_field_bytes == 0) return;
  Expected<std::unique_ptr<Sink>> fields = files.create(path + ".fields");
  if (fields) fields_ = std::make_unique<FieldLog>(std::move(*fields), options.most_field_bytes);
}

Recorder::~Recorder() { write("end\n"); }

void Recorder::command(int player, std::string_view verb, const std::vector<Argument>& arguments) {
  if (next_frame_ == 0) {
    return fail("a command came before frame 0. Record the state after construction first.");
  }
  if (player < 0 || player >= players_) {
    return fail(concat({"there is no player ", signed_decimal(player), " in a match of ",
                        signed_decimal(players_), ". Players count from 0."}));
  }
  std::string line =
      concat({decimal(next_frame_), " ", signed_decimal(player), " ", quote_if_needed(verb)});
  for (const Argument& argument : arguments) line += " " + quote_if_needed(argument.word());
  write(line + '\n');
}

void Recorder::command(const Command& given) {
  command(given.player, given.verb,
          std::vector<Argument>(given.arguments.begin(), given.arguments.end()));
}

std::uint64_t Recorder::frame(const StateView& state) {
  const std::optional<std::uint64_t> hash = state.hash();
  if (!hash) panic(state.fault());
  if (next_frame_ > most_frames) fail("it has the most frames that a script can.");
  // The fields first, so that a crash leaves them for every frame that has its hash.
  if (fields_ && (error_ || !fields_->append(next_frame_, state))) fields_.reset();
  write(concat({"hash ", decimal(next_frame_++), " ", hex64(*hash), "\n"}));
  return *hash;
}

void Recorder::write(std::string_view text) {
  if (error_) return;
  if (const std::optional<Error> error = script_->write(text)) fail(error->message);
}

void Recorder::fail(std::string_view reason) {
  if (error_) return;
  error_ = Error{Status::crashed, concat({"the recording stopped: ", reason})};
  if (script_)
    static_cast<void>(script_->write(concat({stopped_recording_mark, printable(reason), "\n"})));
  files_.tell(concat({"samestep: ", error_->message, "\n"}));
}

}  // namespace samestep
