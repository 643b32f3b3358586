#pragma once

#include <vector>

#include "core/complex.hpp"

namespace orbitlab::analysis {

double modulus(Complex value);

// Of a real square matrix, given row after row. One that cannot be found, as when an entry is not
// finite, is NaN.
std::vector<Complex> eigenvalues(std::vector<double> matrix, std::size_t size);

}  // namespace orbitlab::analysis
