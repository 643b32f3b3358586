#pragma once

#include <string>
#include <string_view>

namespace orbitlab::steps {

// The text with blanks for block comments, braces and a function's header, so that every span
// stays as it was. Throws a Mistake at a loop or a branch.
std::u32string withoutScaffolding(std::u32string_view text);

}  // namespace orbitlab::steps
