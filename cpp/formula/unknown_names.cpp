// The members of Compiler that work out what a name that it does not know may have meant.

#include <algorithm>
#include <numbers>

#include "core/spelling.hpp"
#include "formula/compiler.hpp"
#include "formula/functions.hpp"
#include "formula/print.hpp"

namespace orbitlab::formula {

bool Compiler::isKnown(const std::string& name) const {
  const std::vector<std::string> known = names();
  return name == "pi" || std::ranges::find(known, name) != known.end();
}

// "k*x" for kx. Empty unless known names, each as long as can be, make up all of it.
std::string Compiler::asProduct(const Node& name) const {
  std::string product;
  for (std::string rest = name.text; !rest.empty();) {
    std::size_t length = rest.size();
    while (length > 0 && !isKnown(rest.substr(0, length))) --length;
    if (length == 0) return {};
    product += (product.empty() ? "" : "*") + rest.substr(0, length);
    rest.erase(0, length);
  }
  return product + std::string(name.primes, '\'');
}

Value Compiler::name(const Node& node) {
  const bool isPi = node.text == "pi" || node.text == "PI" || node.text == "M_PI";
  if (isPi && node.primes == 0 && node.kind == Node::Kind::Name) {
    return {{graph.constant(std::numbers::pi)}};
  }
  if (isKnown(node.text) || isPi) {
    throw Mistake(node.span,
                  "{0} has no value here. Only a variable has a rate of change or a start.",
                  {print(node)});
  }
  if (findFunction(node.text) != nullptr) {
    throw Mistake(node.span, "{0} is a function. Put its argument in brackets, as in {0}(x).",
                  {node.text});
  }
  const std::vector<std::string> known = names();
  std::string meant = asProduct(node);
  if (meant.empty()) {
    meant = nearest(node.text, std::vector<std::string_view>(known.begin(), known.end()));
    if (meant.empty()) refuseName(node);
    meant += print(node).substr(node.text.size());
  }
  throw Mistake(node.span, "“{0}” is not defined. Did you mean {1}?", {node.text, meant},
                {{node.span, meant}});
}

// k(x + 1) is a product, but f(x) may be meant as a function and x(t - 1) as a value in the past.
void Compiler::checkLikeACall(const Node& product) const {
  const Node* head = product.children.data();
  while (head->kind == Node::Kind::Operator) head = &head->children.back();
  if (head->kind != Node::Kind::Name) return;
  if (!isKnown(head->text) && asProduct(*head).empty()) {
    const std::string meant(nearest(head->text, functionNames()));
    if (meant.empty() || head->text.size() < 3) return;
    throw Mistake(head->span, "“{0}” is not defined. Did you mean {1}?", {head->text, meant},
                  {{head->span, meant}});
  }
  const Node& argument = product.children[1];
  bool usesTime = false;
  bool usesState = false;
  argument.visit([&](const Node& part) {
    if (part.kind == Node::Kind::Name && varies(part.text))
      (part.text == "t" ? usesTime : usesState) = true;
  });
  const bool isMoment = argument.kind == Node::Kind::Number || (usesTime && !usesState);
  if (!isMoment || head->text == "t" || !varies(head->text)) return;
  const Span span{head->span.from, argument.span.to};
  const std::string meant = head->spelling() + "*(" + print(argument) + ")";
  throw Mistake(span, "A value at another time cannot be used. For a product, write {0}.", {meant},
                {{span, meant}});
}

}  // namespace orbitlab::formula
