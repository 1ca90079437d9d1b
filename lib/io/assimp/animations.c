// Assimp's animations, of nodes and of morph targets.
#ifdef VRRIGI_ASSIMP

#include "io/assimp/importer.h"
#include "io/gltf/scene.h"

// What Assimp says to assume where a file states no rate.
#define DEFAULT_TICKS_PER_SECOND 25

typedef struct converter {
    const vrrigi_importer *importer;
    json_t *animation;
    double ticks_per_second;
    double start; // in ticks; glTF has no times below 0
} converter;

// A channel's keys. Those that do not advance in time take the place of the one before.
typedef struct keys {
    uint32_t count, width;
    float *times, *values;
} keys;

static vrrig_result keys_begin(const converter *c, uint32_t most, uint32_t width, keys *out)
{
    vrrigi_job *job = c->importer->job;
    *out = (keys){.width = width};
    VRRIGI_TRY(vrrigi_gltf_spend(c->importer->gltf, (uint64_t)most * width * sizeof(float), "animations"));
    VRRIGI_SCRATCH(job, out->times, most);
    VRRIGI_SCRATCH(job, out->values, (size_t)most * width);
    return vrrigi_progress_pause(job);
}

// Returns where the key's value goes.
static float *keys_add(const converter *c, keys *k, double ticks)
{
    const float time = (float)((ticks - c->start) / c->ticks_per_second);
    if (k->count == 0 || time > k->times[k->count - 1])
        k->times[k->count++] = time;
    return k->values + (size_t)(k->count - 1) * k->width;
}

static vrrig_result keys_end(const converter *c, const keys *k, int32_t node, const char *path)
{
    vrrigi_gltf *gltf = c->importer->gltf;
    const uint32_t width = strcmp(path, "weights") == 0 ? 1 : k->width;
    if (k->count > 0) {
        const int32_t times = vrrigi_accessor_add_floats(gltf, k->times, k->count, 1, VRRIGI_USE_TIMES);
        const int32_t values =
            vrrigi_accessor_add_floats(gltf, k->values, k->count * (k->width / width), width, VRRIGI_USE_DATA);
        const int32_t sampler =
            vrrigi_gltf_append(gltf, c->animation, "samplers", json_pack("{sisi}", "input", times, "output", values));
        vrrigi_gltf_append(gltf, c->animation, "channels",
                           json_pack("{sis{siss}}", "sampler", sampler, "target", "node", node, "path", path));
    }
    vrrigi_scratch_free(gltf->job, k->times);
    vrrigi_scratch_free(gltf->job, k->values);
    return vrrigi_gltf_result(gltf);
}

static vrrig_result add_vectors(const converter *c, int32_t node, vrrigi_path path, const struct aiVectorKey *from,
                                uint32_t count)
{
    keys k;
    VRRIGI_TRY(keys_begin(c, count, 3, &k));
    for (uint32_t i = 0; i < count; i++)
        memcpy(keys_add(c, &k, from[i].mTime), &from[i].mValue, sizeof(v3));
    return keys_end(c, &k, node, vrrigi_path_name(path));
}

static vrrig_result add_transforms(const converter *c, int32_t node, const struct aiNodeAnim *from)
{
    keys k;
    VRRIGI_TRY(add_vectors(c, node, VRRIGI_TRANSLATION, from->mPositionKeys, from->mNumPositionKeys));
    VRRIGI_TRY(keys_begin(c, from->mNumRotationKeys, 4, &k));
    for (const struct aiQuatKey *key = from->mRotationKeys; key < from->mRotationKeys + from->mNumRotationKeys; key++) {
        const quat turn = quat_make(key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w);
        quat_store(keys_add(c, &k, key->mTime), quat_is_usable(turn) ? quat_unit(turn) : QUAT_IDENTITY);
    }
    VRRIGI_TRY(keys_end(c, &k, node, vrrigi_path_name(VRRIGI_ROTATION)));
    return add_vectors(c, node, VRRIGI_SCALE, from->mScalingKeys, from->mNumScalingKeys);
}

// A key names only the targets that have a key of their own then; the others are NaN. This fills in one target's.
static void interpolate_gaps(const keys *k, uint32_t target)
{
    float *column = k->values + target;
    const size_t step = k->width;
    for (size_t start = 0, end; start < k->count; start = end + 1) {
        for (end = start; end < k->count && isnan(column[end * step]);)
            end++;
        const size_t from = start > 0 ? start - 1 : end, to = end < k->count ? end : from;
        for (size_t i = start; i < end; i++) {
            const float part = to == from ? 0 : f_ramp(k->times[i], k->times[from], k->times[to]);
            column[i * step] = from < k->count ? f_lerp(column[from * step], column[to * step], part) : 0;
        }
    }
}

