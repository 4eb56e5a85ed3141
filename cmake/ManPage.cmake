# Writes ${page} from ${prose}, with the program's own --help for @help@, so that they cannot differ.

execute_process(COMMAND ${program} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "^.*Usage: [^\n]*\n" "\n" help "${help}")
string(REPLACE "\\" "\\e" help "${help}")
string(REPLACE "-" "\\-" help "${help}")
# A heading begins a line. A flag is indented by two, and its meaning follows a wider gap.
string(REGEX REPLACE "\n([A-Z][^\n]*):\n" "\n.SS \\1\n" help "${help}")
string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)" "\n.TP\n\\\\fB\\1\\\\fR  " help "${help}")
string(REGEX REPLACE "[ \n]*  +" "\n\\\\&" help "${help}")
string(REGEX REPLACE "\n+" "\n" help "${help}")
string(STRIP "${help}" help)

cmake_path(REMOVE_EXTENSION page LAST_ONLY OUTPUT_VARIABLE plain)
configure_file(${prose} ${plain} @ONLY)
file(ARCHIVE_CREATE OUTPUT ${page} PATHS ${plain} FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
