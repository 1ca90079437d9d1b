// Even triangles by splitting, collapsing and flipping edges and sliding vertices (Botsch and Kobbelt 2004).
#pragma once

#include "sketch/shell.h"

// Works on the edges of the vertices that are not fixed, for at least `rounds`, and until few of them are too long.
VRRIGI_CHECKED vrrig_result vrrigi_remesh(vrrigi_job *job, vrrigi_shell *shell, uint32_t rounds);
