// VRM's lookAt and firstPerson.
#pragma once

#include <vrrig/view.h>

#include "io/gltf/scene.h"

// Lays what the asset says over `desc`.
void vrrigi_vrm_read_gaze(const json_t *root, vrrig_gaze_desc *desc);

// Gives a new avatar the default gaze, from between its eyes.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_write_gaze(vrrigi_gltf *gltf, const vrrig_skeleton *skeleton);

// In a byte for each vertex, shows or hides the meshes that the asset says the wearer should always or never see.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_annotate(const vrrigi_gltf_scene *scene, uint8_t *shown);
