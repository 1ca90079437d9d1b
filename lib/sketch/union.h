// The surface round two solids.
#pragma once

#include "sketch/shell.h"

// Replaces `shell` by the union. The seam gets new vertices, which are free, and is left for remeshing. Hollows are
// filled. Fails with VRRIG_ERROR_UNSUITABLE if the two lie apart.
VRRIGI_CHECKED vrrig_result vrrigi_shell_unite(vrrigi_job *job, vrrigi_shell *shell, const vrrigi_shell *other);
