# An overlay port, which builds the source tree that it lies in.
get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

vcpkg_check_features(OUT_FEATURE_OPTIONS features INVERTED_FEATURES rigging VRRIG_RUNTIME_ONLY)
if(VCPKG_LIBRARY_LINKAGE STREQUAL "static")
    set(library vrrig_static)
else()
    set(library vrrig)
endif()

vcpkg_cmake_configure(
    SOURCE_PATH "${SOURCE_PATH}"
    OPTIONS ${features} -DVRRIG_BUILD_EXAMPLES=OFF -DVRRIG_BUILD_TESTS=OFF -DVRRIG_INSTALLED_LIBRARIES=${library}
            -DVRRIG_ASSIMP=OFF -DVRRIG_DRACO=OFF
    MAYBE_UNUSED_VARIABLES VRRIG_ASSIMP VRRIG_DRACO
)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/vrrig)
vcpkg_copy_pdbs()
vcpkg_fixup_pkgconfig()

file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include")
file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/${PORT}")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE" "${SOURCE_PATH}/NOTICES.md")
