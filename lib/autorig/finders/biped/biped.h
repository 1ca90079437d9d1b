// A humanoid by embedding: the template finds the limbs, then cross-sections and anatomy put VRM's joints in them.
#pragma once

#include "autorig/finders/solid/layout.h"

VRRIGI_CHECKED vrrigi_finder vrrigi_biped_find;

// Hints go by VRM's names; one that names no bone is passed over.
VRRIGI_CHECKED vrrigi_layout_fn vrrigi_biped_layout;
