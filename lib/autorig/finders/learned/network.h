// The finder's two networks, which mirror lib/nn/trainer/finder/model.py. A glance tells what a shape is and how it is
// turned; a look at an upright humanoid tells where its joints are.
#pragma once

#include "geometry/relief.h"
#include "nn/network.h"

#define VRRIGI_GLANCE_SIDE 48
#define VRRIGI_LOOK_SIDE 96
#define VRRIGI_MAP_SIDE 24
#define VRRIGI_MARKER_CHANNELS 16
#define VRRIGI_TURN_COUNT 24      // of a cube
#define VRRIGI_WHOLE_MARGIN 1.08f // a picture's span over the box of the shape

// A glance gives a score for each turn, and then one for each of these.
typedef enum vrrigi_kind {
    VRRIGI_KIND_HUMANOID,
    VRRIGI_KIND_QUADRUPED,
    VRRIGI_KIND_CREATURE, // of any other sort
    VRRIGI_KIND_THING,
    VRRIGI_KIND_COUNT
} vrrigi_kind;

// What a look finds.
enum {
    VRRIGI_SPOT_NECK,
    VRRIGI_SPOT_HEAD,
    VRRIGI_SPOT_CROWN,
    VRRIGI_SPOT_SHOULDER, // from here to the toe, on the left
    VRRIGI_SPOT_ELBOW,
    VRRIGI_SPOT_WRIST,
    VRRIGI_SPOT_FINGER_TIP,
    VRRIGI_SPOT_HIP,
    VRRIGI_SPOT_KNEE,
    VRRIGI_SPOT_ANKLE,
    VRRIGI_SPOT_TOE_TIP,
    VRRIGI_SPOTS_PER_SIDE = VRRIGI_SPOT_TOE_TIP - VRRIGI_SPOT_CROWN,
    VRRIGI_SPOT_COUNT = VRRIGI_SPOT_SHOULDER + 2 * VRRIGI_SPOTS_PER_SIDE
};

// Each spot's channels in a look's map: a score for being at this pixel, where exactly, and how far off that may be.
enum {
    VRRIGI_MAP_HEAT,
    VRRIGI_MAP_VOTE,
    VRRIGI_MAP_DOUBT = VRRIGI_MAP_VOTE + 3,
    VRRIGI_MAP_CHANNELS
};

// What a look says of the whole shape, each as the logarithm of the odds.
enum {
    VRRIGI_TRAIT_IS_HUMANOID,
    VRRIGI_TRAIT_HAS_PEDESTAL,
    VRRIGI_TRAIT_LACKS_ARM, // the left one, and then the right
    VRRIGI_TRAIT_LACKS_LEG = VRRIGI_TRAIT_LACKS_ARM + 2,
    VRRIGI_TRAIT_COUNT = VRRIGI_TRAIT_LACKS_LEG + 2
};

// The logarithm of the odds that a rig is good is a weighted sum of these.
enum {
    VRRIGI_EVIDENCE_ONE,
    VRRIGI_EVIDENCE_MEAN_ERROR,  // the logarithms of the errors that the limbs' joints are expected to have,
    VRRIGI_EVIDENCE_WORST_ERROR, // in percent of the size
    VRRIGI_EVIDENCE_SPREAD,      // and of how far the looks disagree
    VRRIGI_EVIDENCE_COUNT
};

#define VRRIGI_DEEPEST_STAGE 2

// Changes an image's width and scale, and then refines it.
typedef struct vrrigi_stage {
    vrrigi_layer enter, refine[VRRIGI_DEEPEST_STAGE];
    uint32_t depth;
} vrrigi_stage;

typedef struct vrrigi_networks {
    vrrigi_stage glance[4], down[5], up[3];
    vrrigi_layer verdict, markers, maps, traits;
    const float *evidence_weights;
} vrrigi_networks;

// `given` may be NULL, for the built-in network.
VRRIGI_CHECKED vrrig_result vrrigi_networks_open(const vrrigi_job *job, const vrrig_network *given,
                                                 vrrigi_networks *out);

// The job holds the results of both.
VRRIGI_CHECKED vrrig_result vrrigi_glance(vrrigi_job *job, const vrrigi_networks *networks, vrrigi_image relief,
                                          const float **out_scores);
VRRIGI_CHECKED vrrig_result vrrigi_look(vrrigi_job *job, const vrrigi_networks *networks, vrrigi_image relief,
                                        vrrigi_image markers, vrrigi_image *out_maps, const float **out_traits);

// The same spot on the other side.
static inline uint32_t vrrigi_spot_twin(uint32_t spot)
{
    return spot < VRRIGI_SPOT_SHOULDER   ? spot
           : spot <= VRRIGI_SPOT_TOE_TIP ? spot + VRRIGI_SPOTS_PER_SIDE
                                         : spot - VRRIGI_SPOTS_PER_SIDE;
}

static inline uint32_t vrrigi_spot_on(int side, uint32_t left)
{
    return left + (uint32_t)side * VRRIGI_SPOTS_PER_SIDE;
}
