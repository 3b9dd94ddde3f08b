# Selects the source package for the calls that follow. Sets `source` to its folder and `version`
# to its version, and installs its licences.
macro(use_source package)
  set(source "${SOURCES}/${package}")
  file(STRINGS "${source}.version" version)
  string(REPLACE "." ";" version_parts "${version}.0")
  list(GET version_parts 0 version_major)
  list(GET version_parts 1 version_minor)
  list(GET version_parts 2 version_patch)
  # Debian's copyright file only points to the text of a common licence, so upstream's goes too.
  find_sources(licenses debian/copyright COPYING* LICENSE* docs/FTL.TXT)
  if(NOT licenses)
    message(FATAL_ERROR "${package} has no licence file")
  endif()
  install(FILES ${licenses} DESTINATION share/licenses/${package})
endmacro()

# Sets `result` to the files of the selected source package that match the patterns.
function(find_sources result)
  list(TRANSFORM ARGN PREPEND "${source}/")
  file(GLOB files LIST_DIRECTORIES false ${ARGN})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Installs the headers that match the patterns in include/FOLDER.
function(install_headers folder)
  find_sources(headers ${ARGN})
  install(FILES ${headers} DESTINATION include/${folder})
endfunction()

# Builds and installs libNAME.a from the selected source package.
#   SOURCES, INCLUDES  patterns and folders within the package
#   DEFINES            definitions for building the library
#   PUBLIC_DEFINES     definitions for the library and for its users
#   PKG_CONFIG         the names of its pkg-config files
#   HEADER_FOLDER      a folder under include/ that its users search too
#   REQUIRES, LIBS     the pkg-config packages and link flags that it needs
# There are no shared libraries, so nothing is private and `pkg-config --static` is not needed.
function(add_port_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" HEADER_FOLDER
                        "SOURCES;INCLUDES;DEFINES;PUBLIC_DEFINES;PKG_CONFIG;REQUIRES;LIBS")
  find_sources(files ${arg_SOURCES})
  add_library(${name} STATIC ${files})
  list(TRANSFORM arg_INCLUDES PREPEND "${source}/")
  target_include_directories(${name} PUBLIC ${arg_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES} PUBLIC ${arg_PUBLIC_DEFINES})
  install(TARGETS ${name} ARCHIVE DESTINATION lib)

  list(TRANSFORM arg_PUBLIC_DEFINES PREPEND -D OUTPUT_VARIABLE cflags)
  if(arg_HEADER_FOLDER)
    list(PREPEND cflags "-I\${includedir}/${arg_HEADER_FOLDER}")
  endif()
  list(JOIN cflags " " cflags)
  list(JOIN arg_REQUIRES " " requires)
  list(JOIN arg_LIBS " " libs)
  foreach(package IN LISTS arg_PKG_CONFIG)
    file(WRITE "${PROJECT_BINARY_DIR}/${package}.pc" "\
prefix=\${pcfiledir}/../..
libdir=\${prefix}/lib
includedir=\${prefix}/include

Name: ${package}
Description: Static build of ${name}
Version: ${version}
Requires: ${requires}
Libs: -L\${libdir} -l${name} ${libs}
Cflags: -I\${includedir} ${cflags}
")
    install(FILES "${PROJECT_BINARY_DIR}/${package}.pc" DESTINATION lib/pkgconfig)
  endforeach()
endfunction()
