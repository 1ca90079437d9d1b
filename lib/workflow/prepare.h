#pragma once

#include "workflow/draft.h"

// Lays a caller's options, which may be NULL, over the defaults, and checks them.
VRRIGI_CHECKED vrrig_result vrrigi_prepare_desc_read(const vrrig_prepare_desc *given, vrrig_prepare_desc *out,
                                                     vrrig_error *error);

// As vrrigi_document_add_secondary(), on the draft itself.
VRRIGI_CHECKED vrrig_result vrrigi_draft_add_secondary(vrrigi_job *job, vrrig_model *draft, bool insists);
