# The library as one WebAssembly module that needs no JavaScript glue. build.sh configures this with Emscripten.
cmake_minimum_required(VERSION 3.21)
project(vrrig_wasm LANGUAGES C CXX)

set_property(GLOBAL PROPERTY TARGET_MESSAGES OFF)
set_property(GLOBAL PROPERTY RULE_MESSAGES OFF)
set(VRRIG_SELF_CONTAINED ON)
# The SSE2 kernels compile to WebAssembly's own vector instructions.
add_compile_options(-O2 -DNDEBUG -msimd128 -msse2)
add_subdirectory(../.. vrrig EXCLUDE_FROM_ALL)
# Emscripten makes an archive of a shared library, whose name would be that of the static one.
set_target_properties(vrrig PROPERTIES OUTPUT_NAME vrrig_shared)

add_executable(module progress.c)
set_target_properties(module PROPERTIES OUTPUT_NAME vrrig SUFFIX .wasm LINKER_LANGUAGE C)
target_link_libraries(module PRIVATE vrrig_objects vrrig_jansson vrrig_meshoptimizer vrrig_internals)
# At -O0 the stack comes first in memory, so that an overflow traps, and the C library is the one that is ready built.
target_link_options(module PRIVATE -O0 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                    -sSTACK_OVERFLOW_CHECK=0 -sEXPORTED_FUNCTIONS=_malloc,_free LINKER:--export-dynamic,--strip-debug)
