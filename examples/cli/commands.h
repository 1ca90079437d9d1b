// One function a command, each in the file of its name.
#pragma once

#include "cli.h"

vrrig_result cli_bind(cli *c);
vrrig_result cli_body(cli *c);
vrrig_result cli_convert(cli *c);
vrrig_result cli_demo(cli *c);
vrrig_result cli_edit(cli *c);
vrrig_result cli_evaluate(cli *c);
vrrig_result cli_info(cli *c);
vrrig_result cli_lod(cli *c);
vrrig_result cli_paint(cli *c);
vrrig_result cli_parts(cli *c);
vrrig_result cli_pose(cli *c);
vrrig_result cli_render(cli *c);
vrrig_result cli_reshape(cli *c);
vrrig_result cli_retarget(cli *c);
vrrig_result cli_rig(cli *c);
vrrig_result cli_simulate(cli *c);
vrrig_result cli_sketch(cli *c);
vrrig_result cli_track(cli *c);
vrrig_result cli_transfer(cli *c);
vrrig_result cli_twist(cli *c);
vrrig_result cli_weights(cli *c);
