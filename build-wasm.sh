#!/usr/bin/env bash
# Compiles the C++ core to web/generated/engine.{js,wasm,d.ts}, engine-light.{js,wasm},
# engine-threads.{cjs,wasm} and engine-declarations.json, after installing what that needs.
# Arguments go to `cmake --build`. Without any, an earlier build of the same sources is reused.
# --configure stops once build/wasm is set up, which is all that clang-tidy needs.
set -euo pipefail
cd "$(dirname "$0")"

node .toolchain/packages.js
source .toolchain/emscripten.sh
source .toolchain/module-cache.sh

mkdir -p web/generated
kept=$(kept_module)
if [ $# = 0 ] && restore_module "$kept"; then exit; fi

# The stamp is written last, and names all that a CMake cache cannot change afterwards.
stamp="$PWD $emscripten ${CXXFLAGS:-} ${LDFLAGS:-} ${EMCC_CFLAGS:-}"
if [ "$(cat build/wasm/configured 2> /dev/null)" != "$stamp" ]; then
  rm -rf build/wasm
  bash .toolchain/cmake.sh --log-level=WARNING -S . -B build/wasm \
    --toolchain "$emscripten/cmake/Modules/Platform/Emscripten.cmake"
  echo "$stamp" > build/wasm/configured
fi

if [ "${1:-}" = --configure ]; then exit; fi

# What is there may have come from the cache, which CMake cannot tell, so it always links again.
rm -f web/generated/engine*
bash .toolchain/cmake.sh --build build/wasm "$@"
keep_module "$kept"
