# CPack takes its folder as a pattern, and would pack nothing.
if(CPACK_TEMPORARY_DIRECTORY MATCHES "[[]")
  message(FATAL_ERROR "CPack cannot work in a folder whose path has a '['; give it another with cpack -B FOLDER")
endif()

# What Debian's policy asks of a package, beyond what `cmake --install` gives.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
file(RENAME "${share}/doc/nqueens/LICENSE" "${share}/doc/nqueens/copyright")
file(WRITE "${share}/doc/nqueens/changelog"
     "nqueens (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n  * Release ${CPACK_PACKAGE_VERSION}.\n\n"
     " -- ${CPACK_PACKAGE_CONTACT}  ${CPACK_NQUEENS_DATE}\n")
execute_process(COMMAND gzip -9nf "${share}/doc/nqueens/changelog" "${share}/man/man1/nqueens.1"
                        "${share}/man/man1/nqueens-verify.1"
                COMMAND_ERROR_IS_FATAL ANY)
