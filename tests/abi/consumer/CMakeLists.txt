# A project that uses the library from outside: installed, or as a subdirectory if VRRIG_SOURCE is set.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(VRRIG_SOURCE)
    add_subdirectory(${VRRIG_SOURCE} vrrig)
else()
    find_package(vrrig REQUIRED)
endif()

foreach(library vrrig vrrig_static)
    add_executable(with_${library} ${PROGRAM})
    target_link_libraries(with_${library} PRIVATE vrrig::${library} m)
endforeach()
