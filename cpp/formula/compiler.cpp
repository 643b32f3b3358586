#include "formula/compiler.hpp"

#include <algorithm>
#include <numbers>

#include "formula/functions.hpp"
#include "formula/print.hpp"

namespace orbitlab::formula {
namespace {

using Kind = Node::Kind;

// Through every definition that a formula uses. It bounds the recursion.
constexpr std::size_t kDeepest = 600;

void requireAlike(const Node& node, const Value& a, const Value& b) {
  if ((a.size == 1) != (b.size == 1)) {
    throw Mistake(
        node.span,
        "This mixes a vector and a number. Write a vector as [0, -1], and a part of one as r.y.");
  }
}

}  // namespace

Value Compiler::compile(const Node& node) {
  if (++depth_ > kDeepest) {
    refuseSize(node.span, "Definitions and their formulas can be at most {0} operations deep.",
               kDeepest);
  }
  const std::optional<Value> known = lookUp(node);
  const Value value = known ? *known : compileOwn(node);
  if (node.ofTime && !varies(node.text)) {
    askWhich(node.span, node.spelling(), node.spelling() + "*t");
  }
  --depth_;
  return value;
}

Ref Compiler::number(const Node& node) {
  const Value value = compile(node);
  if (value.size == 1) return value.parts[0];
  throw Mistake(node.span,
                "This is a vector, where a number is needed. Use its length, as in |r|, or a part, "
                "as in r.x.");
}

Ref Compiler::condition(const Node& node) {
  const Ref ref = number(node);
  if (graph.isCondition(ref)) return ref;
  throw Mistake(node.span, "A condition is needed here, such as y < 0.");
}

Value Compiler::compileOwn(const Node& node) {
  switch (node.kind) {
    case Kind::Number:
      return {{graph.constant(node.number())}};
    case Kind::Name:
    case Kind::Start:
      return name(node);
    case Kind::Member:
      return member(node);
    case Kind::Call:
      return call(node);
    case Kind::Operator:
      return operation(node);
    case Kind::Text:
      throw Mistake(node.span, "Text in quotes can only name a body, as in body(\"Earth\").mass.");
    case Kind::Vector:
      break;
  }
  Value vector{.size = node.children.size()};
  if (vector.size > 3) throw Mistake(node.span, "A vector has two or three parts.");
  for (std::size_t i = 0; i < vector.size; ++i) vector.parts[i] = number(node.children[i]);
  return vector;
}

Value Compiler::member(const Node& node) {
  const Value whole = compile(node.children[0]);
  const std::size_t part = node.text.size() == 1 ? std::string_view("xyz").find(node.text) : 3;
  if (whole.size == 1) {
    throw Mistake(node.span, "{0} is a number, so it has no part {1}. For a product, write *.",
                  {print(node.children[0]), node.text});
  }
  if (part > 2) throw Mistake(node.span, "The parts of a vector r are r.x, r.y and r.z.");
  return {{whole.parts[part]}};
}

// A number goes with every part of a vector.
Value Compiler::each(Op op, const Value& a, const Value& b) {
  Value result{.size = std::max(a.size, b.size)};
  for (std::size_t i = 0; i < result.size; ++i) {
    result.parts[i] = graph.apply(op, a.parts[a.size == 1 ? 0 : i], b.parts[b.size == 1 ? 0 : i]);
  }
  return result;
}

Ref Compiler::dot(const Value& a, const Value& b) {
  Ref sum = Graph::kZero;
  const Value products = each(Op::Multiply, a, b);
  for (const Ref part : products.refs()) sum = graph.apply(Op::Add, sum, part);
  return sum;
}

Ref Compiler::length(const Value& value) {
  return value.size == 1 ? graph.apply(Op::Abs, value.parts[0])
                         : graph.apply(Op::Sqrt, dot(value, value));
}

// The cross product of two vectors in the plane is a number: its z part.
Value Compiler::vectorProduct(const Node& node, const Value& a, const Value& b, bool isCross) {
  if (a.size == 1 || b.size == 1) throw Mistake(node.span, "{0} needs two vectors.", {node.text});
  if (!isCross) return {{dot(a, b)}};
  const auto part = [&](std::size_t i, std::size_t j) {
    const Ref first = graph.apply(Op::Multiply, a.parts[i], b.parts[j]);
    return graph.apply(Op::Subtract, first, graph.apply(Op::Multiply, a.parts[j], b.parts[i]));
  };
  if (a.size == 2 && b.size == 2) return {{part(0, 1)}};
  return {{part(1, 2), part(2, 0), part(0, 1)}, 3};
}

Value Compiler::product(const Node& node) {
  if (node.likeACall) checkLikeACall(node);
  const Value a = compile(node.children[0]);
  const Value b = compile(node.children[1]);
  if (a.size == 1 || b.size == 1) return each(Op::Multiply, a, b);
  if (!node.is("*")) return vectorProduct(node, a, b, node.is("×"));
  const std::string both = "(" + print(node.children[0]) + ", " + print(node.children[1]) + ")";
  askWhich({node.children[0].span.from, node.children[1].span.to}, "dot" + both, "cross" + both);
}

Value Compiler::operation(const Node& node) {
  const Node& first = node.children[0];
  if (node.is("not")) return {{graph.apply(Op::Not, number(first))}};
  if (node.children.size() == 1) return each(Op::Negate, compile(first), {});
  const Node& second = node.children[1];
  if (node.is("*") || node.is("·") || node.is("×")) return product(node);
  if (node.is("+") || node.is("-") || node.is("/")) {
    const Value a = compile(first);
    if (node.is("/")) return each(Op::Divide, a, {{number(second)}});
    const Value b = compile(second);
    requireAlike(node, a, b);
    return each(node.is("+") ? Op::Add : Op::Subtract, a, b);
  }
  // Alone, e is more likely to be a parameter that has been forgotten.
  if (node.is("^") && first.kind == Kind::Name && first.spelling() == "e" && !isKnown("e")) {
    return {{graph.apply(Op::Exp, number(second))}};
  }
  const Ref a = number(first);
  const Ref b = number(second);
  if (node.is("^")) return {{graph.power(a, b)}};
  if (node.is("and") || node.is("or"))
    return {{graph.apply(node.is("or") ? Op::Or : Op::And, a, b)}};
  if (node.is("==")) return {{graph.apply(Op::Equal, a, b)}};
  if (node.is("!=")) return {{graph.apply(Op::Not, graph.apply(Op::Equal, a, b))}};
  const Op op = node.text.size() == 1 ? Op::Less : Op::AtMost;
  return {{node.text[0] == '<' ? graph.apply(op, a, b) : graph.apply(op, b, a)}};
}

Value Compiler::call(const Node& node) {
  const Function& function = *findFunction(node.text);
  const std::vector<Node>& given = node.children;
  const bool takesMore = function.op == Op::Min || function.op == Op::Max;
  if (given.size() < function.arguments || (given.size() > function.arguments && !takesMore)) {
    throw Mistake(node.span, "The number of arguments to {0} must be {1}, not {2}.",
                  {node.text, std::to_string(function.arguments), std::to_string(given.size())});
  }
  if (node.text == "body") {
    throw Mistake(
        node.span,
        "Say what of the body you want, as in body(0).position. Typed equations have no bodies.");
  }
  if (node.text == "abs") return {{length(compile(given[0]))}};
  if (node.text != "if" && node.text != "dot" && node.text != "cross" && node.text != "distance") {
    return {{numberCall(node, function.op)}};
  }
  const Value a = compile(given[given.size() - 2]);
  const Value b = compile(given.back());
  if (node.text == "dot" || node.text == "cross")
    return vectorProduct(node, a, b, node.text == "cross");
  const auto isZero = [](const Value& value) { return value.parts == Value{}.parts; };
  if (!isZero(a) && !isZero(b)) requireAlike(node, a, b);
  if (node.text == "distance") return {{length(each(Op::Subtract, a, b))}};
  const Ref holds = number(given[0]);
  Value chosen{.size = std::max(a.size, b.size)};
  for (std::size_t i = 0; i < chosen.size; ++i) {
    chosen.parts[i] = graph.apply(Op::Select, holds, a.parts[i], b.parts[i]);
  }
  return chosen;
}

Ref Compiler::numberCall(const Node& node, Op op) {
  using enum Op;
  Ref a = number(node.children[0]);
  if (op != Constant) {
    for (const Node& more : std::span(node.children).subspan(1))
      a = graph.apply(op, a, number(more));
    return node.children.size() == 1 ? graph.apply(op, a) : a;
  }
  const Ref degree = graph.constant(std::numbers::pi / 180);
  if (node.text == "atan") return graph.apply(Atan2, a, Graph::kOne);
  if (node.text == "radians") return graph.apply(Multiply, a, degree);
  if (node.text == "degrees") return graph.apply(Divide, a, degree);
  if (node.text == "log10")
    return graph.apply(Divide, graph.apply(Log, a), graph.constant(std::numbers::ln10));
  const Ref b = number(node.children[1]);
  if (node.text == "pow") return graph.power(a, b);
  if (node.text == "hypot") return length({{a, b}, 2});
  const Ref whole = graph.apply(Floor, graph.apply(Divide, a, b));
  return graph.apply(Subtract, a, graph.apply(Multiply, b, whole));  // mod
}

}  // namespace orbitlab::formula
