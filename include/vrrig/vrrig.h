/** All of libvrrig. The conventions that its calls share are in core.h. */
#ifndef VRRIG_H
#define VRRIG_H

#include <vrrig/axes.h>
#include <vrrig/bind.h>
#include <vrrig/body.h>
#include <vrrig/clip.h>
#include <vrrig/core.h>
#include <vrrig/cursor.h>
#include <vrrig/edit.h>
#include <vrrig/files.h>
#include <vrrig/hands.h>
#include <vrrig/humanoid.h>
#include <vrrig/ik.h>
#include <vrrig/lod.h>
#include <vrrig/mannequin.h>
#include <vrrig/mesh.h>
#include <vrrig/model.h>
#include <vrrig/motion.h>
#include <vrrig/network.h>
#include <vrrig/packet.h>
#include <vrrig/paint.h>
#include <vrrig/parts.h>
#include <vrrig/poser.h>
#include <vrrig/recording.h>
#include <vrrig/rig.h>
#include <vrrig/roles.h>
#include <vrrig/silhouette.h>
#include <vrrig/skeleton.h>
#include <vrrig/sketch.h>
#include <vrrig/skin.h>
#include <vrrig/solver.h>
#include <vrrig/spring.h>
#include <vrrig/timeline.h>
#include <vrrig/transfer.h>
#include <vrrig/twist.h>
#include <vrrig/view.h>
#include <vrrig/wardrobe.h>
#include <vrrig/weights.h>
#include <vrrig/workflow.h>

#endif
