#include "steps/names.hpp"

#include <algorithm>
#include <array>

#include "formula/functions.hpp"

namespace orbitlab::steps {
namespace {

using formula::Mistake;
using formula::Span;
using formula::Token;
using Kind = Token::Kind;

struct Role {
  std::string_view own;
  std::string_view spellings;  // in small letters, and without underscores
};

constexpr std::array<Role, 5> kRoles{{
    {"x", "x y z r p q pos position positions globalposition location loc current currentpos "
          "currentposition theta angle"},
    {"v", "v vel velocity velocities speed linearvelocity omega"},
    {"dt", "dt h delta deltat deltatime fixeddeltatime timestep step stepsize tau frametime"},
    {"t", "t time"},
    {"mass", "m mass masses"},
}};

std::string spellingOf(const std::string& name) {
  std::string word = lowered(name);
  std::erase(word, '_');
  return word;
}

// With or without an axis, as in vel_x.
bool isSpelled(const std::string& name, std::string_view spellings) {
  const std::string word = spellingOf(name);
  const bool hasAxis = word.size() > 1 && word.back() >= 'x';
  return isAmong(word, spellings) || (hasAxis && isAmong(word.substr(0, word.size() - 1), spellings));
}

bool holds(const std::string& name, const char* part) {
  return lowered(name).find(part) != std::string::npos;
}
bool isForce(const std::string& name) { return isSpelled(name, "f") || holds(name, "force"); }
bool isPull(const std::string& name) {
  return isForce(name) || isSpelled(name, "a g") || holds(name, "acc") || holds(name, "gravit");
}

class Namer {
 public:
  explicit Namer(std::vector<Line> lines) : lines_(std::move(lines)) {}

  std::vector<Line> named() {
    for (Line& line : lines_) markCalls(line.value);
    for (const Role& role : kRoles) adopt(role);
    // `dt = Time.deltaTime` and `t += dt` say nothing that the engine does not know.
    std::erase_if(lines_, [](const Line& line) {
      return line.target.text == "t" ||
             (line.value.size() == 1 && line.value[0].text == line.target.text);
    });
    supplyPulls();
    for (Line& line : lines_) line.value = withCalls(line.value);
    supplyVelocity();
    return std::move(lines_);
  }

 private:
  void markCalls(Tokens& tokens) {
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
      Token& token = tokens[i];
      if (token.kind != Kind::Name || !tokens[i + 1].is("(")) continue;
      if (formula::findFunction(lowered(token.text)) != nullptr) token.text = lowered(token.text);
      token.calls = isPull(token.text);
      callsForce_ = callsForce_ || token.calls;
    }
  }

  [[nodiscard]] bool isSet(const std::string& name) const {
    return std::ranges::any_of(lines_, [&](const Line& line) { return line.target.text == name; });
  }

  // Whether a step reads it before setting it, and it has no start.
  [[nodiscard]] bool isGiven(const std::string& name) const {
    const auto reads = [&](const Token& token) { return token.names(name) && !token.calls; };
    const auto starts = [&](const Line& line) { return line.isStart && reads(line.target); };
    if (std::ranges::any_of(lines_, starts)) return false;
    for (const Line& line : lines_) {
      if (std::ranges::any_of(line.value, reads)) return true;
      if (!line.isStart && reads(line.target)) return false;
    }
    return false;
  }

  // The first use of each name.
  [[nodiscard]] Tokens names() const {
    Tokens found;
    const auto note = [&](const Token& token) {
      if (token.kind != Kind::Name || token.calls || token.text.empty()) return;
      if (std::ranges::count(found, token.text, &Token::text) == 0) found.push_back(token);
    };
    for (const Line& line : lines_) {
      for (const Token& token : line.value) note(token);
      note(line.target);
    }
    return found;
  }

  void rename(const std::string& from, std::string_view to) {
    for (Line& line : lines_) {
      if (line.target.text == from) line.target.text = to;
      for (Token& token : line.value) {
        if (token.names(from) && !token.calls) token.text = to;
      }
    }
  }

