#include "formula/tokens.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "formula/characters.hpp"

namespace orbitlab::formula {
namespace {

using Kind = Token::Kind;

constexpr std::size_t kLongestName = 64;

struct Spelling {
  std::u32string_view written;
  std::string_view meaning;
};

// The longer of two that begin alike comes first.
constexpr std::array<Spelling, 20> kSymbols{
    {{U"===", "=="}, {U"!==", "!="}, {U"**", "^"},   {U"==", "=="}, {U"!=", "!="},
     {U"<=", "<="},  {U">=", ">="},  {U"&&", "and"}, {U":=", "="},  {U".*", "*"},
     {U".^", "^"},   {U"./", "/"},   {U"≤", "<="},   {U"≥", ">="},  {U"≦", "<="},
     {U"≧", ">="},   {U"≠", "!="},   {U"‖", "|"},    {U"{", "("},   {U"}", ")"}}};
constexpr std::u32string_view kSingleSymbols = U"+-*/^()[],:=<>|.·×√°";
constexpr std::array<Spelling, 3> kFractions{{{U"½", "0.5"}, {U"¼", "0.25"}, {U"¾", "0.75"}}};
constexpr std::array<Spelling, 5> kDotted{
    {{U"ẋ", "x'"}, {U"ẏ", "y'"}, {U"ż", "z'"}, {U"ẍ", "x''"}, {U"ÿ", "y''"}}};
// What programs put before a function, before a definition, and TeX before a bracket.
constexpr std::array<std::u32string_view, 14> kIgnored{
    U"np.linalg.", U"numpy.", U"np.",  U"math.",   UR"(Math.)", UR"(Mathf.)", U"std::",
    U"let ",       U"const ", U"var ", U"double ", U"float ",   U"\\left",    U"\\right"};

class Lexer {
 public:
  explicit Lexer(std::u32string_view text) : text_(text) {
    for (char32_t& letter : text_) letter = plain(letter);
  }

  std::vector<Token> all() {
    while (at_ < text_.size()) next();
    from_ = at_;
    add(Kind::End, "");
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] char32_t peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0;
  }

  // Most tries fail at the first letter, which should cost no call.
  [[gnu::always_inline]] bool take(std::u32string_view letters) {
    return text_[at_] == letters[0] && takeWhole(letters);
  }

  bool takeWhole(std::u32string_view letters) {
    if (text_.compare(at_, letters.size(), letters) != 0) return false;
    at_ += letters.size();
    return true;
  }

  std::optional<std::string> takeOneOf(std::span<const Spelling> table) {
    for (const auto& [written, meaning] : table) {
      if (take(written)) return std::string(meaning);
    }
    return {};
  }

  void add(Kind kind, std::string text, bool raised = false) {
    tokens_.push_back({kind, std::move(text), {from_, at_}, spaced_, raised});
    spaced_ = false;
  }

  void addPrimes(std::size_t count) {
    while (count-- > 0) add(Kind::Symbol, "'");
  }

  void next() {
    from_ = at_;
    const char32_t letter = peek();
    if (take(U" ")) {
      spaced_ = true;
    } else if (take(U"#") || take(U"//")) {
      while (at_ < text_.size() && !endsLine(peek())) ++at_;
    } else if (letter == ';' || endsLine(letter)) {
      ++at_;
      add(Kind::Break, "");
    } else if (isDigit(letter) || (letter == '.' && isDigit(peek(1)))) {
      readNumber();
    } else if (superscript(letter) != 0) {
      readPower();
    } else if (letter == '"' || letter == '\'') {
      readQuote();
    } else if (std::ranges::any_of(kIgnored, [&](auto prefix) { return take(prefix); })) {
      return;
    } else if (const auto dotted = takeOneOf(kDotted)) {
      add(Kind::Name, dotted->substr(0, 1));
      addPrimes(dotted->size() - 1);
    } else if (letter == '\\' && isLetter(peek(1))) {
      ++at_;
      if (take(U"dot{") || take(U"ddot") || take(U"frac") || take(U"dfrac")) {
        throw Mistake({from_, at_}, "This TeX cannot be read. Write x', x'' or (a)/(b).");
      }
      readName();
    } else if (isLetter(letter)) {
      readName();
    } else {
      readSymbol();
    }
  }

  void readNumber() {
    const auto digits = [&] {
      while (isDigit(peek())) ++at_;
    };
    digits();
    if (take(U".")) digits();
    const std::size_t sign = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
    if ((peek() | 0x20U) == 'e' && isDigit(peek(1 + sign))) {
      at_ += 1 + sign;
      digits();
    }
    add(Kind::Number, encode(text_.substr(from_, at_ - from_)));
  }

  void readPower() {
    add(Kind::Symbol, "^", true);
    if (const char sign = superscript(peek()); !isDigit(sign)) {
      ++at_;
      add(Kind::Symbol, {sign}, true);
    }
    std::string digits;
    for (; isDigit(superscript(peek())); ++at_) digits += superscript(peek());
    if (!digits.empty()) add(Kind::Number, digits, true);
  }

