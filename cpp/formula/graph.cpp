#include "formula/graph.hpp"

#include <algorithm>
#include <bit>

namespace orbitlab::formula {

Graph::Graph() {
  constant(0);
  constant(1);
}

Ref Graph::intern(const Term& term) {
  const std::array<std::uint64_t, 3> key{
      std::uint64_t{term.of[0]} << 32 | term.of[1],
      std::uint64_t{term.of[2]} << 8 | static_cast<std::uint8_t>(term.op),
      std::bit_cast<std::uint64_t>(term.value)};
  const auto [place, isNew] = known_.emplace(key, terms_.size());
  if (isNew) terms_.push_back(term);
  return place->second;
}

std::optional<double> Graph::constantAt(Ref ref) const {
  return terms_[ref].op == Op::Constant ? std::optional(terms_[ref].value) : std::nullopt;
}

Ref Graph::apply(Op op, Ref a, Ref b, Ref c) {
  const auto [x, y, z] = std::array{constantAt(a), constantAt(b), constantAt(c)};
  if (x && y && z) return constant(formula::apply(op, *x, *y, *z));
  if (op == Op::Select && x && !std::isnan(*x)) return *x != 0 ? b : c;
  if (op == Op::Multiply && a == kOne) return b;
  if ((op == Op::Multiply || op == Op::Divide) && b == kOne) return a;
  // With its drag set to 0, a force no longer depends on velocity.
  if (op == Op::Multiply && (x == 0.0 || y == 0.0)) return kZero;
  if ((op == Op::Add || op == Op::Subtract) && y == 0.0) return a;
  if (op == Op::Add && x == 0.0) return b;
  return intern({op, {a, b, c}});
}

Ref Graph::power(Ref base, Ref exponent) {
  constexpr double kMostHalves = 32;
  const double signedHalves = 2 * constantAt(exponent).value_or(NAN);
  const double halves = std::abs(signedHalves);
  if (!(halves <= kMostHalves) || halves != std::floor(halves))
    return apply(Op::Power, base, exponent);
  const auto count = static_cast<unsigned>(halves);
  Ref result = count % 2 == 1 ? apply(Op::Sqrt, base) : kOne;
  for (unsigned left = count / 2; left > 0; left /= 2) {
    if (left % 2 == 1) result = apply(Op::Multiply, result, base);
    base = apply(Op::Multiply, base, base);
  }
  return signedHalves < 0 ? apply(Op::Divide, kOne, result) : result;
}

std::vector<Ref> Graph::needs(std::span<const Ref> roots) const {
  std::vector<std::uint8_t> needed(terms_.size());
  for (const Ref root : roots) needed[root] = 1;
  std::vector<Ref> found;
  for (auto ref = static_cast<Ref>(terms_.size()); ref-- > 0;) {
    if (needed[ref] == 0) continue;
    found.push_back(ref);
    for (const Ref operand : terms_[ref].of) needed[operand] = 1;
  }
  std::ranges::reverse(found);
  return found;
}

bool Graph::reads(std::span<const Ref> roots, std::size_t first, std::size_t end) const {
  return std::ranges::any_of(needs(roots), [&](Ref ref) {
    const Term& term = terms_[ref];
    return term.op == Op::Input && term.value >= static_cast<double>(first) &&
           term.value < static_cast<double>(end);
  });
}

bool Graph::jumpsWith(Ref root, std::size_t first) const {
  std::vector<std::uint8_t> moves(root + 1);
  for (const Ref ref : needs({&root, 1})) {
    const auto& [op, of, value] = terms_[ref];
    const bool isMoved = op == Op::Input && value >= static_cast<double>(first);
    moves[ref] = isMoved ? 1 : moves[of[0]] | moves[of[1]] | moves[of[2]];
    if (moves[ref] != 0 && !isSmooth(op)) return true;
  }
  return false;
}

Ref Graph::derivative(Ref root, const std::function<Ref(std::size_t)>& rateOfInput) {
  std::vector<Ref> rates(root + 1, kZero);
  for (const Ref ref : needs({&root, 1})) {
    const auto [op, of, value] = terms_[ref];
    const std::array operands{rates[of[0]], rates[of[1]], rates[of[2]]};
    if (op == Op::Input) rates[ref] = rateOfInput(static_cast<std::size_t>(value));
    if (operands != std::array<Ref, 3>{}) rates[ref] = rateOf(ref, operands);
  }
  return rates[root];
}

// The chain rule for one term.
Ref Graph::rateOf(Ref ref, const std::array<Ref, 3>& rates) {
  using enum Op;
  const Op op = terms_[ref].op;
  const auto [a, b, c] = terms_[ref].of;
  const auto [da, db, dc] = rates;
  const auto times = [&](Ref x, Ref y) { return apply(Multiply, x, y); };
  const auto over = [&](Ref x, Ref y) { return apply(Divide, x, y); };
  const auto plus = [&](Ref x, Ref y) { return apply(Add, x, y); };
  const auto minus = [&](Ref x, Ref y) { return apply(Subtract, x, y); };
  // The order in which arguments are worked out changes only where terms are kept.
  // clang-format off
  switch (op) {
    case Add: case Subtract: case Negate: return apply(op, da, db);
    case Multiply: return plus(times(da, b), times(a, db));
    case Divide: return over(minus(da, times(ref, db)), b);
    case Sqrt: return over(da, plus(ref, ref));
    case Power: return plus(times(da, times(b, power(a, minus(b, kOne)))),
                            times(db, times(ref, apply(Log, a))));
    case Sin: return times(da, apply(Cos, a));
    case Cos: return apply(Negate, times(da, apply(Sin, a)));
    case Tan: return times(da, plus(kOne, times(ref, ref)));
    case Asin: return over(da, apply(Cos, ref));
    case Acos: return apply(Negate, over(da, apply(Sin, ref)));
    case Atan2: return over(minus(times(da, b), times(a, db)), plus(times(a, a), times(b, b)));
    case Sinh: return times(da, apply(Cosh, a));
    case Cosh: return times(da, apply(Sinh, a));
    case Tanh: return times(da, minus(kOne, times(ref, ref)));
    case Exp: return times(da, ref);
    case Log: return over(da, a);
    case Abs: return times(da, apply(Sign, a));
    case Min: return apply(Select, apply(Less, a, b), da, db);
    case Max: return apply(Select, apply(Less, a, b), db, da);
    case Select: return apply(Select, a, db, dc);
    default: return kZero;
  }
  // clang-format on
}

Ref Graph::margin(Ref condition) {
  using enum Op;
  std::vector<Ref> margins(condition + 1);
  for (const Ref ref : needs({&condition, 1})) {
    const Op op = terms_[ref].op;
    const auto [a, b, c] = terms_[ref].of;
    if (op == Less || op == AtMost) {
      margins[ref] = apply(Subtract, b, a);
    } else if (op == And || op == Or) {
      margins[ref] = apply(op == And ? Min : Max, margins[a], margins[b]);
    } else if (op == Not) {
      margins[ref] = apply(Negate, margins[a]);
    } else {
      margins[ref] = apply(Subtract, apply(Abs, apply(Sign, ref)), constant(0.5));
    }
  }
  return margins[condition];
}

bool Graph::isCondition(Ref ref) const {
  return terms_[ref].op == Op::Constant ||
         (terms_[ref].op >= Op::Less && terms_[ref].op <= Op::Not);
}

}  // namespace orbitlab::formula
