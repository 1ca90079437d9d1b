// Shapes taken as they are: copied, or gathered into one character.
#include "sketch/edits.h"

static v3 reflect(v3 point, v3 normal, float distance)
{
    return v3_add_scaled(point, normal, 2 * (distance - v3_dot(point, normal)));
}

vrrig_result vrrigi_copy(vrrigi_job *job, const vrrigi_form *shape, const float *mirror, vrrigi_weighing *out)
{
    if (mirror && !(f_all_finite(mirror, 4) && isnormal(v3_length2(v3_load(mirror)))))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the mirror has no normal, or is NaN or infinite");
    VRRIGI_TRY(vrrigi_form_to_draft(job, shape, out));
    if (!mirror)
        return VRRIG_OK;
    const float length = v3_length(v3_load(mirror)), distance = mirror[3] / length;
    const v3 normal = v3_scale(v3_load(mirror), 1 / length);
    vrrigi_shell *shell = &out->shell;
    for (uint32_t k = 0; k < out->armature.count; k++)
        out->armature.knots[k].position = reflect(out->armature.knots[k].position, normal, distance);
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        shell->positions[v] = reflect(shell->positions[v], normal, distance);
    for (uint32_t *corners = shell->corners; corners < shell->corners + (size_t)3 * shell->triangle_count;
         corners += 3) {
        const uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
    return vrrigi_shell_close(job, shell);
}

typedef struct character {
    vrrig_mesh_desc mesh;
    v3 *positions, *normals;
    uint32_t *indices;
    vrrigi_armature armature;
    vrrig_weights *weights;
} character;

static void gather(character *c, const vrrigi_form *shape)
{
    const vrrig_mesh *mesh = shape->posed_mesh;
    const uint32_t first_vertex = c->mesh.vertex_count, first_joint = c->armature.count;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        vrrigi_influence influences[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(shape->weights, v, influences);
        for (uint32_t i = 0; i < count; i++)
            influences[i].joint += first_joint;
        vrrigi_weights_set(c->weights, first_vertex + v, influences, count);
        c->positions[first_vertex + v] = mesh->positions[v];
        c->normals[first_vertex + v] = mesh->normals[v];
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        c->indices[3 * c->mesh.triangle_count + i] = first_vertex + mesh->indices[i];
    for (uint32_t k = 0; k < shape->armature.count; k++) {
        vrrigi_knot *knot = &c->armature.knots[c->armature.count++];
        *knot = shape->armature.knots[k];
        knot->parent = k ? knot->parent + (int32_t)first_joint : first_joint ? 0 : VRRIG_NONE;
    }
    c->mesh.vertex_count += mesh->vertex_count;
    c->mesh.triangle_count += mesh->triangle_count;
}

vrrig_result vrrigi_extract(vrrigi_job *job, const vrrigi_form *const *shapes, uint32_t count, vrrig_mesh **mesh,
                            vrrig_skeleton **skeleton, vrrig_weights **weights)
{
    if (count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the sketch has no shapes");
    uint32_t vertex_count = 0, joint_count = count > 1;
    size_t triangle_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        vertex_count += shapes[i]->mesh->vertex_count;
        triangle_count += shapes[i]->mesh->triangle_count;
        joint_count += shapes[i]->armature.count;
    }
    character c = {.armature.count = count > 1};
    vrrig_mesh_desc_init(&c.mesh, sizeof c.mesh);
    VRRIGI_TRY(vrrigi_weights_allocate(job, vertex_count, joint_count, shapes[0]->weights->influences, &c.weights));
    VRRIGI_SCRATCH(job, c.positions, vertex_count);
    VRRIGI_SCRATCH(job, c.normals, vertex_count);
    VRRIGI_SCRATCH(job, c.indices, 3 * triangle_count);
    VRRIGI_SCRATCH(job, c.armature.knots, joint_count);
    c.armature.knots[0] = (vrrigi_knot){.parent = VRRIG_NONE, .name = "root"};
    for (uint32_t i = 0; i < count; i++)
        gather(&c, shapes[i]);
    c.mesh.positions = c.positions->raw;
    c.mesh.normals = c.normals->raw;
    c.mesh.indices = c.indices;
    *weights = c.weights;
    VRRIGI_TRY(vrrigi_mesh_create(job, &c.mesh, mesh));
    return vrrigi_armature_to_skeleton(job, &c.armature, skeleton);
}
