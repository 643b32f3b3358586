#include "gravity/generators/generator.hpp"
#include "simulation/body_reader.hpp"
#include "simulation/field.hpp"
#include "simulation/keys.hpp"
#include "simulation/read_settings.hpp"
#include "simulation/resume.hpp"
#include "simulation/scene.hpp"
#include "systems/registry.hpp"

namespace orbitlab {
namespace {

void checkVersion(const Field& version) {
  if (version.number() > kSceneVersion) {
    version.refuse(
        "{0} is {1}, which is newer than this release can read. Update Orbit Lab to open it.",
        {formatNumber(version.number())});
  }
  if (version.number() != kSceneVersion) version.refuse("{0} must be 1.");
}

void checkCount(const Field& source, double count) {
  if (count > kMaxBodies) {
    throw Error(Failure::TooLarge, "{0} brings the scene to {1} bodies, and the limit is {2}.",
                {source.path(), std::to_string(static_cast<std::uint64_t>(count)),
                 std::to_string(kMaxBodies)});
  }
}

void appendGenerated(const Field& recipe, const std::vector<Body>& bodies, State& state) {
  for (const Body& body : bodies) {
    if (!isFinite(body.position) || !isFinite(body.velocity) || !std::isfinite(body.mass)) {
      recipe.refuse("{0} gives a position or a velocity too large to hold.");
    }
  }
  state.append(bodies);
}

void readBodies(const Field& root, const BodyRows* rows, Scene& scene) {
  const Field list = root["bodies"];
  const Field recipe = root["generator"];
  std::size_t listed = 0;
  if (list.present() || !recipe.present()) {
    listed = rows != nullptr && list.isList() ? rows->count : list.size();
  }
  checkCount(list, static_cast<double>(listed));

  const Generator* generator = recipe.present() ? &recipe["type"].entryOf(generators()) : nullptr;
  Parameters parameters;
  if (generator != nullptr) {
    if (const Field count = recipe["count"]; count.present()) {
      checkCount(count, std::min(count.number(), 0x1p53));
    }
    parameters = recipe.parameters(generator->parameters);
    checkCount(recipe, static_cast<double>(listed) + parameters["count"]);
  }

  scene.state.append(std::vector<Body>(listed));
  BodyReader reader(scene);
  for (std::size_t i = 0; i < listed; ++i) {
    reader.readNew(rows != nullptr ? list.item(i, rows->row(i)) : list.item(i), i);
  }
  if (generator != nullptr) {
    appendGenerated(recipe, generator->generate(parameters, scene.settings.gravity().law),
                    scene.state);
  }
}

Scene read(const Field& root, const BodyRows* rows) {
  checkVersion(root["version"]);
  allowSettingsAnd(root, keyNames(kSceneKeys));
  Scene scene;
  Settings& settings = scene.settings;
  settings.method = *findMethod("verlet");
  if (const Field system = root["system"]; system.present()) {
    settings.model = &system["type"].entryOf(systemModels());
    settings.parameters = system.parameters(settings.model->parameters);
    requireGravity(root["bodies"], settings);
    requireGravity(root["generator"], settings);
  }
  readSettings(root, scene);

  const Field resume = root["resume"];
  const bool hasOwnBodies = root["bodies"].present() || root["generator"].present();
  if (!settings.model->takesBodies()) {
    scene.state = settings.model->start(settings.parameters);
  } else if (hasOwnBodies || !resume.present()) {
    readBodies(root, rows, scene);
  }
  if (resume.present()) readResume(resume, hasOwnBodies, scene);
  prepareBodies(scene);
  return scene;
}

}  // namespace

Scene readScene(const nlohmann::json& document) { return read(Field(document), nullptr); }

Scene readScene(const nlohmann::json& document, const BodyRows& rows) {
  return read(Field(document), &rows);
}

}  // namespace orbitlab
