// Fits a skeleton of the user's, keeping its joints, names, hierarchy and the roll of its axes.
#pragma once

#include "autorig/finders/finder.h"

VRRIGI_CHECKED vrrigi_finder vrrigi_custom_find;
