#include "analysis/registry.hpp"
#include "bindings/run.hpp"
#include "bindings/to_val.hpp"

namespace orbitlab::bindings {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(OptionsArgument);
EMSCRIPTEN_DECLARE_VAL_TYPE(StudyResult);

// Made empty and then opened, as a Run is.
struct Study {
  std::unique_ptr<analysis::Study> study;
  val (*result)(analysis::Study& study) = nullptr;
};

void open(Study& self, const std::string& name, const Run& run, const OptionsArgument& options) {
  const nlohmann::json given = toJson(options);
  analysis::forEachStudy([&]<class Result>(std::string_view id, analysis::StartStudy<Result>* start,
                                           std::span<const std::string_view> keys) {
    if (id != name) return;
    Field(given).allowOnly(keys);
    self.study = start(run.scene(), Field(given));
    self.result = [](analysis::Study& study) {
      return toVal(static_cast<analysis::StudyOf<Result>&>(study).result());
    };
  });
  if (!self.study) throw Error(Failure::BadInput, "There is no study named {0}.", {name});
}

double advance(Study& self) { return self.study->advance(); }

bool hasResult(Study& self) { return self.study->hasResult(); }

StudyResult result(Study& self) {
  return StudyResult(attempt([&] { return self.result(*self.study); }));
}

}  // namespace

EMSCRIPTEN_BINDINGS(studies) {
  emscripten::register_type<OptionsArgument>("Studies[StudyName]['options']");
  emscripten::register_type<StudyResult>("Result<Studies[StudyName]['result']>");
  emscripten::class_<Study>("Study")
      .constructor<>()
      .function("open", typed<open>())
      .function("advance", typed<advance>())
      .function("hasResult", hasResult)
      .function("result", result);
}

}  // namespace orbitlab::bindings
