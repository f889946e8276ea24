# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)

set(packaging "${CMAKE_CURRENT_LIST_DIR}")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/nqueens")

install(TARGETS nqueens_program nqueens_verify)
install(TARGETS nqueens_library EXPORT nqueens)
# Other languages load a shared library. It gets no libnqueens.so, so C programs still link the static one.
get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(UNIX AND can_share AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_C_FLAGS MATCHES "-static")
  add_library(nqueens_loadable SHARED $<TARGET_OBJECTS:nqueens_objects>)
  set_target_properties(nqueens_loadable PROPERTIES OUTPUT_NAME nqueens LIBRARY_OUTPUT_DIRECTORY loadable
                        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_libraries(nqueens_loadable PRIVATE ${thread_flags})
  install(TARGETS nqueens_loadable LIBRARY NAMELINK_SKIP)
endif()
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

# Whoever builds a package maintains it: as Debian's tools know them, or else as git or the system does.
function(nqueens_find_packager)
  execute_process(COMMAND id -un OUTPUT_VARIABLE login OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND git config user.name OUTPUT_VARIABLE name OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND git config user.email OUTPUT_VARIABLE mail OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  cmake_host_system_information(RESULT host QUERY HOSTNAME)
  set(names $ENV{DEBFULLNAME} ${name} ${login} "")
  set(mails $ENV{DEBEMAIL} ${mail} "${login}@${host}")
  list(GET names 0 name)
  list(GET mails 0 mail)
  string(REGEX REPLACE ".*<(.*)>" "\\1" mail "${mail}")
  set(CPACK_PACKAGE_CONTACT "${name} <${mail}>" PARENT_SCOPE)
endfunction()

# Debian's name for the processor that the compiler targets. Without Debian's tools it is empty.
function(nqueens_find_architecture)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
  execute_process(COMMAND "${CMAKE_C_COMPILER}" ${flags} -print-multiarch
                  OUTPUT_VARIABLE triple OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT triple)
    set(triple "${CMAKE_LIBRARY_ARCHITECTURE}")
  endif()
  execute_process(COMMAND dpkg-architecture -t "${triple}" -q DEB_HOST_ARCH
                  OUTPUT_VARIABLE architecture OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND dpkg --print-architecture
                  OUTPUT_VARIABLE own OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE "${architecture}" PARENT_SCOPE)
  if(architecture STREQUAL own)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON PARENT_SCOPE)
  else()
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6 PARENT_SCOPE)
  endif()
endfunction()

if(top_level)
  set(CPACK_GENERATOR TGZ)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    nqueens_find_architecture()
  endif()
  if(CPACK_DEBIAN_PACKAGE_ARCHITECTURE)
    list(APPEND CPACK_GENERATOR DEB)
    if(NOT CPACK_PACKAGE_CONTACT)
      nqueens_find_packager()
    endif()
  endif()
  string(TIMESTAMP CPACK_NQUEENS_DATE "%a, %d %b %Y %H:%M:%S +0000" UTC)
  set(CPACK_PACKAGE_DESCRIPTION "This package has a command-line solver and a C library, with a textbook\nbacktracking search and a much faster exact counter.")
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  if(TARGET nqueens_loadable OR BUILD_SHARED_LIBS)
    set(control "${PROJECT_BINARY_DIR}/control")
    file(WRITE "${control}/shlibs" "libnqueens ${PROJECT_VERSION_MAJOR} nqueens (>= ${PROJECT_VERSION})\n")
    file(WRITE "${control}/triggers" "activate-noawait ldconfig\n")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${control}/shlibs" "${control}/triggers")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
  endif()
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PRE_BUILD_SCRIPTS "${packaging}/debian.cmake")
  include(CPack)
endif()
