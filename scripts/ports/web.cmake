# The toolchain for the browser. build-libraries copies this file into the libraries' prefix, and
# that copy finds libraries there and never among the build machine's.
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
# Debian's Emscripten looks for its JavaScript optimiser's modules only where Debian's node does.
set(CMAKE_C_LINKER_LAUNCHER env NODE_PATH=/usr/share/nodejs)

list(PREPEND CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_LIST_DIR}")
set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_CURRENT_LIST_DIR}/lib/pkgconfig")
unset(ENV{PKG_CONFIG_PATH})
