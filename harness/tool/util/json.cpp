#include "util/json.hpp"

#include <fmt/format.h>

#include <samestep/text.hpp>
#include <stdexcept>

namespace samestep::tool {

Json parse_json(const std::string& text) {
  return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > 64) throw std::invalid_argument("it is nested far too deeply");
    return true;
  });
}

std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string text_at(const Json& json, const char* key) {
  return printable_lines(optional_at<std::string>(json, key).value_or(""));
}

std::vector<std::string> texts_at(const Json& json, const char* key) {
  return list_at<std::string>(
      json, key, [](const Json& text) { return printable_lines(text.get<std::string>()); });
}

std::optional<std::uint32_t> count_at(const Json& json, const char* key) {
  const std::optional<Json> value = optional_at<Json>(json, key);
  if (!value) return std::nullopt;
  const std::optional<std::uint32_t> count = parse_count(value->dump());
  if (!count) throw std::invalid_argument(fmt::format("`{}` is not a count", key));
  return count;
}

std::optional<std::uint64_t> hash_at(const Json& json, const char* key) {
  const std::string text = text_at(json, key);
  if (text.empty()) return std::nullopt;
  const std::optional<std::uint64_t> hash = parse_hex64(text);
  if (!hash) throw std::invalid_argument(fmt::format("`{}` is not a hash", key));
  return hash;
}

Json hash_or_null(std::optional<std::uint64_t> hash) { return hash ? Json(hex64(*hash)) : Json(); }

}  // namespace samestep::tool
