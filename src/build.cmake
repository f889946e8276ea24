# The library and the program.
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

# Every C file of a folder is built, but for the vector kernels and the other platforms.
file(GLOB library_sources CONFIGURE_DEPENDS RELATIVE "${src}" "${src}/*/*.c")
list(FILTER library_sources EXCLUDE REGEX "^cli/")
list(APPEND library_sources
     count/kernels/portable.c platform/${platform}/files.c platform/${platform}/threads.c)
file(GLOB program_sources CONFIGURE_DEPENDS RELATIVE "${src}" "${src}/cli/*.c")
list(APPEND program_sources platform/${platform}/console.c)

# A vector kernel is compiled for its instruction set alone; count/dispatch.c picks at run time.
function(nqueens_add_kernel name condition)
  string(TOUPPER ${name} upper)
  check_c_source_compiles("#if !(${condition})\n#error\n#endif\nint main(void) { return 0; }"
                          NQUEENS_TARGETS_${upper})
  if(NQUEENS_TARGETS_${upper})
    set(library_sources ${library_sources} count/kernels/${name}.c PARENT_SCOPE)
    set(definitions ${definitions} NQ_HAVE_${upper} PARENT_SCOPE)
    set_property(SOURCE ${src}/count/kernels/${name}.c PROPERTY COMPILE_OPTIONS ${ARGN})
  endif()
endfunction()

set(definitions)
if(NQUEENS_ISO_C)
  set(definitions NQ_ISO_C)
elseif(gnu_like)
  # Left alone, the compiler turns the kernels' table look-ups into slower vector gathers.
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt -fno-tree-vectorize)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # GCC does not align 32-byte stack slots on Windows (its bug 54412).
    list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
  endif()
  nqueens_add_kernel(avx2 "defined(__x86_64__)" ${avx2_flags})
  nqueens_add_kernel(avx512 "defined(__x86_64__) && (__GNUC__ >= 8 || __clang_major__ >= 8)"
                     ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512bitalg)
  nqueens_add_kernel(neon "defined(__aarch64__) && defined(__AARCH64EL__)" -fno-tree-vectorize)
endif()
list(TRANSFORM library_sources PREPEND "${src}/")
list(TRANSFORM program_sources PREPEND "${src}/")

function(nqueens_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
                                             C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE "${src}" "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(${target} PRIVATE ${definitions})
  if(gnu_like AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    target_compile_options(${target} PRIVATE -O3) # inside a project that chose no build type
  endif()
  if(gnu_like AND NQUEENS_STRICT)
    target_compile_options(${target} PRIVATE -Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow
      -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wvla -Wundef
      -Wformat-security -Wdouble-promotion)
  endif()
endfunction()

# The program always holds its own copy of the library, so that it needs only the C library.
add_library(nqueens_objects OBJECT ${library_sources})
nqueens_configure(nqueens_objects)
set_target_properties(nqueens_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(BUILD_SHARED_LIBS)
  add_library(nqueens_library SHARED ${library_sources})
  nqueens_configure(nqueens_library)
  target_compile_definitions(nqueens_library PRIVATE NQ_BUILDING_SHARED)
else()
  add_library(nqueens_library STATIC $<TARGET_OBJECTS:nqueens_objects>)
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
target_link_libraries(nqueens_program PRIVATE ${thread_flags})
