// Functions that the compiler calls by name, and that Windows has only as inline ones in a header.
extern "C" {

double frexp(double value, int* exponent);
double ldexp(double value, int exponent);
double fma(double a, double b, double c);
float _hypotf(float x, float y);

float frexpf(float value, int* exponent) { return static_cast<float>(frexp(value, exponent)); }
float ldexpf(float value, int exponent) { return static_cast<float>(ldexp(value, exponent)); }
float hypotf(float x, float y) { return _hypotf(x, y); }

// In this ABI a long double is a double.
long double fmal(long double a, long double b, long double c) {
  return fma(static_cast<double>(a), static_cast<double>(b), static_cast<double>(c));
}
}
