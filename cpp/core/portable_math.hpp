#pragma once

// Elementary functions built from +, -, *, / and sqrt alone. A platform's own may differ in the
// last bit, which would break the promise that a scene gives the same bits everywhere. Each is
// within a few units in the last place (sin and cos for |x| up to 2^45).
namespace orbitlab::portable {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan2(double y, double x);
double sinh(double x);
double cosh(double x);
double tanh(double x);
double exp(double x);
double log(double x);
double pow(double base, double exponent);  // base >= 0
double cbrt(double x);

}  // namespace orbitlab::portable
