#pragma once

#include "io/bytes.h"

VRRIGI_CHECKED vrrig_result vrrigi_base64_decode(vrrigi_job *job, const char *text, vrrigi_slice *out);
void vrrigi_base64_encode(vrrigi_bytes *bytes, vrrigi_slice data);
