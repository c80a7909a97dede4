// A state with one of every kind of field.
#pragma once

#include <array>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <samestep/samestep.hpp>
#include <set>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace samestep::testing {

struct EveryType {
  enum class Mood : std::uint8_t { calm, wild };

  bool flag = false;
  Mood mood = Mood::calm;
  std::size_t count = 0;
  std::array<std::int16_t, 2> pair{};
  std::tuple<float, double, char> mixed;
  std::string name;
  std::vector<bool> bits;
  std::vector<std::vector<std::int32_t>> rows;
  std::deque<std::optional<std::uint64_t>> queue;
  std::list<std::string> words;
  std::set<std::int32_t> keys;
  std::multiset<std::uint8_t> bag;
  std::map<std::string, std::vector<float>> table;
  std::variant<std::monostate, std::int32_t, std::string> choice;
  std::unique_ptr<std::int64_t> boxed;

  template <class V>
  void describe(V& v) {
    v("flag", flag);
    v("mood", mood);
    v("count", as<std::uint16_t>(count));
    v("pair", pair);
    v("mixed", mixed);
    v("name", name);
    v("bits", bits);
    v("rows", rows);
    v("queue", queue);
    v("words", words);
    v("keys", keys);
    v("bag", bag);
    v("table", table);
    v("choice", choice);
    v("boxed", boxed);
  }
};

}  // namespace samestep::testing
