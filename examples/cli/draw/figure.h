// A character that can be posed and put in a scene.
#pragma once

#include "cli.h"
#include "scene.h"

// Borrows its handles. Either the mesh or the skeleton may be NULL, and the weights then are too.
typedef struct figure {
    const vrrig_mesh *mesh;
    const vrrig_skeleton *skeleton;
    const vrrig_weights *weights;
    uint32_t vertex_count, triangle_count, joint_count;
    float size;           // the longest side of its box at rest
    const vec3s *colours; // linear, for each vertex, in place of clay; NULL unless the caller sets them
    vrrig_palette *palette;
    vrrig_twister *twister; // made when a joint is first turned
    vrrig_transform *pose;
    vrrig_matrix *rest, *posed; // in model space
    scene_vertex *vertices;
    uint32_t *indices;
    uint16_t *joints;
    float *shares;
} figure;

// Degrees about the model's X, Y and Z at rest, or about the line from the joint's parent to the joint.
typedef struct figure_turn {
    int32_t joint;
    enum {
        TURN_X,
        TURN_Y,
        TURN_Z,
        TURN_ROLL
    } axis;
    float degrees;
} figure_turn;

typedef struct figure_pose {
    const vrrig_clip *clip; // NULL: at rest
    double time;
    const figure_turn *turns; // on top of that; twist joints follow them
    uint32_t turn_count;
} figure_pose;

typedef struct figure_style {
    enum {
        PAINT_CLAY,
        PAINT_WEIGHTS, // a hue for each joint
        PAINT_JOINT,   // one joint's weight, from blue to red
        PAINT_NOTHING
    } paint;
    int32_t joint;
    bool wire, skeleton;
} figure_style;

// Its memory lasts until the command returns.
vrrig_result figure_init(cli *c, figure *body, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                         const vrrig_weights *weights, vrrig_skinning skinning);

vrrig_result figure_set_pose(cli *c, figure *body, const figure_pose *pose);
vec3s figure_joint_position(const figure *body, int32_t joint);

// Without a mesh, it shows its skeleton whatever the style.
vrrig_result figure_add_to_scene(cli *c, figure *body, const figure_style *style, scene *world);

// A headset, controllers and pucks, for a frame of VRRIG_ROLE_COUNT trackers.
void figure_add_trackers(const vrrig_tracker *trackers, scene *world);

// A stick figure through the points of vrrig_solver_get_guide().
void figure_add_guide(const vrrig_tracker *points, float size, scene *world);
