#pragma once

#include <span>
#include <string>
#include <string_view>

// For messages that quote what a user wrote.
namespace orbitlab {

// Cuts a long text, between two UTF-8 characters.
std::string shortened(const std::string& text);

std::string joined(std::span<const std::string_view> words);

// The known word that was probably meant. Empty if none is close.
std::string_view nearest(std::string_view word, std::span<const std::string_view> known);

}  // namespace orbitlab
