# Writes vrrig.def, which names the calls that the library's sources define, so that one set of objects serves both the
# DLL and the static library. Only public calls start with "vrrig_".
set(exports)
list(FILTER sources EXCLUDE REGEX "[.]network[.]c$") # not written yet
foreach(source ${sources})
    file(STRINGS ${source} definitions REGEX "^[a-z].*[ *]vrrig_[a-z0-9_]+\\(|^vrrig_[a-z0-9_]+\\(")
    list(FILTER definitions EXCLUDE REGEX "^static")
    list(TRANSFORM definitions REPLACE "^([^(]*[ *])?(vrrig_[a-z0-9_]+)\\(.*" "\\2")
    list(APPEND exports ${definitions})
endforeach()
list(JOIN exports "\n" exports)
file(CONFIGURE OUTPUT vrrig.def CONTENT "EXPORTS\n${exports}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
