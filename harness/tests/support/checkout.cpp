#include "support/checkout.hpp"

#include <samestep/hasher.hpp>
#include <samestep/text.hpp>
#include <stdexcept>

namespace samestep::testing {

fs::path checkout() { return SAMESTEP_CHECKOUT; }
fs::path build_folder() { return SAMESTEP_BUILD; }
fs::path tool_executable() { return build_folder() / "bin" / "samestep"; }

std::string documented_example(const std::string& page, const std::string& name) {
  const std::string text = tool::read_text(checkout() / page).value();
  const std::size_t marker = text.find("<!-- example: " + name + " -->\n```");
  if (marker == std::string::npos) throw std::runtime_error(page + " has no example " + name);
  const std::size_t start = text.find('\n', text.find("```", marker)) + 1;
  return text.substr(start, text.find("```", start) - start);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  const std::size_t position = text.find(from);
  if (position == std::string::npos || position != text.rfind(from)) {
    throw std::runtime_error("not exactly once in the text: " + from);
  }
  return text.replace(position, from.size(), to);
}

std::string resealed(const std::string& file) {
  const std::string body = file.substr(0, file.rfind("end "));
  return concat({body, "end ", hex64(hash_text(body)), "\n"});
}

}  // namespace samestep::testing
