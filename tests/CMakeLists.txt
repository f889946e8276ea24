# The tests, the fuzz targets and the benchmarks. docs/development.md says how to run them.
option(NQUEENS_FUZZ "Link the fuzz targets with libFuzzer" OFF)
set(NQUEENS_CSPLIB "" CACHE PATH "CSPLib boards with their answers.tsv; without it, that test skips")
set(NQUEENS_TEST_SECONDS 300 CACHE STRING "The time after which a test counts as hung")

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(FATAL_ERROR "The tests need cmocka. tests/run installs it.")
endif()

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(root "${PROJECT_SOURCE_DIR}")

# Tests reach inside the library, so they link its objects.
function(add_test_program name)
  add_executable(${name} ${ARGN} $<TARGET_OBJECTS:nqueens_objects>)
  set_target_properties(${name} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  target_include_directories(${name} PRIVATE "${src}" "${root}/include")
  target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(${name} PRIVATE ${thread_flags})
endfunction()

add_library(test_support STATIC support.c)
set_target_properties(test_support PROPERTIES C_STANDARD 11)
target_include_directories(test_support PRIVATE "${src}" "${root}/include")
target_include_directories(test_support SYSTEM PUBLIC "${CMOCKA_INCLUDE_DIR}")
target_compile_definitions(test_support PRIVATE TEST_DATA="${here}/data")
target_link_libraries(test_support PUBLIC "${CMOCKA_LIBRARY}")

function(add_cmocka_program name)
  add_test_program(test_${name} test_${name}.c ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_support)
endfunction()

# Each test has a folder of its own, finds `nqueens` on PATH, and says that it skips with status 77.
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
set(bin "${CMAKE_CURRENT_BINARY_DIR}/bin")
file(GENERATE OUTPUT "${bin}/nqueens"
     CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:nqueens_program>' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

function(register name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/work/${name}")
  file(MAKE_DIRECTORY "${folder}")
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${folder}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${NQUEENS_TEST_SECONDS})
  if(CMAKE_HOST_UNIX)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "PATH=${bin}:$ENV{PATH};DATA=${here}/data")
  endif()
endfunction()

foreach(name backtrack count kernels units boards questions estimate setting puzzle stages text shapes run
             thresholds verdicts)
  add_cmocka_program(${name})
  register(${name} test_${name})
endforeach()

# The same test on the library with its thresholds shrunk. The kernels have tests of their own.
set(shrunk_sources ${library_sources})
list(FILTER shrunk_sources EXCLUDE REGEX "/src/(count/kernels/|platform/|search/certificate)")
add_library(usual_library STATIC $<TARGET_OBJECTS:nqueens_objects>)
add_library(shrunk_objects OBJECT ${shrunk_sources})
nqueens_configure(shrunk_objects)
target_compile_definitions(shrunk_objects PUBLIC NQ_SHRINK)
function(add_shrunk_test name)
  add_executable(test_${name} ${ARGN})
  set_target_properties(test_${name} PROPERTIES C_STANDARD 11)
  target_include_directories(test_${name} PRIVATE "${src}" "${root}/include")
  target_link_libraries(test_${name} PRIVATE shrunk_objects test_support usual_library ${thread_flags})
  register(${name} test_${name})
endfunction()
add_shrunk_test(shrunk test_thresholds.c)

# There every node is weighed. With a certificate that is a little too strong, the test must fail.
add_shrunk_test(weights test_weights.c)
add_shrunk_test(too_strong test_weights.c "${src}/search/certificate.c")
target_compile_definitions(test_too_strong PRIVATE "CERTIFICATE_MARGIN=(1+0x1p-32)")
set_tests_properties(too_strong PROPERTIES PASS_REGULAR_EXPRESSION "the weights lost a solution")

target_sources(test_kernels PRIVATE wide_kernel.c)
add_cmocka_program(csplib)
register(csplib test_csplib ${NQUEENS_CSPLIB})

if(gnu_like AND NOT APPLE) # Apple's linker has no --wrap
  add_cmocka_program(faults)
  target_link_options(test_faults PRIVATE "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free")
  if(platform STREQUAL "posix")
    target_compile_definitions(test_faults PRIVATE WRAP_PTHREAD)
    target_link_options(test_faults PRIVATE "LINKER:--wrap=pthread_create")
    add_cmocka_program(saves)
    target_link_options(test_saves PRIVATE "LINKER:--wrap=write,--wrap=fsync,--wrap=close,--wrap=rename,--wrap=flock")
    register(saves test_saves)
  endif()
  register(faults test_faults)
endif()

# A released program keeps working, as it was compiled and when it is compiled again.
foreach(release 1.0 1.1)
  foreach(header own today)
    add_executable(program_${release}_${header} release-${release}/program.c)
    target_link_libraries(program_${release}_${header} PRIVATE nqueens::nqueens)
    register(program_${release}_${header} program_${release}_${header})
  endforeach()
  target_include_directories(program_${release}_own BEFORE PRIVATE "${here}/release-${release}")
endforeach()

foreach(reader solutions puzzle records checkpoint)
  if(NQUEENS_FUZZ)
    add_test_program(fuzz_${reader} fuzz/${reader}.c)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  else()
    add_test_program(fuzz_${reader} fuzz/${reader}.c fuzz/replay.c)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS "${glob_root}/tests/fuzz/corpus/${reader}/*")
  register(fuzz_${reader} fuzz_${reader} ${corpus})
endforeach()

if(UNIX) # these need a POSIX shell
  add_cmocka_program(cli)
  foreach(table cli cli_input cli_output cli_questions cli_scripts)
    register(${table} test_cli "${here}/${table}.txt")
  endforeach()
  register(readme test_cli "${root}/README.md")
  add_cmocka_program(options "${src}/cli/options.c")
  set(completions "${src}/packaging/completions/nqueens")
  register(options test_options "${root}/docs/nqueens.1"
           "${completions}.bash" "${completions}.zsh" "${completions}.fish")
  register(layers sh "${here}/scripts/layers")
  register(advice sh "${here}/scripts/advice")
  register(json sh "${here}/scripts/json")
  register(parallel sh "${here}/scripts/parallel")
endif()

if(platform STREQUAL "posix")
  add_cmocka_program(terminal)
  register(terminal test_terminal)
  add_cmocka_program(cgroups)
  register(cgroups test_cgroups)
  register(cli_posix test_cli "${here}/cli_posix.txt")
  register(kill sh "${here}/scripts/kill" 18 12 1)
  register(full_disk sh "${here}/scripts/full-disk")

  add_executable(textbook bench/textbook.c)
  add_executable(bench bench/bench.c)
  target_compile_definitions(bench PRIVATE _DEFAULT_SOURCE)
  register(bench bench 2 92 "nqueens 8" "${emulator} ../../textbook 8")
endif()
