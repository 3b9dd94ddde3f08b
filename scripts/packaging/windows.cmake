# What only the Windows programs have: their resources, and the zip that `cpack` makes of them.
enable_language(RC)

set(icon ${PROJECT_BINARY_DIR}/breakout.ico)
set(manifest ${CMAKE_CURRENT_LIST_DIR}/program.manifest)
set(picture ${PROJECT_SOURCE_DIR}/docs/images/icon.png)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${picture})
if(${picture} IS_NEWER_THAN ${icon})
  execute_process(
    COMMAND /usr/bin/python3 -c "import sys, PIL.Image; PIL.Image.open(sys.argv[1]).save(sys.argv[2])"
            ${picture} ${icon}
    RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Could not make the icon. It needs python3-pil.")
  endif()
endif()

# The target PROGRAM-resources: an icon, version information and the manifest.
function(breakout_resources program description)
  set(script ${PROJECT_BINARY_DIR}/${program}.rc)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.rc.in ${script} @ONLY)
  set_source_files_properties(${script} PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")
  add_library(${program}-resources OBJECT ${script})
  set_target_properties(${program}-resources PROPERTIES COMPILE_OPTIONS "")
endfunction()

function(breakout_ship program description)
  breakout_resources(${program} "${description}")
  target_sources(${program} PRIVATE $<TARGET_OBJECTS:${program}-resources>)
  install(TARGETS ${program} DESTINATION .)
endfunction()

breakout_ship(breakout-server "Breakout server")
breakout_ship(breakout-bot "Breakout bots")
breakout_ship(breakout-levels "Breakout level checker")
# Windows' shells leave it to the program to expand *.txt.
target_link_options(breakout-levels PRIVATE -l:CRT_glob.o)

if(BREAKOUT_CLIENT)
  breakout_ship(breakout Breakout)
  set_target_properties(breakout PROPERTIES WIN32_EXECUTABLE ON)
  set(inter /usr/share/fonts/opentype/inter)
  install(FILES ${inter}/Inter-Regular.otf ${inter}/Inter-Bold.otf DESTINATION fonts)
  install(FILES /usr/share/doc/fonts-inter/copyright DESTINATION licenses/inter)
endif()

set(BREAKOUT_SITE ${PROJECT_SOURCE_DIR}/build-web/site CACHE PATH "The built site to install")
install(DIRECTORY ${BREAKOUT_SITE}/ DESTINATION web)

get_filename_component(libraries ${CMAKE_TOOLCHAIN_FILE} DIRECTORY)
install(DIRECTORY ${libraries}/share/licenses DESTINATION .)
install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION licenses/mingw-w64)
install(FILES /usr/share/common-licenses/LGPL-2.1 /usr/share/common-licenses/Apache-2.0
        DESTINATION licenses)
install(FILES LICENSE RENAME LICENSE.txt DESTINATION .)
pkg_check_modules(fribidi_source REQUIRED QUIET fribidi)
pkg_check_modules(qrencode_source REQUIRED QUIET libqrencode)
configure_file(${CMAKE_CURRENT_LIST_DIR}/README.txt.in README.txt @ONLY NEWLINE_STYLE CRLF)
install(FILES ${PROJECT_BINARY_DIR}/README.txt DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME breakout-${PROJECT_VERSION}-windows)
include(CPack)
