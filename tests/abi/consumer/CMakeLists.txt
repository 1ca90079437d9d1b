# A project that uses the library from outside: installed, as a subdirectory (VRRIG_SOURCE), or fetched (VRRIG_URL).
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(VRRIG_SOURCE)
    add_subdirectory(${VRRIG_SOURCE} vrrig)
elseif(VRRIG_URL)
    include(FetchContent)
    FetchContent_Declare(vrrig GIT_REPOSITORY ${VRRIG_URL} GIT_TAG ${VRRIG_COMMIT})
    FetchContent_MakeAvailable(vrrig)
else()
    find_package(vrrig REQUIRED)
endif()

foreach(library vrrig vrrig_static)
    add_executable(with_${library} ${PROGRAM})
    target_link_libraries(with_${library} PRIVATE vrrig::${library} m)
endforeach()
