#include <cmath>

#include "analysis/study.hpp"
#include "analysis/trial.hpp"

namespace orbitlab::analysis {
namespace {

constexpr double kMostPoints = 2e6;  // bodies × samples

std::vector<BodyId> chosenBodies(const Scene& scene, const Field& list) {
  constexpr std::size_t kMostBodies = 1000;
  if (!list.present()) return Paths::someOf(scene.state);
  if (list.size() > kMostBodies) {
    list.refuse("{0} must have from {1} to {2} entries.", {"0", formatNumber(kMostBodies)});
  }
  std::vector<BodyId> ids(list.size());
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = readBodyId(list.item(i), scene);
  return ids;
}

// Where some bodies will be: the very steps that the run is going to take.
class PathStudy final : public StudyOf<Prediction> {
 public:
  PathStudy(const Scene& scene, const std::vector<BodyId>& ids, const Field& options)
      : schedule_(affordable(scene, stepsIn(readPositive(options["duration"]), scene.settings.dt)),
                  options, 500,
                  std::floor(kMostPoints / std::fmax(20, static_cast<double>(ids.size())))),
        trial_(scene),
        paths_(ids) {}

 private:
  bool work() override {
    if (!trial_.stepTowards(schedule_.nextStep())) return false;
    if (trial_.stopped()) return true;
    time_.push_back(trial_.time());
    paths_.record(trial_.places());
    return schedule_.finishSample() || trial_.state().ended;
  }

  [[nodiscard]] double progress() const override { return schedule_.progress(); }

  Prediction report() override { return {time_, paths_.all(), trial_.stopped()}; }

  Schedule schedule_;
  Trial trial_;
  Paths paths_;
  Column time_;
};

}  // namespace

std::unique_ptr<StudyOf<Prediction>> startPath(const Scene& scene, const Field& options) {
  const std::vector<BodyId> ids = chosenBodies(scene, options["ids"]);
  return std::make_unique<PathStudy>(withStepping(scene, options), ids, options);
}

}  // namespace orbitlab::analysis
