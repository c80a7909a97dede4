// A number of MPFR, as a value.
#pragma once

#include <mpfr.h>

namespace samestep::testing {

class Real {
 public:
  using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  using Binary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

  Real(double value, mpfr_prec_t precision) {
    mpfr_init2(value_, precision);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Real(const Real& other) : Real(0, mpfr_get_prec(other.value_)) {
    mpfr_set(value_, other.value_, MPFR_RNDN);
  }
  Real& operator=(Real other) {
    mpfr_swap(value_, other.value_);
    return *this;
  }
  ~Real() { mpfr_clear(value_); }

  [[nodiscard]] Real through(Unary function) const {
    Real result = *this;
    function(result.value_, value_, MPFR_RNDN);
    return result;
  }
  [[nodiscard]] Real with(Binary function, const Real& second) const {
    Real result = *this;
    function(result.value_, value_, second.value_, MPFR_RNDN);
    return result;
  }

  [[nodiscard]] double nearest() const { return mpfr_get_d(value_, MPFR_RNDN); }
  /// Of a number that is finite and not zero: it is below 2 to this, and at least half of that.
  [[nodiscard]] long exponent() const { return mpfr_get_exp(value_); }

 private:
  mpfr_t value_;
};

}  // namespace samestep::testing
