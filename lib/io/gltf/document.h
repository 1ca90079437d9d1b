// One state of a model, which never changes: an edit works on a copy, and makes a new document of it.
#pragma once

#include "io/gltf/parts.h"

typedef struct vrrigi_document {
    vrrigi_handle handle;
    json_t *root;
    uint8_t *binary;
    size_t binary_size;
    const vrrig_mesh *mesh; // these three may be missing
    const vrrig_weights *weights;
    vrrigi_rigged_nodes armature;
    vrrigi_provenance provenance;
} vrrigi_document;

// The asset itself, only to be read.
vrrigi_gltf vrrigi_document_view(vrrigi_job *job, const vrrigi_document *document);

// A copy of the asset to change, and its scene as it is now.
VRRIGI_CHECKED vrrig_result vrrigi_document_edit(vrrigi_job *job, const vrrigi_document *document, vrrigi_gltf *gltf,
                                                 vrrigi_gltf_scene *scene);

// From here on, the job holds the document that comes out.

// Reads the mesh, the weights and, unless one is known, the skeleton.
VRRIGI_CHECKED vrrig_result vrrigi_document_create(vrrigi_gltf *gltf, vrrigi_rigged_nodes known, vrrigi_document **out);

// The same after an edit, whose leavings are removed first.
VRRIGI_CHECKED vrrig_result vrrigi_document_commit(vrrigi_gltf *gltf, vrrigi_rigged_nodes known, vrrigi_document **out);

// The edits of model.h. Rekeying replaces an animation's channels for the flagged joints.
VRRIGI_CHECKED vrrig_result vrrigi_document_add_clip(vrrigi_job *job, const vrrigi_document *old,
                                                     const vrrig_clip *clip, const char *name, vrrigi_document **out);
VRRIGI_CHECKED vrrig_result vrrigi_document_rekey(vrrigi_job *job, const vrrigi_document *old, uint32_t animation,
                                                  const vrrig_clip *clip, const bool *joints, vrrigi_document **out);
VRRIGI_CHECKED vrrig_result vrrigi_document_set_rig(vrrigi_job *job, const vrrigi_document *old,
                                                    const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                                                    const int32_t *sources, vrrigi_document **out);
VRRIGI_CHECKED vrrig_result vrrigi_document_set_rest_pose(vrrigi_job *job, const vrrigi_document *old,
                                                          const vrrig_transform *pose, vrrigi_document **out);
VRRIGI_CHECKED vrrig_result vrrigi_document_set_mesh(vrrigi_job *job, const vrrigi_document *old,
                                                     const vrrig_mesh *mesh, const uint32_t *sources,
                                                     vrrigi_document **out);

// Makes one skeleton of the copies that a body and its parts each carry. Where there are none, `out` is `old`.
VRRIGI_CHECKED vrrig_result vrrigi_document_merge_armatures(vrrigi_job *job, vrrigi_document *old,
                                                            vrrigi_document **out);

// Turns and scales the whole scene about the origin.
VRRIGI_CHECKED vrrig_result vrrigi_document_transform(vrrigi_job *job, const vrrigi_document *old, quat turn,
                                                      float factor, vrrigi_document **out);
