#include <samestep/detail/outputs.hpp>
#include <samestep/text.hpp>

namespace samestep::detail {

void FieldWriter::string(std::string_view text) {
  if (!fits<std::uint32_t>(text.size())) return fault("is longer than a 32-bit count can hold");
  const auto count = static_cast<std::uint32_t>(text.size());
  Bytes canonical(sizeof(count) + text.size());
  copy_little_endian<sizeof(count)>(canonical.data(), &count);
  if (!text.empty()) std::memcpy(canonical.data() + sizeof(count), text.data(), text.size());
  consume(path_, "string", canonical);
  source_ = {};
}

void FieldWriter::fault(std::string_view reason) {
  if (first_fault_.empty()) first_fault_ = concat({printable(path_), " ", reason});
}

std::size_t FieldWriter::enter_member(std::string_view name) {
  const std::size_t mark = path_.size();
  if (mark != 0 && !name.empty()) path_ += '.';
  path_ += name;
  return mark;
}

std::size_t FieldWriter::enter_index(std::size_t index) { return enter_label({}, decimal(index)); }

std::size_t FieldWriter::enter_key(std::string_view key_name, std::int64_t key) {
  return enter_label(key_name, signed_decimal(key));
}

std::size_t FieldWriter::enter_key(std::string_view key_name, std::uint64_t key) {
  return enter_label(key_name, decimal(key));
}

std::size_t FieldWriter::enter_key(std::string_view key_name, std::string_view key) {
  return enter_label(key_name, concat({"\"", key, "\""}));
}

std::size_t FieldWriter::enter_label(std::string_view key_name, std::string_view label) {
  const std::size_t mark = path_.size();
  path_ += concat({"[", key_name, key_name.empty() ? "" : "=", label, "]"});
  return mark;
}

}  // namespace samestep::detail
