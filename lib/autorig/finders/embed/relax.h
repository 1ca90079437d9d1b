// Continuous refinement of an embedding: bones slide to the middle of the shape, keeping the template's look.
#pragma once

#include "autorig/finders/embed/template.h"
#include "autorig/finders/solid/shape.h"

// Moves `positions`, one for each of the template's joints and in the view's space. Those marked in `held` stay.
VRRIGI_CHECKED vrrig_result vrrigi_relax(vrrigi_job *job, const vrrigi_view *view, const vrrigi_template *model,
                                         const bool *held, v3 *positions);
