#include "simulation/read_settings.hpp"

#include "simulation/keys.hpp"

namespace orbitlab {

void allowSettingsAnd(const Field& object, std::span<const std::string_view> others) {
  std::vector<std::string_view> keys;
  for (const std::string_view key : keyNames(kSteppingKeys)) keys.push_back(key);
  for (const Parameter& parameter : gravityModel().parameters) keys.push_back(parameter.key);
  for (const std::string_view key : others) keys.push_back(key);
  object.allowOnly(keys);
}

const Method& readMethod(const Field& id, const Settings& settings) {
  const std::vector<const Method*> all = settings.allMethods();
  std::vector<std::string_view> ids(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) ids[i] = all[i]->id;
  return *all[id.choice(ids)];
}

void readSettings(const Field& object, Scene& scene) {
  if (const Field dt = object["dt"]; dt.present() || scene.settings.dt == 0) {
    if (dt.number() == 0) dt.refuse("{0} must not be 0.");
    scene.setDt(dt.number());
  }
  if (const Field method = object["method"]; method.present()) {
    scene.settings.method = readMethod(method, scene.settings);
  }
  if (const Field tolerance = object["tolerance"]; tolerance.present()) {
    scene.settings.tolerance = {tolerance.number(kTightestTolerance, 1)};
  }
  for (const Parameter& parameter : gravityModel().parameters) {
    requireGravity(object[parameter.key], scene.settings);
  }
  if (scene.settings.model->takesBodies()) object.readInto(scene.settings.parameters);
}

void requireGravity(const Field& field, const Settings& settings) {
  if (field.present() && !settings.model->takesBodies()) {
    field.refuse("{0} is for bodies under gravity, and does not apply to the system {1}.",
                 {std::string(settings.model->id)});
  }
}

}  // namespace orbitlab
