#pragma once

namespace orbitlab {

// The standard one's product and quotient differ between platforms in the last bit.
struct Complex {
  double real = 0;
  double imaginary = 0;

  friend constexpr Complex operator+(Complex a, Complex b) {
    return {a.real + b.real, a.imaginary + b.imaginary};
  }
  friend constexpr Complex operator-(Complex a, Complex b) {
    return {a.real - b.real, a.imaginary - b.imaginary};
  }
  friend constexpr Complex operator*(double s, Complex a) { return {s * a.real, s * a.imaginary}; }
  friend constexpr Complex operator*(Complex a, Complex b) {
    return {a.real * b.real - a.imaginary * b.imaginary,
            a.real * b.imaginary + a.imaginary * b.real};
  }
};

// These two serve real and complex numbers alike. `bulk` is |re| + |im|.
constexpr double bulk(double a) { return a < 0 ? -a : a; }
constexpr double bulk(Complex a) { return bulk(a.real) + bulk(a.imaginary); }

constexpr double inverse(double a) { return 1 / a; }
constexpr Complex inverse(Complex a) {
  const double scale = 1 / bulk(a);  // keeps the squares in range
  const Complex b = scale * a;
  return scale / (b.real * b.real + b.imaginary * b.imaginary) * Complex{b.real, -b.imaginary};
}

}  // namespace orbitlab
