// One file for the runner, so that every flow shares a server and a browser.
import "./rig.flow.ts";
import "./markers.flow.ts";
import "./opening.flow.ts";
import "./history.flow.ts";
import "./download.flow.ts";
import "./pose.flow.ts";
import "./phone.flow.ts";
import "./sketch.flow.ts";
import "./replay.flow.ts";
import "./mirror.flow.ts";
