// A PNG of one or more panels, each a figure in a pose, all at one scale and over one floor.
#pragma once

#include "figure.h"

typedef struct panel {
    figure *body;
    figure_pose pose;
    figure_style style;
    const vrrig_recording *trackers; // shown as they are at the pose's time; may be NULL
    const vrrig_tracker *guide;      // a stage of the solver, shown through the skin; may be NULL
    float yaw, pitch;                // degrees, as in scene_camera
    float span;                      // 0 shows all; else the picture's height as a share of the figure's size,
    int32_t focus;                   // centred on this joint
    char caption[128];
} panel;

typedef struct sheet {
    const panel *panels;
    uint32_t count, columns;
    uint32_t width, height; // of each panel
} sheet;

// Writes the file whole or not at all.
vrrig_result sheet_save(cli *c, const sheet *layout, const char *path);
