#include "steps/custom_method.hpp"

#include <algorithm>

#include "steps/identity.hpp"
#include "steps/step_integrator.hpp"

namespace orbitlab::steps {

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

Method customMethod(const std::string& id, const std::string& name, const std::string& text) {
  Method method = unmeasuredMethod(id, text);
  method.name = name;
  const Identity identity = identify(method, {});
  method.order = identity.order;
  method.symplectic = identity.symplectic;
  method.symmetric = identity.symmetric;
  const int withVelocity = measureOrder(method, {.velocityDependent = true});
  if (withVelocity < method.order) method.orderWithVelocity = std::max(1, withVelocity);
  return method;
}

const Method& methodIn(Form form) {
  static const std::array kMethods{
      unmeasuredMethod("semi-implicit-euler", "x += v*dt; v += a(x)*dt"),
      unmeasuredMethod("verlet", "x += v*dt/2; v += a(x)*dt; x += v*dt/2"),
      unmeasuredMethod("verlet", "f = a(x); x += v*dt + f*dt^2/2; v += f*dt")};
  return kMethods.at(static_cast<std::size_t>(form) - 1);
}

}  // namespace orbitlab::steps
