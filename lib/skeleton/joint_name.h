// What a joint's name says about it, in the spellings of the common tools.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum vrrigi_part {
    VRRIGI_PART_UNKNOWN,
    VRRIGI_PART_HIPS,
    VRRIGI_PART_SPINE,
    VRRIGI_PART_NECK,
    VRRIGI_PART_HEAD,
    VRRIGI_PART_JAW,
    VRRIGI_PART_EYE,
    VRRIGI_PART_SHOULDER, // a clavicle in some rigs and an upper arm in others
    VRRIGI_PART_ARM,      // any bone of one
    VRRIGI_PART_UPPER_ARM,
    VRRIGI_PART_LOWER_ARM,
    VRRIGI_PART_HAND,
    VRRIGI_PART_LEG, // any bone of one
    VRRIGI_PART_UPPER_LEG,
    VRRIGI_PART_LOWER_LEG,
    VRRIGI_PART_FOOT,
    VRRIGI_PART_TOES,
    VRRIGI_PART_PALM,
    VRRIGI_PART_FINGER, // told apart by a digit
    VRRIGI_PART_THUMB,
    VRRIGI_PART_INDEX,
    VRRIGI_PART_MIDDLE,
    VRRIGI_PART_RING,
    VRRIGI_PART_LITTLE,
} vrrigi_part;

typedef struct vrrigi_joint_name {
    vrrigi_part part;
    int side;       // VRRIGI_LEFT, VRRIGI_RIGHT, or VRRIG_NONE
    int digit;      // the first after the part's word, or VRRIG_NONE
    bool is_helper; // a control, an end marker, a twist joint: anything but the part itself
    bool is_twist;
} vrrigi_joint_name;

vrrigi_joint_name vrrigi_joint_name_read(const char *name);
