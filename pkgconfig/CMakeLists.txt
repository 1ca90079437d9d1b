include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vrrig)
configure_package_config_file(vrrigConfig.cmake.in vrrigConfig.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(vrrigConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT vrrig NAMESPACE vrrig:: FILE vrrigTargets.cmake DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/vrrigConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/vrrigConfigVersion.cmake
        DESTINATION ${package_dir})

# Paths start from the .pc file, so that `cmake --install --prefix` and moving the folder both work.
file(RELATIVE_PATH pc_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(APPEND private_flags -lm -pthread)
list(JOIN private_flags " " pc_private_libraries)
configure_file(vrrig.pc.in vrrig.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/vrrig.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
