// Smoothing as a least-squares mesh (Sorkine and Cohen-Or 2004).
#pragma once

#include "sketch/shell.h"

// Moves the free vertices so that the surface bends least, each held to its place the less the softer it is. Lowers
// the softness of thin parts.
VRRIGI_CHECKED vrrig_result vrrigi_fair(vrrigi_job *job, vrrigi_shell *shell);

// Remeshes and fairs by turns, for a part whose shape is far from where it will settle.
VRRIGI_CHECKED vrrig_result vrrigi_fair_and_remesh(vrrigi_job *job, vrrigi_shell *shell, uint32_t turns);
