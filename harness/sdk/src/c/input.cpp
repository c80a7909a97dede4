#include <algorithm>
#include <samestep/text.hpp>

#include "handles.hpp"

namespace samestep::c {
namespace {

const Command& command_of(const samestep_command* command) {
  return *static_cast<const Command*>(command->internal);
}

}  // namespace

const samestep_frame* FrameForC::convert(const Frame& frame) {
  text_.clear();
  std::size_t word_count = 0;
  for (const Command& command : frame.commands) {
    text_.append(command.verb) += '\0';
    for (const std::string_view word : command.arguments) text_.append(word) += '\0';
    word_count += command.arguments.size();
  }
  commands_.clear();
  words_.resize(word_count);
  const char* text = text_.data();
  const char** word = words_.data();
  for (const Command& command : frame.commands) {
    commands_.push_back({command.player, text, word, command.arguments.size(), &command});
    text += command.verb.size() + 1;
    for (const std::string_view argument : command.arguments) {
      *word++ = text;
      text += argument.size() + 1;
    }
  }
  frame_ = {frame.number, commands_.data(), commands_.size()};
  return &frame_;
}

}  // namespace samestep::c

using samestep::c::command_of;
using samestep::c::object_of;

uint64_t samestep_seed(const samestep_setup* setup) { return object_of(setup).seed; }
int samestep_players(const samestep_setup* setup) { return object_of(setup).players; }
int samestep_workers(const samestep_setup* setup) { return object_of(setup).workers; }
bool samestep_has(const samestep_setup* setup, const char* name) {
  return object_of(setup).has(name);
}

int64_t samestep_setting_integer(const samestep_setup* setup, const char* name, int64_t fallback,
                                 int64_t least, int64_t most) {
  return object_of(setup).integer(name, fallback, least, most);
}

float samestep_setting_f32(const samestep_setup* setup, const char* name, float fallback) {
  return object_of(setup).f32(name, fallback);
}

double samestep_setting_f64(const samestep_setup* setup, const char* name, double fallback) {
  return object_of(setup).f64(name, fallback);
}

const char* samestep_setting_text(const samestep_setup* setup, const char* name,
                                  const char* fallback) {
  // A setting is a whole std::string, so it ends with a zero byte.
  const std::string_view text =
      fallback == nullptr ? object_of(setup).text(name) : object_of(setup).text(name, fallback);
  return text.empty() ? "" : text.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
}

const uint8_t* samestep_asset(const samestep_setup* setup, const char* name, size_t* size) {
  const samestep::AssetView asset = object_of(setup).asset(name);
  if (size != nullptr) *size = asset.size();
  return asset.data();
}

void samestep_refuse_setting(const samestep_setup* setup, const char* name, const char* reason) {
  object_of(setup).refuse(name, reason);
}

int64_t samestep_argument_integer(const samestep_command* command, size_t index) {
  return command_of(command).integer(index);
}

const char* samestep_argument_word(const samestep_command* command, size_t index) {
  return command_of(command).word(index).empty() ? "" : command->arguments[index];
}

float samestep_argument_f32(const samestep_command* command, size_t index) {
  return command_of(command).f32(index);
}

double samestep_argument_f64(const samestep_command* command, size_t index) {
  return command_of(command).f64(index);
}

size_t samestep_argument_bytes(const samestep_command* command, size_t index, uint8_t* bytes,
                               size_t capacity) {
  const samestep::Bytes given = command_of(command).bytes(index);
  if (given.size() > capacity) {
    command_of(command).refuse(
        samestep::concat({"it takes at most ", samestep::decimal(capacity), " bytes."}));
    return 0;
  }
  std::copy(given.begin(), given.end(), bytes);
  return given.size();
}

void samestep_refuse_command(const samestep_command* command, const char* reason) {
  command_of(command).refuse(reason);
}
