# The static libraries of the browser and Windows ports. build-libraries runs this, with the source
# packages unpacked in SOURCES. The libraries' own build files are not used: their configure checks
# take longer than compiling does, and have known answers on these two platforms.
cmake_minimum_required(VERSION 3.18)
project(port_libraries C)
include(add_port_library.cmake)

# Not -fdata-sections: with MinGW it writes megabytes of libuv's zeroes into each program.
add_compile_options(-w -ffunction-sections)

if(WIN32)
  # SQLite is first because its one file takes longest to compile.
  use_source(sqlite3)
  execute_process(COMMAND make -f main.mk TOP=. BCC=cc sqlite3.c WORKING_DIRECTORY "${source}"
                  RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Could not generate sqlite3.c")
  endif()
  add_port_library(sqlite3 PKG_CONFIG sqlite3 SOURCES sqlite3.c DEFINES SQLITE_OMIT_LOAD_EXTENSION)
  target_compile_options(sqlite3 PRIVATE -O1) # compiles faster than -Os
  install_headers(. sqlite3.h)
endif()

use_source(libsdl2)
set(folders . atomic audio audio/disk audio/dummy cpuinfo dynapi events file haptic hidapi joystick
    libm locale misc power render render/opengles2 render/software sensor sensor/dummy stdlib thread
    timer video video/yuv2rgb)
if(WIN32)
  list(APPEND folders audio/directsound audio/wasapi audio/winmm joystick/hidapi
       joystick/virtual render/direct3d* render/opengl video/dummy)
  foreach(part core filesystem haptic joystick loadso locale misc power sensor thread timer video)
    list(APPEND folders ${part}/windows)
  endforeach()
  set(platform_arguments
      SOURCES src/thread/generic/SDL_syscond.c
      # Claims the Windows 8.1 SDK, because mingw-w64 10 has no windows.gaming.input.h.
      DEFINES _INC_WINSDKVER _WIN32_MAXVER=0x0603
      # A program keeps its own main, as on the other platforms.
      PUBLIC_DEFINES HAVE_LIBC=1 SDL_MAIN_HANDLED=
      LIBS -lwinmm -limm32 -lversion -lsetupapi -lole32 -loleaut32 -luuid -lgdi32)
else()
  list(APPEND folders */emscripten thread/generic timer/unix loadso/dlopen)
  # Leaves out Emscripten's own SDL 1, which would stand in for any missing function.
  set(platform_arguments LIBS -sUSE_SDL=0)
endif()
list(TRANSFORM folders REPLACE "(.+)" "src/\\1/*.c")
add_port_library(SDL2 PKG_CONFIG sdl2 HEADER_FOLDER SDL2 SOURCES ${folders}
                 INCLUDES include src/video/khronos ${platform_arguments})
install_headers(SDL2 include/*.h)

# FreeType reads TrueType and OpenType outlines only.
use_source(freetype)
file(WRITE "${source}/include/modules.h" "\
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
")
set(files base/ftsystem base/ftinit base/ftdebug base/ftbase base/ftbitmap base/ftglyph
    base/ftstroke base/ftmm autofit/autofit truetype/truetype cff/cff psaux/psaux psnames/psnames
    pshinter/pshinter sfnt/sfnt smooth/smooth gzip/ftgzip)
list(TRANSFORM files REPLACE "(.+)" "src/\\1.c")
add_port_library(freetype PKG_CONFIG freetype2 HEADER_FOLDER freetype2 SOURCES ${files}
                 INCLUDES include DEFINES FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<modules.h>")
install(DIRECTORY "${source}/include/" DESTINATION include/freetype2)

# Without HarfBuzz, so TTF_SetFontScriptName and TTF_SetFontDirection fail.
use_source(libsdl2-ttf)
add_port_library(SDL2_ttf PKG_CONFIG SDL2_ttf REQUIRES sdl2 freetype2 SOURCES SDL_ttf.c)
target_link_libraries(SDL2_ttf PRIVATE SDL2 freetype)
install_headers(SDL2 SDL_ttf.h)

use_source(libsodium)
set(VERSION ${version})
foreach(part MAJOR MINOR)
  file(STRINGS "${source}/configure.ac" line REGEX "^SODIUM_LIBRARY_VERSION_${part}=")
  string(REGEX MATCH "[0-9]+" SODIUM_LIBRARY_VERSION_${part} "${line}")
endforeach()
set(sodium src/libsodium)
configure_file("${source}/${sodium}/include/sodium/version.h.in"
               "${source}/${sodium}/include/sodium/version.h")
set(platform_arguments)
if(WIN32)
  set(platform_arguments DEFINES HAVE_TI_MODE LIBS -ladvapi32)
endif()
add_port_library(sodium PKG_CONFIG libsodium
  SOURCES ${sodium}/*/*.c ${sodium}/*/*/*.c ${sodium}/*/*/*/*.c ${sodium}/*/*/*/*/*.c
  INCLUDES ${sodium}/include ${sodium}/include/sodium
  DEFINES CONFIGURED NATIVE_LITTLE_ENDIAN PUBLIC_DEFINES SODIUM_STATIC ${platform_arguments})
target_compile_options(sodium PRIVATE -fno-strict-aliasing -fwrapv)
install_headers(. ${sodium}/include/sodium.h)
install_headers(sodium ${sodium}/include/sodium/*.h)

# Its pkg-config name is msgpack up to version 5, and msgpack-c from 6.
use_source(msgpack-c)
set(MSGPACK_ENDIAN_BIG_BYTE 0)
set(MSGPACK_ENDIAN_LITTLE_BYTE 1)
foreach(header sysdep.h pack_template.h)
  configure_file("${source}/cmake/${header}.in" "${source}/include/msgpack/${header}" @ONLY)
endforeach()
set(platform_arguments)
if(WIN32)
  # Its headers may swap bytes with Winsock's functions.
  set(platform_arguments LIBS -lws2_32)
endif()
add_port_library(msgpackc PKG_CONFIG msgpack msgpack-c SOURCES src/*.c INCLUDES include
                 ${platform_arguments})
install_headers(. include/msgpack.h)
install_headers(msgpack include/msgpack/*.h)

use_source(utf8proc)
add_port_library(utf8proc PKG_CONFIG libutf8proc SOURCES utf8proc.c PUBLIC_DEFINES UTF8PROC_STATIC)
install_headers(. utf8proc.h)

use_source(cjson)
add_port_library(cjson PKG_CONFIG libcjson HEADER_FOLDER cjson SOURCES cJSON.c
                 DEFINES ENABLE_LOCALES PUBLIC_DEFINES CJSON_HIDE_SYMBOLS)
install_headers(cjson cJSON.h)

use_source(qrencode)
add_port_library(qrencode PKG_CONFIG libqrencode
  SOURCES bitstream.c mask.c mmask.c mqrspec.c qrencode.c qrinput.c qrspec.c rsecc.c split.c
  DEFINES STATIC_IN_RELEASE=static HAVE_STRDUP=1 VERSION="${version}"
          MAJOR_VERSION=${version_major} MINOR_VERSION=${version_minor}
          MICRO_VERSION=${version_patch})
install_headers(. qrencode.h)

use_source(fribidi)
set(PACKAGE fribidi)
set(PACKAGE_NAME "GNU FriBidi")
set(FRIBIDI_VERSION ${version})
set(FRIBIDI_MAJOR_VERSION ${version_major})
set(FRIBIDI_MINOR_VERSION ${version_minor})
set(FRIBIDI_MICRO_VERSION ${version_patch})
set(FRIBIDI_INTERFACE_VERSION 4)
set(SIZEOF_INT 4)
configure_file("${source}/lib/fribidi-config.h.in" "${source}/lib/fribidi-config.h" @ONLY)
add_port_library(fribidi PKG_CONFIG fribidi HEADER_FOLDER fribidi SOURCES lib/*.c INCLUDES lib
  DEFINES HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS PUBLIC_DEFINES FRIBIDI_LIB_STATIC)
install_headers(fribidi lib/fribidi*.h)

if(WIN32)
  use_source(libuv1)
  add_port_library(uv PKG_CONFIG libuv SOURCES src/*.c src/win/*.c INCLUDES include src
    DEFINES WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0602
    LIBS -lpsapi -liphlpapi -luserenv -lws2_32 -ldbghelp -lole32)
  install(DIRECTORY "${source}/include/" DESTINATION include)

  use_source(wslay)
  set(PACKAGE_VERSION ${version})
  configure_file("${source}/lib/includes/wslay/wslayver.h.in"
                 "${source}/lib/includes/wslay/wslayver.h")
  add_port_library(wslay PKG_CONFIG libwslay SOURCES lib/*.c INCLUDES lib/includes
                   DEFINES HAVE_WINSOCK2_H LIBS -lws2_32)
  install_headers(wslay lib/includes/wslay/*.h)

  # Debian builds it lenient too, so both systems accept the same requests.
  use_source(http-parser)
  add_port_library(http_parser SOURCES http_parser.c DEFINES HTTP_PARSER_STRICT=0)
  install_headers(. http_parser.h)

  # Its files are split between three libraries, as in Debian's package.
  use_source(mbedtls)
  set(x509 library/x509*.c library/certs.c library/pkcs7.c library/pkcs11.c)
  set(tls library/ssl_*.c library/debug.c library/net_sockets.c)
  find_sources(crypto library/*.c)
  find_sources(not_crypto ${x509} ${tls})
  list(REMOVE_ITEM crypto ${not_crypto})
  string(REPLACE "${source}/" "" crypto "${crypto}")
  add_port_library(mbedcrypto SOURCES ${crypto} INCLUDES include library)
  add_port_library(mbedx509 SOURCES ${x509} INCLUDES include library)
  add_port_library(mbedtls SOURCES ${tls} INCLUDES include library)
  install(DIRECTORY "${source}/include/" DESTINATION include FILES_MATCHING PATTERN *.h)
endif()
