// The states that the benchmarks hash, save and restore.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace samestep::bench {

/// Ten mixed fields, 33 canonical bytes.
struct Entity {
  std::uint32_t id = 0;
  float x = 0;
  float y = 0;
  std::uint8_t team = 0;
  std::int16_t health = 0;
  std::int32_t target = 0;
  bool alive = false;
  std::int64_t score = 0;
  std::uint8_t state = 0;
  float angle = 0;

  void fill(std::uint32_t number) {
    id = number;
    x = static_cast<float>(number) / 4;
    alive = number % 3 == 0;
    score = std::int64_t{number} * number;
  }

  template <class V>
  void describe(V& v) {
    v("id", id);
    v("x", x);
    v("y", y);
    v("team", team);
    v("health", health);
    v("target", target);
    v("alive", alive);
    v("score", score);
    v("state", state);
    v("angle", angle);
  }
};

struct Point {
  float x = 0;
  float y = 0;

  template <class V>
  void describe(V& v) {
    v("x", x);
    v("y", y);
  }
};

struct Body {
  Point position;
  Point velocity;
  std::uint8_t layer = 0;

  template <class V>
  void describe(V& v) {
    v("position", position);
    v("velocity", velocity);
    v("layer", layer);
  }
};

/// Structs within structs and an array of them, 47 canonical bytes.
struct NestedEntity {
  std::uint32_t id = 0;
  Body body;
  std::array<Point, 3> route{};
  std::int16_t health = 0;

  void fill(std::uint32_t number) {
    id = number;
    body.position.x = route[number % 3].y = static_cast<float>(number) / 4;
  }

  template <class V>
  void describe(V& v) {
    v("id", id);
    v("body", body);
    v("route", route);
    v("health", health);
  }
};

/// A string, a vector and an optional, of lengths that a branch predictor cannot guess.
struct VariableEntity {
  std::uint32_t id = 0;
  Point position;
  std::string name;
  std::vector<std::int16_t> items;
  std::optional<std::int32_t> target;

  void fill(std::uint32_t number) {
    const std::uint32_t mixed = (number * number * 2654435761U) >> 20U;
    id = number;
    name.assign(3 + mixed % 8, 'n');
    items.assign(mixed / 8 % 8, 7);
    if (mixed / 64 % 2 == 0) target = 1;
  }

  template <class V>
  void describe(V& v) {
    v("id", id);
    v("position", position);
    v("name", name);
    v("items", items);
    v("target", target);
  }
};

template <class Kind>
std::vector<Kind> many() {
  std::vector<Kind> all(32000);
  std::uint32_t number = 0;
  for (Kind& one : all) one.fill(++number);
  return all;
}

}  // namespace samestep::bench
