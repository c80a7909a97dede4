#include "support/gallery_project.hpp"

#include <algorithm>
#include <samestep/text.hpp>
#include <stdexcept>

namespace samestep::testing {

GalleryProject::GalleryProject(const Words& examples) {
  copy_from_checkout("harness/examples/gallery/matrix", ".");
  use_shared_presets();
  for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(path()), {})) {
    std::string name = file.stem();
    std::ranges::replace(name, '_', '-');
    if (file.extension() != ".cpp" || examples.empty() || std::ranges::count(examples, name) != 0) {
      continue;
    }
    fs::remove(file);
    fs::remove_all(path("golden/" + name));
    fs::remove_all(path("golden/" + name + "-mended"));
  }
}

void GalleryProject::write_simulation(const std::string& members, const std::string& step) const {
  fs::remove_all(path("golden/char-signedness-mended"));
  write("char_signedness.cpp",
        "#include <algorithm>\n#include <cmath>\n#include <samestep/samestep.hpp>\n" + members +
            "\nstruct Game {\n  std::int32_t x = -1;\n  float y = 1.000244140625F;\n"
            "  explicit Game(const samestep::Setup&) {}\n"
            "  void step(const samestep::Frame& frame) {\n" +
            step +
            "\n  }\n  template <class V> void describe(V& v) { v(\"x\", x); v(\"y\", y); }\n"
            "};\nSAMESTEP_SIMULATION(Game, \"char-signedness\", 1)\n");
}

std::string marked_line(const ScratchProject& project, const std::string& file,
                        const std::string& mark) {
  const std::string text = project.read(file);
  const std::size_t at = text.find(mark);
  if (at == std::string::npos) throw std::runtime_error(file + " marks no line");
  const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
  return concat({file, ":", std::to_string(line)});
}

Json result_of(const Outcome& outcome, const std::string& simulation, const std::string& preset) {
  for (const Json& result : outcome.json.at("results")) {
    if (result["simulation"] == simulation && result["preset"] == preset &&
        result["check"] == "golden") {
      return result;
    }
  }
  throw std::runtime_error(
      concat({"no result for ", simulation, " on ", preset, "\n", outcome.err}));
}

Words causes_of(const Json& result) {
  Words causes;
  for (const Json& cause : result.value("causes", Json::array())) {
    std::string text =
        concat({cause["kind"].get<std::string>(), " ", cause["confidence"].get<std::string>(), " @",
                cause.value("frame", Json()).dump()});
    for (const Json& location : cause["locations"]) {
      const bool is_beside_a_proved_line =
          location["role"] == "origin" && location != cause["locations"][0];
      if (location["role"] == "writer" || is_beside_a_proved_line) continue;
      text += " " + location["file"].get<std::string>();
      if (location["line"] != 0) text += ":" + location["line"].dump();
    }
    causes.push_back(text);
  }
  return causes;
}

}  // namespace samestep::testing
