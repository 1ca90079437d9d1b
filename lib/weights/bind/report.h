#pragma once

#include "weights/influence/scene.h"

// `sources` has a vrrig_piece_source, or VRRIGI_PIECE_SEEN, for each piece of the surface. The job holds the report.
VRRIGI_CHECKED vrrig_result vrrigi_bind_report_create(vrrigi_job *job, const vrrigi_surface *surface,
                                                      const uint8_t *sources, const vrrig_weights *weights,
                                                      vrrig_bind_report **out);
