#include "io/format.h"

#define REFUSE(job) VRRIGI_FAIL((job)->error, VRRIG_ERROR_UNSUPPORTED, "this format is not read or written yet")

vrrig_result vrrigi_bvh_read(vrrigi_source *source, vrrig_skeleton **out_skeleton, vrrig_clip **out_clip)
{
    *out_skeleton = NULL;
    *out_clip = NULL;
    return REFUSE(source->job);
}
vrrig_result vrrigi_bvh_write(const vrrig_skeleton *skeleton, const vrrig_clip *clip, vrrigi_bytes *out)
{
    (void)skeleton;
    (void)clip;
    return REFUSE(out->job);
}
vrrig_result vrrigi_obj_read(vrrigi_source *source, vrrigi_gltf *gltf)
{
    (void)gltf;
    return REFUSE(source->job);
}
vrrig_result vrrigi_stl_read(vrrigi_source *source, vrrigi_gltf *gltf)
{
    (void)gltf;
    return REFUSE(source->job);
}
vrrig_result vrrigi_ply_read(vrrigi_source *source, vrrigi_gltf *gltf)
{
    (void)gltf;
    return REFUSE(source->job);
}
