#pragma once

#include "cli.h"

// Takes a dressed doll from a bare mesh to a walk with swinging hair, and writes it and a picture of each stage.
vrrig_result demo_doll(cli *c, uint32_t detail, const char *model_path, const char *picture_path);
