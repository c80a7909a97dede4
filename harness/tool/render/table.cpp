#include "render/table.hpp"

#include <algorithm>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

constexpr std::size_t gutter = 2;

std::vector<std::size_t> column_widths(const std::vector<TableRow>& rows) {
  std::vector<std::size_t> widths;
  for (const TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(printable(row[i])) + gutter);
    }
  }
  return widths;
}

}  // namespace

std::string render_table(const std::vector<TableRow>& rows, std::size_t columns) {
  const std::vector<std::size_t> widths = column_widths(rows);
  std::string text;
  for (std::size_t first = 1, end = 1; first < widths.size(); first = end) {
    std::size_t used = widths[0] + widths[end++];
    while (end < widths.size() && used + widths[end] <= columns + gutter) used += widths[end++];

    if (first != 1) text += '\n';
    for (const TableRow& row : rows) {
      std::string line;
      for (std::size_t i = 0; i < std::min(end, row.size()); i = std::max(i + 1, first)) {
        const std::string cell = printable(row[i]);
        line += cell + std::string(widths[i] - display_width(cell), ' ');
      }
      text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
  }
  return text;
}

}  // namespace samestep::tool
