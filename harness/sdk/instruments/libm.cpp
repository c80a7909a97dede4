// Records the maths library's answers on one platform, and gives them on another.
#include "libm.h"

#include <cstring>
#include <map>
#include <samestep/text.hpp>
#include <set>
#include <tuple>

#include "session.hpp"

namespace samestep::instruments {
namespace {

/// The two arguments' bits, the function and the width of its floats. A call is known by these and
/// not by its position, since compilers merge and move calls.
using Question = std::tuple<std::uint64_t, std::uint64_t, std::string, int>;

template <class To, class From>
To with_the_bits_of(From value) {
  To bits{};
  std::memcpy(&bits, &value, sizeof(bits));
  return bits;
}

Question question_in(const Words& words, std::size_t start) {
  return {*parse_hex64(words[start + 2]), *parse_hex64(words[start + 3]), words[start],
          static_cast<int>(*parse_count(words[start + 1]))};
}

class Calls {
 public:
  static Calls& get() {
    static auto* const calls = new Calls;
    return *calls;
  }

  void note_caller(const Question& question, const void* caller) {
    if (followed_.count(question) == 0 || !session_.is_watching() || caller == nullptr) return;
    callers_[reinterpret_cast<std::intptr_t>(caller) -
             reinterpret_cast<std::intptr_t>(&samestep_answer)] = session_.frame;
  }

  std::uint64_t answer(const Question& question, std::uint64_t own, const void* caller) {
    note_caller(question, caller);
    if (logs_calls_) record_once("call", question, {hex64(own)});
    auto given = answers_.find(question);
    if (given == answers_.end()) {
      // Some headers answer a call on floats with the function on doubles.
      Question other_width = question;
      std::get<int>(other_width) = std::get<int>(question) == 4 ? 8 : 4;
      given = answers_.find(other_width);
    }
    if (given == answers_.end() || given->second == own) return own;
    if (session_.is_watching()) {
      record_once("replaced", given->first, {hex64(given->second), hex64(own)});
    }
    return given->second;
  }

 private:
  Calls() {
    const auto keep = [](const Words& words, void* calls) {
      if (words.front() != "call") return;
      static_cast<Calls*>(calls)->answers_.emplace(question_in(words, 1), *parse_hex64(words[5]));
    };
    for (const Words& order : session_.orders("answers")) read_lines(order[0], keep, this);
    for (const Words& order : session_.orders("follow")) followed_.insert(question_in(order, 0));
    session_.at_end([] {
      for (const auto& [offset, frame] : get().callers_) {
        Session::get().record(
            {"caller", hex64(static_cast<std::uint64_t>(std::int64_t{offset})), decimal(frame)});
      }
    });
  }

  void record_once(const char* kind, const Question& question, const Words& results) {
    if (!recorded_.insert(question).second) return;
    const auto& [a, b, function, width] = question;
    Words words{kind, function, signed_decimal(width), hex64(a), hex64(b)};
    words.insert(words.end(), results.begin(), results.end());
    session_.record(words);
  }

  Session& session_ = Session::get();
  bool logs_calls_ = !session_.orders("log-calls").empty();
  std::map<Question, std::uint64_t> answers_;
  std::set<Question> followed_;
  std::set<Question> recorded_;
  /// The last frame of each, by its distance from `samestep_answer`.
  std::map<std::intptr_t, std::uint32_t> callers_;
};

}  // namespace

extern "C" void samestep_called_from(const char* function, const void* caller) {
  const InstrumentLock lock;
  Calls::get().note_caller({0, 0, function, 0}, caller);
}

extern "C" double samestep_answer(const char* function, int width, double a, double b,
                                  double result, const void* caller) {
  const InstrumentLock lock;
  const auto bits = with_the_bits_of<std::uint64_t, double>;
  return with_the_bits_of<double>(
      Calls::get().answer({bits(a), bits(b), function, width}, bits(result), caller));
}

}  // namespace samestep::instruments
