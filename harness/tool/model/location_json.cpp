#include "model/location_json.hpp"

#include <samestep/text.hpp>

namespace samestep::tool {

Json location_json(const Location& location) {
  return {{"file", printable(location.file)},
          {"line", location.line},
          {"function", printable(location.function)},
          {"note", printable(location.note)},
          {"role", location.role}};
}

Location read_location(const Json& json) {
  const std::string role = text_at(json, "role");
  return {text_at(json, "file"), count_at(json, "line").value_or(0), text_at(json, "function"),
          text_at(json, "note"), role.empty() ? "fault" : role};
}

void add_unvaried_reads(const Result& result, Json& json) {
  for (const UnvariedRead& read : result.unvaried_reads) {
    json["unvaried_reads"].push_back({{"kind", read.kind},
                                      {"name", read.name},
                                      {"subject", read.subject},
                                      {"reason", read.reason},
                                      {"allowed", read.is_allowed},
                                      {"locations", to_json_array(read.locations, location_json)}});
  }
}

std::vector<UnvariedRead> unvaried_reads_at(const Json& json) {
  return list_at<UnvariedRead>(json, "unvaried_reads", [](const Json& read) {
    return UnvariedRead{text_at(read, "kind"),
                        text_at(read, "name"),
                        text_at(read, "subject"),
                        text_at(read, "reason"),
                        optional_at<bool>(read, "allowed").value_or(false),
                        list_at<Location>(read, "locations", read_location)};
  });
}

}  // namespace samestep::tool
