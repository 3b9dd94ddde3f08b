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

# A system library as the target dep::NAME. Headers and files are searched for directly, since
# package and pkg-config names differ between releases of the same library.
function(breakout_dependency name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY NAMES ${ARGN} NAMES_PER_DIR REQUIRED)
  add_library(dep::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(dep::${name} INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(dep::${name} INTERFACE ${${name}_LIBRARY})
endfunction()

# A library of the desktop client that must be at least `version`, as the target dep::NAME.
function(breakout_client_dependency name package version)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${package}>=${version})
  if(NOT ${name}_FOUND)
    execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --modversion ${package} ERROR_QUIET
                    OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT found)
      set(found "none")
    endif()
    message(FATAL_ERROR "The desktop client needs ${package} ${version} or later, and pkg-config "
                        "found ${found}. Install it, or pass -DBREAKOUT_CLIENT=OFF to build the "
                        "other programs.")
  endif()
  add_library(dep::${name} ALIAS PkgConfig::${name})
endfunction()

find_package(Threads REQUIRED)
breakout_dependency(uv uv.h uv)
breakout_dependency(msgpack msgpack.h msgpack-c msgpackc)
breakout_dependency(sodium sodium.h sodium)
breakout_dependency(utf8proc utf8proc.h utf8proc)
breakout_dependency(cjson cjson/cJSON.h cjson)
breakout_dependency(sqlite sqlite3.h sqlite3)
breakout_dependency(civetweb civetweb.h civetweb)
if(UNIX)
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

breakout_folders(common base physics game levels ai os)
breakout_folders(protocol transport codec snapshot messages replay io)
breakout_folders(server match lobby service dedicated)
breakout_folders(client view netcode core net bot levels)
target_link_libraries(common_os PUBLIC Threads::Threads)

if(BREAKOUT_CLIENT)
  breakout_client_dependency(sdl sdl2 2.0.22)
  breakout_client_dependency(sdl_ttf SDL2_ttf 2.20)
  breakout_dependency(fontconfig fontconfig/fontconfig.h fontconfig)
  breakout_folders(client gfx sound input profile ui board app screens desktop)
endif()

include(scripts/package/install.cmake)

if(BREAKOUT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
