#include "weights/bind/report.h"

#include "core/abi.h"

struct vrrig_bind_report {
    vrrigi_handle handle;
    uint32_t count;
    vrrig_piece *pieces;
};

static vrrig_piece describe_piece(const vrrig_weights *weights, const uint32_t *vertices, uint32_t count,
                                  uint8_t source)
{
    vrrigi_mix sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        const vrrigi_mix mix = vrrigi_mix_load(weights, vertices[i]);
        vrrigi_mix_add_scaled(&sum, &mix, 1);
    }
    return (vrrig_piece){vertices[0], count, source, sum.items[0].joint, sum.items[0].weight / (float)count};
}

vrrig_result vrrigi_bind_report_create(vrrigi_job *job, const vrrigi_surface *surface, const uint8_t *sources,
                                       const vrrig_weights *weights, vrrig_bind_report **out)
{
    uint32_t *pieces, count = 0;
    vrrigi_groups by_piece;
    VRRIGI_SCRATCH(job, pieces, surface->mesh_vertex_count);
    for (uint32_t v = 0; v < surface->mesh_vertex_count; v++)
        pieces[v] = surface->pieces[surface->welded[v]];
    VRRIGI_TRY(vrrigi_groups_build(job, pieces, surface->mesh_vertex_count, surface->piece_count, &by_piece));
    for (uint32_t piece = 0; piece < surface->piece_count; piece++)
        count += sources[piece] != VRRIGI_PIECE_SEEN;

    vrrig_bind_report *report;
    VRRIGI_NEW_HANDLE(job, report);
    VRRIGI_OWNED(job, report, report->pieces, count);
    for (uint32_t piece = 0; piece < surface->piece_count; piece++) {
        const uint32_t first = by_piece.starts[piece];
        if (sources[piece] != VRRIGI_PIECE_SEEN)
            report->pieces[report->count++] =
                describe_piece(weights, by_piece.members + first, by_piece.starts[piece + 1] - first, sources[piece]);
    }
    *out = report;
    return VRRIG_OK;
}

void vrrig_bind_report_destroy(vrrig_bind_report *report)
{
    vrrigi_release(report);
}

uint32_t vrrig_bind_report_piece_count(const vrrig_bind_report *report)
{
    return report ? report->count : 0;
}

vrrig_result vrrig_bind_report_get_pieces(const vrrig_bind_report *report, vrrig_piece *out, uint32_t capacity,
                                          vrrig_error *error)
{
    VRRIGI_REQUIRE(error, report);
    return vrrigi_array_write(out, capacity, 0, report->pieces, report->count, sizeof *out, "pieces", error);
}
