#include "forge.h"

static void put_file(vrrigi_writer *writer, vrrig_network_kind kind, const forged_entry *entries, float largest)
{
    vrrigi_random random = {5};
    uint32_t count = 0;
    while (entries[count].name)
        count++;
    vrrigi_put_array(writer, "VRNN", 4, 1);
    vrrigi_put_array(writer, (uint32_t[]){1, kind, count}, 3, 4);
    for (const forged_entry *e = entries; e->name; e++) {
        char name[52] = {0};
        memcpy(name, e->name, strlen(e->name) + 1);
        vrrigi_put_array(writer, name, sizeof name, 1);
        vrrigi_put_array(writer, (uint32_t[]){e->side, e->inputs, e->outputs}, 3, 4);
        for (uint32_t i = 0; i < e->outputs * (e->side ? 2 : 1); i++)
            vrrigi_put_array(writer, &(float){random_between(&random, -largest, largest)}, 1, 4);
        for (uint32_t i = 0; i < e->side * e->side * e->inputs * e->outputs; i++)
            vrrigi_put_array(writer, &(uint8_t){(uint8_t)random_bits(&random)}, 1, 1);
    }
    vrrigi_put_u32(writer, 0);
}

forged_file forge_file(vrrig_network_kind kind, const forged_entry *entries, float largest)
{
    vrrigi_writer writer = {0};
    put_file(&writer, kind, entries, largest);
    writer = (vrrigi_writer){TEST_ARRAY(uint8_t, (size_t)writer.size), 0};
    put_file(&writer, kind, entries, largest);
    vrrigi_stored_seal(writer.bytes, (size_t)writer.size);
    return (forged_file){writer.bytes, (size_t)writer.size};
}

const vrrig_network *forge_network(vrrig_network_kind kind, const forged_entry *entries, float largest)
{
    const forged_file file = forge_file(kind, entries, largest);
    vrrig_network *network;
    ASSERT_OK(vrrig_network_decode(context, file.bytes, file.size, &network, &error));
    return test_keep(network);
}