  // Straight after a bracket a quotation mark opens a body's name. Anywhere else it is a prime.
  void readQuote() {
    const char32_t mark = text_[at_++];
    if (tokens_.empty() || !tokens_.back().is("(")) {
      addPrimes(mark == '"' ? 2 : 1);
      return;
    }
    while (!(peek() == mark && peek(1) == ')') && at_ < text_.size()) ++at_;
    if (at_ == text_.size()) {
      throw Mistake({from_, from_ + 1}, "This {0} is never closed.", {encode({&mark, 1})});
    }
    ++at_;
    add(Kind::Text, "");
  }

  [[nodiscard]] bool continuesName() const {
    const char32_t last = text_[at_ - 1];
    if (isDigit(peek()) || subscript(peek()) != 0 || peek() == '_') return true;
    if (!isLetter(peek()) || subscript(last) != 0) return false;
    return last == '_' || last == U'Δ' || !(isSmallGreek(last) || isSmallGreek(peek()));
  }

  void readName() {
    std::string name;
    do {
      const char32_t letter = text_[at_++];
      const std::string greek = greekName(letter);
      if (subscript(letter) != 0) {
        name += subscript(letter);
      } else if (letter != '_' || name.empty() || !isDigit(peek())) {
        name += greek.empty() ? encode({&letter, 1}) : greek;
      }
    } while (continuesName());
    if (at_ - from_ > kLongestName) {
      refuseSize({from_, at_}, "A name can have at most {0} characters.", kLongestName);
    }
    if (name == "cdot") {
      add(Kind::Symbol, "·");
    } else {
      add(name == "and" || name == "or" || name == "not" ? Kind::Symbol : Kind::Name, name);
    }
  }

  void readSymbol() {
    const char32_t letter = peek();
    if (const auto symbol = takeOneOf(kSymbols)) {
      add(Kind::Symbol, *symbol);
    } else if (const auto fraction = takeOneOf(kFractions)) {
      add(Kind::Number, *fraction);
    } else if (take(U"!")) {
      add(Kind::Symbol, "not");
    } else if (take(U"\u0307") || take(U"\u0308")) {
      addPrimes(letter - 0x306);
    } else if (take(U"%")) {
      throw Mistake({from_, at_}, "For a remainder write mod(a, b), and begin a comment with #.");
    } else if (take(U"?")) {
      throw Mistake({from_, at_}, "For a choice write if(c, a, b).");
    } else if (++at_; kSingleSymbols.find(letter) != std::u32string_view::npos) {
      add(Kind::Symbol, encode({&letter, 1}));
    } else {
      throw Mistake({from_, at_}, "“{0}” has no meaning in a formula. Take it out.",
                    {letter < ' ' ? "\ufffd" : encode({&letter, 1})}, {{{from_, at_}, ""}});
    }
  }

  std::u32string text_;
  std::size_t at_ = 0;
  std::size_t from_ = 0;
  bool spaced_ = false;
  std::vector<Token> tokens_;
};

// Reads dx/dt, dθ/dt, d(x)/dt, d²x/dt², d^2x/dt^2 or d2x/dt2 from the front of some tokens.
struct Leibniz {
  std::span<const Token> tokens;
  std::size_t used = 0;
  std::string name;
  std::size_t order = 1;

  [[nodiscard]] const Token& peek() const { return tokens[std::min(used, tokens.size() - 1)]; }

  bool take(std::string_view text) {
    if (peek().text != text) return false;
    ++used;
    return true;
  }

  bool read() {
    if (peek().kind != Kind::Name || !peek().text.starts_with('d')) return false;
    name = tokens[used++].text.substr(1);
    if (name.starts_with('2')) {
      name.erase(0, 1);
      order = 2;
    } else if (name.empty() && take("^")) {
      if (!take("2")) return false;
      order = 2;
    }
    if (name.empty()) {
      const bool bracketed = take("(");
      if (peek().kind != Kind::Name) return false;
      name = tokens[used++].text;
      if (bracketed && !take(")")) return false;
    }
    if (!take("/")) return false;
    return order == 1 ? take("dt") : take("dt2") || (take("dt") && take("^") && take("2"));
  }
};

}  // namespace

std::vector<Token> plainTokensOf(std::u32string_view text) {
  if (text.size() > kLongestText) {
    refuseSize({kLongestText, text.size()}, "The text can have at most {0} characters.",
               kLongestText);
  }
  return Lexer(text).all();
}

std::vector<Token> tokensOf(std::u32string_view text) {
  const std::vector<Token> read = plainTokensOf(text);
  std::vector<Token> tokens;
  tokens.reserve(read.size());
  for (std::size_t i = 0; i < read.size(); ++i) {
    Token token = read[i];
    const Span span = token.span;
    if (token.kind == Kind::Text) {
      token.text = encode(text.substr(span.from + 1, span.to - span.from - 2));
    }
    Leibniz derivative{std::span(read).subspan(i)};
    if (!derivative.read()) {
      tokens.push_back(std::move(token));
      continue;
    }
    i += derivative.used - 1;
    const Span whole{span.from, read[i].span.to};
    tokens.push_back({Kind::Name, derivative.name, whole, token.spaced});
    tokens.insert(tokens.end(), derivative.order, {Kind::Symbol, "'", whole});
  }
  return tokens;
}

}  // namespace orbitlab::formula