  // A name takes a role if its value comes from outside the step. Otherwise it is a temporary,
  // unless it is the only velocity, which position Verlet sets and never reads.
  void adopt(const Role& role) {
    Tokens spelled = names();
    std::erase_if(spelled, [&](const Token& name) { return !isSpelled(name.text, role.spellings); });
    Tokens taken = spelled;
    std::erase_if(taken, [&](const Token& name) { return name.text != role.own && !isGiven(name.text); });
    if (taken.empty() && role.own == "v" && !spelled.empty()) taken = {spelled[0]};
    const Token* set = nullptr;
    for (const Token& name : taken) {
      if (!isSet(name.text)) continue;
      if (set != nullptr && role.own != "dt") {
        throw Mistake(name.span,
                      "“{0}” and “{1}” both stand for {2}, but are updated in different ways. A "
                      "step treats every axis alike.",
                      {set->text, name.text, std::string(role.own)});
      }
      set = &name;
    }
    for (const Token& name : taken) rename(name.text, role.own);
    rename("returned " + std::string(role.own), role.own);
  }

  static Tokens callOf(const Token& name) {
    Token head = name;
    head.calls = true;
    return {head, madeToken(Kind::Symbol, "(", name.span), madeToken(Kind::Symbol, ")", name.span)};
  }

  // A bare `acc` is the force at the start of the step. If the text works out a force itself, it is
  // the one that the last step left there.
  void supplyPulls() {
    Tokens pulls = names();
    std::erase_if(pulls, [&](const Token& name) { return !isPull(name.text); });
    for (Line& line : lines_) {
      if (!line.target.text.empty()) continue;
      const auto unset = std::ranges::find_if(pulls, [&](const Token& name) { return isGiven(name.text) || !isSet(name.text); });
      const auto filled = unset != pulls.end() ? unset : pulls.begin();
      if (!line.value[0].calls || filled == pulls.end()) {
        throw Mistake(line.span, "This call cannot be read. For the force, write acc = a(x).", {},
                      {{line.span, ""}});
      }
      line.target.text = line.value[0].text = filled->text;
    }
    std::vector<Line> supplied;
    for (const Token& name : pulls) {
      if (!isGiven(name.text)) continue;
      supplied.push_back({name, callOf(name), callsForce_ && isSet(name.text), name.span});
    }
    lines_.insert(lines_.begin(), supplied.begin(), supplied.end());
  }

  // A force is the acceleration times the mass, in a text that knows of one.
  [[nodiscard]] Tokens withCalls(const Tokens& tokens) const {
    Tokens out;
    std::vector<std::size_t> ends;  // of the calls that are to be multiplied
    const auto add = [&](Kind kind, const std::string& text, Span span) {
      out.push_back(madeToken(kind, text, span));
    };
    const std::string mass = isGiven("mass") || isSet("mass") ? "mass" : (isSet("m") ? "m" : "");
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[i];
      if (token.calls && isForce(token.text) && !mass.empty()) {
        add(Kind::Symbol, "(", token.span);
        ends.push_back(closing(tokens, i + 1));
      }
      const bool isEmptyCall = i > 1 && token.is(")") && tokens[i - 1].is("(") && tokens[i - 2].calls;
      if (isEmptyCall) add(Kind::Name, "x", token.span);
      out.push_back(token);
      if (token.calls) out.back().text = "a";
      if (ends.empty() || ends.back() != i) continue;
      ends.pop_back();
      add(Kind::Symbol, "*", token.span);
      add(Kind::Name, mass, token.span);
      add(Kind::Symbol, ")", token.span);
    }
    return out;
  }

  // A step that remembers positions may have no use for a velocity, but the energy needs one.
  void supplyVelocity() {
    if (isSet("v") || !isSet("x") || std::ranges::none_of(lines_, &Line::isStart)) return;
    const auto name = [](const char* text) { return madeToken(Kind::Name, text, {}); };
    const auto symbol = [](const char* text) { return madeToken(Kind::Symbol, text, {}); };
    lines_.insert(lines_.begin(), {name("xAtStart"), {name("x")}});
    lines_.push_back({name("v"),
                      {symbol("("), name("x"), symbol("-"), name("xAtStart"), symbol(")"),
                       symbol("/"), name("dt")}});
  }

  std::vector<Line> lines_;
  bool callsForce_ = false;
};

}  // namespace

std::vector<Line> withOwnNames(std::vector<Line> lines) { return Namer(std::move(lines)).named(); }

}  // namespace orbitlab::steps
