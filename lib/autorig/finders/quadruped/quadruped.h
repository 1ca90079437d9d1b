// The quadruped template.
#pragma once

#include "autorig/finders/finder.h"

VRRIGI_CHECKED vrrigi_finder vrrigi_quadruped_find;
