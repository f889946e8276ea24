# The library and the program.
include(CheckCCompilerFlag)
include(CheckCSourceCompiles)
include(GNUInstallDirs)

set(src "${PROJECT_SOURCE_DIR}/src")
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  set(gnu_like TRUE)
endif()

if(WIN32 AND NOT NQUEENS_ISO_C)
  set(platform windows)
elseif(UNIX AND NOT NQUEENS_ISO_C)
  set(platform posix)
  set(THREADS_PREFER_PTHREAD_FLAG ON)
  find_package(Threads REQUIRED)
  set(thread_flags ${CMAKE_THREAD_LIBS_INIT})
  set_source_files_properties(
    ${src}/platform/posix/threads.c ${src}/platform/posix/files.c ${src}/platform/posix/console.c
    PROPERTIES COMPILE_DEFINITIONS "_GNU_SOURCE;_DARWIN_C_SOURCE")
else()
  set(platform iso)
endif()

# Every C file of a folder is built, but for the other platforms.
string(REGEX REPLACE "[][*?]" "[\\0]" glob_root "${PROJECT_SOURCE_DIR}") # a path is no pattern
file(GLOB library_sources CONFIGURE_DEPENDS RELATIVE "${src}" "${glob_root}/src/*/*.c"
     "${glob_root}/src/*/kernels/*.c" "${glob_root}/src/read/*/*.c")
list(FILTER library_sources EXCLUDE REGEX "^(cli|verify)/")
list(APPEND library_sources platform/${platform}/files.c platform/${platform}/threads.c)
file(GLOB program_sources CONFIGURE_DEPENDS RELATIVE "${src}" "${glob_root}/src/cli/*.c")
list(APPEND program_sources platform/${platform}/console.c)
if(platform STREQUAL "windows" AND NOT MINGW) # the linker would add a second manifest to a resource
  list(APPEND program_sources platform/windows/nqueens.manifest)
  set(program_link_options LINKER:setargv.obj) # expands wildcards, as _dowildcard does in console.c
elseif(platform STREQUAL "windows")
  enable_language(RC)
  list(APPEND program_sources platform/windows/nqueens.rc)
endif()

# A vector kernel's file alone is compiled for its instruction set, and is empty on other processors:
# platform/cpu.h decides. So one build can serve both halves of a universal program for macOS.
check_c_source_compiles("#ifndef __x86_64__\n#error\n#endif\nint main(void) { return 0; }" NQUEENS_X86_64)
function(nqueens_kernel_flags name)
  set(flags ${ARGN})
  if(APPLE AND CMAKE_OSX_ARCHITECTURES MATCHES ";")
    list(TRANSFORM flags PREPEND "-Xarch_x86_64 ")
  elseif(NOT NQUEENS_X86_64)
    set(flags)
  endif()
  # Left alone, the compiler turns the kernels' table look-ups into slower vector gathers.
  list(JOIN flags " " flags)
  set_property(SOURCE ${src}/count/kernels/${name}.c ${src}/weighed/kernels/${name}.c
               PROPERTY COMPILE_FLAGS "${flags} -fno-tree-vectorize")
endfunction()

set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
set(vector_kernels ${gnu_like})
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NQUEENS_X86_64)
  # GCC does not align wide stack slots on Windows (its bug 54412).
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move NQUEENS_UNALIGNED_MOVES)
  list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
  if(NOT NQUEENS_UNALIGNED_MOVES)
    message(STATUS "The vector kernels need binutils 2.38 or Clang: counts will be slower")
    set(vector_kernels FALSE)
  endif()
endif()

set(definitions)
if(NQUEENS_ISO_C)
  set(definitions NQ_ISO_C)
elseif(vector_kernels)
  set(definitions NQ_VECTOR_KERNELS)
  nqueens_kernel_flags(avx2 ${avx2_flags})
  if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 11)
    list(APPEND definitions NQ_COMPILES_AVX512)
    nqueens_kernel_flags(avx512 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512bitalg)
  endif()
  nqueens_kernel_flags(neon)
endif()
if(platform STREQUAL "windows")
  list(APPEND definitions _CRT_SECURE_NO_WARNINGS)
endif()
list(APPEND definitions _FILE_OFFSET_BITS=64) # or a 32-bit program cannot open a file past 2 GB
list(TRANSFORM library_sources PREPEND "${src}/")
list(TRANSFORM program_sources PREPEND "${src}/")

function(nqueens_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
                                             C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE "${src}" "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(${target} PRIVATE ${definitions})
  if(CMAKE_C_COMPILER_ID STREQUAL "MSVC") # <stdatomic.h>, from Visual Studio 2022 17.5 on
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
  endif()
  if(gnu_like AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:-O3>) # inside a project that chose no build type
  endif()
  if(gnu_like) # a fused multiply-add would make the search take other ways on other processors
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:-ffp-contract=off>)
  endif()
  if(gnu_like AND NQUEENS_STRICT)
    target_compile_options(${target} PRIVATE -Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow
      -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wvla -Wundef
      -Wformat-security -Wdouble-promotion -Wframe-larger-than=24000)
  endif()
endfunction()

# The program always holds its own copy of the library, so that it needs only the C library.
add_library(nqueens_objects OBJECT ${library_sources})
nqueens_configure(nqueens_objects)
set_target_properties(nqueens_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(NOT WIN32) # there, objects that export names would make the program export them too
  target_compile_definitions(nqueens_objects PRIVATE NQ_BUILDING_SHARED)
endif()

if(BUILD_SHARED_LIBS AND WIN32)
  add_library(nqueens_library SHARED ${library_sources})
  nqueens_configure(nqueens_library)
  target_compile_definitions(nqueens_library PRIVATE NQ_BUILDING_SHARED)
else()
  add_library(nqueens_library $<TARGET_OBJECTS:nqueens_objects>)
endif()
add_library(nqueens::nqueens ALIAS nqueens_library)
set_target_properties(nqueens_library PROPERTIES OUTPUT_NAME nqueens EXPORT_NAME nqueens
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(nqueens_library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(nqueens_library PRIVATE ${thread_flags})

add_executable(nqueens_program ${program_sources} $<TARGET_OBJECTS:nqueens_objects>)
nqueens_configure(nqueens_program)
set_target_properties(nqueens_program PROPERTIES OUTPUT_NAME nqueens)

# The checker of proofs is one file, and takes nothing from the library.
add_executable(nqueens_verify ${src}/verify/verify.c)
nqueens_configure(nqueens_verify)
set_target_properties(nqueens_verify PROPERTIES OUTPUT_NAME nqueens-verify INCLUDE_DIRECTORIES "")
if(top_level AND multi_config) # where the README says that they are
  set_target_properties(nqueens_program nqueens_verify PROPERTIES RUNTIME_OUTPUT_DIRECTORY_RELEASE "${PROJECT_BINARY_DIR}")
endif()
target_link_libraries(nqueens_program PRIVATE ${thread_flags})
target_link_options(nqueens_program PRIVATE ${program_link_options})
