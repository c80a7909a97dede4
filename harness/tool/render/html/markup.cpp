#include "render/html/markup.hpp"

#include <fmt/core.h>

#include <samestep/text.hpp>

namespace samestep::tool {

std::string Markup::escaped(std::string_view text) {
  constexpr std::string_view special = "<>&\"'";
  std::string safe;
  for (const char character : printable_lines(text)) {
    if (special.find(character) == std::string_view::npos) {
      safe += character;
    } else {
      safe += fmt::format("&#{};", static_cast<int>(character));
    }
  }
  return safe;
}

Markup Markup::verbatim(std::string_view html) {
  Markup markup;
  markup.html_ = html;
  return markup;
}

Markup& Markup::operator+=(const Markup& more) {
  html_ += more.html_;
  return *this;
}

Markup element(const char* name, const Markup& content, Attributes attributes) {
  std::string start = name;
  for (const auto& [key, value] : attributes) {
    start += fmt::format(R"( {}="{}")", key, Markup(value).html());
  }
  return Markup::verbatim(fmt::format("<{}>{}</{}>", start, content.html(), name));
}

}  // namespace samestep::tool
