#pragma once

#include <initializer_list>
#include <numbers>

#include "core/model.hpp"

// What the bench-top systems share. They use SI units and move in the x-y plane, with y up.
namespace orbitlab {

inline constexpr double kDegree = std::numbers::pi / 180;

inline constexpr Parameter kGravityParameter{.key = "g",
                                             .label = "Gravity",
                                             .unit = "m/s²",
                                             .fallback = 9.81,
                                             .min = 0.001,
                                             .max = 1e4,
                                             .sliderMin = 1,
                                             .sliderMax = 25};

constexpr Parameter stiffnessParameter(double fallback) {
  return {.key = "stiffness",
          .label = "Stiffness",
          .unit = "N/m",
          .fallback = fallback,
          .min = fallback == 0 ? 0 : 1e-6,
          .max = 1e12,
          .sliderMin = 10,
          .sliderMax = 10'000,
          .logarithmic = true};
}

constexpr Parameter massParameter(double fallback) {
  return {.key = "mass",
          .label = "Mass",
          .unit = "kg",
          .fallback = fallback,
          .min = 1e-6,
          .max = 1e6,
          .sliderMin = 0.01,
          .sliderMax = 10,
          .logarithmic = true};
}

inline constexpr Parameter kDampingParameter{
    .key = "damping", .label = "Damping", .unit = "N·s/m", .max = 1e9, .sliderMax = 40};

// The control `speed` is the speed of play.
inline constexpr std::string_view kLaunchSpeedControl = "launch-speed";

template <class Kind>
std::unique_ptr<System> makeSystem(const Parameters& parameters) {
  return std::make_unique<Kind>(parameters);
}

inline State stateOf(std::initializer_list<Body> bodies) {
  State state;
  state.append({bodies.begin(), bodies.size()});
  return state;
}

// Of bodies at these places in a uniform field, with the potential zero at the height `datum`.
Energy energyUnderGravity(const Bodies& bodies, const Vectors& position, const Vectors& velocity,
                          double g, double datum);

}  // namespace orbitlab
