#pragma once

#include <vector>

#include "core/complex.hpp"

namespace orbitlab::analysis {

double modulus(Complex value);

// Of a real square matrix, given row after row. They are NaN if an entry is not finite.
std::vector<Complex> eigenvalues(std::vector<double> matrix, std::size_t size);

double spectralRadius(const std::vector<double>& matrix, std::size_t size);

}  // namespace orbitlab::analysis