static vrrig_result add_morphs(const converter *c, int32_t node, const struct aiMeshMorphAnim *from)
{
    keys k;
    VRRIGI_TRY(keys_begin(c, from->mNumKeys, vrrigi_import_most_targets(c->importer, node)->mNumAnimMeshes, &k));
    for (size_t i = 0; i < (size_t)from->mNumKeys * k.width; i++)
        k.values[i] = NAN;
    for (const struct aiMeshMorphKey *key = from->mKeys; key < from->mKeys + from->mNumKeys; key++) {
        float *weights = keys_add(c, &k, key->mTime);
        for (unsigned i = 0; i < key->mNumValuesAndWeights; i++)
            if (key->mValues[i] < k.width)
                weights[key->mValues[i]] = (float)key->mWeights[i];
    }
    for (uint32_t target = 0; target < k.width; target++)
        interpolate_gaps(&k, target);
    return keys_end(c, &k, node, "weights");
}

// The channel has the node's name, which FBX follows with "*" and the number of a geometry.
static int32_t find_morphed_node(const vrrigi_importer *importer, struct aiString name)
{
    int32_t node = vrrigi_import_find_node(importer, name.data);
    char *star = strrchr(name.data, '*');
    if (node < 0 && star) {
        *star = '\0';
        node = vrrigi_import_find_node(importer, name.data);
    }
    const bool has_mesh = json_object_get(vrrigi_gltf_item(importer->gltf, "nodes", node), "mesh") != NULL;
    return has_mesh && vrrigi_import_most_targets(importer, node)->mNumAnimMeshes > 0 ? node : VRRIG_NONE;
}

static double find_start(const struct aiAnimation *from)
{
    double start = 0;
    for (unsigned i = 0; i < from->mNumChannels; i++) {
        const struct aiNodeAnim *channel = from->mChannels[i];
        start = fmin(start, channel->mNumPositionKeys ? channel->mPositionKeys[0].mTime : 0);
        start = fmin(start, channel->mNumRotationKeys ? channel->mRotationKeys[0].mTime : 0);
        start = fmin(start, channel->mNumScalingKeys ? channel->mScalingKeys[0].mTime : 0);
    }
    for (unsigned i = 0; i < from->mNumMorphMeshChannels; i++)
        start = fmin(start, from->mMorphMeshChannels[i]->mNumKeys ? from->mMorphMeshChannels[i]->mKeys[0].mTime : 0);
    return start;
}

// glTF allows an animation one channel for each thing. `taken` has a flag for each node.
static bool take_node(const vrrigi_importer *importer, int32_t node, const struct aiString *name, bool *taken)
{
    const bool is_free = node >= 0 && !taken[node];
    if (is_free)
        taken[node] = true;
    else
        vrrigi_warn(importer->job, "the keys of \"%.60s\" were left out: no one node answers to that name", name->data);
    return is_free;
}

vrrig_result vrrigi_import_animation(const vrrigi_importer *importer, const struct aiAnimation *from)
{
    vrrigi_gltf *gltf = importer->gltf;
    const int32_t index = vrrigi_gltf_add(gltf, "animations", json_object());
    const converter c = {importer, vrrigi_gltf_item(gltf, "animations", index),
                         from->mTicksPerSecond > 0 ? from->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND,
                         find_start(from)};
    bool *taken;
    VRRIGI_SCRATCH(importer->job, taken, 2 * (size_t)importer->node_count);
    vrrigi_gltf_set(gltf, c.animation, "name", vrrigi_gltf_name(gltf, from->mName.data));
    for (unsigned i = 0; i < from->mNumChannels; i++) {
        const int32_t node = vrrigi_import_find_node(importer, from->mChannels[i]->mNodeName.data);
        if (take_node(importer, node, &from->mChannels[i]->mNodeName, taken))
            VRRIGI_TRY(add_transforms(&c, node, from->mChannels[i]));
    }
    for (unsigned i = 0; i < from->mNumMorphMeshChannels; i++) {
        const int32_t node = find_morphed_node(importer, from->mMorphMeshChannels[i]->mName);
        if (take_node(importer, node, &from->mMorphMeshChannels[i]->mName, taken + importer->node_count))
            VRRIGI_TRY(add_morphs(&c, node, from->mMorphMeshChannels[i]));
    }
    vrrigi_scratch_free(importer->job, taken);
    return vrrigi_gltf_result(gltf);
}

#else
typedef int assimp_is_absent; // a file of C may not be empty
#endif
