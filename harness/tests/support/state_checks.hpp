#pragma once

#include <gtest/gtest.h>

#include <samestep/hasher.hpp>
#include <samestep/state.hpp>
#include <samestep/text.hpp>

namespace samestep::testing {

/// Each field's path, and for a pointer its target's: `leader -> units[1]`.
template <class T>
std::vector<std::string> paths_in(const T& state) {
  std::vector<std::string> paths;
  for (const Field& field : fields(state))
    paths.push_back(field.type.starts_with("ref ")
                        ? concat({field.path, " -> ", field.type.substr(4)})
                        : field.path);
  return paths;
}

/// Saving, hashing and dumping must all agree with the literal, and so must `target` once it is
/// restored.
template <class T>
void expect_state(const T& state, std::string hex, T& target) {
  SCOPED_TRACE(hex);
  std::erase(hex, ' ');
  const Bytes expected = parse_hex_bytes(hex).value();
  EXPECT_EQ(canonical_bytes(state), expected);
  EXPECT_EQ(hash(state), hash_bytes(expected.data(), expected.size()));
  Bytes dumped;
  for (const Field& field : fields(state))
    dumped.insert(dumped.end(), field.bytes.begin(), field.bytes.end());
  EXPECT_EQ(dumped, expected);
  ASSERT_TRUE(restore(target, expected));
  EXPECT_EQ(canonical_bytes(target), expected);
}

template <class T>
void expect_state(const T& state, const std::string& hex) {
  T target{};
  expect_state(state, hex, target);
}

template <class T>
bool restores(T& target, std::string hex) {
  std::erase(hex, ' ');
  return restore(target, parse_hex_bytes(hex).value());
}

}  // namespace samestep::testing
