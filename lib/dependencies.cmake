# Finds the dependencies among the system's packages or, with VRRIG_SELF_CONTAINED, builds them from their sources.
# Sets `includes` to their headers, `libraries` to what the library links, and `bundled` to objects that go into it.

find_package(Threads REQUIRED)
set(libraries Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m>)
set(bundled)
set(definitions)
set(private_flags) # what pkg-config adds for the static library

if(NOT VRRIG_SELF_CONTAINED)
    find_path(CGLM_INCLUDE_DIR cglm/struct.h REQUIRED)
    set(includes ${CGLM_INCLUDE_DIR})
    if(NOT VRRIG_RUNTIME_ONLY)
        find_package(meshoptimizer CONFIG REQUIRED)
        find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
        find_library(JANSSON_LIBRARY jansson REQUIRED)
        list(APPEND includes ${JANSSON_INCLUDE_DIR})
        list(APPEND libraries meshoptimizer::meshoptimizer ${JANSSON_LIBRARY})
        list(APPEND private_flags -lmeshoptimizer -ljansson)

        # Its exceptions are caught, so a C program that links the static library needs the C++ runtime too.
        list(APPEND sources ${CMAKE_CURRENT_LIST_DIR}/weights/lod/catch.cpp)
        list(APPEND definitions VRRIGI_SHARED_MESHOPT)
        set_source_files_properties(weights/lod/lod.c PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-fexceptions>)
        set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
        list(FILTER cxx_runtime INCLUDE REGEX "[+][+]")
        list(APPEND libraries ${cxx_runtime})
        list(TRANSFORM cxx_runtime PREPEND -l)
        list(APPEND private_flags ${cxx_runtime})
    endif()
    return()
endif()

if(NOT EXISTS ${VRRIG_SOURCES_DIR}/cglm/include/cglm/struct.h)
    message(FATAL_ERROR "VRRIG_SELF_CONTAINED needs sources in ${VRRIG_SOURCES_DIR}: run bindings/fetch_sources.sh")
endif()
set(includes ${VRRIG_SOURCES_DIR}/cglm/include)
if(VRRIG_RUNTIME_ONLY)
    return()
endif()

function(add_bundled target)
    add_library(${target} OBJECT ${ARGN})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
                          CXX_VISIBILITY_PRESET hidden)
    if(NOT MSVC)
        set_target_properties(${target} PROPERTIES COMPILE_OPTIONS "-w;-ffunction-sections;-fdata-sections")
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-rtti -fno-threadsafe-statics>)
    endif()
    target_compile_definitions(${target} PRIVATE NDEBUG)
endfunction()

set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 1)
string(COMPARE NOTEQUAL ${CMAKE_C_COMPILER_ID} MSVC json_have_atomic_builtins)
set(json_have_sync_builtins 0)
configure_file(${VRRIG_SOURCES_DIR}/jansson/src/jansson_config.h.in jansson/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT jansson/jansson_private_config.h CONTENT "")
set(jansson_includes ${VRRIG_SOURCES_DIR}/jansson/src ${CMAKE_CURRENT_BINARY_DIR}/jansson)
file(GLOB jansson_sources ${VRRIG_SOURCES_DIR}/jansson/src/*.c)
add_bundled(vrrig_jansson ${jansson_sources})
target_include_directories(vrrig_jansson SYSTEM PUBLIC ${jansson_includes})
target_compile_definitions(vrrig_jansson PRIVATE HAVE_STDINT_H WIN32_LEAN_AND_MEAN
                           $<${json_have_atomic_builtins}:HAVE_ATOMIC_BUILTINS>
                           $<$<NOT:$<BOOL:${WIN32}>>:HAVE_FCNTL_H HAVE_UNISTD_H HAVE_OPEN HAVE_READ HAVE_CLOSE USE_URANDOM>)

file(GLOB meshoptimizer_sources ${VRRIG_SOURCES_DIR}/meshoptimizer/src/*.cpp)
add_bundled(vrrig_meshoptimizer ${meshoptimizer_sources})
add_bundled(vrrig_operator_new operator_new.cpp)

list(APPEND includes ${jansson_includes} ${VRRIG_SOURCES_DIR}/meshoptimizer/src)
list(APPEND private_flags -lstdc++)
set(bundled $<TARGET_OBJECTS:vrrig_jansson> $<TARGET_OBJECTS:vrrig_meshoptimizer>)
