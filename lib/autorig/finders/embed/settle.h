// From an embedding to a layout, for a template of which nothing is known but its bones.
#pragma once

#include "autorig/finders/embed/embed.h"

// Takes the template's ends out to the skin, refines the joints, and evens out twins where the shape is symmetric.
// The layout has the template's joints, in their order.
VRRIGI_CHECKED vrrig_result vrrigi_settle(vrrigi_job *job, const vrrigi_shape *shape, const vrrigi_match *match,
                                          vrrigi_layout **out);

// Averages twins, and centres the joints between them, wherever the shape is symmetric. In the view's space.
void vrrigi_even_out(const vrrigi_view *view, const vrrigi_match *match, v3 *positions);
