// The state of a simulation in C, as the rest of the SDK knows state.
#pragma once

#include <samestep/samestep.h>

#include <samestep/hooks.hpp>
#include <samestep/snapshot.hpp>

namespace samestep::c {

struct Described {
  samestep_describe describe;
  void* self;

  /// It refers to this object.
  [[nodiscard]] StateView view() const;
  /// Panics as samestep::save does.
  void save(Bytes& bytes) const;
  [[nodiscard]] bool restore(ByteView bytes) const;
};

class DescribedState final : public State {
 public:
  DescribedState(const samestep_simulation& simulation, void* self)
      : simulation_(simulation), described_{simulation.describe, self} {}

  [[nodiscard]] StateView view() const override { return described_.view(); }
  [[nodiscard]] std::optional<std::string> broken_invariant() const override;
  [[nodiscard]] bool can_restore() const override { return !simulation_.observe_only; }
  void save(Bytes& bytes) const override;
  [[nodiscard]] bool load(ByteView bytes) override;

 private:
  const samestep_simulation& simulation_;
  Described described_;
};

Rules declared_rules(const samestep_simulation& simulation);

}  // namespace samestep::c
