#include "methods/whole_module.hpp"

bool orbitlab::isWholeModule() { return true; }
