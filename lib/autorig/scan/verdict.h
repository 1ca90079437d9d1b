// How far to trust a fit.
#pragma once

#include "autorig/scan/align.h"

// Sets the confidence and the doubt, and a confidence for each of the model's joints, which the job holds.
VRRIGI_CHECKED vrrig_result vrrigi_alignment_judge(vrrigi_job *job, const vrrigi_alignment *alignment,
                                                   vrrigi_findings *found);
