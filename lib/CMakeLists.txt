set(folders core mesh skeleton skin clip ik track)
if(NOT VRRIG_RUNTIME_ONLY)
    list(APPEND folders geometry mannequin autorig io)
endif()
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})

find_path(CGLM_INCLUDE_DIR cglm/struct.h REQUIRED)
find_package(Threads REQUIRED)
set(dependencies Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m>)
if(NOT VRRIG_RUNTIME_ONLY)
    find_package(meshoptimizer CONFIG REQUIRED)
    find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
    find_library(JANSSON_LIBRARY jansson REQUIRED)
    list(APPEND dependencies meshoptimizer::meshoptimizer ${JANSSON_LIBRARY})
endif()

# What the library's own sources and its tests compile against.
add_library(vrrig_internals INTERFACE)
target_include_directories(vrrig_internals INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(vrrig_internals SYSTEM INTERFACE ${CGLM_INCLUDE_DIR} ${JANSSON_INCLUDE_DIR})
target_link_libraries(vrrig_internals INTERFACE ${dependencies})

function(add_objects target)
    add_library(${target} OBJECT ${sources})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_link_libraries(${target} PRIVATE vrrig_internals)
endfunction()

# Only a DLL needs objects of its own, since there the exports are marked when compiling.
add_objects(vrrig_objects)
set(shared_objects vrrig_objects)
if(WIN32)
    set(shared_objects vrrig_dll_objects)
    add_objects(vrrig_dll_objects)
    target_compile_definitions(vrrig_dll_objects PRIVATE VRRIG_BUILDING_SHARED)
endif()

add_library(vrrig SHARED $<TARGET_OBJECTS:${shared_objects}>)
set_target_properties(vrrig PROPERTIES SOVERSION 1 VERSION 1.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH})
if(UNIX AND NOT APPLE)
    target_link_options(vrrig PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/vrrig.map)
endif()

add_library(vrrig_static STATIC $<TARGET_OBJECTS:vrrig_objects>)
if(NOT MSVC)
    set_target_properties(vrrig_static PROPERTIES OUTPUT_NAME vrrig)
endif()

foreach(target vrrig vrrig_static)
    add_library(vrrig::${target} ALIAS ${target})
    target_link_libraries(${target} PRIVATE ${dependencies})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

install(TARGETS vrrig vrrig_static EXPORT vrrig)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/vrrig TYPE INCLUDE)
