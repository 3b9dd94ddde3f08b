# What `cmake --install` copies, and the two Debian packages that `cpack` makes of it.
include(GNUInstallDirs)

# A program, and its page from docs/man with the options that its --help lists.
function(breakout_install program component)
  if(NOT TARGET ${program})
    return()
  endif()
  install(TARGETS ${program} COMPONENT ${component})
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(template ${PROJECT_SOURCE_DIR}/docs/man/${program}.6.in)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/man_page.cmake)
  set(page ${PROJECT_BINARY_DIR}/man/${program}.6)
  add_custom_command(
    OUTPUT ${page}.gz
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DVERSION=${PROJECT_VERSION}
            -DTEMPLATE=${template} -DPAGE=${page} -P ${script}
    DEPENDS ${program} ${template} ${script}
    VERBATIM)
  add_custom_target(${program}-page ALL DEPENDS ${page}.gz)
  install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT ${component})
endfunction()

# The browser client. Each package has a copy, since both serve it and neither needs the other.
set(BREAKOUT_SITE ${PROJECT_SOURCE_DIR}/build-web/site CACHE PATH "The built site to install")
function(breakout_install_site package component)
  install(DIRECTORY ${BREAKOUT_SITE}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/${package}/web
          COMPONENT ${component} OPTIONAL)
  install(CODE "
    if(NOT EXISTS \"${BREAKOUT_SITE}/index.html\")
      message(WARNING \"${package} gets no browser client: run scripts/build-web first.\")
    endif()" COMPONENT ${component})
endfunction()

breakout_install_site(breakout-server server)
breakout_install(breakout-server server)
breakout_install(breakout-bot server)
breakout_install(breakout-levels server)
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/breakout-server
        COMPONENT server)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # systemd looks in lib, whatever folder the system's libraries are in.
  install(FILES scripts/packaging/breakout.service DESTINATION lib/systemd/system COMPONENT server)
  install(FILES scripts/packaging/breakout.sysusers RENAME breakout.conf DESTINATION lib/sysusers.d
          COMPONENT server)
endif()

if(BREAKOUT_CLIENT)
  breakout_install(breakout client)
  breakout_install_site(breakout client)
  install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/breakout
          COMPONENT client)
  install(FILES scripts/packaging/breakout.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications
          COMPONENT client)
  string(TIMESTAMP release_date %Y-%m-%d UTC) # or the day of SOURCE_DATE_EPOCH
  set(metainfo ${PROJECT_BINARY_DIR}/org.breakout.Breakout.metainfo.xml)
  configure_file(scripts/packaging/breakout.metainfo.xml.in ${metainfo} @ONLY)
  install(FILES ${metainfo} DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo COMPONENT client)
  install(FILES docs/images/icon.png RENAME breakout.png
          DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps COMPONENT client)
  # A desktop finds who opens breakout:// links in an index, which a package manager keeps itself.
  install(CODE "
    if(\"\$ENV{DESTDIR}\" STREQUAL \"\" AND NOT CMAKE_INSTALL_PREFIX MATCHES _CPack_Packages)
      execute_process(COMMAND update-desktop-database
                      \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/applications\")
    endif()" COMPONENT client)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Breakout contributors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS lbreakouthd-data)
set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME breakout)
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "fonts-inter | fonts-dejavu-core")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "ca-certificates, fonts-inter")
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game: co-op and duels, alone, with bots or online.")
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME breakout-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, headless players and the level checker.")
include(CPack)
