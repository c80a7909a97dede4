#include "certificates/certificate_file.hpp"

#include <samestep/hasher.hpp>
#include <samestep/simulation.hpp>
#include <samestep/text.hpp>
#include <stdexcept>

#include "model/location_json.hpp"
#include "model/preset_json.hpp"

namespace samestep::tool {
namespace {

constexpr std::string_view format_name = "samestep-certificate";

/// Over the keys in sorted order and without spaces, so that a formatter does no harm.
std::string certificate_digest(const Json& json) {
  nlohmann::json sorted = json;
  sorted.erase("digest");
  return hex64(hash_text(sorted.dump(-1, ' ', false, Json::error_handler_t::replace)));
}

Json flags_json(const FlagSet& set) {
  return {{"flags", set.flags}, {"known_from", set.known_from}, {"sources", set.sources}};
}

FlagSet read_flags(const Json& json) {
  return {text_at(json, "flags"), text_at(json, "known_from"), texts_at(json, "sources")};
}

Json certified_runner_json(const CertifiedRunner& runner) {
  Json json{{"name", runner.name}, {"digest", hash_or_null(runner.digest)}};
  if (!runner.traits.empty()) json["traits"] = traits_json(runner.traits);
  return json;
}

CertifiedRunner read_certified_runner(const Json& json) {
  return {text_at(json, "name"), hash_at(json, "digest"), traits_at(json)};
}

Json simulation_json(const CertifiedSimulation& simulation) {
  return {{"name", simulation.name},
          {"version", simulation.version},
          {"rules", hex64(simulation.rules)},
          {"runner", simulation.runner}};
}

CertifiedSimulation read_simulation(const Json& json) {
  const std::string name = text_at(json, "name");
  const std::optional<std::uint32_t> version = count_at(json, "version");
  const std::optional<std::uint64_t> rules = hash_at(json, "rules");
  if (!detail::is_simulation_name(name) || !version || !rules) {
    throw std::invalid_argument("a simulation lacks its name, version or rules");
  }
  return {name, *version, *rules, text_at(json, "runner")};
}

Json certified_result_json(const CellResult& result) {
  Json json{{"simulation", result.simulation},
            {"script", result.script},
            {"check", result.check},
            {"status", status_name(result.status)},
            {"frames", result.frames},
            {"frames_compared", result.frames_compared},
            {"golden", hash_or_null(result.golden)}};
  if (result.frame) json["frame"] = *result.frame;
  if (!result.reason.empty()) json["reason"] = result.reason;
  add_unvaried_reads(result, json);
  return json;
}

CellResult read_certified_result(const Json& json) {
  CellResult result;
  result.simulation = text_at(json, "simulation");
  result.script = text_at(json, "script");
  result.check = text_at(json, "check");
  result.status = parse_status(text_at(json, "status")).value_or(Status::crashed);
  result.frames = count_at(json, "frames").value_or(0);
  result.frames_compared = count_at(json, "frames_compared").value_or(0);
  result.golden = hash_at(json, "golden");
  result.frame = count_at(json, "frame");
  result.reason = text_at(json, "reason");
  result.unvaried_reads = unvaried_reads_at(json);
  result.recover_omission();
  return result;
}

Json outside_source_json(const OutsideSource& source) {
  return {{"path", source.path}, {"digest", hash_or_null(source.digest)}};
}

OutsideSource read_outside_source(const Json& json) {
  return {text_at(json, "path"), hash_at(json, "digest")};
}

/// For a reader; the tool goes by the results.
Json waivers_json(const Certificate& certificate) {
  Json waivers = Json::array();
  for (const CellResult& result : certificate.results) {
    const auto add = [&](const char* kind, const std::string& reason) {
      waivers.push_back({{"simulation", result.simulation},
                         {"script", result.script},
                         {"check", result.check},
                         {"kind", kind},
                         {"reason", reason}});
    };
    if (const std::optional<std::string> reason = result.exemption())
      add(result.status == Status::skipped ? "waiver" : "expected-divergence", *reason);
    for (const UnvariedRead& read : result.unvaried_reads)
      add(read.is_allowed ? "allowed-read" : "unvaried-read",
          concat({read.subject, ": ", read.reason}));
  }
  return waivers;
}

Certificate read_certificate(const Json& json) {
  if (text_at(json, "format") != format_name) {
    throw std::invalid_argument("it is not a certificate");
  }
  if (json.at("schema") != 1) throw std::invalid_argument("its schema needs a newer samestep");
  if (text_at(json, "digest") != certificate_digest(json)) {
    throw std::invalid_argument("its digest does not match its contents: it was edited");
  }
  Certificate certificate{text_at(json, "issued"),
                          text_at(json, "tool_version"),
                          read_preset(json.at("platform")),
                          text_at(json, "route"),
                          texts_at(json, "launcher"),
                          hash_at(json, "pack"),
                          list_at<FlagSet>(json, "flags", read_flags),
                          list_at<CertifiedRunner>(json, "runners", read_certified_runner),
                          {optional_at<std::string>(json, "revision"),
                           optional_at<bool>(json, "dirty"), texts_at(json, "dirty_files")},
                          texts_at(json, "golden_dirs"),
                          hash_at(json, "suite_digest"),
                          list_at<CertifiedSimulation>(json, "simulations", read_simulation),
                          texts_at(json, "left_out"),
                          list_at<CellResult>(json, "results", read_certified_result),
                          texts_at(json, "errors"),
                          list_at<OutsideSource>(json, "outside_sources", read_outside_source)};
  if (text_at(json, "verdict") != verdict_name(certificate.verdict())) {
    throw std::invalid_argument("its verdict does not follow from its results");
  }
  return certificate;
}

}  // namespace

std::string certificate_text(const Certificate& certificate) {
  Json json{{"format", format_name},
            {"schema", 1},
            {"verdict", verdict_name(certificate.verdict())},
            {"issued", certificate.issued},
            {"tool_version", certificate.tool_version},
            {"platform", preset_json(certificate.platform)},
            {"route", certificate.route},
            {"launcher", certificate.launcher},
            {"pack", hash_or_null(certificate.pack)},
            {"flags", to_json_array(certificate.flags, flags_json)},
            {"runners", to_json_array(certificate.runners, certified_runner_json)},
            {"revision", or_null(certificate.source.revision)},
            {"dirty", or_null(certificate.source.dirty)},
            {"dirty_files", certificate.source.dirty_files},
            {"golden_dirs", certificate.golden_folders},
            {"suite_digest", hash_or_null(certificate.suite_digest)},
            {"simulations", to_json_array(certificate.simulations, simulation_json)},
            {"left_out", certificate.left_out},
            {"results", to_json_array(certificate.results, certified_result_json)},
            {"waivers", waivers_json(certificate)},
            {"errors", certificate.errors}};
  if (!certificate.outside_sources.empty())
    json["outside_sources"] = to_json_array(certificate.outside_sources, outside_source_json);
  json["digest"] = certificate_digest(json);
  return json_text(json);
}

Expected<Certificate> parse_certificate(const std::string& text) {
  try {
    return read_certificate(parse_json(text));
  } catch (const Json::parse_error& error) {
    return Error{Status::damaged,
                 concat({"it is cut short or not JSON, at byte ", decimal(error.byte)})};
  } catch (const std::exception& error) {
    return Error{Status::damaged, printable(error.what())};
  }
}

bool looks_like_a_certificate(const fs::path& file) {
  std::error_code unreadable;
  if (!fs::is_regular_file(file, unreadable)) return false;
  // Inside a string these quotes would be escaped.
  std::string text = read_text(file).value_or("");
  std::erase(text, ' ');
  return text.find(concat({R"("format":")", format_name, "\""})) != std::string::npos;
}

}  // namespace samestep::tool
