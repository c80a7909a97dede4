// HTML that cannot be made from users' text by accident.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace samestep::tool {

/// A string becomes one only by being escaped.
class Markup {
 public:
  Markup() = default;
  template <std::convertible_to<std::string_view> Text>
  Markup(const Text& text) : html_(escaped(text)) {}

  /// For the page's own constants.
  static Markup verbatim(std::string_view html);

  Markup& operator+=(const Markup& more);
  friend Markup operator+(Markup some, const Markup& more) { return some += more; }

  [[nodiscard]] const std::string& html() const { return html_; }

 private:
  static std::string escaped(std::string_view text);

  std::string html_;
};

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

Markup element(const char* name, const Markup& content, Attributes attributes = {});

}  // namespace samestep::tool
