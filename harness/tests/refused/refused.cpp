#include <samestep/samestep.h>

#include <cstdint>
#include <map>
#include <memory>
#include <samestep/samestep.hpp>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

struct Undescribed {
  explicit Undescribed(std::int32_t start = 0) : x(start) {}
  std::int32_t x;
};

struct Point {
  std::int32_t x;
};
struct Derived : Point {
  std::int32_t y;
};
struct Aimed {
  Point* target;
};

struct NeedsArgument {
  explicit NeedsArgument(std::int32_t start) : x(start) {}
  std::int32_t x;
  template <class V>
  void describe(V& v) {
    v("x", x);
  }
};

struct Base {
  virtual ~Base() = default;
  template <class V>
  void describe(V& /*v*/) {}
};

class Inventory : public std::vector<std::int32_t> {
  template <class V>
  void describe(V& /*v*/) {}
};

#if defined(CASE_POINTER)
using Member = std::int32_t*;
#elif defined(CASE_SHARED_BASE_CLASS)
using Member = std::shared_ptr<Base>;
#elif defined(CASE_AGGREGATE_WITH_BASE)
using Member = Derived;
#elif defined(CASE_AGGREGATE_WITH_POINTER)
using Member = Aimed;
#elif defined(CASE_NESTED_POINTER)
using Member = std::map<std::int32_t, std::vector<const char*>>;
#elif defined(CASE_WIDE_CHARACTER)
using Member = wchar_t;
#elif defined(CASE_WIDE_STRING)
using Member = std::wstring;
#elif defined(CASE_LONG_DOUBLE)
using Member = long double;
#elif defined(CASE_UNORDERED_MAP)
using Member = std::unordered_map<std::int32_t, std::int32_t>;
#elif defined(CASE_UNORDERED_SET)
using Member = std::unordered_set<std::int32_t>;
#elif defined(CASE_UNDESCRIBED)
using Member = Undescribed;
#elif defined(CASE_BASE_CLASS)
using Member = std::unique_ptr<Base>;
#elif defined(CASE_PRIVATE_DESCRIBE)
using Member = Inventory;
#elif defined(CASE_VIEW)
using Member = std::string_view;
#elif defined(CASE_NO_DEFAULT_CONSTRUCTOR)
using Member = std::vector<NeedsArgument>;
#else
using Member = std::vector<std::int32_t>;
#endif

struct Game {
  Member member{};

  explicit Game(const samestep::Setup& /*setup*/) {}
  void step(const samestep::Frame& /*frame*/) {}

  template <class V>
  void describe(V& v) {
    v("member", member);
#if defined(CASE_TEMPORARY)
    v("is_empty", member.empty());
#elif defined(CASE_NARROWED_UNORDERED)
    static std::unordered_set<std::size_t> ids;
    v("ids", samestep::as<std::uint32_t>(ids));
#elif defined(CASE_POINTER_AS_ARRAY)
    static Aimed aimed;
    SAMESTEP_ARRAY(nullptr, &aimed, target);
#elif defined(CASE_NARROWED_TEMPORARY)
    v("size", samestep::as<std::uint32_t>(member.size()));
#endif
  }

#if defined(CASE_SAVE_WITHOUT_LOAD)
  void save_state(samestep::Bytes& bytes) const;
#elif defined(CASE_HOOK_BY_VALUE)
  void check_invariants(samestep::Invariants check) const;
#elif defined(CASE_HOOK_WITH_RESULT)
  bool check_invariants(samestep::Invariants& check) const;
#elif defined(CASE_CLASS_AS_RULE)
  static void declare_rules(samestep::Rules& rules) { rules("half", std::true_type()); }
#elif defined(CASE_PRIVATE_HOOK)
 private:
  void check_invariants(samestep::Invariants& check) const;
#endif
};

#if defined(CASE_BAD_NAME)
SAMESTEP_SIMULATION(Game, "my/game", 1)
#else
SAMESTEP_SIMULATION(Game, "game", 1)
#endif
