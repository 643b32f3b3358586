#pragma once

#include <string>
#include <string_view>

// The characters that people type or paste, and the plain ones that they stand for.
namespace orbitlab::formula {

// From and to UTF-8. A damaged sequence becomes U+FFFD.
std::u32string decode(std::string_view text);
std::string encode(std::u32string_view letters);

// ASCII for a wide or italic form, a dash, a prime, a quotation mark or a space of any kind.
char32_t plain(char32_t letter);

bool endsLine(char32_t letter);
bool isDigit(char32_t letter);
bool isLetter(char32_t letter);
// Such a letter is a name by itself, so that ωt is a product.
bool isSmallGreek(char32_t letter);
// The digit or sign that is raised or lowered, or 0.
char superscript(char32_t letter);
char subscript(char32_t letter);

// "theta" for θ, and empty for a letter that is not Greek.
std::string greekName(char32_t letter);
// The other way round; 0 if there is none.
char32_t greekLetter(std::string_view name);

}  // namespace orbitlab::formula
