// Reading JSON that anyone may have written. Each function throws if a value is of another kind.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

namespace samestep::tool {

// Ordered, so that traits keep their order.
using Json = nlohmann::ordered_json;

Json parse_json(const std::string& text);
/// Indented, and with a final line end.
std::string json_text(const Json& json);

/// A key that is absent and one that is null mean the same.
template <class T>
std::optional<T> optional_at(const Json& json, const char* key) {
  if (!json.contains(key) || json.at(key).is_null()) return std::nullopt;
  return json.at(key).get<T>();
}

template <class T, class Read>
std::vector<T> list_at(const Json& json, const char* key, Read read) {
  std::vector<T> items;
  for (const Json& item : optional_at<std::vector<Json>>(json, key).value_or(std::vector<Json>())) {
    items.push_back(read(item));
  }
  return items;
}

/// Printable.
std::string text_at(const Json& json, const char* key);
std::vector<std::string> texts_at(const Json& json, const char* key);
std::optional<std::uint32_t> count_at(const Json& json, const char* key);
std::optional<std::uint64_t> hash_at(const Json& json, const char* key);

template <class T>
Json to_json_array(const std::vector<T>& items, Json (*convert)(const T&)) {
  Json array = Json::array();
  for (const T& item : items) array.push_back(convert(item));
  return array;
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json hash_or_null(std::optional<std::uint64_t> hash);

}  // namespace samestep::tool
