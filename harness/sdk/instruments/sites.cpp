// Keeps what each call in the user's code did, and knows which are to be substituted.
#include <array>
#include <atomic>
#include <cstddef>
#include <map>
#include <samestep/text.hpp>
#include <tuple>

#include "instruments.h"
#include "session.hpp"

namespace samestep::instruments {
namespace {

/// The latest are kept, since the one that matters is seldom far back.
constexpr std::size_t most_questions_kept = 50000;

/// Line, what and file.
using SiteKey = std::tuple<int, std::string_view, std::string_view>;

struct Sites {
  struct Seen {
    const char* function = "";
    std::uint32_t first_frame = 0;
    std::uint32_t last_frame = 0;
    std::map<std::uint64_t, std::uint64_t> outcomes{};
  };

  Sites() {
    for (const Words& order : orders) {
      const SiteKey site{static_cast<int>(*parse_count(order[2])), order[0], order[1]};
      substituted_from[site] = *parse_count(order[3]);
    }
    Session::get().at_end([] { get().record(); });
  }

  static Sites& get() {
    static auto* const sites = new Sites;
    return *sites;
  }

  void record() const {
    for (const auto& [site, what_it_did] : seen) {
      const auto& [line, what, file] = site;
      std::string outcomes;
      for (const auto& [question, outcome] : what_it_did.outcomes)
        outcomes += hex64(question) + hex64(outcome);
      Session::get().record({"site", std::string(what), std::string(file), signed_decimal(line),
                             what_it_did.function, decimal(what_it_did.first_frame),
                             decimal(what_it_did.last_frame), outcomes});
    }
  }

  const std::vector<Words> orders = Session::get().orders("substitute");
  std::map<SiteKey, std::uint32_t> substituted_from;
  std::map<SiteKey, Seen> seen;
};

struct Arguments {
  struct Slot {
    alignas(std::max_align_t) std::array<char, SAMESTEP_SLOT_SIZE> bytes;
  };

  static Arguments& of(unsigned long long call) {
    static auto* const calls = new std::map<unsigned long long, Arguments>;
    return (*calls)[call];
  }

  int evaluated = 0;
  std::map<int, Slot> slots;
};

}  // namespace

extern "C" int samestep_substitutes(const char* what, const char* file, int line) {
  const InstrumentLock lock;
  const auto& substituted_from = Sites::get().substituted_from;
  const auto found = substituted_from.find({line, what, file});
  return found != substituted_from.end() && found->second <= Session::get().frame ? 1 : 0;
}

extern "C" int samestep_is_watching() {
  const InstrumentLock lock;
  return Session::get().is_watching() ? 1 : 0;
}

extern "C" void samestep_observe(const char* what, const char* file, int line, const char* function,
                                 unsigned long long question, unsigned long long outcome) {
  const InstrumentLock lock;
  const Session& session = Session::get();
  if (!session.is_watching()) return;
  const Sites::Seen first{function, session.frame};
  Sites::Seen& seen = Sites::get().seen.emplace(SiteKey{line, what, file}, first).first->second;
  if (seen.outcomes.size() > most_questions_kept && seen.last_frame != session.frame)
    seen.outcomes.clear();
  seen.last_frame = session.frame;
  seen.outcomes[question] = outcome;
}

extern "C" void samestep_sets_fp_control(const char* file, int line, const char* function) {
  static std::atomic<unsigned> calls{0};
  samestep_observe("it sets the control registers", file, line, function, 0, ++calls);
}

extern "C" double samestep_between(unsigned draw, double least, double most) {
  // In floats, whose products a double holds exactly, so that x87 and fusing change nothing.
  const volatile auto width = static_cast<float>(most - least);
  const volatile auto part =
      static_cast<float>(static_cast<double>(width) * (draw % 65536) / 65536);
  const volatile auto start = static_cast<float>(least);
  const volatile float sum = start + part;
  return static_cast<double>(sum);
}

extern "C" int samestep_goes_first(unsigned long long call, int count) {
  const InstrumentLock lock;
  int& evaluated = Arguments::of(call).evaluated;
  const bool is_first = evaluated == 0;
  evaluated = (evaluated + 1) % count;
  return is_first ? 1 : 0;
}

extern "C" void* samestep_slot(unsigned long long call, int argument) {
  const InstrumentLock lock;
  return Arguments::of(call).slots[argument].bytes.data();
}

}  // namespace samestep::instruments
