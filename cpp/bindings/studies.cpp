#include "analysis/registry.hpp"
#include "bindings/run.hpp"
#include "bindings/to_val.hpp"
#include "examination/examination.hpp"

namespace orbitlab::bindings {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(OptionsArgument);
EMSCRIPTEN_DECLARE_VAL_TYPE(StudyResult);
EMSCRIPTEN_DECLARE_VAL_TYPE(RecordingArgument);

// Made empty and then opened, as a Run is.
struct Study {
  std::unique_ptr<analysis::Study> study;
  val (*result)(analysis::Study& study) = nullptr;

  template <class Result>
  void adopt(std::unique_ptr<analysis::StudyOf<Result>> started) {
    study = std::move(started);
    result = [](analysis::Study& own) {
      return toVal(static_cast<analysis::StudyOf<Result>&>(own).result());
    };
  }
};

void open(Study& self, const std::string& name, const Run& run, const OptionsArgument& options) {
  const nlohmann::json given = toJson(options);
  analysis::forEachStudy([&]<class Result>(std::string_view id, analysis::StartStudy<Result>* start,
                                           std::span<const std::string_view> keys) {
    if (id != name) return;
    Field(given).allowOnly(keys);
    self.adopt(start(run.scene(), Field(given)));
  });
  if (!self.study) throw Error(Failure::BadInput, "There is no study named {0}.", {name});
}

#ifndef ORBITLAB_LIGHT
examination::Track trackOf(const val& track) {
  if (track.isNull()) return {};
  return {track["name"].as<std::string>(),
          track["body"].as<std::uint32_t>(),
          track["coordinate"].as<int>(),
          copyIn<double>(track["values"]),
          {track["digits"].as<int>(), track["decimals"].as<int>(), track["factor"].as<double>()}};
}

// web/src/engine/recording.ts has checked it.
examination::Recording recordingOf(const val& given) {
  examination::Recording recording{.times = trackOf(given["times"]),
                                   .steps = trackOf(given["steps"]),
                                   .masses = trackOf(given["masses"])};
  for (const val& name : given["names"]) recording.names.push_back(name.as<std::string>());
  for (const val& track : given["tracks"]) recording.tracks.push_back(trackOf(track));
  return recording;
}

void examine(Study& self, const RecordingArgument& recording) {
  self.adopt(examination::examine(recordingOf(recording), nullptr));
}

void examineAgainst(Study& self, const RecordingArgument& recording, const Run& run) {
  self.adopt(examination::examine(recordingOf(recording), &run.scene()));
}
#endif

double advance(Study& self) { return self.study->advance(); }

bool hasResult(Study& self) { return self.study->hasResult(); }

StudyResult result(Study& self) {
  return StudyResult(attempt([&] { return self.result(*self.study); }));
}

}  // namespace

EMSCRIPTEN_BINDINGS(studies) {
  emscripten::register_type<OptionsArgument>("Studies[StudyName]['options']");
  emscripten::register_type<StudyResult>("Result<Studies[StudyName]['result']>");
  emscripten::register_type<RecordingArgument>("object");
  emscripten::class_<Study>("Study")
      .constructor<>()
#ifndef ORBITLAB_LIGHT
      .function("examine", typed<examine>())
      .function("examineAgainst", typed<examineAgainst>())
#endif
      .function("open", typed<open>())
      .function("advance", typed<advance>())
      .function("hasResult", hasResult)
      .function("result", result);
}

}  // namespace orbitlab::bindings
