// The finder for any shape: whatever limbs its silhouettes show.
#pragma once

#include <vrrig/silhouette.h>

#include "autorig/finders/finder.h"

VRRIGI_CHECKED vrrigi_finder vrrigi_silhouette_find;
