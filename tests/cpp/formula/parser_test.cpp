#include <catch2/catch_test_macros.hpp>

#include "core/random.hpp"
#include "formula/print.hpp"
#include "quantities/listing.hpp"

using namespace orbitlab;
using namespace orbitlab::formula;

namespace {

using Kind = Node::Kind;

std::size_t below(Random& random, std::size_t count) {
  return static_cast<std::size_t>(random.uniform() * static_cast<double>(count));
}

std::string oneOf(Random& random, std::initializer_list<const char*> texts) {
  return texts.begin()[below(random, texts.size())];
}

Node randomNode(Random& random, int depth) {
  const auto over = [&](Kind kind, std::string text, std::size_t count) {
    Node node{kind, std::move(text)};
    while (count-- > 0) node.children.push_back(randomNode(random, depth - 1));
    return node;
  };
  switch (below(random, depth > 0 ? 11 : 3)) {
    case 0:
      return {Kind::Number, oneOf(random, {"1", "2", "0.25", "1e-3", "6.02e23"})};
    case 1:
      return {Kind::Name, oneOf(random, {"x", "k", "theta", "v1", "e"}), {}, {}, below(random, 3)};
    case 2:
      return {Kind::Member, oneOf(random, {"x", "y"}), {}, {{Kind::Name, "r"}}};
    case 3:
      return over(Kind::Operator, oneOf(random, {"-", "not"}), 1);
    case 4:
      return over(Kind::Call, oneOf(random, {"sin", "sqrt", "abs", "exp"}), 1);
    case 5:
      return below(random, 2) == 0 ? over(Kind::Call, "if", 3) : over(Kind::Vector, "", 2);
    case 6:
      return over(Kind::Operator, oneOf(random, {"<", ">=", "==", "and", "or"}), 2);
    default:
      return over(Kind::Operator, oneOf(random, {"+", "-", "*", "/", "^"}), 2);
  }
}

// Every bracket, with no use of the printer under test.
std::string shapeOf(const Node& node) {
  std::string shape = node.spelling() + "(";
  for (const Node& child : node.children) shape += shapeOf(child) + " ";
  return shape + ")";
}

}  // namespace

TEST_CASE("a random formula, printed and read back, is the same formula") {
  Random random(14);
  for (int i = 0; i < 3000; ++i) {
    const Node node = randomNode(random, 5);
    const std::string text = print(node);
    CAPTURE(text);
    REQUIRE(shapeOf(parseFormula(text)) == shapeOf(node));
  }
}

TEST_CASE("damaged text is either read, or gets a message and a mark inside it") {
  Random random(15);
  int refused = 0;
  constexpr int kTexts = 6000;
  for (int i = 0; i < kTexts; ++i) {
    std::string text =
        oneOf(random, {"q = 0.5\nθ″ = −sin θ − q·θ′ + 1.2 sin(2t/3)\nθ(0) = 0.2; θ′(0) = 0",
                       "r'' = -r/|r|^3 # pull\nr(0) = [1, 0]; r'(0) = [0, 1]\nh = cross(r, r')",
                       "y'' = -g; g = 9.8; y(0) = 1; y'(0) = 0\nwhen y < 0: y' = -0.8*y', y = 0",
                       "m d²x/dt² + k x = if(t > 1, √2, 0); m = 1; k = 2; x(0) = 1; x'(0) = 0"});
    for (std::size_t harms = 1 + below(random, 3); harms > 0; --harms) {
      const std::size_t at = below(random, text.size());
      const std::string noise =
          below(random, 4) == 0
              ? std::string(1, static_cast<char>(below(random, 256)))
              : oneOf(random,
                      {"",  "",  "(",  ")",     "[",   "|",     "'", "\"", "^",   "²", ",",   ".",
                       "=", ":", "\n", "when ", "sin", "1e999", "x", "r",  "(0)", "d", "/dt", "-"});
      text.replace(at, below(random, 4), noise);
    }
    CAPTURE(text);
    const Listing listing = listingOf(text);
    if (const std::optional<TextMistake>& mistake = listing.mistake) {
      ++refused;
      REQUIRE(!mistake->message.text.empty());
      REQUIRE((mistake->span.from <= mistake->span.to && mistake->span.to <= text.size()));
      continue;
    }
    std::string printed;
    for (const TypesetLine& line : listing.lines) printed += line.text + "\n";
    CAPTURE(printed);
    REQUIRE(!listingOf(printed).mistake);
  }
  CHECK((refused > kTexts / 2 && refused < kTexts));
}

TEST_CASE("signs and powers bind as they do on paper") {
  for (const auto& [text, meant] : std::initializer_list<std::pair<const char*, const char*>>{
           {"-x^2", "-(x^2)"},
           {"2^3^4", "2^(3^4)"},
           {"2^-x", "2^(-x)"},
           {"a - b - c", "(a - b) - c"},
           {"a/b/c", "(a/b)/c"},
           {"2x^2", "2*(x^2)"},
           {"0 < x < 1", "(0 < x) and (x < 1)"},
           {"sin²x", "(sin(x))^2"}}) {
    CAPTURE(text);
    CHECK(shapeOf(parseFormula(text)) == shapeOf(parseFormula(meant)));
  }
}
