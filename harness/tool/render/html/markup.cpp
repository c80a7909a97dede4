#include "render/html/markup.hpp"

#include <fmt/format.h>

#include <samestep/text.hpp>
#include "util/words.hpp"

namespace samestep::tool {

std::string Markup::escaped(std::string_view text) { return tool::escaped(text, "<>&\"'"); }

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
