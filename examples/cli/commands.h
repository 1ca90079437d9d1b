// One function a command, each in the file of its name.
#pragma once

#include "cli.h"

vrrig_result cli_convert(cli *c);
