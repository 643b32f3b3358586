#include "steps/custom_method.hpp"

#include <algorithm>

#include "steps/identity.hpp"
#include "steps/step_integrator.hpp"

namespace orbitlab::steps {
namespace {

constexpr std::size_t kMostRemembered = 32;

Method measuredMethod(const std::string& text) {
  Method method = unmeasuredMethod("", text);
  const Identity identity = identify(method, {});
  method.order = identity.order;
  method.symplectic = identity.symplectic;
  method.symmetric = identity.symmetric;
  const int withVelocity = measureOrder(method, {.velocityDependent = true});
  if (withVelocity < method.order) method.orderWithVelocity = std::max(1, withVelocity);
  const int withTime = measureOrder(method, {.timeDependent = true});
  if (withTime < method.order) method.orderWithTime = std::max(1, withTime);
  return method;
}

}  // namespace

Method unmeasuredMethod(const std::string& id, const std::string& text) {
  Method method{.id = id, .name = id, .purpose = Purpose::Custom, .text = text};
  method.step = std::make_shared<const Step>(readStep(text));
  method.forceEvaluations = method.step->forceEvaluations();
  method.makeIntegrator = [](const Method& self) -> std::unique_ptr<Integrator> {
    return std::make_unique<StepIntegrator>(self.step);
  };
  method.listOperations = [](const Method& self, const Traits& /*traits*/) {
    return std::vector<Operation>(self.forceEvaluations);
  };
  return method;
}

// The trials take some milliseconds, and every lane and study reads the same scene again.
Method customMethod(const std::string& id, const std::string& name, const std::string& text) {
  static std::vector<Method> recent;
  const auto found = std::ranges::find(recent, text, &Method::text);
  Method method = found == recent.end() ? measuredMethod(text) : *found;
  if (found != recent.end()) recent.erase(found);
  if (recent.size() == kMostRemembered) recent.erase(recent.begin());
  recent.push_back(method);
  method.id = id;
  method.name = name;
  return method;
}

const Method& methodIn(Form form) {
  static const std::array kMethods{
      unmeasuredMethod("semi-implicit-euler", R"(x += v*dt; v += a(x)*dt)"),
      unmeasuredMethod("verlet", R"(x += v*dt/2; v += a(x)*dt; x += v*dt/2)"),
      unmeasuredMethod("verlet", R"(f = a(x); x += v*dt + f*dt^2/2; v += f*dt)")};
  return kMethods.at(static_cast<std::size_t>(form) - 1);
}

}  // namespace orbitlab::steps
