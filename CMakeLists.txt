cmake_minimum_required(VERSION 3.18)
project(breakout VERSION 1.0.0 DESCRIPTION "Networked multiplayer Breakout" LANGUAGES C)

option(BREAKOUT_CLIENT "Build the SDL2 desktop client" ON)
option(BREAKOUT_TESTS "Build the tests and benchmarks" ON)
option(BREAKOUT_ASSERTS "Check preconditions, whatever the build type" ${BREAKOUT_TESTS})
option(BREAKOUT_WERROR "Treat warnings as errors" OFF)
option(BREAKOUT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(BREAKOUT_FUZZ "Build the libFuzzer targets (needs clang)" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(BREAKOUT_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wundef
                      $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
                      $<$<BOOL:${BREAKOUT_WERROR}>:-Werror>)
endif()
if(BREAKOUT_ASSERTS)
  add_compile_options(-UNDEBUG)
endif()
if(BREAKOUT_SANITIZE OR BREAKOUT_FUZZ)
  add_compile_options(-g -fsanitize=address,undefined -fno-sanitize-recover=all
                      $<$<BOOL:${BREAKOUT_FUZZ}>:-fsanitize=fuzzer-no-link>)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)

# A system library as the target dep::NAME, from the first of these pkg-config packages that exists.
function(breakout_dependency name)
  pkg_search_module(${name} QUIET IMPORTED_TARGET GLOBAL ${ARGN})
  if(NOT ${name}_FOUND)
    list(JOIN ARGN " or " packages)
    message(FATAL_ERROR "pkg-config cannot find ${packages}. Install it. ${dependency_advice}")
  endif()
  add_library(dep::${name} ALIAS PkgConfig::${name})
endfunction()

if(WIN32)
  set(BREAKOUT_SYSTEM windows) # the ending of the files that each system has its own of
  # Windows 10, C's own printf, and as few of windows.h's macros as may be.
  add_compile_definitions(_WIN32_WINNT=0x0A00 __USE_MINGW_ANSI_STDIO=1 WIN32_LEAN_AND_MEAN NOGDI
                          NOMINMAX)
  add_compile_options(-ffunction-sections)
  # The stack is as large as on Linux.
  add_link_options(-Wl,--gc-sections,--stack,8388608 $<$<CONFIG:Release>:-s>)
else()
  set(BREAKOUT_SYSTEM posix)
  link_libraries(m)
endif()

# Makes the present folder a library: client/core is the target client_core. USES names the folders
# directly below it. It may include those and all that they may, which scripts/check-layers checks.
function(breakout_library)
  cmake_parse_arguments(ARG "" "" "USES;LIBRARIES;SOURCES" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" name ${folder})
  list(TRANSFORM ARG_USES REPLACE "/" "_")
  if(ARG_SOURCES)
    add_library(${name} STATIC ${ARG_SOURCES})
    target_link_libraries(${name} PUBLIC ${ARG_USES} ${ARG_LIBRARIES})
  else()
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${ARG_USES} ${ARG_LIBRARIES})
  endif()
  set(folder_library ${name} PARENT_SCOPE)
endfunction()

# The present folder's main.c, with its library.
function(breakout_program name)
  add_executable(${name} main.c)
  target_link_libraries(${name} PRIVATE ${folder_library})
endfunction()

function(breakout_folders parent)
  foreach(folder ${ARGN})
    add_subdirectory(${parent}/${folder})
  endforeach()
endfunction()

# The pure folders, which every platform builds.
breakout_dependency(msgpack msgpack-c msgpack)
breakout_dependency(sodium libsodium)
breakout_dependency(utf8proc libutf8proc)
breakout_dependency(cjson libcjson)
breakout_folders(common base physics game levels ai platform)
breakout_folders(protocol transport codec snapshot messages replay)
breakout_folders(server match lobby)
breakout_folders(client view netcode core)

# Sockets, threads and files, which a browser lacks.
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  breakout_dependency(uv libuv)
  breakout_dependency(sqlite sqlite3)
  # Debian gives these no pkg-config file.
  foreach(name wslay http_parser mbedcrypto mbedx509 mbedtls)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(dep::${name} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(dep::${name} INTERFACE ${${name}_LIBRARY})
  endforeach()
  breakout_folders(common os)
  breakout_folders(protocol io)
  breakout_folders(server service dedicated)
  breakout_folders(client net bot levels)
  target_link_libraries(common_os PUBLIC Threads::Threads)
endif()

if(BREAKOUT_CLIENT)
  set(dependency_advice "Or pass -DBREAKOUT_CLIENT=OFF to build only the other programs.")
  breakout_dependency(qrencode libqrencode)
  breakout_dependency(sdl sdl2>=2.0.22)
  # SDL.h would include every vector intrinsic, which takes a third of the time to compile a screen.
  target_compile_definitions(PkgConfig::sdl INTERFACE SDL_DISABLE_IMMINTRIN_H)
  if(NOT EMSCRIPTEN)
    breakout_dependency(sdl_ttf SDL2_ttf>=2.20)
    breakout_dependency(fribidi fribidi)
  endif()
  breakout_folders(client gfx sound input ui board profile app screens)
  if(EMSCRIPTEN)
    breakout_folders(client web)
  else()
    breakout_folders(client desktop)
  endif()
  unset(dependency_advice)
endif()

if(WIN32)
  include(scripts/packaging/windows.cmake)
elseif(NOT EMSCRIPTEN)
  include(scripts/packaging/install.cmake)
endif()

if(BREAKOUT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
