set(folders core mesh skeleton skin clip nn ik humanoid motion gait track packet pose spring view)
if(NOT VRRIG_RUNTIME_ONLY)
    list(APPEND folders geometry mannequin weights autorig sketch io workflow)
endif()
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})

list(TRANSFORM folders APPEND /*.network OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE networks CONFIGURE_DEPENDS ${patterns})
foreach(network ${networks})
    get_filename_component(name ${network} NAME)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/nn/embed.cmake)
    add_custom_command(OUTPUT ${source} DEPENDS ${network} ${script} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DNETWORK=${network} -DSOURCE=${source} -P ${script})
    list(APPEND sources ${source})
endforeach()

include(dependencies.cmake)
if(NOT VRRIG_RUNTIME_ONLY)
    include(readers.cmake)
endif()
set(private_flags ${private_flags} PARENT_SCOPE)

# What the library's own sources and its tests compile against.
add_library(vrrig_internals INTERFACE)
target_include_directories(vrrig_internals INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(vrrig_internals SYSTEM INTERFACE ${includes})
target_link_libraries(vrrig_internals INTERFACE ${libraries})
target_compile_definitions(vrrig_internals INTERFACE ${definitions})
# Has MinGW check and print formats as C99 does.
target_compile_definitions(vrrig_internals INTERFACE $<$<BOOL:${MINGW}>:__USE_MINGW_ANSI_STDIO=1>)

add_library(vrrig_objects OBJECT ${sources})
set_target_properties(vrrig_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
                      CXX_VISIBILITY_PRESET hidden)
target_link_libraries(vrrig_objects PRIVATE vrrig_internals)

add_library(vrrig SHARED $<TARGET_OBJECTS:vrrig_objects> ${bundled})
set_target_properties(vrrig PROPERTIES SOVERSION 1 VERSION 1.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH})
if(UNIX AND NOT APPLE)
    target_link_options(vrrig PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/vrrig.map)
elseif(WIN32)
    include(exports.cmake)
    target_sources(vrrig PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/vrrig.def)
    set_target_properties(vrrig PROPERTIES PREFIX "")
    target_link_options(vrrig PRIVATE $<$<BOOL:${MINGW}>:-static>)
endif()
if(bundled)
    target_sources(vrrig PRIVATE $<TARGET_OBJECTS:vrrig_operator_new>)
    target_sources(vrrig_internals INTERFACE $<TARGET_OBJECTS:vrrig_operator_new>)
    if(NOT MSVC)
        target_link_options(vrrig PRIVATE $<IF:$<BOOL:${APPLE}>,LINKER:-dead_strip,LINKER:--gc-sections>)
    endif()
    set_target_properties(vrrig PROPERTIES LINKER_LANGUAGE C)
endif()

add_library(vrrig_static STATIC $<TARGET_OBJECTS:vrrig_objects> ${bundled})
if(NOT MSVC)
    set_target_properties(vrrig_static PROPERTIES OUTPUT_NAME vrrig)
endif()

foreach(target vrrig vrrig_static)
    add_library(vrrig::${target} ALIAS ${target})
    target_link_libraries(${target} PRIVATE ${libraries})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

# What the static library needs of a C++ runtime, for a program that is all C.
if(bundled AND NOT MSVC)
    target_link_libraries(vrrig_static INTERFACE $<INSTALL_INTERFACE:$<IF:$<BOOL:${APPLE}>,c++,stdc++>>)
endif()

install(TARGETS ${VRRIG_INSTALLED_LIBRARIES} EXPORT vrrig)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/vrrig TYPE INCLUDE)
