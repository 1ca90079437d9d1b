#pragma once

#include <vrrig/workflow.h>

#include "core/job.h"

// Rigs the model's mesh, along the axes of its format unless the options give any. The job holds the rig.
VRRIGI_CHECKED vrrig_result vrrigi_model_find_rig(vrrigi_job *job, const vrrig_model *model,
                                                  const vrrig_rig_desc *given, vrrig_rig **out);
