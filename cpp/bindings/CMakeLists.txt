# The sources are compiled once and linked three times. They are marked fit for shared memory, but hold
# no atomic instruction: only the thread pool needs any, and no task starts a static variable.
target_compile_options(orbitlab PUBLIC -msimd128 -fwasm-exceptions -matomics -fno-threadsafe-statics)
# These two shrink the module. Its static variables last as long as it does.
target_compile_options(orbitlab PUBLIC -flto -fno-c++-static-destructors)

# Bindings go straight into the executables: the linker drops them from a static library.
file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
add_library(bindings OBJECT ${binding_sources})
add_library(light-bindings OBJECT ${binding_sources} light/absent.cpp)
target_compile_definitions(light-bindings PRIVATE ORBITLAB_LIGHT)
set(module_options
  -msimd128 -fwasm-exceptions
  -sMODULARIZE -sFILESYSTEM=0 -sAUTO_NATIVE_LIBRARIES=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
  # It is a third of the usual allocator's size, and a warm step allocates nothing.
  -sMALLOC=emmalloc
  # A strict content security policy forbids eval.
  -sDYNAMIC_EXECUTION=0
  -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile)
foreach(objects bindings light-bindings)
  target_compile_options(${objects} PRIVATE -Oz)
  target_link_libraries(${objects} PUBLIC orbitlab embind)
  target_link_options(${objects} INTERFACE ${module_options})
endforeach()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/web/generated)

# The loader supplies the compiled module, so the glue needs none of Node's imports.
set(web_options -flto -sTEXTDECODER=2 -sEXPORT_ES6 -sENVIRONMENT=web,worker -sEMBIND_AOT)

add_executable(engine)
target_link_libraries(engine PRIVATE bindings)
target_link_options(engine PRIVATE ${web_options} --emit-tsd engine.d.ts)

# What the default figure downloads: listed bodies under the direct sum, and one study.
add_executable(engine-light)
target_link_libraries(engine-light PRIVATE light-bindings)
target_link_options(engine-light PRIVATE ${web_options})

# What the engine declares, from which the build makes the TypeScript types and the scene's schema.
add_executable(declarations declarations/main.cpp)
target_compile_options(declarations PRIVATE -O0)
target_link_libraries(declarations PRIVATE orbitlab)
target_link_options(declarations PRIVATE -O1 -msimd128 -fwasm-exceptions -sSTACK_SIZE=1MB)
set_target_properties(declarations PROPERTIES
  SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(declared ${PROJECT_SOURCE_DIR}/web/generated/engine-declarations.json)
add_custom_command(OUTPUT ${declared} COMMAND declarations > ${declared} DEPENDS declarations)
add_custom_target(declared ALL DEPENDS ${declared})

# Its own copy of the pool takes the place of the library's, which has no threads.
add_executable(engine-threads ../core/parallel.cpp)
target_link_libraries(engine-threads PRIVATE bindings)
target_compile_options(engine-threads PRIVATE -pthread)
# Only heavy scenes load it, so the slow passes that shrink a module are left out.
target_link_options(engine-threads PRIVATE
  -O1 -pthread -Wno-pthreads-mem-growth -sENVIRONMENT=worker,node -sPTHREAD_POOL_SIZE=Module.helpers)
set_target_properties(engine-threads PROPERTIES SUFFIX .cjs)
