#include "render/html/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

std::string number(double value) { return fmt::format("{:.1f}", value); }

Markup label(const std::string& text, double x, double y, const char* anchor) {
  return element("text", text, {{"x", number(x)}, {"y", number(y)}, {"text-anchor", anchor}});
}

Markup line(const char* kind, double x1, double y1, double x2, double y2) {
  return element(
      "path", {},
      {{"class", kind}, {"d", fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", x1, y1, x2, y2)}});
}

Markup drawing(const Markup& content, int width, int height, const std::string& description) {
  return element("svg", content,
                 {{"viewBox", fmt::format("0 0 {} {}", width, height)},
                  {"role", "img"},
                  {"aria-label", description}});
}

struct Point {
  std::uint32_t frame = 0;
  double value = 0;
};

/// Both axes are logarithmic: that of frames from the first bad one. Zero has a row of its own.
class GrowthChart {
 public:
  explicit GrowthChart(std::vector<Point> points) : points_(std::move(points)) {
    for (const Point& point : points_) {
      if (point.value <= 0) continue;
      const double power = std::log10(point.value);
      lowest_ = std::min(lowest_.value_or(power), std::floor(power));
      highest_ = std::max(highest_.value_or(power), std::floor(power) + 1);
    }
    has_zero_ = std::ranges::any_of(points_, [](const Point& point) { return point.value <= 0; });
  }

  [[nodiscard]] Markup draw(const std::string& title) const {
    Markup content = grid();
    std::string path;
    double labelled_up_to = 0;
    for (const Point& point : points_) {
      const double x = x_of(point.frame);
      const double y = y_of(point.value);
      path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? "M" : "L", x, y);
      content += element("circle",
                         element("title", fmt::format("frame {}: {:g}", point.frame, point.value)),
                         {{"cx", number(x)}, {"cy", number(y)}, {"r", "3.5"}});
      const std::string frame = decimal(point.frame);
      const double half_width = 4.0 * static_cast<double>(frame.size()) + 3;
      if (x - half_width < labelled_up_to) continue;
      content += label(frame, x, bottom + 18, "middle");
      labelled_up_to = x + half_width;
    }
    content += element("path", {}, {{"class", "curve"}, {"d", path}});
    content += label("frame", (left + right) / 2, bottom + 36, "middle");
    return element("figure", element("figcaption", title) + drawing(content, 460, 210, title));
  }

 private:
  static constexpr double left = 56;
  static constexpr double right = 428;
  static constexpr double top = 10;
  static constexpr double bottom = 168;

  [[nodiscard]] Markup grid() const {
    Markup lines;
    const auto add = [&](const std::string& text, double y) {
      lines += line("rule", left, y, right, y) + label(text, left - 8, y + 4, "end");
    };
    if (has_zero_) add("0", bottom);
    if (!lowest_) return lines;
    const int lowest = static_cast<int>(*lowest_);
    const int highest = static_cast<int>(*highest_);
    for (int power = lowest; power <= highest; power += 1 + (highest - lowest) / 6) {
      add(std::abs(power) < 4 ? fmt::format("{:g}", std::pow(10.0, power))
                              : fmt::format("1e{}", power),
          y_of_power(power));
    }
    return lines;
  }

  [[nodiscard]] double x_of(std::uint32_t frame) const {
    const auto [first, last] = std::ranges::minmax(points_, {}, &Point::frame);
    if (first.frame == last.frame) return left;
    return left +
           (right - left) * std::log1p(frame - first.frame) / std::log1p(last.frame - first.frame);
  }

  [[nodiscard]] double y_of(double value) const {
    return value <= 0 ? bottom : y_of_power(std::log10(value));
  }

  [[nodiscard]] double y_of_power(double power) const {
    const double floor = has_zero_ ? bottom - 24 : bottom;
    return floor - (floor - top) * (power - *lowest_) / (*highest_ - *lowest_);
  }

  std::vector<Point> points_;
  /// Powers of ten.
  std::optional<double> lowest_;
  std::optional<double> highest_;
  bool has_zero_ = false;
};

}  // namespace

Markup timeline(std::uint32_t bad_frame, std::uint32_t frames) {
  constexpr double start = 4;
  constexpr double end = 936;
  const double x = start + (end - start) * bad_frame / std::max({frames, bad_frame, 1U});
  const auto bar = [](const char* kind, double from, double to) {
    return element("rect", {},
                   {{"class", kind},
                    {"x", number(from)},
                    {"y", "22"},
                    {"width", number(to - from)},
                    {"height", "16"}});
  };
  const bool is_late = x > (start + end) / 2;
  return element(
      "div",
      drawing(bar("matching", start, x) + bar("after", x, end) + line("marker", x, 4, x, 44) +
                  label("first bad frame: " + decimal(bad_frame), is_late ? x - 6 : x + 6, 15,
                        is_late ? "end" : "start") +
                  label("0", start, 56, "start") + label(decimal(frames), end, 56, "end"),
              940, 62, describe_first_bad_frame(bad_frame, frames)),
      {{"class", "timeline"}});
}

Markup growth_charts(const std::vector<ErrorSample>& growth) {
  std::vector<Point> fields;
  std::vector<Point> errors;
  for (const ErrorSample& sample : growth) {
    fields.push_back({sample.frame, static_cast<double>(sample.fields)});
    errors.push_back({sample.frame, sample.largest_error});
  }
  return element("div",
                 GrowthChart(fields).draw("Fields that differ") +
                     GrowthChart(errors).draw("Largest difference between two numbers"),
                 {{"class", "charts"}});
}

Markup chart_definitions() {
  return Markup::verbatim(
      R"html(<svg width="0" height="0" aria-hidden="true"><pattern id="hatch" width="6" height="6" )html"
      R"html(patternUnits="userSpaceOnUse" patternTransform="rotate(45)">)html"
      R"html(<path class="marker" d="M3 0V6"/></pattern></svg>)html");
}

}  // namespace samestep::tool
