// What a simulation's optional hooks are given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <samestep/detail/scalar.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace samestep {

namespace detail {

/// A hook that took its argument by value would fill in a copy, and check nothing.
struct NeverCopied {
  NeverCopied() = default;
  NeverCopied(NeverCopied&&) = default;
  NeverCopied& operator=(NeverCopied&&) = default;
};

}  // namespace detail

/// For `static void declare_rules(Rules&)`: the named constants that form the rules digest.
class Rules : detail::NeverCopied {
 public:
  template <class T>
  void operator()(std::string_view name, const T& value) {
    static_assert(
        std::is_arithmetic_v<detail::NumberOf<T>> ||
            std::is_convertible_v<const T&, std::string_view>,
        "samestep: a rule is a number, an enum or a string. For a class, pass its raw value");
    if constexpr (std::is_floating_point_v<T>) {
      add_float(name, static_cast<double>(value));
    } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
      add_text(name, value);
    } else if constexpr (std::is_same_v<T, char>) {
      add_text(name, {&value, 1});
    } else if constexpr (std::is_signed_v<detail::NumberOf<T>>) {
      add_signed(name, static_cast<std::int64_t>(value));
    } else {
      add_unsigned(name, static_cast<std::uint64_t>(value));
    }
  }

  [[nodiscard]] std::string normal_form() const;
  [[nodiscard]] std::uint64_t digest() const;

 private:
  void add_signed(std::string_view name, std::int64_t value);
  void add_unsigned(std::string_view name, std::uint64_t value);
  void add_float(std::string_view name, double value);
  void add_text(std::string_view name, std::string_view value);
  void add(std::string_view name, std::string_view type, std::string_view value);

  std::vector<std::string> lines_;
};

struct Parameter {
  enum class Type : std::uint8_t { integer, word, bytes, f32, f64 };

  Type type = Type::integer;
  /// The range of an integer, or of the number of bytes.
  std::int64_t least = 0;
  std::int64_t most = 0;
  double least_float = 0;
  double most_float = 0;
  /// The words allowed; any word if empty.
  std::vector<std::string> choices;
};

/// Each call declares the verb's next argument. Ranges include both ends.
struct Verb {
  std::string name;
  std::vector<Parameter> parameters;

  Verb& integer(std::int64_t least, std::int64_t most);
  Verb& word(std::initializer_list<std::string_view> choices = {});
  Verb& bytes(std::uint32_t least, std::uint32_t most);
  Verb& f32(float least, float most);
  Verb& f64(double least, double most);
};

/// For `static void declare_verbs(Verbs&)`. A script that uses any other verb is refused.
struct Verbs : detail::NeverCopied {
  std::vector<Verb> declared;

  /// The reference lasts until the next call.
  Verb& operator()(std::string_view name);
};

/// For `void check_invariants(Invariants&) const`, which runs on every frame and after a restore.
class Invariants : detail::NeverCopied {
 public:
  /// Returns `holds`, so that a check can guard those that depend on it.
  bool operator()(bool holds, std::string_view rule) {
    if (!holds && !first_broken_) first_broken_.emplace(rule);
    return holds;
  }

  [[nodiscard]] const std::optional<std::string>& first_broken() const { return first_broken_; }

 private:
  std::optional<std::string> first_broken_;
};

/// For `void report_goals(Goals&) const`: the figures that a script's `goal` lines test.
struct Goals : detail::NeverCopied {
  struct Figure {
    std::string name;
    std::int64_t value = 0;
  };

  std::vector<Figure> figures;

  template <class T>
  void operator()(std::string_view name, T value) {
    static_assert(std::is_integral_v<detail::NumberOf<T>>, "samestep: a goal is an integer");
    figures.push_back({std::string(name), static_cast<std::int64_t>(value)});
  }
};

}  // namespace samestep
