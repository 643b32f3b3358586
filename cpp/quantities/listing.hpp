#pragma once

#include "formula/mistake.hpp"
#include "quantities/choices.hpp"

// What the page is told about a text of equations.
namespace orbitlab {

struct TypesetLine {
  std::string tex, text;
  ORBITLAB_RECORD(TypesetLine, tex, text)
};

struct TextParameter {
  std::string name, label;
  double value = 0;
  formula::Span span;  // of the value
  ORBITLAB_RECORD(TextParameter, name, label, value, span)
};

// The picture that suits them.
struct UsualPicture {
  std::vector<std::string> axes;                 // two or three formulas
  std::vector<std::vector<std::string>> points;  // the same for each thing that moves
  bool toScale = false;                          // the axes are lengths in one space
  ORBITLAB_RECORD(UsualPicture, axes, points, toScale)
};

// Only `mistake` is given, if there is one.
struct Listing {
  std::optional<formula::TextMistake> mistake;
  std::vector<TypesetLine> lines;
  std::vector<TextParameter> parameters;
  std::vector<QuantityChoice> quantities;
  std::size_t stateSize = 0;  // the first this many of those make up the state
  // Each of those has this place among the state's positions and then its velocities.
  std::vector<std::uint32_t> statePlaces;
  std::size_t positions = 0;
  UsualPicture picture;
  ORBITLAB_RECORD(Listing, mistake, lines, parameters, quantities, stateSize, statePlaces,
                  positions, picture)
};

Listing listingOf(const std::string& text);

}  // namespace orbitlab
