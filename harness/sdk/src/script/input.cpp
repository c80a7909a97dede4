#include <optional>
#include <samestep/input.hpp>
#include <samestep/text.hpp>
#include <utility>

#include "numbers.hpp"

namespace samestep {
namespace {

template <class Named>
const Named* find_in_setup(const Setup& setup, const std::vector<Named>& all,
                           std::string_view name) {
  if (setup.listener != nullptr) setup.listener->setting_read(name);
  for (const Named& candidate : all) {
    if (candidate.name == name) return &candidate;
  }
  return nullptr;
}

void require_setting(const Setup& setup, std::string_view name) {
  if (setup.has(name)) return;
  setup.refuse(name, concat({"the simulation needs the setting ", ticked(name),
                             ". Add a line `set ", printable(name), " <value>`."}));
}

template <class T, class Parse>
T read_setting(const Setup& setup, std::string_view name, T fallback, Parse parse) {
  const Setting* setting = find_in_setup(setup, setup.settings, name);
  if (setting == nullptr) {
    if (setup.has(name)) setup.refuse(name, "the simulation reads this as a setting. Use `set`.");
    return fallback;
  }
  const Expected<T> value = parse(setting->value);
  if (value) return *value;
  setup.refuse(name, value.error().message);
  return fallback;
}

void refuse_word(const Command& command, std::size_t word, std::string_view reason) {
  if (command.listener == nullptr) panic(concat({ticked(command.verb), ": ", reason}));
  command.listener->command_refused(command.index_in_script, word, reason);
}

template <class T>
T read_argument(const Command& command, std::size_t index, Expected<T> (*parse)(std::string_view)) {
  if (index >= command.arguments.size()) {
    refuse_word(command, command.arguments.size() + 1,
                concat({ticked(command.verb), " needs at least ", decimal(index + 1),
                        index == 0 ? " argument." : " arguments."}));
    return T();
  }
  Expected<T> value = parse(command.arguments[index]);
  if (value) return std::move(*value);
  refuse_word(command, index + 1, value.error().message);
  return T();
}

Expected<std::string_view> parse_word(std::string_view word) { return word; }

}  // namespace

bool Setup::has(std::string_view name) const {
  return find_in_setup(*this, settings, name) != nullptr ||
         find_in_setup(*this, assets, name) != nullptr;
}

std::int64_t Setup::integer(std::string_view name) const {
  require_setting(*this, name);
  return integer(name, 0);
}

std::int64_t Setup::integer(std::string_view name, std::int64_t fallback) const {
  return read_setting(*this, name, fallback, detail::parse_integer);
}

std::int64_t Setup::integer(std::string_view name, std::int64_t fallback, std::int64_t least,
                            std::int64_t most) const {
  return read_setting(*this, name, fallback, [&](std::string_view word) {
    return detail::parse_integer_within(word, least, most);
  });
}

float Setup::f32(std::string_view name, float fallback) const {
  return read_setting(*this, name, fallback, detail::parse_f32);
}

double Setup::f64(std::string_view name, double fallback) const {
  return read_setting(*this, name, fallback, detail::parse_f64);
}

std::string_view Setup::text(std::string_view name) const {
  require_setting(*this, name);
  return text(name, {});
}

std::string_view Setup::text(std::string_view name, std::string_view fallback) const {
  return read_setting(*this, name, fallback, parse_word);
}

AssetView Setup::asset(std::string_view name) const {
  const Asset* found = find_in_setup(*this, assets, name);
  if (found == nullptr) {
    refuse(name, concat({"the simulation needs the asset ", ticked(name), ". Add a line `asset ",
                         printable(name), " <file>`."}));
  }
  const std::string_view bytes = found == nullptr ? std::string_view("") : found->bytes;
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

void Setup::refuse(std::string_view name, std::string_view reason) const {
  if (listener == nullptr) panic(concat({ticked(name), ": ", reason}));
  listener->setting_refused(name, reason);
}

std::int64_t Command::integer(std::size_t index) const {
  return read_argument(*this, index, detail::parse_integer);
}

std::string_view Command::word(std::size_t index) const {
  return read_argument(*this, index, parse_word);
}

Bytes Command::bytes(std::size_t index) const {
  return read_argument(*this, index, detail::parse_bytes);
}

float Command::f32(std::size_t index) const {
  return read_argument(*this, index, detail::parse_f32);
}

double Command::f64(std::size_t index) const {
  return read_argument(*this, index, detail::parse_f64);
}

void Command::refuse(std::string_view reason) const { refuse_word(*this, 0, reason); }

}  // namespace samestep
