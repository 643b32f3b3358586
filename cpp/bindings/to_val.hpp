#pragma once

#include <emscripten/bind.h>

#include "bindings/boundary.hpp"
#include "bindings/type_names.hpp"

namespace orbitlab::bindings {

// A copy that JavaScript owns, of the type that typeName<T>() gives.
template <class T>
val toVal(const T& value) {
  if constexpr (Record<T>) {
    val object = val::object();
    std::string_view names = T::kFields;
    std::apply([&](const auto&... field) { (..., setNext(object, names, toVal(field))); },
               value.fields());
    return object;
  } else if constexpr (std::is_same_v<T, Bytes>) {
    return copyOut(reinterpret_cast<const std::uint8_t*>(value.bytes.data()), value.bytes.size());
  } else if constexpr (requires { T::kTypeName; }) {
    return fromJson(value.value);
  } else if constexpr (std::is_same_v<T, bool>) {
    return val(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return val(static_cast<double>(value));
  } else if constexpr (Text<T>) {
    return fromText(value);
  } else if constexpr (std::is_enum_v<T>) {
    static constexpr auto kNames = namesOf(T{});
    return fromText(kNames[static_cast<std::size_t>(value)]);
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return toVal(std::array{value.x + 0.0, value.y + 0.0, value.z + 0.0});
  } else if constexpr (std::is_same_v<T, Vectors>) {
    return copyOut(value);
  } else if constexpr (TypedArray<T>) {
    return copyOut(value.data(), value.size());
  } else if constexpr (std::is_pointer_v<T> || kIs<T, std::optional>) {
    return value ? toVal(*value) : val::null();
  } else if constexpr (kIs<T, std::map>) {
    val object = val::object();
    for (const auto& [key, member] : value) object.set(toVal(key), toVal(member));
    return object;
  } else {
    val list = val::array();
    for (const auto& item : value) push(list, toVal(item));
    return list;
  }
}

// A val that Embind declares as Result<T>: a T, or a failure.
template <class T>
struct Result : val {
  explicit Result(const val& value) : val(value) {}

  static void declare() {
    [[maybe_unused]] static const bool kOnce =
        (emscripten::register_type<Result>(("Result<" + typeName<T>() + ">").c_str()), true);
  }
};

// Gives what `action` returns, or its failure, which `unwrap` in boundary.ts throws. An exception
// that crossed into JavaScript would be an opaque object that has to be freed.
template <class Action>
val guarded(const Action& action) {
  try {
    if constexpr (std::is_void_v<decltype(action())>) {
      action();
      return val::undefined();
    } else if constexpr (std::is_same_v<decltype(action()), val>) {
      return action();
    } else {
      return toVal(action());
    }
  } catch (...) {
    return currentFailure();
  }
}

// The same function, guarded and with its type declared, for Embind.
template <auto Function>
auto typed() {
  return []<class Returned, class... Arguments>(Returned (*)(Arguments...)) {
    using Typed = Result<std::remove_cvref_t<Returned>>;
    Typed::declare();
    return +[](Arguments... arguments) {
      return Typed(guarded([&]() -> Returned { return Function(arguments...); }));
    };
  }(Function);
}

}  // namespace orbitlab::bindings
