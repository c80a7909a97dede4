#include "described.hpp"

#include <samestep/checkpoint.hpp>
#include "handles.hpp"
#include "visitors.hpp"

namespace samestep::c {
namespace {

void visit_all(const Described& described, Visitor& visitor) {
  described.describe(described.self, visitor.handle());
  visitor.finish();
}

template <class To, class Writer>
void write_described(const void* described, Writer& writer) {
  const auto& root = *static_cast<const Described*>(described);
  if constexpr (std::is_same_v<To, FieldVisitor>)
    writer.begin_untyped_object(root.self, reinterpret_cast<const void*>(root.describe));
  To visitor(writer);
  visit_all(root, visitor);
}

}  // namespace

StateView Described::view() const {
  return {this, &write_described<ByteVisitor, detail::ByteWriter>,
          &write_described<FieldVisitor, detail::FieldWriter>};
}

void Described::save(Bytes& bytes) const {
  if (!view().replace_bytes(bytes)) panic(view().fault());
}

bool Described::restore(ByteView bytes) const {
  LoadingVisitor visitor(bytes);
  visit_all(*this, visitor);
  return visitor.succeeded() && view().link(visitor.links());
}

std::optional<std::string> DescribedState::broken_invariant() const {
  Invariants invariants;
  if (simulation_.check_invariants != nullptr) {
    simulation_.check_invariants(described_.self, handle_of(invariants));
  }
  return invariants.first_broken();
}

void DescribedState::save(Bytes& bytes) const {
  if (simulation_.save_state == nullptr) return described_.save(bytes);
  bytes.clear();
  simulation_.save_state(described_.self, handle_of(bytes));
}

bool DescribedState::load(ByteView bytes) {
  const bool is_loaded = simulation_.load_state != nullptr
                             ? simulation_.load_state(described_.self, bytes.data(), bytes.size())
                             : can_restore() && described_.restore(bytes);
  if (is_loaded && simulation_.after_restore != nullptr) simulation_.after_restore(described_.self);
  return is_loaded;
}

Rules declared_rules(const samestep_simulation& simulation) {
  Rules rules;
  if (simulation.declare_rules != nullptr) simulation.declare_rules(handle_of(rules));
  return rules;
}

}  // namespace samestep::c

void samestep_reach_checkpoint(const char* phase, samestep_describe describe, void* self) {
  samestep::detail::reach_checkpoint(phase == nullptr ? "" : phase,
                                     samestep::c::Described{describe, self}.view());
}
