#include "member_walk.hpp"

#include <algorithm>
#include <samestep/hasher.hpp>

namespace samestep::detail {

bool MemberWalk::is_inside(const OpenObject& open, ByteView memory) const {
  const ByteView object = objects[open.index].memory;
  return address_of(memory.data()) - address_of(object.data()) < object.size();
}

void MemberWalk::arrive_at(ByteView memory) {
  const std::size_t unchanged = take_unchanged_length();
  while (!open_.empty() && open_.back().path_size > unchanged) open_.pop_back();
  if (open_.empty()) return;
  OpenObject& open = open_.back();
  std::string_view member = current_path().substr(open.path_size);
  if (!member.empty() && member.front() == '.') member.remove_prefix(1);
  member = member.substr(0, member.find_first_of(".["));
  if (member == open.member && !member.empty()) return;
  open.member = member;
  open.is_derived = !is_inside(open, memory);
}

bool MemberWalk::is_on_the_stack(ByteView memory) const {
  const Address address = address_of(memory.data());
  return address_of(&address) <= address && address < address_of(this);
}

void MemberWalk::add_derived(const OpenObject& open, std::string_view name, ByteView bytes) {
  std::vector<DerivedField>& derived = objects[open.index].derived;
  auto field = std::find_if(derived.begin(), derived.end(),
                            [&](const DerivedField& known) { return known.name == name; });
  if (field == derived.end()) field = derived.insert(field, {std::string(name)});
  field->digest = field->digest * 0x100000001B3U + hash_bytes(bytes.data(), bytes.size());
  if (bytes.empty()) return;
  const bool is_a_copy = is_on_the_stack(source());
  field->value = ++field->parts == 1 && is_a_copy ? Bytes(bytes.begin(), bytes.end()) : Bytes();
  if (field->elsewhere == 0 && !is_a_copy) field->elsewhere = address_of(source().data());
}

void MemberWalk::begin_object(ByteView memory, const void* type) {
  if (type == nullptr) return;
  arrive_at(memory);
  // In C, each macro names its object again.
  const auto is_it = [&](const OpenObject& open) {
    const ByteView known = objects[open.index].memory;
    return known.data() == memory.data() && known.size() == memory.size();
  };
  const auto known = std::find_if(open_.begin(), open_.end(), is_it);
  if (known != open_.end()) {
    open_.erase(known + 1, open_.end());
    return;
  }
  open_.push_back({objects.size(), current_path().size()});
  objects.push_back({memory, type});
  covered.push_back({address_of(memory.data()), address_of(memory.end()), true});
}

void MemberWalk::cover(std::string_view name, ByteView memory) {
  covered.push_back({address_of(memory.data()), address_of(memory.end())});
  arrive_at(memory);
  // A bit-field is ignored through a copy.
  if (!name.empty() && !open_.empty() && !is_inside(open_.back(), memory))
    add_derived(open_.back(), name, {});
}

void MemberWalk::consume(std::string_view path, std::string_view /*type*/, ByteView bytes) {
  covered.push_back({address_of(source().data()), address_of(source().end())});
  const std::size_t depth = open_.size();
  const std::string before = depth == 0 ? "" : open_.back().member;
  arrive_at(source());
  // In C, a count is passed by value, and may be any member.
  const bool begins_a_member =
      !open_.empty() && (depth != open_.size() || open_.back().member != before);
  if (begins_a_member && open_.back().is_derived && !path.empty() && path.back() == ')')
    add_derived(open_.back(), open_.back().member + "()", bytes);
  for (const OpenObject& open : open_) {
    if (open.is_derived) add_derived(open, open.member, bytes);
  }
}

}  // namespace samestep::detail
