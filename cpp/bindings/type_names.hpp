#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <type_traits>

#include "core/record.hpp"
#include "core/vectors.hpp"

// The TypeScript type of each C++ type that crosses. to_val.hpp has the matching conversions.
namespace orbitlab::bindings {

// JSON whose type the scene's schema gives.
template <const char* Name>
struct Json {
  // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is constexpr.
  static constexpr std::string_view kTypeName = Name;
  nlohmann::json value;
};

struct Bytes {
  static constexpr std::string_view kTypeName = "Uint8Array";
  std::string bytes;
};

inline constexpr char kScene[] = "Scene";
inline constexpr char kBody[] = "Body";
inline constexpr char kParameterValue[] = "ParameterValue";

template <class T, template <class...> class Template>
inline constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

template <class T>
concept Text = std::is_convertible_v<T, std::string_view>;

template <class T>
concept TypedArray = std::is_same_v<T, Column> || std::is_same_v<T, std::vector<std::uint32_t>>;

template <class T>
constexpr std::string typeName() {
  if constexpr (requires { T::kTypeName; }) {
    return std::string(T::kTypeName);
  } else if constexpr (std::is_void_v<T>) {
    return "void";
  } else if constexpr (std::is_same_v<T, bool>) {
    return "boolean";
  } else if constexpr (std::is_arithmetic_v<T>) {
    return "number";
  } else if constexpr (Text<T>) {
    return "string";
  } else if constexpr (std::is_enum_v<T>) {
    std::string choices;
    for (const std::string_view name : namesOf(T{}))
      choices.append(" | '").append(name).append("'");
    return choices.substr(3);
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return "Triple";
  } else if constexpr (std::is_same_v<T, Vectors> || std::is_same_v<T, Column>) {
    return "Float64Array";
  } else if constexpr (TypedArray<T>) {
    return "Uint32Array";
  } else if constexpr (std::is_pointer_v<T>) {
    return typeName<std::remove_const_t<std::remove_pointer_t<T>>>() + " | null";
  } else if constexpr (kIs<T, std::optional>) {
    return typeName<typename T::value_type>() + " | null";
  } else if constexpr (kIs<T, std::map>) {
    return "Record<" + typeName<typename T::key_type>() + ", " +
           typeName<typename T::mapped_type>() + ">";
  } else {
    const std::string item = typeName<typename T::value_type>();
    return item.find('|') == std::string::npos ? item + "[]" : "(" + item + ")[]";
  }
}

}  // namespace orbitlab::bindings
