# Someone else's project. scripts/install puts the README's example beside this file.
cmake_minimum_required(VERSION 3.20)
project(consumer C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(nqueens GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(nqueens)
  if(TARGET test_support OR DEFINED CMOCKA_LIBRARY)
    message(FATAL_ERROR "As a subproject, nqueens must build no tests and look for no cmocka")
  endif()
else()
  find_package(nqueens 1.0 REQUIRED)
endif()

add_executable(example example.c)
target_link_libraries(example PRIVATE nqueens::nqueens)
