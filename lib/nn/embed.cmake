# cmake -DNETWORK=FILE -DSOURCE=FILE -P embed.cmake writes a network file as the C array vrrigi_NAME_network.
get_filename_component(name ${NETWORK} NAME_WE)
file(READ ${NETWORK} bytes HEX)
string(REPEAT "." 64 line)
string(REGEX REPLACE "${line}" "\\0\n" bytes "${bytes}")
string(REGEX REPLACE "[0-9a-f]." "0x\\0," bytes "${bytes}")
file(WRITE ${SOURCE} "#include <stdint.h>\n_Alignas(64) const uint8_t vrrigi_${name}_network[] = {\n${bytes}};\n")
