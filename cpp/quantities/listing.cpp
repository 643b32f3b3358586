#include "quantities/listing.hpp"

#include <algorithm>

#include "formula/print.hpp"

namespace orbitlab {
namespace {

using equations::Equations;
using equations::Variable;

// The variable that is this one's rate, as v is in x' = v. Null if there is none.
const Variable* partnerOf(const Equations& equations, const Variable& variable) {
  const formula::Node& rate = variable.equation->right;
  const bool isName = rate.kind == formula::Node::Kind::Name && rate.primes == 0;
  if (variable.order() != 1 || !isName || rate.text == variable.name()) return nullptr;
  return equations.resolver.outline().variable(rate.text);
}

// A path for things that move in space, a phase plane or space for the rest, and a curve over time
// for a single number.
UsualPicture usualPicture(const Equations& equations) {
  const equations::Resolver& resolver = equations.resolver;
  std::vector<const Variable*> rates;
  std::vector<std::string> numbers, moving, movingRates;
  UsualPicture path{.toScale = true};
  for (const Variable& variable : resolver.outline().variables) {
    const std::string& name = variable.name();
    const Variable* partner = partnerOf(equations, variable);
    const std::size_t size = resolver.placeOf(variable).size;
    if (size == 1) numbers.push_back(name);
    if (std::ranges::count(rates, &variable) > 0) continue;
    rates.push_back(partner);
    if (size > 1) {
      path.points.push_back({name + ".x", name + ".y", name + ".z"});
      path.points.back().resize(size);
      if (size > path.axes.size()) path.axes = path.points.back();
    } else if (variable.order() == 2 || partner != nullptr) {
      moving.push_back(name);
      movingRates.push_back(partner != nullptr ? partner->name() : name + "'");
    }
  }
  if (!path.points.empty()) return path;
  const auto single = [](std::vector<std::string> axes, bool toScale) {
    axes.resize(std::min<std::size_t>(3, axes.size()));
    return UsualPicture{axes, {axes}, toScale};
  };
  const bool allMove =
      moving.size() + std::ranges::count_if(rates, [](auto* rate) { return rate != nullptr; }) ==
      numbers.size();
  if (moving.size() > 1 && allMove) return single(moving, true);
  if (numbers.size() == 1 && (moving.empty() || equations.traits.events))
    return single({"t", numbers[0]}, false);
  return single(
      moving.empty() || numbers.size() > 2 ? numbers : std::vector{moving[0], movingRates[0]},
      false);
}

}  // namespace

Listing listingOf(const std::string& text) try {
  const std::shared_ptr<const Equations> equations = Equations::read(text);
  Listing listing{.quantities = ownQuantities(*equations),
                  .stateSize = equations->start.size(),
                  .positions = equations->traits.positions,
                  .picture = usualPicture(*equations)};
  equations::Resolver resolver = equations->resolver;
  for (const Variable& variable : resolver.outline().variables) {
    for (std::size_t primes = 0; primes < variable.order(); ++primes) {
      for (std::size_t part = 0; part < resolver.placeOf(variable).size; ++part) {
        listing.statePlaces.push_back(
            static_cast<std::uint32_t>(resolver.slotOf(variable, primes) + part - 1));
      }
    }
  }
  for (const formula::Statement& statement : resolver.outline().statements) {
    listing.lines.push_back({formula::typeset(statement), formula::print(statement)});
  }
  for (const formula::Assignment* definition : resolver.outline().definitions) {
    if (!equations::isParameter(*definition)) continue;
    const std::string& name = definition->left.text;
    const double value = resolver.graph.constantAt(resolver.number(definition->left)).value_or(NAN);
    if (std::isfinite(value))
      listing.parameters.push_back(
          {name, formula::labelOf(name), value + 0.0, definition->right.span});
  }
  return listing;
} catch (const formula::Mistake& mistake) {
  return {mistake.described()};
}

}  // namespace orbitlab
