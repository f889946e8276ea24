# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)

set(packaging "${CMAKE_CURRENT_LIST_DIR}")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/nqueens")

install(TARGETS nqueens_program)
install(TARGETS nqueens_library EXPORT nqueens)
install(FILES include/nqueens.h TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN nqueens.1 EXCLUDE)
install(FILES docs/nqueens.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${packaging}/completions/nqueens.bash" RENAME nqueens
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${packaging}/completions/nqueens.fish"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
install(FILES "${packaging}/completions/nqueens.zsh" RENAME _nqueens
        DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")

install(EXPORT nqueens NAMESPACE nqueens:: FILE nqueens-config.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(nqueens-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/nqueens-config-version.cmake" DESTINATION "${package_dir}")

# Paths in the pkg-config file start from the file itself, so that any prefix works.
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${packaging}/nqueens.pc.in" nqueens.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/nqueens.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(top_level)
  set(CPACK_GENERATOR TGZ)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  find_program(NQUEENS_SHLIBDEPS dpkg-shlibdeps)
  if(NQUEENS_SHLIBDEPS)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  else()
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6)
  endif()
  # The project has no mail address, and Debian's field needs one. A packager gives their own.
  set(CPACK_PACKAGE_CONTACT "The nqueens maintainers <maintainers@nqueens.example>" CACHE STRING "Name <address>")
  string(TIMESTAMP CPACK_NQUEENS_DATE "%a, %d %b %Y %H:%M:%S +0000" UTC)
  set(CPACK_PACKAGE_DESCRIPTION "This package has a command-line solver and a C library, with a textbook\nbacktracking search and a much faster exact counter.")
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PRE_BUILD_SCRIPTS "${packaging}/debian.cmake")
  include(CPack)
endif()
