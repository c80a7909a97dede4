// Forced into a simulation's files: unordered containers that can be walked in the order of their
// keys. They add no member, so their layout is the library's.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "site.hpp"

namespace samestep_instruments {

template <class Key, class = void>
inline constexpr bool has_less = false;
template <class Key>
inline constexpr bool
    has_less<Key, std::void_t<decltype(std::declval<const Key&>() < std::declval<const Key&>())>> =
        true;

template <class Table, class Item>
const typename Table::key_type& key_of(const Item& item) {
  if constexpr (std::is_same_v<typename Table::key_type, typename Table::value_type>) {
    return item;
  } else {
    return item.first;
  }
}

template <class Table, class Key>
bool comes_first(const Table& table, const Key& a, const Key& b) {
  if constexpr (has_less<Key>) {
    return a < b;
  } else if constexpr (std::has_unique_object_representations_v<Key>) {
    return std::memcmp(&a, &b, sizeof(Key)) < 0;
  } else {
    return static_cast<unsigned>(table.hash_function()(a)) <
           static_cast<unsigned>(table.hash_function()(b));
  }
}

/// As much of a key as is the same on every platform.
template <class Key>
void fold_key(unsigned long long& digest, const Key& key) {
  if constexpr (std::is_integral_v<Key> || std::is_enum_v<Key>) {
    fold(digest, static_cast<unsigned long long>(key));
  } else if constexpr (std::is_convertible_v<const Key&, std::string_view>) {
    for (const char letter : std::string_view(key))
      fold(digest, static_cast<unsigned char>(letter));
  } else {
    fold(digest, 0);
  }
}

template <class First, class Second>
void fold_key(unsigned long long& digest, const std::pair<First, Second>& key) {
  fold_key(digest, key.first);
  fold_key(digest, key.second);
}

/// The library's iterator, which follows a list if it was given one.
template <class Library>
class OrderedIterator : public Library {
 public:
  /// Gives the item at a position of the list, or at the first after it that is still there.
  using Route = std::function<Library(std::size_t& position)>;

  OrderedIterator() = default;
  template <class Other, class = std::enable_if_t<std::is_convertible_v<const Other&, Library>>>
  OrderedIterator(const Other& other) : Library(static_cast<Library>(other)) {}
  explicit OrderedIterator(Route route) : route_(std::make_shared<Route>(std::move(route))) {
    arrive();
  }

  template <class Other, class = std::enable_if_t<std::is_convertible_v<const Other&, Library>>>
  OrderedIterator(const OrderedIterator<Other>& other)
      : Library(static_cast<const Other&>(other)), position_(other.position_) {
    if (other.route_) route_ = std::make_shared<Route>(*other.route_);
  }

  OrderedIterator& operator++() {
    if (!route_) {
      Library::operator++();
      return *this;
    }
    ++position_;
    arrive();
    return *this;
  }

  OrderedIterator operator++(int) {
    OrderedIterator before = *this;
    ++*this;
    return before;
  }

 private:
  template <class>
  friend class OrderedIterator;

  void arrive() { static_cast<Library&>(*this) = (*route_)(position_); }

  std::shared_ptr<Route> route_;
  std::size_t position_ = 0;
};

template <class Table, bool HasUniqueKeys, class Library = decltype(std::declval<Table&>().begin())>
OrderedIterator<Library> start_walk(Table& table, Site site) {
  constexpr const char* what = "an unordered container";
  const bool substitutes = site.substitutes(what);
  if (!substitutes && samestep_is_watching() == 0) return table.begin();

  std::vector<std::pair<Library, unsigned long long>> items;
  for (auto item = table.begin(); item != table.end(); ++item)
    items.emplace_back(item, items.size());
  std::stable_sort(items.begin(), items.end(), [&](const auto& a, const auto& b) {
    return comes_first(table, key_of<Table>(*a.first), key_of<Table>(*b.first));
  });
  if (!substitutes) {
    unsigned long long keys = 0;
    unsigned long long order = 0;
    for (const auto& item : items) {
      fold_key(keys, key_of<Table>(*item.first));
      fold(order, item.second);
    }
    site.observe(what, keys, order);
    return table.begin();
  }

  using Route = typename OrderedIterator<Library>::Route;
  using Key = typename Table::key_type;
  if constexpr (HasUniqueKeys && std::is_copy_constructible_v<Key>) {
    // By key, since the loop may erase what it has yet to reach.
    const auto keys = std::make_shared<std::vector<Key>>();
    for (const auto& item : items) keys->push_back(key_of<Table>(*item.first));
    return OrderedIterator<Library>(Route([&table, keys](std::size_t& position) {
      for (; position < keys->size(); ++position) {
        const Library found = table.find((*keys)[position]);
        if (found != table.end()) return found;
      }
      return table.end();
    }));
  } else {
    return OrderedIterator<Library>(Route([&table, items](std::size_t& position) {
      return position < items.size() ? items[position].first : table.end();
    }));
  }
}

template <class Table, bool HasUniqueKeys>
class Ordered : public Table {
 public:
  using iterator = OrderedIterator<typename Table::iterator>;
  using const_iterator = OrderedIterator<typename Table::const_iterator>;
  using Table::erase;
  using Table::Table;

  iterator begin(SAMESTEP_HERE) { return start_walk<Table, HasUniqueKeys>(*this, site); }
  [[nodiscard]] const_iterator begin(SAMESTEP_HERE) const { return cbegin(site); }
  [[nodiscard]] const_iterator cbegin(SAMESTEP_HERE) const {
    return start_walk<const Table, HasUniqueKeys>(*this, site);
  }

  iterator end() { return Table::end(); }
  [[nodiscard]] const_iterator end() const { return Table::end(); }
  [[nodiscard]] const_iterator cend() const { return Table::end(); }

  template <class Library>
  OrderedIterator<Library> erase(OrderedIterator<Library> position) {
    const Library doomed = position++;
    Table::erase(doomed);
    return position;
  }
};

}  // namespace samestep_instruments

// NOLINTBEGIN: the names are the standard library's, on purpose.
#define SAMESTEP_TABLE(name, has_unique_keys)                                                     \
  template <class... Parts>                                                                       \
  class samestep_##name : public samestep_instruments::Ordered<name<Parts...>, has_unique_keys> { \
   public:                                                                                        \
    using samestep_instruments::Ordered<name<Parts...>, has_unique_keys>::Ordered;                \
  };

namespace std {

SAMESTEP_TABLE(unordered_map, true)
SAMESTEP_TABLE(unordered_set, true)
SAMESTEP_TABLE(unordered_multimap, false)
SAMESTEP_TABLE(unordered_multiset, false)

}  // namespace std

#define unordered_map samestep_unordered_map
#define unordered_set samestep_unordered_set
#define unordered_multimap samestep_unordered_multimap
#define unordered_multiset samestep_unordered_multiset
// NOLINTEND
