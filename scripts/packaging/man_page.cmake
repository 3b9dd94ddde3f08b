# Writes PAGE.gz from TEMPLATE. Its options come from PROGRAM's --help, so the two always agree.
execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE help)
if(NOT help MATCHES "\nOptions:((\n  [^\n]*)+)")
  message(FATAL_ERROR "${PROGRAM} --help lists no options")
endif()
set(OPTIONS "${CMAKE_MATCH_1}")

# A row is two spaces, the flag and any value, then its help on the same line or the next.
string(REGEX REPLACE "\n  (--[^ ]+) ([^ \n]*)\n? +" "\n.TP\n\\\\fB\\1\\\\fR \\\\fI\\2\\\\fR\n"
       OPTIONS "${OPTIONS}")
string(REPLACE " \\fI\\fR" "" OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)

configure_file(${TEMPLATE} ${PAGE} @ONLY)
file(ARCHIVE_CREATE OUTPUT ${PAGE}.gz PATHS ${PAGE} FORMAT raw COMPRESSION GZip)
