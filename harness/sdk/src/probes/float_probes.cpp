// Plain expressions on operands that arrive at run time, for the compiler to treat as it would a
// simulation's. docs/reference/traits.md gives the answers of strict IEEE arithmetic.
#include <algorithm>
#include <array>

#include "probes.hpp"

namespace samestep::detail {
namespace {

using Terms = std::array<double, 3>;

double kahan_sum(const Terms& terms) {
  double sum = 0;
  double lost = 0;
  for (const double term : terms) {
    const double corrected = at_run_time(term) - lost;
    const double next = sum + corrected;
    lost = (next - sum) - corrected;
    sum = next;
  }
  return sum;
}

/// The sums from the left and from the right.
void probe_grouping(TraitList& list, const char* left, const char* right, const Terms& terms) {
  const auto term = [&](std::size_t index) { return at_run_time(terms[index]); };
  list.number(left, (term(0) + term(1)) + term(2));
  list.number(right, term(0) + (term(1) + term(2)));
}

void probe_sums(TraitList& list) {
  probe_grouping(list, "tenths-from-left", "tenths-from-right", {0.1, 0.2, 0.3});
  probe_grouping(list, "cancel-from-left", "cancel-from-right", {1e16, -1e16, 1});
  list.number("cancel-by-kahan", kahan_sum({1e16, -1e16, 1}));

  Terms terms{-1e16, 1, 1e16};
  int orders_giving_zero = 0;
  do {
    if (at_run_time(kahan_sum(terms)) == 0) ++orders_giving_zero;
  } while (std::next_permutation(terms.begin(), terms.end()));
  list.integer("kahan-orders-giving-0", orders_giving_zero);
}

template <class Float>
double speed_after(int steps) {
  const auto step = static_cast<Float>(at_run_time(0.1) * (at_run_time(1.0) / at_run_time(60.0)));
  Float speed = 0;
  for (int left = at_run_time(steps); left > 0; --left) speed += step;
  return static_cast<double>(speed);
}

void probe_drift(TraitList& list) {
  list.number("double-10-steps", speed_after<double>(10));
  list.number("float-10-steps", speed_after<float>(10));
  list.number("double-1000-steps", speed_after<double>(1000));
  list.number("float-1000-steps", speed_after<float>(1000));
  list.number("double-100000-steps", speed_after<double>(100000));
  list.number("float-100000-steps", speed_after<float>(100000));
}

double multiply_add(double a, double c) { return at_run_time(a) * at_run_time(a) + at_run_time(c); }

void probe_products(TraitList& list) {
  // This pair shows when rounding happens. It cannot see a fused multiply-add; the next one can.
  const double just_over_one = 1.0000000000000002;
  const auto rounded = static_cast<float>(at_run_time(just_over_one) * at_run_time(just_over_one));
  list.number("product-rounded", static_cast<double>(rounded) + at_run_time(-1.0));
  list.number("product-unrounded", multiply_add(just_over_one, -1));
  list.number("multiply-add", multiply_add(1 + 0x1p-27, -(1 + 0x1p-26)));

  // x87 keeps enough bits to imitate that. This product needs 81, and it has 64.
  list.yes_or_no("fused", at_run_time(multiply_add(1 + 0x1p-40, -(1 + 0x1p-39))) != 0);
}

/// Whether a sum in a register differs from the same sum stored and loaded again.
bool keeps_excess_precision() {
  const double stored = at_run_time(at_run_time(1.0) + at_run_time(0x1p-60));
  // In one expression: without extensions, GCC 13 and later round at every assignment.
  return at_run_time(1.0) + at_run_time(0x1p-60) != stored;
}

void probe_special_values(TraitList& list) {
  // Scaled back up before it is looked at, since a comparison could itself flush it.
  const float tiny = at_run_time(at_run_time(0x1p-126F) * at_run_time(0.5F));
  list.word("denormals", at_run_time(tiny * at_run_time(4.0F)) == 0 ? "flushed" : "kept");
  const auto not_a_number = static_cast<double>(at_run_time(at_run_time(0.0F) / at_run_time(0.0F)));
  list.word("nan-sign", (at_run_time(bits_of(not_a_number)) >> 63U) != 0 ? "negative" : "positive");
}

}  // namespace

void probe_floats(TraitList& list) {
  list.yes_or_no("excess-precision", keeps_excess_precision());
  probe_special_values(list);
  probe_products(list);
  probe_sums(list);
  probe_drift(list);
}

}  // namespace samestep::detail
