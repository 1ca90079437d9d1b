// Fits a skeleton of the user's, keeping its joints, names, hierarchy and the roll of its axes.
#pragma once

#include "autorig/finders/finder.h"

// Such a template is placed as the built-in humanoid is. An animal's rig may use a humanoid's names, and is none.
bool vrrigi_is_upright_humanoid(const vrrig_skeleton *skeleton);

VRRIGI_CHECKED vrrigi_finder vrrigi_custom_find;
