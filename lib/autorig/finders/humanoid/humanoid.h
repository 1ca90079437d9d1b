// A humanoid by whichever finder the options choose, with what is the same for both.
#pragma once

#include "autorig/finders/solid/layout.h"

VRRIGI_CHECKED vrrigi_finder vrrigi_humanoid_finder;

// Hints go by VRM's names; one that names no bone is passed over.
VRRIGI_CHECKED vrrigi_layout_fn vrrigi_humanoid_layout;
