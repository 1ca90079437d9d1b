// Generated from the headers by `python3 -m bindings.generator`.

import type { Opaque } from "./opaque.ts";
import type { In, Out, Progress } from "./shape.ts";

export const VERSION_MAJOR = 1;
export const VERSION_MINOR = 1;
export const VERSION_PATCH = 0;
/** The version of these headers, in the form that vrrig_version() returns. */
export const VERSION = 10100;
/** In place of an index: no such joint, parent or entry. */
export const NONE = -1;
export const MAX_THREADS = 64;
export const BONES_PER_SIDE = 24;
/** Sets of roles, as a bit 1 << role for each: the headset and controllers, and those with hips and feet. */
export const THREE_TRACKERS = 7;
export const SIX_TRACKERS = 63;
export const MAX_VERTICES = 50000000;
export const MAX_TRIANGLES = 100000000;
/** The most values that a layer may take or give. */
export const MAX_NETWORK_WIDTH = 4096;
export const MAX_JOINTS = 16384;
export const MAX_INFLUENCES = 8;
/** The most fingers on a hand, with the thumb. */
export const MAX_FINGERS = 5;
/** A joint whose confidence is below this deserves a look, and perhaps a hint. */
export const DOUBTFUL = 0.5;
export const MAX_BODY_EXAMPLES = 1000;
export const MAX_BODY_COMPONENTS = 200;
export const MAX_FRAMES = 10000000;
export const MAX_POSER_CHAINS = 120;
/** The most colliders, and the most entries in all the springs' lists of them. */
export const MAX_COLLIDERS = 4096;
export const MAX_SPRING_CONTACTS = 1000000;
/** In place of a spring's `center` joint: the model's own space. */
export const CENTER_MODEL = -2;
/** VRM's expressions for the eyes: lookLeft, lookRight, lookDown and lookUp. */
export const GAZE_EXPRESSION_COUNT = 4;
/** Limits, beside those of meshes, skeletons and clips. A file that is past one is refused before it is decoded. */
export const MAX_FILE_SIZE = 2000000000;
export const MAX_NODES = 250000;
export const MAX_JSON_DEPTH = 64;
/** One call may unpack, sample or copy VRRIG_FREE_EXPANSION bytes of a model, and VRRIG_MAX_EXPANSION more for each real byte of its files. Past that it gives VRRIG_ERROR_LIMIT, so a small file cannot cost much. */
export const FREE_EXPANSION = 64000000;
export const MAX_EXPANSION = 64;
export const TIMELINE_SLOTS = 16;
export const MAX_KEYS = 4096;
/** In place of a time: 0.4 s after the slot's last key, or 0 for its first. */
export const NEXT_KEY = -1;
/** The joints of OpenXR's XR_EXT_hand_tracking, in its order: palm, wrist, four for the thumb from metacarpal to tip, and five for each finger from index to little. A joint's -Z points along its bone and its +Y out of the nail. */
export const HAND_JOINT_COUNT = 26;
/** Thumb, index, middle, ring and little. */
export const FINGER_COUNT = 5;
/** Bytes in a packet without fingers, and with them. */
export const BODY_PACKET_SIZE = 80;
export const MAX_PACKET_SIZE = 112;
export const MAX_PART_SOURCES = 1000;
export const MAX_OUTLINE_POINTS = 100000;
export const MAX_SHAPES = 1024;
export const MAX_SHAPE_VERTICES = 500000;
export const MAX_SHAPE_JOINTS = 1024;
export const MAX_SOLVER_CAPSULES = 32;
/** The heel and the toe of the left foot, and of the right. */
export const PROBE_COUNT = 4;
export const MAX_TWIST_JOINTS = 8;
/** The capsules of a body: head, chest, belly and hips, and then upper arms, forearms, thighs and shins, left first. */
export const BODY_CAPSULE_COUNT = 12;

export const OK = 0;
/** A NULL, an option out of range, or handles that do not belong together. */
export const ERROR_ARGUMENT = 1;
/** Malformed input: NaN, an index out of range, a cycle, a damaged file. */
export const ERROR_DATA = 2;
/** The caller's buffer is too small. */
export const ERROR_CAPACITY = 3;
/** The allocator failed, or the context's memory limit was reached. */
export const ERROR_MEMORY = 4;
/** The input is larger than a stated limit. */
export const ERROR_LIMIT = 5;
/** The system could not read or write a file. */
export const ERROR_FILE = 6;
/** Well-formed input that uses a feature or version that the library lacks. */
export const ERROR_UNSUPPORTED = 7;
/** Well-formed input that does not suit the job: a chair as a humanoid. */
export const ERROR_UNSUITABLE = 8;
/** The progress callback asked to stop. */
export const ERROR_CANCELLED = 9;

export const BONE_HIPS = 0;
export const BONE_SPINE = 1;
export const BONE_CHEST = 2;
export const BONE_UPPER_CHEST = 3;
export const BONE_NECK = 4;
export const BONE_HEAD = 5;
export const BONE_JAW = 6;
export const BONE_LEFT_EYE = 7;
export const BONE_LEFT_UPPER_LEG = 8;
export const BONE_LEFT_LOWER_LEG = 9;
export const BONE_LEFT_FOOT = 10;
export const BONE_LEFT_TOES = 11;
export const BONE_LEFT_SHOULDER = 12;
export const BONE_LEFT_UPPER_ARM = 13;
export const BONE_LEFT_LOWER_ARM = 14;
export const BONE_LEFT_HAND = 15;
export const BONE_LEFT_THUMB_METACARPAL = 16;
export const BONE_LEFT_THUMB_PROXIMAL = 17;
export const BONE_LEFT_THUMB_DISTAL = 18;
export const BONE_LEFT_INDEX_PROXIMAL = 19;
export const BONE_LEFT_INDEX_INTERMEDIATE = 20;
export const BONE_LEFT_INDEX_DISTAL = 21;
export const BONE_LEFT_MIDDLE_PROXIMAL = 22;
export const BONE_LEFT_MIDDLE_INTERMEDIATE = 23;
export const BONE_LEFT_MIDDLE_DISTAL = 24;
export const BONE_LEFT_RING_PROXIMAL = 25;
export const BONE_LEFT_RING_INTERMEDIATE = 26;
export const BONE_LEFT_RING_DISTAL = 27;
export const BONE_LEFT_LITTLE_PROXIMAL = 28;
export const BONE_LEFT_LITTLE_INTERMEDIATE = 29;
export const BONE_LEFT_LITTLE_DISTAL = 30;
export const BONE_RIGHT_EYE = 31;
export const BONE_RIGHT_UPPER_LEG = 32;
export const BONE_RIGHT_LOWER_LEG = 33;
export const BONE_RIGHT_FOOT = 34;
export const BONE_RIGHT_TOES = 35;
export const BONE_RIGHT_SHOULDER = 36;
export const BONE_RIGHT_UPPER_ARM = 37;
export const BONE_RIGHT_LOWER_ARM = 38;
export const BONE_RIGHT_HAND = 39;
export const BONE_RIGHT_THUMB_METACARPAL = 40;
export const BONE_RIGHT_THUMB_PROXIMAL = 41;
export const BONE_RIGHT_THUMB_DISTAL = 42;
export const BONE_RIGHT_INDEX_PROXIMAL = 43;
export const BONE_RIGHT_INDEX_INTERMEDIATE = 44;
export const BONE_RIGHT_INDEX_DISTAL = 45;
export const BONE_RIGHT_MIDDLE_PROXIMAL = 46;
export const BONE_RIGHT_MIDDLE_INTERMEDIATE = 47;
export const BONE_RIGHT_MIDDLE_DISTAL = 48;
export const BONE_RIGHT_RING_PROXIMAL = 49;
export const BONE_RIGHT_RING_INTERMEDIATE = 50;
export const BONE_RIGHT_RING_DISTAL = 51;
export const BONE_RIGHT_LITTLE_PROXIMAL = 52;
export const BONE_RIGHT_LITTLE_INTERMEDIATE = 53;
export const BONE_RIGHT_LITTLE_DISTAL = 54;
export const BONE_COUNT = 55;

/** OpenXR's view pose: between the eyes, looking along its -Z. */
export const ROLE_HEAD = 0;
/** OpenXR's grip pose, like the right hand. */
export const ROLE_LEFT_HAND = 1;
export const ROLE_RIGHT_HAND = 2;
/** This and all that follow are strapped on at any offset and angle. */
export const ROLE_HIPS = 3;
export const ROLE_LEFT_FOOT = 4;
export const ROLE_RIGHT_FOOT = 5;
export const ROLE_CHEST = 6;
export const ROLE_LEFT_UPPER_ARM = 7;
export const ROLE_RIGHT_UPPER_ARM = 8;
export const ROLE_LEFT_UPPER_LEG = 9;
export const ROLE_RIGHT_UPPER_LEG = 10;
export const ROLE_LEFT_LOWER_ARM = 11;
export const ROLE_RIGHT_LOWER_ARM = 12;
export const ROLE_LEFT_LOWER_LEG = 13;
export const ROLE_RIGHT_LOWER_LEG = 14;
export const ROLE_COUNT = 15;

/** The value of OpenXR's XR_SPACE_LOCATION_ORIENTATION_VALID_BIT. */
export const TRACKED_ROTATION = 1;
/** The value of OpenXR's XR_SPACE_LOCATION_POSITION_VALID_BIT. */
export const TRACKED_POSITION = 2;
export const TRACKED_BOTH = 3;

/** The library's own: right-handed, +Y up, metres; a character faces +Z. */
export const AXES_GLTF = 0;
/** The same space, so that nothing changes. A device looks along its -Z. */
export const AXES_OPENXR = 1;
/** Left-handed, +Y up, metres: (-x, y, z). A character faces +Z, a device its +Z. */
export const AXES_UNITY = 2;
/** Left-handed, +Z up, centimetres: (x, z, y). A character faces +Y, a device its +X. */
export const AXES_UNREAL = 3;
export const AXES_COUNT = 4;

/** 3 floats. */
export const ATTRIBUTE_POSITION = 0;
/** 3 floats. */
export const ATTRIBUTE_NORMAL = 1;
/** 4 floats: a direction, and the sign of the bitangent. */
export const ATTRIBUTE_TANGENT = 2;
/** 2 floats. */
export const ATTRIBUTE_UV = 3;
export const ATTRIBUTE_COUNT = 4;

/** Proposes the untracked parts of a body: for vrrig_solver_desc. */
export const NETWORK_PRIOR = 1;
/** Shapes skin weights: for vrrig_bind_desc. */
export const NETWORK_BLEND = 2;
/** Recognises a shape, and finds a humanoid's joints: for vrrig_rig_desc. */
export const NETWORK_FINDER = 3;

/** Heat, reshaped by what riggers do at each joint and with loose pieces. The best. */
export const BIND_AUTO = 0;
/** Bone heat (Baran and Popovic 2007). The fastest. */
export const BIND_HEAT = 1;
/** Geodesic voxel binding (Dionne and de Lasa 2013). Fuses parts under two cells apart. */
export const BIND_VOXEL = 2;
export const BIND_METHOD_COUNT = 3;

/** It bends with the bound surface nearest to it. */
export const PIECE_FOLLOWS_SURFACE = 0;
/** It moves whole with that surface. */
export const PIECE_RIGID = 1;
/** No surface was bound, so it took the nearest bones, seen or not. */
export const PIECE_NEAREST_BONE = 2;

/** VRM 1.0's bones, with as many fingers as the hands have. */
export const TEMPLATE_HUMANOID = 0;
/** Spine, neck, head, tail and four legs. */
export const TEMPLATE_QUADRUPED = 1;
/** Whatever limbs the shape has. */
export const TEMPLATE_NONE = 2;
/** The caller's skeleton, whose joints, names and hierarchy are kept. */
export const TEMPLATE_CUSTOM = 3;

/** Find the skeleton alone. It then has no twist joints. */
export const RIG_NO_WEIGHTS = 1;
export const RIG_NO_FINGERS = 2;
export const RIG_NO_EYES = 4;
/** Give the best fit that there is, even to a shape that is unlike the template. */
export const RIG_FORCE = 8;
/** A hint on one side of a humanoid pins its twin too, unless that has its own. */
export const RIG_MIRROR_HINTS = 16;

/** The learned one, unless `penalty_weights` have been changed. */
export const FINDER_AUTO = 0;
/** A network, which tells limbs from hair, wings and clothes. */
export const FINDER_LEARNED = 1;
/** Pinocchio's search, which needs limbs that stand clear. */
export const FINDER_EMBEDDING = 2;

export const PENALTY_SHORT_CHAIN = 0;
export const PENALTY_JOINT_DIRECTION = 1;
export const PENALTY_ASYMMETRY = 2;
export const PENALTY_SHARED_PATH = 3;
export const PENALTY_RAISED_FOOT = 4;
export const PENALTY_COLLAPSED_CHAIN = 5;
export const PENALTY_BONE_DIRECTION = 6;
export const PENALTY_BLUNT_TIP = 7;
/** Two joints are close in the shape and far apart in the skeleton. */
export const PENALTY_SHORT_CUT = 8;
export const PENALTY_COUNT = 9;

/** From the soles to the crown. */
export const MEASURE_HEIGHT = 0;
/** Kilograms, at one a litre. */
export const MEASURE_WEIGHT = 1;
/** The girth 72 % of the way up from the hip joints to the shoulder joints. */
export const MEASURE_CHEST = 2;
/** 35 % of that way. */
export const MEASURE_WAIST = 3;
/** At the hip joints. */
export const MEASURE_HIPS = 4;
/** The girth 40 % of the way from the hip joint to the knee. */
export const MEASURE_THIGH = 5;
/** The girth 60 % of the way from the shoulder joint to the elbow. */
export const MEASURE_UPPER_ARM = 6;
/** From the shoulder joint, by the elbow, to the wrist. */
export const MEASURE_ARM_LENGTH = 7;
/** From the hip joint, by the knee, to the ankle. */
export const MEASURE_LEG_LENGTH = 8;
/** Between the shoulder joints. */
export const MEASURE_SHOULDERS = 9;
export const MEASURE_COUNT = 10;

/** Leaves the skeleton's names as they are, in place of giving it VRM's. */
export const BODY_KEEP_NAMES = 1;

/** Moves and turns the whole body, as far as the pinned ends allow. */
export const HANDLE_ROOT = 0;
/** A wrist, an ankle or a chain's end: the chain follows it. */
export const HANDLE_END = 1;
/** Swings an elbow, a knee or a chain's bulge round, and leaves the end in place. */
export const HANDLE_BEND = 2;
/** Points the chest, the head, a hand or a foot at itself. */
export const HANDLE_AIM = 3;

/** Pressing it takes the hovered handle, which follows the camera until it is let go. */
export const CURSOR_GRAB = 1;
/** While this is down too, the handle stays in place and turns as the camera turns. */
export const CURSOR_TURN = 2;

export const CURSOR_IDLE = 0;
/** The ball or the stick touches a handle. */
export const CURSOR_HOVERING = 1;
/** The first update of a drag. */
export const CURSOR_GRABBED = 2;
export const CURSOR_DRAGGING = 3;
/** The update in which the handle was let go. */
export const CURSOR_RELEASED = 4;

/** Moving or removing: also all that hangs from the joint. */
export const EDIT_SUBTREE = 1;
/** The position is an offset: from the parent when adding, else from the old place. */
export const EDIT_RELATIVE = 2;
/** Adding: the joint only shows where its parent's bone points. */
export const EDIT_NO_WEIGHT = 4;

/** hips, leftUpperArm, leftIndexProximal, leftLowerArmTwist */
export const NAMES_VRM = 0;
/** mixamorig:Hips, mixamorig:LeftArm, mixamorig:LeftHandIndex1 */
export const NAMES_MIXAMO = 1;
/** Hips, LeftUpperArm, LeftIndexProximal: those of HumanBodyBones */
export const NAMES_UNITY = 2;
/** pelvis, upperarm_l, index_01_l, lowerarm_twist_01_l */
export const NAMES_UNREAL = 3;
/** Hips, LeftArm, LeftHandIndex1: Mixamo's without the prefix, as in most BVH files */
export const NAMES_BVH = 4;

/** Those of model space: no joint is turned at rest, as in a BVH file or a normalised VRM. */
export const JOINT_AXES_MODEL = 0;
/** +Y along the bone, and +Z to the front, or upwards where the bone itself points to the front or back. A humanoid's are set as if it stood in a T-pose, so they do not depend on its rest pose. */
export const JOINT_AXES_BONE = 1;

export const GAZE_INWARDS = 0;
export const GAZE_OUTWARDS = 1;
export const GAZE_DOWN = 2;
export const GAZE_UP = 3;
export const GAZE_WAY_COUNT = 4;

/** Reading: told from the content. Saving: told from the extension, in any letter case. */
export const FORMAT_AUTO = 0;
export const FORMAT_GLB = 1;
/** Written as one file, with its data embedded. */
export const FORMAT_GLTF = 2;
/** Written as VRM 1.0; a VRM 0.x input stays 0.x. Needs a humanoid skeleton. */
export const FORMAT_VRM = 3;
/** Written as the skeleton and its last clip, or its rest pose where there is none. */
export const FORMAT_BVH = 4;
/** Read only, as are those below. */
export const FORMAT_OBJ = 5;
export const FORMAT_STL = 6;
export const FORMAT_PLY = 7;
/** These two are never told from the content, only from the extension: Assimp is for files that you trust, and for one thread at a time. */
export const FORMAT_FBX = 8;
export const FORMAT_COLLADA = 9;

/** FBX and COLLADA. */
export const READER_ASSIMP = 1;
/** Draco-compressed glTF. */
export const READER_DRACO = 2;

/** Lets a model name files outside its folder. The network is never reached. */
export const LOAD_OUTSIDE_FOLDER = 1;
/** Lifts the limit on expansion, for a file of your own. The context's memory limit still holds. */
export const LOAD_TRUSTED = 2;

/** +Y, except in a BVH file that clearly stands along +Z. */
export const UP_AUTO = 0;
export const UP_Y = 1;
/** The file's +Z becomes +Y, and its -Y becomes +Z. */
export const UP_Z = 2;

/** A new VRM avatar gets joints and springs for what hangs from it, as from vrrig_secondary_add(), unless this is set. */
export const SAVE_NO_SECONDARY = 1;

export const MANNEQUIN_SKIN = 0;
export const MANNEQUIN_HAIR = 1;
export const MANNEQUIN_DRESS = 2;
/** The collar, the stockings and the whites of the eyes. */
export const MANNEQUIN_WHITE = 3;
export const MANNEQUIN_RIBBON = 4;
export const MANNEQUIN_LEATHER = 5;
export const MANNEQUIN_IRIS = 6;
export const MANNEQUIN_MATERIAL_COUNT = 7;

/** With the head and the clavicles. */
export const PART_TORSO = 0;
export const PART_LEFT_ARM = 1;
export const PART_RIGHT_ARM = 2;
export const PART_LEFT_LEG = 3;
export const PART_RIGHT_LEG = 4;
export const PART_COUNT = 5;

/** Leaves the sources' names for the humanoid's bones, in place of VRM's. */
export const ASSEMBLY_KEEP_NAMES = 1;

/** Its ends lay apart, and were joined by a straight line. */
export const OUTLINE_CLOSED = 1;
/** It crossed itself; all that it surrounds was taken. */
export const OUTLINE_UNCROSSED = 2;
/** It pinched into lobes, as an 8 does, and was widened until they held together. */
export const OUTLINE_THICKENED = 4;

/** Both ends are rounded. */
export const CUT_SMOOTH = 0;
/** Both ends are flat. */
export const CUT_SHARP = 1;

/** The shape moves until its joint lies on the target's, and the two become one. */
export const MERGE_SNAP = 0;
/** The same, onto a new joint in the bone from `target_joint`'s parent to it. */
export const MERGE_SPLIT = 1;
/** Nothing moves. A new bone joins the two joints, and gets flesh where it has none. */
export const MERGE_CONNECT = 2;

/** Joins the last step if that posed the same shape, so that a whole drag is undone at once. */
export const SKETCH_POSE_CONTINUE = 1;

/** Linear blend: what glTF and most engines play. */
export const SKINNING_LINEAR = 0;
/** Dual quaternions: twists keep their girth, and bends bulge a little. */
export const SKINNING_DUAL_QUAT = 1;

/** A small recurrent network, trained on motion capture. */
export const ESTIMATOR_LEARNED = 0;
/** Rules: a wrist-driven elbow, a balance test and footsteps. */
export const ESTIMATOR_PROCEDURAL = 1;

/** Least squares for the trunk, and then the limbs in closed form. */
export const SOLVER_IK_PASSES = 0;
/** Spine, collarbones and limbs as one FABRIK tree. */
export const SOLVER_IK_FABRIK = 1;

/** Measured by a calibration with both hands. Without one it starts as TOUCH, and is learnt from the wrists. */
export const GRIP_AUTO = 0;
/** A tracked bare hand, as from vrrig_hands_find_grip(). */
export const GRIP_HAND = 1;
/** Quest and Rift. */
export const GRIP_TOUCH = 2;
/** Valve Index. */
export const GRIP_INDEX = 3;
/** Pico 4. */
export const GRIP_PICO = 4;
/** Vive wands. */
export const GRIP_WAND = 5;
/** Touch, by OpenVR's raw pose. */
export const GRIP_RAW_TOUCH = 6;
/** Just `grip_offset` and `grip_rotation`. AUTO is taken as this if either is not its default. */
export const GRIP_CUSTOM = 7;

/** Standing with the arms out and the palms down, anywhere and facing any way. Needs the headset. */
export const CALIBRATE_T_POSE = 0;
/** From `eye_height` alone; 0 goes back to the running estimate. */
export const CALIBRATE_HEIGHT = 1;
/** Sitting with the arms out. The avatar stands while the player sits; hip and leg trackers are ignored. */
export const CALIBRATE_SEATED = 2;

/** Hips, spine and chest, and where the hips are. */
export const REGION_TRUNK = 0;
/** With the neck. */
export const REGION_HEAD = 1;
export const REGION_LEFT_ARM = 2;
export const REGION_RIGHT_ARM = 3;
export const REGION_LEFT_LEG = 4;
export const REGION_RIGHT_LEG = 5;
export const REGION_COUNT = 6;

/** The game does not say. The solver guesses at travel from trackers that glide or fall over the stage. */
export const SUPPORT_UNKNOWN = 0;
/** On foot, and down a stair too. Legs that the game animates are set on the ground. */
export const SUPPORT_GROUND = 1;
/** Jumping, falling or flying. */
export const SUPPORT_AIR = 2;
/** Hanging by the hands, on a wall or a ladder. */
export const SUPPORT_CLIMB = 3;
export const SUPPORT_SEAT = 4;

export const POSTURE_STANDING = 0;
export const POSTURE_BENDING = 1;
export const POSTURE_SQUATTING = 2;
export const POSTURE_SITTING = 3;
export const POSTURE_LYING = 4;

/** On the ground now. */
export const FOOT_PLANTED = 1;
/** Came down in the last frame. */
export const FOOT_LANDED = 2;
/** Left the ground in the last frame. */
export const FOOT_LIFTED = 4;

/** What the estimator proposed, on the player's body. */
export const GUIDE_ESTIMATE = 0;
/** The trackers merged with that, on the avatar's body: what the pose tries to meet. */
export const GUIDE_GOALS = 1;

/** And all that is worn close to it. */
export const GARB_BODY = 0;
/** The head, and lower down the back. */
export const GARB_HAIR = 1;
/** A hat or horns: the head. */
export const GARB_HEADGEAR = 2;
/** Or the tails of a coat: the legs beneath it. */
export const GARB_SKIRT = 3;
/** The back. */
export const GARB_CAPE = 4;
/** The hips. */
export const GARB_TAIL = 5;
/** Or a pack, or anything else on the back: the chest. */
export const GARB_WING = 6;
/** The one hand that holds it. */
export const GARB_PROP = 7;
/** The topmost joint that deforms. */
export const GARB_PEDESTAL = 8;
/** A long one: the head. */
export const GARB_EAR = 9;
export const GARB_COUNT = 10;

/** Rests a humanoid in a T-pose, with its soles on the floor and its hips over the origin. Its joints get the model's axes, unless one of the next two flags is set. */
export const PREPARE_T_POSE = 1;
/** Gives the joints the options' `axes`. */
export const PREPARE_SET_AXES = 2;
/** Leaves the joints' axes as they are. */
export const PREPARE_KEEP_AXES = 4;
/** Gives a humanoid's joints the options' `names`. */
export const PREPARE_SET_NAMES = 8;
/** Adds joints and springs for what hangs, as vrrig_secondary_add() does. */
export const PREPARE_SECONDARY = 16;
/** vrrig_model_rig() adds those to a model that was read from a VRM, and takes out springs whose joints the new rig lacks, unless this is set. */
export const PREPARE_NO_SECONDARY = 32;

/** Scales, then rotates, then translates. A pose is one of these a joint, each relative to the joint's parent. */
export interface Transform {
  position: [number, number, number];
  /** A unit quaternion, x y z w. */
  rotation: [number, number, number, number];
  scale: [number, number, number];
}

/** A 4x4 matrix stored by columns, as in glTF, Unity and OpenGL: the translation is m[12] to m[14]. */
export interface Matrix {
  m: number[];
}

export interface ContextDesc {
  /** The caller's included. Default 0: one a processor, up to 16. No result depends on it. */
  threadCount: number;
  /** Bytes that the context's handles and calls may hold at once. Default 0: no limit. */
  memoryLimit: number;
}

/** One device's pose in the trackers' space, whose floor is y = 0. All zeros is a tracker that is not there. */
export interface Tracker {
  position: [number, number, number];
  rotation: [number, number, number, number];
  /** Other bits are ignored. */
  flags: number;
}

export interface RecordingDesc {
  frameCount: number;
  /** Seconds, one a frame, strictly rising. The steps may be uneven. */
  times: ArrayLike<number> | null;
  /** Frame after frame, VRRIG_ROLE_COUNT each. */
  trackers: In<Tracker> | null;
}

export interface MeshDesc {
  vertexCount: number;
  triangleCount: number;
  /** Bytes an index: 2, or the default 4. */
  indexSize: number;
  /** Three a triangle, counter-clockwise from outside. NULL: the vertices in order. */
  indices: ArrayBufferView | null;
  positions: ArrayLike<number> | null;
  /** May be NULL, like the tangents and UVs. */
  normals: ArrayLike<number> | null;
  tangents: ArrayLike<number> | null;
  uvs: ArrayLike<number> | null;
  positionStride: number;
  normalStride: number;
  tangentStride: number;
  uvStride: number;
}

export interface SkeletonDesc {
  jointCount: number;
  /** An earlier joint, or VRRIG_NONE for a root. */
  parents: ArrayLike<number> | null;
  /** Relative to the parent. Rotations are normalised. */
  rest: In<Transform> | null;
  /** UTF-8; they may repeat. A NULL name, or NULL for all, gives "joint0", ... */
  names: readonly (string | null)[] | null;
  /** 0 for a joint that takes no weight and only shows where bones point. NULL: all 1. */
  deforms: ArrayLike<number> | null;
  /** A joint or VRRIG_NONE for each vrrig_bone. NULL: found from names or shape. */
  humanoid: ArrayLike<number> | null;
}

export interface WeightsDesc {
  vertexCount: number;
  /** Of the skeleton that the joints belong to. */
  jointCount: number;
  /** Places a vertex, from 1 to VRRIG_MAX_INFLUENCES. Default 4. */
  influences: number;
  /** `influences` a vertex. A joint that is named twice gets the sum. */
  joints: ArrayLike<number> | null;
  /** `influences` a vertex, in any order and at any scale; none negative, not all 0. */
  weights: ArrayLike<number> | null;
  /** From one vertex to the next, like the weights' stride. */
  jointStride: number;
  weightStride: number;
}

export interface BindDesc {
  /** Default VRRIG_BIND_AUTO. */
  method: number;
  /** Weights a vertex, from 1 to VRRIG_MAX_INFLUENCES. Default 4. */
  maxInfluences: number;
  /** Auto and heat: from 0.01 to 100; four times it halves a blend's width. Default 1. */
  stiffness: number;
  /** Voxel: cells along the mesh's longest side, from 8 to 1024. Default 160. */
  resolution: number;
  /** Voxel: from 0, the softest, to 1. Default 0.7. */
  alpha: number;
  /** Weights for the same mesh and skeleton, from which the locks keep their part. Default NULL: no locks. */
  previous: Weights | null;
  /** A byte a vertex, or NULL. One that is not 0 keeps its weights, and those round it blend into them. */
  lockedVertices: ArrayLike<number> | null;
  /** A byte a joint, or NULL. One that is not 0 keeps its weight at every vertex; the others share the rest. */
  lockedJoints: ArrayLike<number> | null;
  /** Default NULL. */
  progress: Progress | null;
  /** Auto: a VRRIG_NETWORK_BLEND. Default NULL: the built-in one. */
  network: Network | null;
}

export interface Piece {
  /** Its lowest vertex in the mesh. */
  firstVertex: number;
  vertexCount: number;
  source: number;
  /** The one that got most of its weight. */
  joint: number;
  /** That joint's mean weight on it. */
  share: number;
}

/** Pins one of the template's joints. */
export interface Hint {
  /** Its name in the result, such as "leftLowerArm". */
  joint: string | null;
  /** In the mesh's space. */
  position: [number, number, number];
}

export interface RigDesc {
  /** Default VRRIG_TEMPLATE_HUMANOID. */
  templateKind: number;
  /** For TEMPLATE_CUSTOM: of any size, +Y up and facing +Z. TEMPLATE_NONE lays it, if given, along the limbs. */
  custom: Skeleton | null;
  /** Default NULL: none. */
  hints: In<Hint> | null;
  hintCount: number;
  /** Default 0. */
  flags: number;
  /** From feet to head in the mesh's space, of any length. Default zero: detected. */
  up: [number, number, number];
  /** The way that the character faces. Default zero: detected. */
  forward: [number, number, number];
  /** On each forearm of TEMPLATE_HUMANOID. Default 1. */
  twistJoints: number;
  /** None negative; only their ratios count. Default: the paper's. */
  penaltyWeights: number[];
  /** How to find the weights; its progress is unused. Default NULL. */
  bind: Partial<BindDesc> | null;
  /** Default NULL. */
  progress: Progress | null;
  /** Of the kind VRRIG_NETWORK_FINDER. Default NULL: the built-in one. */
  network: Network | null;
  /** Default VRRIG_FINDER_AUTO. */
  finder: number;
  /** On each of a humanoid's hands, with the thumb unless it is 1. Default 0: as many as the mesh shows. */
  fingerCount: number;
}

/** An embedding that somebody has judged. */
export interface PenaltyExample {
  /** From vrrig_rig_penalty(). */
  penalties: number[];
  /** Any number that the examples from one mesh share. */
  character: number;
  /** 1 if the skeleton was right, else 0. */
  good: number;
}

/** The examples have the same vertices and triangles, and stand in one pose, +Y up and facing +Z. */
export interface BodyDesc {
  /** Beside the first, up to VRRIG_MAX_BODY_EXAMPLES. May be 0. */
  exampleCount: number;
  /** The first example. Default NULL: a family of generated mannequins. */
  mesh: Mesh | null;
  /** Its humanoid rig, which every scan gets. Default NULL: one is found. */
  skeleton: Skeleton | null;
  /** Goes with the skeleton. */
  weights: Weights | null;
  /** For each other example in turn, three floats for each of the mesh's vertices. */
  positions: ArrayLike<number> | null;
  /** Likewise for the skeleton's joints. Default NULL: the first's follow the skin. */
  joints: ArrayLike<number> | null;
  /** From 1 to VRRIG_MAX_BODY_COMPONENTS. Default 64. */
  maxComponents: number;
  /** Default 0. */
  flags: number;
  /** Default NULL. */
  progress: Progress | null;
}

export interface ReshaperDesc {
  /** The joints to move, such as the scan's own. Default NULL: the fit's. */
  skeleton: Skeleton | null;
  /** Default NULL. */
  progress: Progress | null;
}

export interface ClipDesc {
  jointCount: number;
  frameCount: number;
  /** Seconds, one a frame, strictly rising. The steps may be uneven. */
  times: ArrayLike<number> | null;
  /** Frame after frame, `joint_count` each. Rotations are normalised. */
  poses: In<Transform> | null;
}

/** Where a joint should be, in model space. Each weight goes from 0, which ignores its field, to 1; between them the target lies that share of the way from where the pose has it. */
export interface IkGoal {
  /** The end effector. */
  joint: number;
  /** The highest joint that may turn for this goal: `joint` or one above it. */
  root: number;
  position: [number, number, number];
  positionWeight: number;
  /** Of the joint's own axes. Without one, the end keeps its rotation relative to its parent. */
  rotation: [number, number, number, number];
  rotationWeight: number;
  /** A point for the elbow or knee, or the bulge of a longer chain, to face. */
  pole: [number, number, number];
  poleWeight: number;
}

export interface LimbDesc {
  /** The elbow or knee. Default VRRIG_NONE: the joint nearest halfway along the chain. */
  middle: number;
  /** The last share of the limb's length, up to 1, over which it straightens slowly and falls short of the goal instead of snapping straight. 0.02 to 0.05 suits arms and legs. Default 0. */
  softness: number;
  /** The most that the limb folds, measured from straight. Default pi. */
  maxBend: number;
  /** What the middle joint turns about as it bends, in its own axes. Default zero: as it is bent in the pose, or else at rest; a limb that is straight in both bends straight to its pole. */
  hinge: [number, number, number];
}

/** How far a joint may turn from its rest rotation: `axis` stays within a cone, and the turn about it within a range. For a hinge, give the hinge's axis and no swing. For a ball joint, give the bone's direction. All zeros lock a joint. */
export interface IkLimit {
  joint: number;
  /** In the joint's own axes. Zero: towards its first child. */
  axis: [number, number, number];
  /** The middle of the cone, in the joint's own axes at rest. Zero: `axis`. */
  centre: [number, number, number];
  /** The cone's half angle, from 0 to pi. */
  swing: number;
  /** From -pi to pi. */
  minTwist: number;
  /** From -pi to pi. */
  maxTwist: number;
}

export interface IkDesc {
  /** Bounds the cost of a goal that is hard or out of reach. Default 48, at most 10000. */
  maxIterations: number;
  /** When to stop: a share of the chain's length, and radians for rotations. Default 0.0005. */
  tolerance: number;
  limitCount: number;
  /** At most one a joint. Joints without one turn freely. */
  limits: In<IkLimit> | null;
}

export interface PoseHandle {
  position: [number, number, number];
  /** Of its joint's own axes. */
  rotation: [number, number, number, number];
  /** A size to draw and to pick it at. */
  radius: number;
  kind: number;
  joint: number;
  /** 1 for an end that stays put while other handles move. At first, those on the ground. */
  pinned: number;
}

export interface Chain {
  /** The highest joint that turns. */
  root: number;
  /** A joint below it. */
  end: number;
}

export interface PoserDesc {
  /** Up to VRRIG_MAX_POSER_CHAINS. */
  chainCount: number;
  /** Default NULL: none on a humanoid; else each long run between the forks and tips. */
  chains: In<Chain> | null;
  /** For the chains' joints. Default NULL: 100 degrees of swing and 45 of twist. */
  limits: In<IkLimit> | null;
  limitCount: number;
}

export interface CursorInput {
  /** The camera's. */
  position: [number, number, number];
  /** It looks along its -Z, as in OpenXR and WebXR. */
  rotation: [number, number, number, number];
  /** From the camera to the ball. Changing it in a drag pushes or pulls the handle. */
  distance: number;
  /** The ball's; 0 or more. */
  radius: number;
  /** Those that are down. */
  buttons: number;
}

export interface CursorState {
  /** The ball's. */
  position: [number, number, number];
  phase: number;
  /** VRRIG_NONE when idle. */
  handle: number;
}

/** A capsule that moves with a joint. It is a sphere if its two ends are the same. */
export interface Capsule {
  /** VRRIG_NONE for one that is fixed in model space. */
  joint: number;
  /** In the joint's space, like `end`. */
  start: [number, number, number];
  end: [number, number, number];
  radius: number;
}

/** A joint that turns to follow its tail, which is a ball with inertia. */
export interface Spring {
  joint: number;
  /** A joint below it, at which the tail lies; or VRRIG_NONE, and then `tail` says where. */
  tailJoint: number;
  /** In the joint's space. */
  tail: [number, number, number];
  /** The joint in whose space the tail has inertia, so that its motion swings nothing. VRRIG_NONE is the world. */
  center: number;
  /** How hard the tail returns to its rest direction: 0 or more. 1 suits hair. */
  stiffness: number;
  /** The share of its speed that it loses in each tick, from 0 to 1. */
  drag: number;
  /** A pull in the world, in the units of the stiffness. */
  gravity: [number, number, number];
  /** Of the ball. */
  radius: number;
  /** Its part of the list `contacts`: the colliders that push it, in their order. */
  firstContact: number;
  contactCount: number;
}

export interface SpringsDesc {
  springCount: number;
  colliderCount: number;
  contactCount: number;
  /** In any order, and at most one to a joint. */
  springs: In<Spring> | null;
  colliders: In<Capsule> | null;
  /** Indices of colliders. Springs may share a part of it. */
  contacts: ArrayLike<number> | null;
}

export interface SwingerDesc {
  /** Ticks a second, from 10 to 1000. VRM's numbers swing differently at each rate. Default 60, as authors tune. */
  rate: number;
}

/** VRM's lookAt. By default the eyes point at the target, as far as a person's can. */
export interface GazeDesc {
  /** 1 if morphs or textures move the eyes, and no joints do. Default 0. */
  byExpression: number;
  /** The wearer's viewpoint, in the head joint's space. Default zero: between the eyes. */
  origin: [number, number, number];
  /** For each way: the target's angle, in radians, past which the eyes turn no farther. */
  limits: [number, number, number, number];
  /** For each way: how far they have turned by then, in radians; or the expression's weight. */
  turns: [number, number, number, number];
}

/** A file in memory. */
export interface NamedFile {
  /** Its path from the model's folder, or just its own name. */
  name: string | null;
  data: ArrayBufferView | null;
  /** In bytes. */
  length: number;
}

/** How to read a file. Every call that takes one also takes NULL for the defaults. */
export interface LoadDesc {
  /** Default AUTO. */
  format: number;
  /** Default 0. */
  flags: number;
  /** Default AUTO. */
  upAxis: number;
  /** Default 0: 1, except in a BVH file, whose unit is told from the size of the body. */
  metresPerUnit: number;
  /** Where buffers, materials and textures lie. Default NULL: beside the file, or, when decoding memory, nowhere. */
  folder: string | null;
  /** Default NULL. */
  progress: Progress | null;
  /** Buffers, materials and textures, which are tried before the folder. Default NULL. */
  files: In<NamedFile> | null;
  fileCount: number;
}

export interface SaveDesc {
  /** Default AUTO, which is GLB when encoding to memory. */
  format: number;
  /** The name of a new VRM avatar. Default NULL: "Avatar". */
  title: string | null;
  /** The author of a new VRM avatar. Default NULL: "Unknown". */
  author: string | null;
  /** Default 0. */
  flags: number;
  /** Default NULL. */
  progress: Progress | null;
}

export interface Stature {
  /** From head to foot, whichever way it lies, in the model's units. */
  height: number;
  /** The same if that is 0.3 to 3.5; else its metres in the likeliest unit, or 1.7. */
  likelyHeight: number;
  /** 1 if it stands along +Y, else 0. */
  isUpright: number;
}

export interface LodDesc {
  /** The part of the triangles to aim for, above 0 and up to 1. Default 0.5. */
  ratio: number;
  /** Stops short rather than stray this part of the longest side. Default 0.02. */
  maxError: number;
  /** Weights a vertex. Default 0: as many as now. */
  maxInfluences: number;
  /** Default NULL. */
  progress: Progress | null;
}

/** The five proportions are factors on an average adult's, from 0.75 to 1.3, applied before the height. Default 1. */
export interface MannequinDesc {
  /** From 0 (2,100 vertices) to 3, with four times as many at each step. Default 1. */
  detail: number;
  /** Metres from the soles to the crown, from 0.01 to 100. Default 1.75. */
  height: number;
  /** From -1, thin, to 1, heavy. Default 0. */
  build: number;
  /** From 0, a man's figure, to 1, a woman's. Default 0. */
  feminine: number;
  legLength: number;
  armLength: number;
  shoulderWidth: number;
  hipWidth: number;
  headSize: number;
  /** Below the horizontal, from 0 (a T-pose) to 1.4 (hanging). Default 0. */
  armAngle: number;
  /** Outwards from the vertical, from 0 to 0.4. Default 0. */
  legAngle: number;
  /** From 0, a person, to 1, a doll with twice the head and a smooth face. Default 0. */
  cartoon: number;
  /** 1 adds a dress, boots, eyes and hair with long pigtails, as closed shells after the body's own, and gives the mesh UVs that tell each vrrig_mannequin_material. Default 0. */
  dressed: number;
}

export interface PerformanceDesc {
  /** The bit 1 << role for each tracker that is worn. Default VRRIG_THREE_TRACKERS. */
  roles: number;
  /** Frames a second, from 1 to 1000. Default 60. */
  frameRate: number;
  /** Seconds, up to 3600. Default 14, after which the performance repeats. */
  duration: number;
}

export interface RetargetDesc {
  /** Default 1: the legs bend so that the feet follow the clip's and do not slide. */
  pinFeet: number;
  /** Default 1: the motion is lifted or lowered until its planted feet are on y = 0. */
  findFloor: number;
  /** Default 0. With 1 the hips stay over their place in the T-pose. */
  inPlace: number;
  /** Default NULL. */
  progress: Progress | null;
}

export interface SimulateDesc {
  /** The bit 1 << role for each tracker that is worn. Default VRRIG_THREE_TRACKERS. */
  roles: number;
  /** Frames a second. Default 0: the clip's own frames. */
  frameRate: number;
  /** Scales the performer to this eye height in metres. Default 0: as the rig is. */
  eyeHeight: number;
  /** Multiplies a shake of 1 mm and 0.2 degrees, at one standard deviation. Default 0. */
  noise: number;
  /** Chooses the straps' angles, their misplacement and the noise. Default 0. */
  seed: number;
  /** As in vrrig_retarget_desc. Default 1. */
  findFloor: number;
  /** Default NULL. */
  progress: Progress | null;
}

/** How far one motion is from the true one, as means over the frames and over the rig's body bones: all but the upper chest, jaw, eyes and fingers. Nothing is aligned first. A figure with no frame to count is 0. */
export interface MotionErrors {
  /** Distance, in metres. */
  joints: number;
  /** The same above the hips, */
  upper: number;
  /** over the hips and legs, */
  lower: number;
  /** at the elbows, */
  elbows: number;
  /** and at the wrists. */
  hands: number;
  /** The angle between the rotations in model space, in radians. */
  rotation: number;
  /** The same for the head and hands alone. */
  aim: number;
  /** The difference in velocity, in metres a second. */
  velocity: number;
  /** Jerk over that of the true motion; 1 is lifelike. */
  jitter: number;
  /** Frames a minute in which a joint's step changes by 5 cm more than the true one's. */
  pops: number;
  /** A foot's speed over the ground while the true one is planted, in metres a second. */
  slide: number;
}

export interface PacketDesc {
  /** 1 sends them too. Default 0. */
  fingers: number;
  /** Seconds, on any steady clock of the sender's. */
  time: number;
  /** Model space in a space that both sides share: the solver's status has it. Default: the identity. */
  root: Transform;
  /** A count of teleports and snap turns, as in the solver's status. Nothing is blended across one. Default 0. */
  teleports: number;
}

export interface RemoteDesc {
  /** Seconds behind the quickest packets, up to 1. Default 0: enough for their rate and jitter, and one loss. */
  delay: number;
}

/** Of the last sample. */
export interface RemoteStatus {
  /** Model space in the shared space. */
  root: Transform;
  /** The moment shown, on the sender's clock less some multiple of 16,777.216 s. */
  time: number;
  /** Seconds behind the quickest packets. */
  delay: number;
  /** Seconds past the newest packet, or 0. A player who starves for long has gone. */
  starved: number;
  /** 0 until a packet has come: hide the avatar till then. */
  hasPose: number;
}

export interface SmoothDesc {
  /** Metres along the surface over which a step is spread each way. Default 0.02. */
  radius: number;
  /** A byte a vertex; those with 0 stay as they are. Default NULL: all are smoothed. */
  selected: ArrayLike<number> | null;
  /** Default NULL. */
  progress: Progress | null;
}

export interface MirrorDesc {
  /** Of the mirror, towards the side that is copied. Default +X: left to right. */
  normal: [number, number, number];
  /** Any on the mirror. Default the origin. */
  point: [number, number, number];
  /** Of the copied side in the result, from 0.5, which averages the two, to 1. Default 1. */
  share: number;
}

/** A rigged biped of any size and pose. Its skeleton's humanoid map tells where the seams are. */
export interface PartSource {
  /** Unlike every other's. */
  name: string | null;
  mesh: Mesh | null;
  skeleton: Skeleton | null;
  weights: Weights | null;
}

export interface PartsDesc {
  /** Up to VRRIG_MAX_PART_SOURCES. Default 0: a family of generated mannequins. */
  sourceCount: number;
  sources: In<PartSource> | null;
  /** Default NULL. */
  progress: Progress | null;
}

export interface AssemblyDesc {
  /** For each part. Default VRRIG_NONE: the best. */
  sources: number[];
  /** Default 0. */
  flags: number;
  /** Default NULL. */
  progress: Progress | null;
}

/** A point of the curve skeleton, which is a tree. Each part's points are consecutive, from the body outwards. */
export interface CurvePoint {
  position: [number, number, number];
  /** Of the circle with the area of the cross-section. */
  radius: number;
  /** An earlier point; VRRIG_NONE for the first. */
  parent: number;
  /** A part is a curve between two forks or ends; the root ends parts too. */
  part: number;
}

/** Lengths are fractions of the mesh's longest side. */
export interface SilhouetteDesc {
  /** Cells along the longest side, from 32 to 512. Default 0: by bulk, from 112 to 256. */
  resolution: number;
  /** What stands out by less is no limb. From 0.01 to 1; default 0.03. */
  minLimbLength: number;
  /** How far a bone may stray from the curve. From 0.001 to 1; default 0.012. */
  boneTolerance: number;
  /** Longer ones are divided. From 0.01 to 10; default 0.16. */
  maxBoneLength: number;
  /** Lays this skeleton along the curves, keeping its joints, names and proportions along each chain, in place of down-sampling them. It may have any size, and must lie roughly as the mesh does. Default NULL. */
  jointTemplate: Skeleton | null;
  /** Default NULL. */
  progress: Progress | null;
}

/** One stroke, in the XY plane of a frame that `position` and `rotation` place. */
export interface OutlineDesc {
  pointCount: number;
  /** x and y in metres, joined by straight lines. */
  points: ArrayLike<number> | null;
  /** Joints are called this, up to 48 bytes, and a number. Default NULL: "joint". */
  name: string | null;
  pointStride: number;
  /** Default 0. */
  position: [number, number, number];
  /** Default none: the outline is seen from +Z. */
  rotation: [number, number, number, number];
  /** Thickness across the plane over width in it, from 0.1 to 2. Default 1: round. */
  depth: number;
  /** Wobbles under this part of the outline's size go, up to 0.05. Default 0.01. */
  smoothing: number;
  /** Of the triangles in metres, less in thin parts. Default 0: about 1,500 vertices. */
  edgeLength: number;
  /** How far a limb may bend or taper along one bone, in its own radii. Default 0.4. */
  boneTolerance: number;
  /** Longer bones are divided evenly; metres. Default 0: no limit. */
  maxBoneLength: number;
  /** Default NULL. */
  progress: Progress | null;
}

/** A plane cuts the one limb whose surface it crosses nearest to `point`. For a stroke on a screen, give the place on the shape under its middle, and the cross product of the stroke and the view's direction. */
export interface CutDesc {
  shape: number;
  /** Default SMOOTH. */
  style: number;
  /** On the plane, in metres. Default 0. */
  point: [number, number, number];
  /** Of any length; it points to the side that becomes a new shape. Default +Y. */
  normal: [number, number, number];
  /** Default NULL. */
  progress: Progress | null;
}

/** Hangs `shape`, by its `joint`, from the shape `target`, which keeps its root. */
export interface MergeDesc {
  /** Default SNAP. */
  kind: number;
  shape: number;
  joint: number;
  target: number;
  targetJoint: number;
  /** SPLIT: where in the bone, from 0.01 near the parent to 0.99. Default 0.5. */
  along: number;
  /** How far the seam is rounded to each side, in radii of the thinner part, up to 2. Default 0.6. */
  blend: number;
  /** Default NULL. */
  progress: Progress | null;
}

/** Every pointer is to vertex 0. An output may be its own input, and streams may be interleaved: no byte between elements is written. Normals and tangents come out with unit length, and a tangent's fourth float is copied. */
export interface SkinDesc {
  /** Of the arrays; it must be the weights'. */
  vertexCount: number;
  /** Skins the vertices from `first` up to but without `end`, so threads can share a mesh. */
  first: number;
  /** Default: past the last vertex. */
  end: number;
  positions: ArrayLike<number> | null;
  /** May be NULL. */
  normals: ArrayLike<number> | null;
  /** Four floats each. May be NULL; needs normals. */
  tangents: ArrayLike<number> | null;
  outPositions: Float32Array | null;
  outNormals: Float32Array | null;
  outTangents: Float32Array | null;
  positionStride: number;
  normalStride: number;
  tangentStride: number;
  outPositionStride: number;
  outNormalStride: number;
  outTangentStride: number;
}

export interface SolverDesc {
  /** Default LEARNED. */
  estimator: number;
  /** Who is met when the spine cannot join headset and hip tracker: 0 the head (default), 1 the hips, or between. */
  hipsPriority: number;
  /** How far an untracked collarbone follows a raised arm, from 0 to 1. Default 0.5. */
  shoulderMotion: number;
  /** The headset from between the avatar's eyes, in metres along the head's left, up and forward. Default 0. */
  viewOffset: [number, number, number];
  /** The left grip from its wrist in the T-pose, in metres; the right mirrors it. Default 0.07, -0.03, 0. */
  gripOffset: [number, number, number];
  /** Turns the left grip about its own axes, for another way of holding it; the right mirrors it. Default none. */
  gripRotation: [number, number, number, number];
  /** A VRRIG_NETWORK_PRIOR for the learned estimator. Default NULL: the built-in one. */
  network: Network | null;
  /** Default PASSES. */
  ik: number;
  /** Default AUTO. */
  grip: number;
  /** The share by which an arm may lengthen for a hand out of reach, up to 0.5. Default 0: the hand falls short. */
  armStretch: number;
  /** 0 ignores the solver's capsules, so that a hand stays on its controller even inside the body. Default 1. */
  selfContact: number;
  /** 1 keeps the avatar at its own size, with a unit of its model a unit of the world, and sizes the player to it. Draw from the status's `camera` then. Default 0: the avatar is sized to the player. */
  ownSize: number;
}

export interface CalibrationDesc {
  /** Default T_POSE. */
  method: number;
  /** VRRIG_ROLE_COUNT, in metres over a floor at y = 0. HEIGHT needs none. */
  trackers: In<Tracker> | null;
  /** Standing, in metres. SEATED takes 0 (default) to tell it from the arm span. */
  eyeHeight: number;
}

/** How the game moves the player, which it does by moving the stage and the trackers together. */
export interface Locomotion {
  /** With UNKNOWN, the default, the other two are not read. */
  support: number;
  /** How the stage has moved since the last frame, in world units a second, with its rise on a stair: not what the stick asked for, and without a platform's own motion. */
  velocity: [number, number, number];
  /** Radians a second, to the left, about the vertical through the head. A snap turn is none. */
  turn: number;
}

/** A ray to cast, in world space. */
export interface Probe {
  origin: [number, number, number];
  /** Of unit length. */
  direction: [number, number, number];
  length: number;
}

/** Where a ray met the ground, in world space. */
export interface Hit {
  point: [number, number, number];
  /** Of any length. Zero: the ray missed, or none was cast. */
  normal: [number, number, number];
}

/** Holds a hand or a foot at a place in world space. One that is not finite is ignored. */
export interface Pin {
  /** A hand's grip, as its tracker would give it; or the sole under a foot's ankle. */
  position: [number, number, number];
  /** The grip's; or the foot's, from level with its toes along +Z. Zero leaves it free. */
  rotation: [number, number, number, number];
  /** From 0, free, to 1, held. The solver eases a change over a seventh of a second. */
  weight: number;
}

/** The virtual ground under one foot. */
export interface Ground {
  /** Over the stage's floor, in the stage's units. */
  height: number;
  /** In world space, of any length. Zero is level. */
  normal: [number, number, number];
}

/** One frame's input. Set it up once, and change what changes. */
export interface FrameDesc {
  /** Seconds since the last frame. 0 solves again and advances nothing; a second or more is taken as a cut. */
  deltaTime: number;
  /** VRRIG_ROLE_COUNT, in world space. NaN or a zero quaternion counts as not tracked. */
  trackers: In<Tracker> | null;
  /** The game's own pose, which joints that the solver does not drive keep. May be `out`. Default NULL: at rest. */
  animation: In<Transform> | null;
  /** The floor that the player stands on, in world space: its +Y is up, and its uniform scale is world units a metre. Give the tracking origin. Planted feet go along with it, as on a teleport, a snap turn or a moving platform, but for what `locomotion` says. Default: the identity. */
  stage: Transform;
  /** Left and right, at the status's feet, for a game that gives no `hits`. Default: the stage's floor. */
  ground: [Ground, Ground];
  /** For each vrrig_region: from 0, the animation, to 1, the solver (default). */
  weights: number[];
  /** Left and right: 1 while that hand is a tracked bare hand, whatever the grip. Default 0. */
  bareHands: [number, number];
  locomotion: Locomotion;
  /** The ground at each of the last status's `probes`. One that is missed or absurd is ignored. Default: none. */
  hits: [Hit, Hit, Hit, Hit];
  /** Left and right, like the next. The body leans to keep them. Default: none. */
  handPins: [Pin, Pin];
  footPins: [Pin, Pin];
}

export interface TrackDesc {
  /** Default NULL. */
  progress: Progress | null;
}

export interface Foot {
  /** The sole under the ankle, in world space. It stays while a walking foot rolls. */
  position: [number, number, number];
  flags: number;
}

/** What the solver made of the last frame. */
export interface SolverStatus {
  /** Model space in world space: the stage, with a scale of `world_scale` times `scale`. */
  root: Transform;
  /** Fits the avatar's eye height to the player's. */
  scale: number;
  /** The player's, in metres: calibrated, or the running estimate. */
  eyeHeight: number;
  posture: number;
  /** In world space. */
  centreOfMass: [number, number, number];
  /** Metres by which that point lies inside the feet's support; negative outside it. */
  balance: number;
  /** Left and right. */
  feet: [Foot, Foot];
  /** Metres over the stage's floor at which the real one seems to lie. It is the height that was set, unless the trackers have been clearly too high or too low for some seconds. */
  floor: number;
  /** Radians by which the controllers' handles are taken to lean towards the fingertips. */
  gripTilt: number;
  /** The support that was given or guessed, with its velocity and turn. */
  locomotion: Locomotion;
  /** Straight down, where the feet stand or will land. Cast them for the next frame's `hits`. */
  probes: [Probe, Probe, Probe, Probe];
  /** World units in one of the player's metres: the stage's scale, unless `own_size` is set. */
  worldScale: number;
  /** The stage, raised for a seated calibration and at `world_scale`. Devices that hang from it meet the avatar. */
  origin: Transform;
  /** The headset's view pose as it hangs from `origin`, in world space. */
  camera: Transform;
  /** Counts the jumps, snap turns and cuts so far, for vrrig_packet_desc. */
  teleports: number;
}

/** A vertex matches the nearest point of the source if it is within both limits. */
export interface TransferDesc {
  /** Weights a vertex. Default 0: as many as the source's. */
  maxInfluences: number;
  /** As a part of the source's longest side. Default 0.05. */
  maxDistance: number;
  /** Between the two normals, in radians up to pi. Default 35 degrees. */
  maxAngle: number;
  /** Default NULL. */
  progress: Progress | null;
}

export interface TwistDesc {
  /** Evenly spaced on each forearm. Default 1: halfway to the wrist. */
  forearmJoints: number;
  /** Evenly spaced on each upper arm, from the shoulder. Default 0. */
  upperArmJoints: number;
  /** Weights a vertex. Default 0: as many as it may have now, and at least 4. */
  maxInfluences: number;
}

/** What an engine expects of a rig. The defaults change nothing. */
export interface PrepareDesc {
  /** Default 0. */
  flags: number;
  names: number;
  axes: number;
  /** Scales the model to this many metres, from 0.001 to 10000. Default 0: it keeps its size. */
  height: number;
  /** Default NULL. vrrig_model_rig() uses that of its other options. */
  progress: Progress | null;
}

/** How far a rig that was found is from a character's own. Lengths are parts of the mesh's longest side. */
export interface RigErrors {
  /** The mean over shoulders, elbows, wrists, hips, knees and ankles. */
  limbs: number;
  /** The largest of those twelve. */
  worst: number;
  /** 1 if `limbs` is at most 0.03 and `worst` at most 0.07, else 0. */
  good: number;
  /** The mean from each of its own finger joints to the nearest found joint; 0 if it has none. */
  fingers: number;
  /** The mean between its skin under the two rigs, in eight poses of the limbs; 0 without weights. */
  posed: number;
}

/** The calls that take no handle first. */
export interface Library {
  /** The library's version, as major * 10000 + minor * 100 + patch. */
  version(): number;
  contextCreate(desc?: Partial<ContextDesc> | null): Context;
  /** The bone's VRM 1.0 name, such as "leftUpperArm"; NULL if there is no such bone. The string is static. */
  boneName(bone: number): string | null;
  /** The bone with exactly that VRM 1.0 name, or VRRIG_NONE. */
  boneFind(name: string | null): number;
  /** The humanoid bone that a role is worn on, or VRRIG_NONE. A role carries that bone's name. */
  roleBone(role: number): number;
  /** The role's name, such as "leftHand"; NULL if there is no such role. The string is static. */
  roleName(role: number): string | null;
  /** Three floats each: points, offsets and velocities. */
  axesConvertPositions(from: number, to: number, positions: Float32Array | null, count: number, stride: number): void;
  /** Three floats each, which keep their length: normals and other directions. */
  axesConvertDirections(from: number, to: number, directions: Float32Array | null, count: number, stride: number): void;
  /** Quaternions, x y z w, of joints and objects. A device's goes through vrrig_axes_convert_trackers. */
  axesConvertRotations(from: number, to: number, rotations: Float32Array | null, count: number, stride: number): void;
  /** A pose, a rest pose or a stage. */
  axesConvertTransforms(from: number, to: number, transforms: Out<Transform> | null, count: number): void;
  /** Headsets, controllers, trackers and hand joints, whose own axes each engine's OpenXR plugin also changes. */
  axesConvertTrackers(from: number, to: number, trackers: Out<Tracker> | null, count: number): void;
  /** Three indices each. Orders them so that the same side is the front once the positions are converted. */
  axesConvertTriangles(from: number, to: number, indices: Uint32Array | null, triangleCount: number): void;
  /** The measure's name, such as "height" or "upper-arm"; NULL if there is no such measure. The string is static. */
  measureName(measure: number): string | null;
  /** Those that this build of the library has. */
  optionalReaders(): number;
  /** Gives the grip pose that a controller in a tracked hand would have, which is what the body solver takes for that hand with its default offsets. It is not tracked if the wrist is not. `joints` are in metres. */
  handsFindGrip(hand: number, joints: In<Tracker> | null, out: Out<Tracker> | null): void;
  /** The part's name, such as "torso" or "leftArm"; NULL if there is no such part. The string is static. */
  partName(part: number): string | null;
  /** Gives each strapped tracker a role. The player stands upright on y = 0, anywhere and facing any way, with the feet a little apart and the arms straight and away from the body; the T-pose of a calibration suits. Does not allocate. */
  rolesAssign(known: In<Tracker> | null, trackers: In<Tracker> | null, count: number, out: Uint32Array | null): void;
}

/** Owns the allocator, the memory limit and the threads. Any number of threads can use one context at once. */
export interface Context extends Opaque {
  /** Bytes held now by the context's handles and running calls. */
  memoryUsed(): number;
  recordingCreate(desc?: Partial<RecordingDesc> | null): Recording;
  /** Refuses an empty mesh, a number that is not finite and an index out of range. Degenerate triangles are kept. */
  meshCreate(desc?: Partial<MeshDesc> | null): Mesh;
  /** Reads a network file's bytes, and keeps no pointer to them. vrrig_network_load() in files.h takes a path. */
  networkDecode(data: ArrayBufferView | null, size: number): Network;
  skeletonCreate(desc?: Partial<SkeletonDesc> | null): Skeleton;
  weightsCreate(desc?: Partial<WeightsDesc> | null): Weights;
  /** Finds weights for the skeleton's rest pose. `out_report` may be NULL. */
  weightsBind(mesh: Mesh | null, skeleton: Skeleton | null, desc?: Partial<BindDesc> | null): [weights: Weights, report: BindReport];
  /** Does the search. Of `desc` it reads the resolution and the progress callback. */
  geodesicsCreate(mesh: Mesh | null, skeleton: Skeleton | null, desc?: Partial<BindDesc> | null): Geodesics;
  /** Rigs a mesh of any size and place, which may be open, in pieces or a triangle soup. The skeleton is in the mesh's space. The work is bounded, whatever the shape. */
  rigCreate(mesh: Mesh | null, desc?: Partial<RigDesc> | null): Rig;
  /** Gives the built-in template that suits a mesh best: HUMANOID, QUADRUPED or NONE. `network` may be NULL. */
  templateSuggest(mesh: Mesh | null, network: Network | null, out: Uint32Array | null): void;
  /** Finds the penalty weights under which each character's best good embedding beats its best bad one by the widest margin. Characters that lack either kind are passed over. */
  penaltyFit(examples: In<PenaltyExample> | null, count: number, outWeights: Float32Array | null, outMargin: Float32Array | null): void;
  /** Builds a model. Beside what the examples show, it learns to stretch and to thicken each part of the body, so even one example makes a model. */
  bodyCreate(desc?: Partial<BodyDesc> | null): Body;
  /** The stored form has a version and a checksum. These four work as those of files.h do. */
  bodyLoad(path: string | null): Body;
  bodyDecode(data: ArrayBufferView | null, size: number): Body;
  /** Fits shape and pose to a scan of any size and place, which may be noisy, open or in pieces, and rigs it. The options are those of vrrig_rig_create(), for the humanoid template; of their `bind`, only `max_influences` counts. */
  bodyFitCreate(body: Body | null, scan: Mesh | null, desc?: Partial<RigDesc> | null): BodyFit;
  reshaperCreate(fit: BodyFit | null, desc?: Partial<ReshaperDesc> | null): Reshaper;
  clipCreate(desc?: Partial<ClipDesc> | null): Clip;
  ikCreate(skeleton: Skeleton | null, desc?: Partial<IkDesc> | null): Ik;
  poserCreate(skeleton: Skeleton | null, desc?: Partial<PoserDesc> | null): Poser;
  /** Until the character is placed, the room is its model space. */
  cursorCreate(poser: Poser | null): Cursor;
  editorCreate(skeleton: Skeleton | null): Editor;
  /** Copies the arrays. There may be no springs at all. vrrig_model_extract_springs() reads a VRM's. */
  springsCreate(skeleton: Skeleton | null, desc?: Partial<SpringsDesc> | null): Springs;
  swingerCreate(springs: Springs | null, desc?: Partial<SwingerDesc> | null): Swinger;
  /** Makes a copy of a clip in which the springs swing. They have settled into its first frame before it starts. */
  clipSwing(springs: Springs | null, clip: Clip | null): Clip;
  /** The skeleton must suit vrrig_skeleton_get_t_pose. It need not have eyes. */
  gazeCreate(skeleton: Skeleton | null, desc?: Partial<GazeDesc> | null): Gaze;
  /** Reads a file. Paths are UTF-8 on every system. A file with neither triangles nor a skeleton is an error. */
  modelLoad(path: string | null, desc?: Partial<LoadDesc> | null): Model;
  /** Reads a file's bytes from memory, and keeps no pointer to them. */
  modelDecode(data: ArrayBufferView | null, size: number, desc?: Partial<LoadDesc> | null): Model;
  /** Makes a model of a copy of a mesh. With NULL it is empty, and vrrig_model_set_rig makes it a bare skeleton. */
  modelCreate(mesh: Mesh | null): Model;
  timelineCreate(poser: Poser | null): Timeline;
  /** Reads stored keys for a poser of the same character. Joints are matched by name, and those that it has gained since stay at rest. One that it has lost gives VRRIG_ERROR_UNSUITABLE. */
  timelineDecode(data: ArrayBufferView | null, size: number, poser: Poser | null): Timeline;
  /** Writes bytes to a file, whole or not at all: after a full disk or a kill, the old file is still there. */
  fileSave(path: string | null, data: ArrayBufferView | null, size: number): void;
  /** Checks, before any long work, that a file can be written: its folder is there, and it is not read-only. */
  fileCheckOutput(path: string | null, other: string | null): void;
  /** Turns the bytes of a text file, as people save it, into UTF-8 without a byte order mark or a final NUL. */
  textDecode(data: ArrayBufferView | null, size: number): Uint8Array<ArrayBuffer>;
  /** Reads BVH motion, in metres with +Y up. The skeleton's rest pose is the file's OFFSETs, which need not be a human pose. An End Site becomes a joint that does not deform, named after its parent with "_end". */
  bvhLoad(path: string | null, desc?: Partial<LoadDesc> | null): [skeleton: Skeleton, clip: Clip];
  bvhDecode(data: ArrayBufferView | null, size: number, desc?: Partial<LoadDesc> | null): [skeleton: Skeleton, clip: Clip];
  /** Writes BVH motion in centimetres with +Y up. A NULL clip gives one frame of the rest pose. BVH has one frame time, so uneven frames are resampled to as many even ones. */
  bvhSave(skeleton: Skeleton | null, clip: Clip | null, path: string | null): void;
  bvhEncode(skeleton: Skeleton | null, clip: Clip | null): Uint8Array<ArrayBuffer>;
  /** Reads tracker CSV: the columns time, role, x, y, z, qx, qy, qz, qw. Rows with the same time are one frame. */
  recordingLoad(path: string | null): Recording;
  recordingDecode(data: ArrayBufferView | null, size: number): Recording;
  /** Writes tracker CSV that reads back to the same values. */
  recordingSave(recording: Recording | null, path: string | null): void;
  recordingEncode(recording: Recording | null): Uint8Array<ArrayBuffer>;
  /** Reads weights CSV for a mesh and a skeleton: the columns vertex (from 0), joint (by name) and weight. Every vertex needs a row, and its weights are scaled to sum to 1. */
  weightsLoad(path: string | null, mesh: Mesh | null, skeleton: Skeleton | null): Weights;
  weightsDecode(data: ArrayBufferView | null, size: number, mesh: Mesh | null, skeleton: Skeleton | null): Weights;
  /** Writes weights CSV. Each row also has its vertex's x, y and z, for tools that number vertices another way. */
  weightsSave(weights: Weights | null, mesh: Mesh | null, skeleton: Skeleton | null, path: string | null): void;
  weightsEncode(weights: Weights | null, mesh: Mesh | null, skeleton: Skeleton | null): Uint8Array<ArrayBuffer>;
  /** A timeline as a file; timeline.h has the two calls for memory. */
  timelineLoad(path: string | null, poser: Poser | null): Timeline;
  /** A network file; network.h has the call for memory. */
  networkLoad(path: string | null): Network;
  /** Fingers may have fewer than three bones, or be missing. The skeleton must suit vrrig_skeleton_get_t_pose. */
  handsCreate(skeleton: Skeleton | null): Hands;
  /** meshoptimizer does the simplifying, on the C++ heap; the call first checks that the context has as much room. */
  lodCreate(mesh: Mesh | null, skeleton: Skeleton | null, weights: Weights | null, desc?: Partial<LodDesc> | null): Lod;
  /** Makes a copy of a rig with at most `max_joints`, for a far avatar. The joints that move the least skin go first, from the tips inwards, and leave their weight to their parents. The rest keep their names, order and transforms. Roots stay, and so do a humanoid's head, hands and feet and all above them, even if that is more. */
  lodReduceJoints(mesh: Mesh | null, skeleton: Skeleton | null, weights: Weights | null, maxJoints: number): [skeleton: Skeleton, weights: Weights];
  /** Makes a body that stands on y = 0 at the origin, facing +Z. Any of the three outputs may be NULL. */
  mannequinCreate(desc?: Partial<MannequinDesc> | null): [mesh: Mesh, skeleton: Skeleton, weights: Weights];
  /** Has a mannequin wave (from 0.5 s), walk four steps (3.5 s), crouch (6.5 s), hold out its arms and roll its wrists (9 s) and step back (12 s). Any of the three outputs may be NULL. */
  mannequinPerform(body: Partial<MannequinDesc> | null, desc?: Partial<PerformanceDesc> | null): [clip: Clip, recording: Recording, calibration: Recording];
  /** Makes a clip for `target` of one for `source`, frame for frame. Bones keep their rotations in model space, travel scales with the length of the legs, and twist joints are driven. Fingers, eyes and jaw move where both rigs have them. The source's rest pose need not be a human pose: its T-pose is then read from the motion. */
  clipRetarget(source: Skeleton | null, clip: Clip | null, target: Skeleton | null, desc?: Partial<RetargetDesc> | null): Clip;
  /** Straps trackers to a humanoid and records them as it moves through a clip. The headset and controllers have OpenXR's view and grip poses; the others sit on the skin at random angles. */
  clipSimulate(skeleton: Skeleton | null, clip: Clip | null, desc?: Partial<SimulateDesc> | null): [recording: Recording, calibration: Recording];
  /** Compares two clips of one skeleton at the times of `clip`. `size` is `sizeof *out`. */
  clipCompare(skeleton: Skeleton | null, truth: Clip | null, clip: Clip | null): MotionErrors;
  packerCreate(skeleton: Skeleton | null): Packer;
  remoteCreate(skeleton: Skeleton | null, desc?: Partial<RemoteDesc> | null): Remote;
  /** Keeps from 1 to VRRIG_MAX_INFLUENCES weights a vertex. The heaviest that is dropped is taken off the rest, so a joint fades out before another comes in and the skin gets no step. */
  weightsLimit(weights: Weights | null, maxInfluences: number): Weights;
  /** Drops weights below `threshold`, from 0 to 1, but never a vertex's heaviest. */
  weightsPrune(weights: Weights | null, threshold: number): Weights;
  /** Blurs along the surface, across seams but not across gaps, by the same amount however dense the mesh is. */
  weightsSmooth(mesh: Mesh | null, weights: Weights | null, desc?: Partial<SmoothDesc> | null): Weights;
  /** Makes the two sides alike. Joints are paired by place and hierarchy, not by name, and the two sides need not have the same vertices. A vertex with no surface near its mirror image keeps its weights. */
  weightsMirror(mesh: Mesh | null, skeleton: Skeleton | null, weights: Weights | null, desc?: Partial<MirrorDesc> | null): Weights;
  /** Binds the connected piece that holds `vertex` rigidly to `joint`. With VRRIG_NONE that is the joint which has most of the piece now. Vertices at the same place count as connected. */
  weightsBindPiece(mesh: Mesh | null, weights: Weights | null, vertex: number, joint: number): Weights;
  /** Rounds each weight to a step of 8 or 16 bits, so that an engine can later pack them that small without loss. */
  weightsRound(weights: Weights | null, bits: number): Weights;
  /** @return VRRIG_ERROR_UNSUITABLE, naming the source, if one is no humanoid. */
  partsCreate(desc?: Partial<PartsDesc> | null): Parts;
  /** The stored form has a version and a checksum. These four work as those of files.h do. */
  partsLoad(path: string | null): Parts;
  partsDecode(data: ArrayBufferView | null, size: number): Parts;
  /** Tags a mesh's joints, then fits and ranks every part. The options are those of vrrig_rig_create(), for the humanoid template: hints stand in for the tags that they name. Of their `bind`, only `max_influences` counts. */
  partsFitCreate(parts: Parts | null, mesh: Mesh | null, desc?: Partial<RigDesc> | null): PartsFit;
  /** Takes a mesh of any size, place and orientation, which may be open, in pieces or a triangle soup. */
  silhouetteCreate(mesh: Mesh | null, desc?: Partial<SilhouetteDesc> | null): Silhouette;
  /** Makes a sketch with no shapes. */
  sketchCreate(): Sketch;
  paletteCreate(skeleton: Skeleton | null, skinning: number): Palette;
  skinnerCreate(mesh: Mesh | null, weights: Weights | null): Skinner;
  /** The skeleton may have any names, joint axes, rest pose, extra joints and uniform scale. Until the solver is calibrated, it keeps a running estimate of the player's eye height. */
  solverCreate(skeleton: Skeleton | null, desc?: Partial<SolverDesc> | null): Solver;
  /** Steps `count` different solvers on the context's threads, with the results of stepping each in turn. Every array has `count` entries. If any entry is at fault, no solver is stepped. */
  solverStepMany(solvers: readonly (Solver | null)[] | null, frames: readonly (Partial<FrameDesc> | null)[] | null, out: readonly (Out<Transform> | null)[] | null, capacities: ArrayLike<number> | null, count: number): void;
  /** Makes weights for `target`, which lies in the same space and pose as `source`, on the source's skeleton. Vertices that match take the source's weights, and the others are filled in smoothly from those along the target's surface. */
  weightsTransfer(source: Mesh | null, sourceWeights: Weights | null, target: Mesh | null, desc: Partial<TransferDesc> | null, outMatched: Float32Array | null): Weights;
  /** Makes a copy of a rig with twist joints, named "leftLowerArmTwist" and so on, and numbered from 1 where an arm's bone has several. They follow the old joints, which keep their indices, and take weight from their own bone alone. A bone that already has twist joints is left as it is. The humanoid map must hold at least one arm. */
  twistAdd(mesh: Mesh | null, skeleton: Skeleton | null, weights: Weights | null, desc?: Partial<TwistDesc> | null): [skeleton: Skeleton, weights: Weights];
  /** A rig without twist joints is no error: its twister does nothing. */
  twisterCreate(skeleton: Skeleton | null): Twister;
  /** Gives a vrrig_garb for each vertex, also where all is one shell. `network` is as in vrrig_bind_desc, or NULL. */
  meshFindGarbs(mesh: Mesh | null, skeleton: Skeleton | null, network: Network | null, out: Uint8Array | null, capacity: number): void;
  /** Fits VRRIG_BODY_CAPSULE_COUNT capsules to the body, leaving out what hangs from it. */
  capsulesFit(mesh: Mesh | null, skeleton: Skeleton | null, weights: Weights | null, garbs: ArrayLike<number> | null, out: Out<Capsule> | null, capacity: number): void;
  /** Adds chains of joints through long hair and ears, skirts, capes and tails, with weights for them, and springs that the body's capsules push. The old joints keep their indices. What already has joints of its own gets none. */
  secondaryAdd(mesh: Mesh | null, skeleton: Skeleton | null, weights: Weights | null, garbs: ArrayLike<number> | null): [skeleton: Skeleton, weights: Weights, springs: Springs];
  /** Builds a body model from `count` files of one mesh in one pose, however each splits and numbers its vertices. The first gives the rig. Of `desc` only the components, the flags and the progress callback are read. */
  bodyCreateFromModels(models: readonly (Model | null)[] | null, count: number, desc?: Partial<BodyDesc> | null): Body;
}

/** Never changes once made. A position or rotation that is not finite, or a zero quaternion, is kept as not tracked. */
export interface Recording extends Opaque {
  frameCount(): number;
  /** A frame's time in seconds; 0 if there is no such frame. */
  frameTime(frame: number): number;
  /** Copies every frame's time. `capacity` counts frames. */
  getTimes(out: Float64Array | null, capacity: number): void;
  /** Copies every frame, VRRIG_ROLE_COUNT trackers each. `capacity` counts frames. */
  getTrackers(out: Out<Tracker> | null, capacity: number): void;
  /** Copies one frame. `capacity` counts trackers, and must be at least VRRIG_ROLE_COUNT. */
  getFrame(frame: number, out: Out<Tracker> | null, capacity: number): void;
}

/** Never changes once made. It may be open, in many pieces, split at seams and wound any way. */
export interface Mesh extends Opaque {
  vertexCount(): number;
  triangleCount(): number;
  /** 1 if the mesh has that attribute, else 0. */
  hasAttribute(attribute: number): number;
  /** Copies one attribute of every vertex. `capacity` counts vertices. */
  getAttribute(attribute: number, out: Float32Array | null, capacity: number, stride: number): void;
  /** Copies three indices a triangle. `capacity` counts triangles. */
  getTriangles(out: Uint32Array | null, capacity: number): void;
  /** Copies the lowest and the highest corner of the box round the vertices, three floats each. */
  getBounds(outLow: Float32Array | null, outHigh: Float32Array | null): void;
  /** Copies the triangles whose three vertices all have a byte other than 0 in `mask`: three indices each. */
  selectTriangles(mask: ArrayLike<number> | null, vertexCount: number, out: Uint32Array | null, capacity: number, outCount: Uint32Array | null): void;
}

/** A trained network's weights. Never changes once made, and any context can use it. */
export interface Network extends Opaque {
  getKind(): number;
}

/** Never changes once made. Joints are listed parents first, and there may be several roots. The rest pose is the pose in which the mesh is bound; the space of the roots' parent, which is the mesh's, is called model space. */
export interface Skeleton extends Opaque {
  jointCount(): number;
  /** Lasts as long as the skeleton. NULL if there is no such joint. */
  jointName(joint: number): string | null;
  /** VRRIG_NONE for a root, and if there is no such joint. */
  jointParent(joint: number): number;
  /** 1 if the joint may take skin weight, else 0. */
  jointDeforms(joint: number): number;
  /** The first joint with exactly that name, or VRRIG_NONE. */
  findJoint(name: string | null): number;
  /** Finds a joint by a name that a person typed: its own, or that of its humanoid bone. */
  lookupJoint(name: string | null, out: Uint32Array | null): void;
  /** The joint that serves as a humanoid bone, or VRRIG_NONE. */
  findBone(bone: number): number;
  /** VRRIG_OK if the hips, spine, head and all three bones of each limb are mapped; else names the first that is not. */
  checkHumanoid(): void;
  /** Copies the rest pose. `capacity` counts joints. */
  getRest(out: Out<Transform> | null, capacity: number): void;
  /** Gives each joint's matrix in model space, for `pose` or, if that is NULL, at rest. Does not allocate. */
  getMatrices(pose: In<Transform> | null, out: Out<Matrix> | null, jointCount: number): void;
  /** Solves an arm or a leg exactly. Turns the goal's root, the middle joint and, for a rotation, the end. */
  limbSolve(desc: Partial<LimbDesc> | null, goal: In<IkGoal> | null, pose: Out<Transform> | null, jointCount: number): void;
  /** Gives a humanoid's T-pose: standing on y = 0 and facing +Z, with straight legs, arms and fingers along X, palms down, and thumbs level and halfway to +Z. Joints that are no humanoid bones stay at rest. The rest pose must be one that a person could take. `capacity` counts joints. Does not allocate. */
  getTPose(out: Out<Transform> | null, capacity: number): void;
}

/** Never changes once made. A vertex's weights sum to 1, heaviest first; unused places hold joint 0 and weight 0. */
export interface Weights extends Opaque {
  vertexCount(): number;
  jointCount(): number;
  influences(): number;
  /** Copies vrrig_weights_influences() joints a vertex. `capacity` counts vertices. */
  getJoints(out: Uint16Array | null, capacity: number, stride: number): void;
  /** Copies the weights that go with those joints. */
  getWeights(out: Float32Array | null, capacity: number, stride: number): void;
  /** Gives a byte for each vertex: 1 if the wearer should see it, and 0 if it has any weight on the head or on a joint that hangs from the head, as hair does. vrrig_model_get_first_person() also heeds what a VRM says of each of its meshes. */
  getFirstPerson(skeleton: Skeleton | null, out: Uint8Array | null, capacity: number): void;
  /** As vrrig_weights_get_weights(), in whole numbers that sum to exactly 255 a vertex. None is off by 1 or more. */
  getUnorm8(out: Uint8Array | null, capacity: number, stride: number): void;
  /** The same, summing to 65535. */
  getUnorm16(out: Uint16Array | null, capacity: number, stride: number): void;
}

/** The connected pieces of a mesh that no bone could see, and what they were given. */
export interface BindReport extends Opaque {
  pieceCount(): number;
  /** Copies the pieces, in the order of their first vertices. `capacity` counts pieces. */
  getPieces(out: Out<Piece> | null, capacity: number): void;
}

/** The voxel method's distances from each vertex to its nearest bones, kept so that a new alpha costs no new search. */
export interface Geodesics extends Opaque {
  /** Gives the weights that vrrig_weights_bind() would with the voxel method and these two options. */
  bind(alpha: number, maxInfluences: number): Weights;
}

/** What was found in a mesh: its skeleton, its weights, and how far to trust them. Never changes once made. */
export interface Rig extends Opaque {
  /** Lent, like the weights: both last as long as the rig. The weights are NULL after VRRIG_RIG_NO_WEIGHTS. */
  skeleton(): Skeleton | null;
  weights(): Weights | null;
  /** From 0, a guess, to 1: how well the shape bears out the whole skeleton, and one joint of it. From the learned finder, the first is the chance that the rig is good: that the limbs' joints are within 3 % of the size, on average, of where an artist would put them, and none is more than 7 % off. */
  confidence(): number;
  jointConfidence(joint: number): number;
  /** What cost the most confidence, as a static clause such as "it has no neck"; NULL if nothing stands out. */
  doubt(): string | null;
  /** Lists such clauses: the doubt first, and then the likes of "it stands on a pedestal". NULL past the last. */
  remark(index: number): string | null;
  /** Gives the character's up and forward in the mesh's space, as unit vectors of three floats. Either may be NULL. TEMPLATE_NONE detects neither: it gives those of the options, or else +Y and +Z as far as they suit. */
  getAxes(outUp: Float32Array | null, outForward: Float32Array | null): void;
  /** One penalty of the embedding that was chosen, before weighting. After the learned finder it is of the embedding that lies nearest to the skeleton. 0 where there was no template. */
  penalty(penalty: number): number;
}

/** A rigged mean shape, its principal components, and how they go with the measures. Never changes once made. */
export interface Body extends Opaque {
  save(path: string | null): void;
  encode(): Uint8Array<ArrayBuffer>;
  /** How many ways of varying the examples showed. */
  componentCount(): number;
}

/** A model laid over one scan: a shape, a pose, and the rig that they give. Never changes once made. */
export interface BodyFit extends Opaque {
  /** The scan's rig, whose confidence and doubt are the fit's. Lent, like the mesh: both last as long as the fit. */
  rig(): Rig | null;
  /** The model in the shape and pose that were found, in the scan's space. */
  mesh(): Mesh | null;
  /** The mean distance between that mesh and the scan, in the scan's units, leaving out the scan's holes and its insides. */
  error(): number;
  /** A measure of the scan, clothes and all, as it stands. 0 if there is no such measure. */
  measure(measure: number): number;
}

/** A fitted scan, made ready to take other measures. Never changes once made. */
export interface Reshaper extends Opaque {
  /** Makes a copy of the scan with other measures, fast enough to follow a slider. The feet stay on the floor. Vertices, triangles and UVs stay in their order, so the scan's weights still serve. Any of the three outputs may be NULL. */
  apply(wanted: ArrayLike<number> | null, count: number, outMeasures: Float32Array | null): [mesh: Mesh, skeleton: Skeleton];
}

/** Never changes once made. */
export interface Clip extends Opaque {
  jointCount(): number;
  frameCount(): number;
  /** A frame's time in seconds; 0 if there is no such frame. */
  frameTime(frame: number): number;
  /** Copies every frame's time. `capacity` counts frames. */
  getTimes(out: Float64Array | null, capacity: number): void;
  /** Copies every frame, vrrig_clip_joint_count() transforms each. `capacity` counts frames. */
  getPoses(out: Out<Transform> | null, capacity: number): void;
  /** Copies one frame's pose. `capacity` counts joints. */
  getFrame(frame: number, out: Out<Transform> | null, capacity: number): void;
  /** Interpolates the pose at `time`, holding the first and last frames outside the clip. Does not allocate. */
  sample(time: number, out: Out<Transform> | null, capacity: number): void;
}

/** A FABRIK solver for one skeleton. It keeps nothing between calls, but only one thread may use it at a time. */
export interface Ik extends Opaque {
  /** Solves for all goals at once, at most one a joint. Where chains share joints, they pull on them together. Limits always hold; goals come next, and poles last. */
  solve(goals: In<IkGoal> | null, goalCount: number, pose: Out<Transform> | null, jointCount: number, outMisses: Float32Array | null): void;
}

/** One pose under revision, which starts at rest. One thread uses it at a time. */
export interface Poser extends Opaque {
  handleCount(): number;
  /** Lasts as long as the poser. NULL if there is no such handle. */
  handleName(handle: number): string | null;
  /** The first handle with exactly that name, or VRRIG_NONE. */
  findHandle(name: string | null): number;
  /** Copies every handle, as the pose has it now. `capacity` counts handles. */
  getHandles(out: Out<PoseHandle> | null, capacity: number): void;
  /** Copies the pose, with its twist joints driven. `capacity` counts joints. */
  getPose(out: Out<Transform> | null, capacity: number): void;
  /** Takes any pose, within the limits or not, as one step to undo. NULL stands for the rest pose. */
  setPose(pose: In<Transform> | null, jointCount: number): void;
  /** Brings a handle as near to a place as the joint limits and the pins allow. Moves of one handle make one drag, each solved from where the drag began, until vrrig_poser_end_drag() or any other change. Only the first allocates. */
  move(handle: number, position: ArrayLike<number> | null, rotation: ArrayLike<number> | null): void;
  /** Ends the drag, which is one step to undo. */
  endDrag(): void;
  /** Pins an END handle where it is, or with 0 frees it, as one step to undo. Its own moves still move it. */
  pin(handle: number, pinned: number): void;
  /** Each gives 1, or 0 if there was no step to take. The last 128 are kept. */
  undo(): number;
  redo(): number;
  /** How many steps can be taken each way. */
  undoCount(): number;
  redoCount(): number;
}

/** Changes its poser, so one thread uses the two at a time. */
export interface Cursor extends Opaque {
  /** Stands the character on a plane, and ends any drag. Each vector is three floats. */
  place(point: ArrayLike<number> | null, normal: ArrayLike<number> | null, viewer: ArrayLike<number> | null, scale: number): void;
  /** The transform from model space to the room, by which to draw the character and its handles. */
  getPlacement(out: Out<Transform> | null): void;
  /** Call it once a frame, and not while the camera is lost. `out` may be NULL. */
  update(input: In<CursorInput> | null, out: Out<CursorState> | null): void;
}

/** A skeleton under revision; one thread uses it at a time. Joints are given by their index in vrrig_editor_skeleton(), which removing and reparenting can change. They keep their humanoid roles, whatever their names become. A failed edit changes nothing. */
export interface Editor extends Opaque {
  /** The skeleton so far. Lent: it lasts until the next edit succeeds, or the editor is destroyed. */
  skeleton(): Skeleton | null;
  /** Gives each joint's index in the skeleton that editing began with, or VRRIG_NONE: what vrrig_model_set_rig takes. */
  getSources(out: Int32Array | null, capacity: number): void;
  /** Carries weights over from the skeleton that editing began with, in place of binding again. A removed joint's weight goes to the nearest joint above it that deforms or, lacking one, to the nearest in space. Added joints get none. */
  carryWeights(weights: Weights | null): Weights;
  /** Adds a last joint, with its parent's axes. `parent` may be VRRIG_NONE. `position` is three floats. */
  add(name: string | null, parent: number, position: ArrayLike<number> | null, flags: number): void;
  /** Moves a joint, which keeps its axes. */
  move(joint: number, position: ArrayLike<number> | null, flags: number): void;
  /** Removes a joint; its children pass to its parent. At least one joint must remain. */
  remove(joint: number, flags: number): void;
  /** The name must be free and not empty. As when adding, a VRM bone's name brings that role, unless a joint has it. */
  rename(joint: number, name: string | null): void;
  /** Hangs a joint from another, which must not hang from it, or from VRRIG_NONE. */
  reparent(joint: number, parent: number): void;
  /** Makes the twins of a joint, and of those that hang from it, into their mirror images; missing twins are added. A twin has the other side in its name: "left" for "right" in any case, or "L" for "R" as in "arm.L", "l_arm" and "lArm". A joint below whose name has no side is passed over, with its children. */
  mirror(joint: number, plane: ArrayLike<number> | null): void;
  /** Renames a humanoid's bones, twist joints and end nodes by a convention. Other joints keep their names, with a number added where the convention needs that name. */
  setNames(names: number): void;
  /** Gives every joint those axes, and a scale of 1. */
  setAxes(axes: number): void;
}

/** The springs and colliders of one skeleton. Never changes once made. */
export interface Springs extends Opaque {
  count(): number;
  colliderCount(): number;
  contactCount(): number;
  /** These copy the three arrays as they were given, but with every `tail` filled in. */
  get(out: Out<Spring> | null, capacity: number): void;
  getColliders(out: Out<Capsule> | null, capacity: number): void;
  getContacts(out: Uint32Array | null, capacity: number): void;
}

/** One avatar's springs in motion. One thread uses it at a time. */
export interface Swinger extends Opaque {
  /** Advances time, and sets the rotations of the springs' joints in a pose. Call it last in each frame. The motion is the same at any frame rate. A teleport, a snap turn or a long pause carries the tails along, and flings nothing. Does not allocate. */
  step(placement: In<Transform> | null, deltaTime: number, pose: Out<Transform> | null, jointCount: number): void;
  /** Forgets all motion: the next step starts from rest. */
  reset(): void;
}

/** Never changes once made. */
export interface Gaze extends Opaque {
  /** Turns the eye joints of a pose towards a target. Both look the same way, as VRM asks. Does not allocate. */
  apply(target: ArrayLike<number> | null, pose: Out<Transform> | null, jointCount: number, outExpressions: Float32Array | null): void;
}

/** All that one character file holds. */
export interface Model extends Opaque {
  /** Writes a file whole or not at all, and never over a read-only one. A VRM is written upright and in a T-pose, and a new one at its likely height, unless it was scaled or its unit was given. The model itself only gains warnings. */
  save(path: string | null, desc?: Partial<SaveDesc> | null): void;
  /** Writes a file's bytes to memory. out_size always receives their number: pass a NULL buffer to ask for it. */
  encode(desc?: Partial<SaveDesc> | null): Uint8Array<ArrayBuffer>;
  /** The format that the model was read from; AUTO if it was created. */
  format(): number;
  /** What reading, editing and saving the model have dropped or guessed so far, such as a missing texture: a line each, or "". New lines go at the end, and none repeats. The text that is returned never changes, and lives as long as the model: ask again after an edit or a save. */
  warnings(): string | null;
  /** The path of each other file that was read from the disk with the model, such as a texture; NULL past the last. */
  linkedFile(index: number): string | null;
  /** Measures a rigged humanoid, to tell whether it is ready for an engine. `size` is `sizeof *out`. */
  getStature(): Stature;
  /** Every primitive of the scene, merged in file order, in world space at rest. NULL if there are no triangles. */
  mesh(): Mesh | null;
  /** Gives the character's up and forward where its format fixes them, and else zeros: three floats each. A VRM has +Y up, and faces +Z, or -Z in version 0.x. Either may be NULL. */
  getAxes(outUp: Float32Array | null, outForward: Float32Array | null): void;
  /** The joints of all skins, which deform, and their ancestors and mesh-less descendants, which do not. The rest pose is the bind pose, whatever pose the file's nodes are in. In a file with neither skin nor mesh the nodes are the joints. NULL if there is no rig. */
  skeleton(): Skeleton | null;
  /** The mesh's weights. A part without a skin follows the joint that it hangs on. NULL without mesh or skeleton. */
  weights(): Weights | null;
  /** The number of animations. */
  clipCount(): number;
  /** An animation's name: "" if it has none, NULL past the end. Lasts until the next edit. */
  clipName(index: number): string | null;
  /** How many frames an animation has, and how long it lasts, without the cost of making its clip. */
  measureClip(index: number, outFrameCount: Uint32Array | null, outSeconds: Float64Array | null): void;
  /** Makes a clip of an animation, on the model's skeleton, with a frame at each key's time. The caller destroys it. */
  extractClip(index: number): Clip;
  /** Appends an animation; name may be NULL. The clip must be for the model's present skeleton. A rotation, translation or scale gets a key for every frame, or no channel at all if it never leaves its node's value. */
  addClip(clip: Clip | null, name: string | null): void;
  /** Makes springs of the model's VRMC_springBone or VRM 0.x data, which may be none. The caller destroys them. */
  extractSprings(): Springs;
  /** Replaces the model's springs and colliders. They are written as VRMC_springBone, even in a GLB. In a VRM 0.x file a capsule becomes a row of spheres, and all the joints below a spring swing, with its settings. */
  setSprings(springs: Springs | null): void;
  /** Fills in a gaze's options from a VRM's lookAt, or else with the defaults. `size` is `sizeof *out`. */
  getGaze(): GazeDesc;
  /** As vrrig_weights_get_first_person(), but a mesh that a VRM marks as seen or not by its wearer is so as a whole. */
  getFirstPerson(out: Uint8Array | null, capacity: number): void;
  /** Gives the model a new or an edited skeleton, and weights for it. Vertices stay where they are. Afterwards the model's skeleton has the same joints in the same order. */
  setRig(skeleton: Skeleton | null, weights: Weights | null, sources: ArrayLike<number> | null): void;
  /** Makes a pose the rest pose: vertices, normals, tangents and morph targets are skinned into it, and animations play as before. */
  setRestPose(pose: In<Transform> | null, jointCount: number): void;
  /** Replaces the mesh with an edited or a simplified one, in world space. Each vertex takes its weights, material, UVs, colours and morph targets from an old vertex. Vertices are regrouped by material, so read the mesh back. */
  setMesh(mesh: Mesh | null, sources: ArrayLike<number> | null): void;
  /** Scales the whole scene and its animations about the origin, by one uniform scale on the node above the skeleton. Where there is no such node one is added, which is a new joint: so add clips first. */
  scale(factor: number): void;
  /** Turns the whole scene in the same way, so that two directions of three floats each become +Y and +Z. */
  turn(up: ArrayLike<number> | null, forward: ArrayLike<number> | null): void;
  /** Finds a skeleton and weights for the model's mesh, in place of any that it has, and then prepares the model. If the options give neither up nor forward, both are vrrig_model_get_axes(). */
  rig(desc: Partial<RigDesc> | null, prepare?: Partial<PrepareDesc> | null): Rig;
  /** Scores the rigger: rigs the mesh of a rigged humanoid as vrrig_model_rig() would, and compares the result with the model's own rig. The model is not changed. */
  evaluateRig(desc?: Partial<RigDesc> | null): [out: RigErrors, rig: Rig];
  /** Makes a rigged model ready for an engine. Its animations play as before. */
  prepare(desc?: Partial<PrepareDesc> | null): void;
  /** Makes a template of the model's skeleton, for `custom` in vrrig_rig_desc. Files list pole targets and end joints in their skins too; here only the joints that really bend the model's mesh take weight. */
  makeTemplate(): Skeleton;
  /** Gives the model the skeleton of an editor that began with the model's own. */
  applyEditor(editor: Editor | null, weights: Weights | null): void;
  /** Solves a whole recording as vrrig_solver_track() does, appends it as an animation, and scales the model to the player. The solver must have been made for the model's present skeleton. One that has no capsules gets those of the model's mesh. `name` may be NULL. */
  track(solver: Solver | null, recording: Recording | null, desc: Partial<TrackDesc> | null, name: string | null): void;
  /** Writes the swinging of the model's springs into one of its animations, for players that do not run springs. */
  bakeSprings(animation: number): void;
  /** Scales a humanoid until its eyes are that many metres up in a T-pose, as a solver would fit it to such a player. */
  fitPlayer(eyeHeight: number): void;
  /** Gives a scan other measures, as vrrig_reshaper_apply() does, and moves its joints with it. The fit must be of the model's mesh. A model with no rig gets the fit's. Of `desc` only the progress callback is read. */
  reshape(fit: BodyFit | null, desc: Partial<ReshaperDesc> | null, wanted: ArrayLike<number> | null, count: number, outMeasures: Float32Array | null): void;
}

/** VRRIG_TIMELINE_SLOTS animations for one poser; one thread uses the two at a time. A slot's keys are numbered in the order of their times, which go from 0 to a day and lie at least a millisecond apart. Each edit is one step to undo. */
export interface Timeline extends Opaque {
  keyCount(slot: number): number;
  /** 0 if there is no such key. */
  keyTime(slot: number, key: number): number;
  /** Saves the poser's pose and pins as a new key. All slots together hold VRRIG_MAX_KEYS. `out_key` may be NULL. */
  add(slot: number, time: number, outKey: Uint32Array | null): void;
  /** Saves them over a key. */
  replace(slot: number, key: number): void;
  /** The other keys keep their times. */
  remove(slot: number, key: number): void;
  /** Moves a key, past others if need be. `out_key` receives its new number, and may be NULL. */
  retime(slot: number, key: number, time: number, outKey: Uint32Array | null): void;
  /** Gives the poser a key's pose and pins, as one of the poser's steps to undo. */
  recall(slot: number, key: number): void;
  /** Each gives 1, or 0 if there was no step to take. The last 128 are kept. They leave the poser as it is. */
  undo(): number;
  redo(): number;
  /** How many steps can be taken each way. */
  undoCount(): number;
  redoCount(): number;
  /** The pose at a time. It passes through the keys without a jerk, eases out of the first and into the last, and holds them outside. An end that is pinned in two keys goes straight from one place to the other, so a planted foot stays put. Does not allocate, and leaves the poser as it is. A slot without keys gives VRRIG_ERROR_UNSUITABLE. */
  sample(slot: number, time: number, out: Out<Transform> | null, capacity: number): void;
  /** Samples a slot from time 0 until its last key is reached, for a glTF or BVH file. `frame_rate` is from 1 to 1000. */
  bake(slot: number, frameRate: number): Clip;
  /** Stores every slot, with a version and a checksum, for any later release to read. Works as in files.h. */
  encode(): Uint8Array<ArrayBuffer>;
  save(path: string | null): void;
}

/** Never changes once made. */
export interface Hands extends Opaque {
  /** Points each finger bone as the tracked one points relative to its wrist. Positions or rotations alone are enough. A finger that is not tracked keeps its pose, as all do if the wrist is not. */
  follow(hand: number, joints: In<Tracker> | null, pose: Out<Transform> | null, jointCount: number): void;
  /** @param curls VRRIG_FINGER_COUNT values from 0, straight, to 1, a fist. A finger with NaN keeps its pose. */
  curl(hand: number, curls: ArrayLike<number> | null, splays: ArrayLike<number> | null, pose: Out<Transform> | null, jointCount: number): void;
}

/** Never changes once made. Its vertices are some of the original's, unmoved, in an order that suits a GPU's cache. */
export interface Lod extends Opaque {
  /** These two are lent: do not destroy them. They last as long as the level. */
  mesh(): Mesh | null;
  weights(): Weights | null;
  /** The simplifier's estimate of how far the surface strayed, as a part of the longest side. */
  error(): number;
  /** Copies the original's index of each of the level's vertices. `capacity` counts vertices. */
  getSources(out: Uint32Array | null, capacity: number): void;
}

/** Turns the poses of one rig into packets, and back. */
export interface Packer extends Opaque {
  /** Packs the rotations of the body's bones, where the hips are and how large the avatar is. Eyes, jaw, stretched arms and other joints are left out. `out_size` always receives the number of bytes: pass a NULL buffer to ask for it. */
  encode(pose: In<Transform> | null, jointCount: number, desc?: Partial<PacketDesc> | null): Uint8Array<ArrayBuffer>;
  /** Gives a transform for each joint, with twist joints driven and what the packet lacks at rest. `out_root` places the model, and sizes its legs to the sender's. `capacity` counts joints. */
  decode(data: ArrayBufferView | null, size: number, out: Out<Transform> | null, capacity: number, outRoot: Out<Transform> | null): void;
}

/** Another player's avatar: it keeps their latest packets, and plays them a little late so as to blend between them. */
export interface Remote extends Opaque {
  /** Takes a packet as it arrives. `now` is in seconds, on a steady clock of the receiver's that need not agree with the sender's. A repeated or stale packet is dropped, which is no error; a damaged one is refused as in decoding. */
  receive(data: ArrayBufferView | null, size: number, now: number): void;
  /** Gives the pose to draw at `now`, as decoding does; the status has its root. When packets run out the motion eases to a stop. Before the first it is the rest pose. `capacity` counts joints. */
  sample(now: number, out: Out<Transform> | null, capacity: number): void;
  /** `size` is `sizeof *out`. */
  getStatus(): RemoteStatus;
}

/** A database of rigged bipeds, each cut at its shoulder and hip joints. Never changes once made. */
export interface Parts extends Opaque {
  save(path: string | null): void;
  encode(): Uint8Array<ArrayBuffer>;
  sourceCount(): number;
  /** Lasts as long as the database. NULL if there is no such source. */
  sourceName(source: number): string | null;
}

/** Every part of a database, fitted to one mesh and ranked. Never changes once made. */
export interface PartsFit extends Opaque {
  /** The source whose part takes that rank, from 0 for the best; VRRIG_NONE past the last. Left and right are ranked together, so that the first choices make a symmetric rig. */
  source(part: number, rank: number): number;
  /** The gap left between a source's part and the mesh, plus charges for stretching and reposing it, over the height. */
  error(part: number, source: number): number;
  /** Joins five parts into one skeleton, and carries their weights over to the mesh. */
  assemble(desc?: Partial<AssemblyDesc> | null): Rig;
}

/** Never changes once made. Everything in it is in the mesh's space. */
export interface Silhouette extends Opaque {
  pointCount(): number;
  partCount(): number;
  /** Copies the curve skeleton. `capacity` counts points. */
  getPoints(out: Out<CurvePoint> | null, capacity: number): void;
  /** Copies the part of each of the mesh's vertices. `capacity` counts vertices. */
  getLabels(out: Uint32Array | null, capacity: number, stride: number): void;
  /** Lent: it lasts as long as the silhouette. Without a template, the joints are "root", then "limb1_1", "limb1_2" and so on down each part, and "limb1_end" at a tip, which takes no weight. In a symmetric shape, parts that come in pairs are "leftLimb2" and "rightLimb2", the left one lying on the positive side. */
  skeleton(): Skeleton | null;
  /** From 0, a guess, to 1: how well the shape bears out the skeleton, and one joint of it. See VRRIG_DOUBTFUL. */
  confidence(): number;
  jointConfidence(joint: number): number;
}

/** Shapes and their history; one thread uses it at a time. */
export interface Sketch extends Opaque {
  /** Inflates an outline into a new last shape. `out_repairs` may be NULL. */
  draw(desc: Partial<OutlineDesc> | null, outRepairs: Uint32Array | null): void;
  /** Cuts a shape in two. The part behind the plane keeps its number, and the other becomes a new last shape. */
  cut(desc?: Partial<CutDesc> | null): void;
  /** Makes two shapes one, which takes the lower of their numbers; those after the higher move down by one. The target's joints come first. Weights are solved again only round the seam. */
  merge(desc?: Partial<MergeDesc> | null): void;
  /** Adds a copy of a shape, as posed, as a new last shape. */
  copy(shape: number, mirror: ArrayLike<number> | null): void;
  /** Removes a shape; those after it move down by one. */
  remove(shape: number): void;
  /** Poses a shape by dual quaternions. The root, joint 0, moves and turns the whole shape. A scale is the same along all three axes, from 0.01 to 100. */
  setPose(shape: number, pose: In<Transform> | null, jointCount: number, flags: number): void;
  /** Copies a shape's pose. `capacity` counts joints. */
  getPose(shape: number, out: Out<Transform> | null, capacity: number): void;
  /** Takes back the last step, or does it again. 1 if there was one, else 0. A new edit drops what could be redone. */
  undo(): number;
  redo(): number;
  /** How many steps can be taken each way. The last 128 are kept. */
  undoCount(): number;
  redoCount(): number;
  shapeCount(): number;
  /** The joint of a shape, as posed, that is nearest to a point of three floats. VRRIG_NONE if there is no such shape. */
  nearestJoint(shape: number, point: ArrayLike<number> | null): number;
  /** A shape's surface at rest, with normals and without seams. NULL if there is no such shape. Lent, like the next three: they last until an edit, undo or redo succeeds. */
  mesh(shape: number): Mesh | null;
  /** The same surface in the shape's pose: what to show. */
  posedMesh(shape: number): Mesh | null;
  /** A shape's joints, with unique names, none of them turned at rest. A joint moves the bones to all its children. */
  skeleton(shape: number): Skeleton | null;
  /** A shape's weights, four a vertex. */
  weights(shape: number): Weights | null;
  /** Gives all shapes as one character, at rest in their poses, for vrrig_model_create and vrrig_model_set_rig. Where there are several, they hang from a new first joint, "root". The caller destroys the three handles. */
  extract(): [mesh: Mesh, skeleton: Skeleton, weights: Weights];
}

/** One avatar's joints in one pose, ready to skin with. It starts at rest. */
export interface Palette extends Opaque {
  /** Moves the palette to a pose, which may scale joints in any way. */
  setPose(pose: In<Transform> | null, jointCount: number): void;
  /** Copies, for skinning on a GPU, the matrix of each joint that takes a vertex at rest to its posed place. */
  getMatrices(out: Out<Matrix> | null, capacity: number): void;
  /** Skins on the calling thread, with AVX2 where the processor has it and SSE2 or NEON otherwise. */
  skin(weights: Weights | null, desc?: Partial<SkinDesc> | null): void;
}

/** A copy of a mesh's vertices and weights, sorted into blocks that share joints, which skin about twice as fast. Never changes once made, so every avatar with that mesh can use it. */
export interface Skinner extends Opaque {
  vertexCount(): number;
  /** Gives the place in the output of each of the mesh's vertices: renumber your triangles and UVs by it, once. */
  getRemap(out: Uint32Array | null, capacity: number): void;
  /** As vrrig_skin(), but the output, `first` and `end` are in the sorted order. The three inputs of `desc` stay NULL. Normals and tangents can be asked for if the mesh had them. */
  apply(palette: Palette | null, desc?: Partial<SkinDesc> | null): void;
}

/** One avatar driven by one player: the calibration, and the memory of the last frames. */
export interface Solver extends Opaque {
  /** Forgets all motion, as after a cut. The calibration stays. */
  reset(): void;
  /** Goes on where another solver is, with its calibration, its floor and its motion, so that a player can change avatars in mid-stride. Options and capsules stay this solver's; with another estimator or network it starts from rest. Does not allocate. */
  takeOver(from: Solver | null): void;
  /** Gives the avatar a body that its hands and elbows stay out of: from vrrig_capsules_fit(), or your own. Only those on the trunk, the head and the thighs count. It starts with none. The array is copied. */
  setCapsules(capsules: In<Capsule> | null, count: number): void;
  /** Says that the real floor lies so many metres over the stage's, from -1 to 1, as the status's `floor` may report. The avatar then stands there, and calibrations are measured from there. It starts as 0. */
  setFloor(height: number): void;
  /** Measures the player and where each strap sits, and resets the solver. A strap that is not measured here is measured against the estimated pose when it first appears, which is far less exact. A strap may give its rotation alone. */
  calibrate(desc?: Partial<CalibrationDesc> | null): void;
  /** Stores the calibration, which describes the player and so suits any avatar, on any platform and in any later version. `out_size` always receives the number of bytes: pass a NULL buffer to ask for it. */
  encodeCalibration(): Uint8Array<ArrayBuffer>;
  /** Restores a stored calibration, and resets the solver. */
  decodeCalibration(data: ArrayBufferView | null, size: number): void;
  /** Solves one frame: a parent-relative transform for each joint, twist joints included. Place the avatar's model space at the `root` of vrrig_solver_get_status. Does not allocate or lock. `capacity` counts joints. */
  step(frame: Partial<FrameDesc> | null, out: Out<Transform> | null, capacity: number): void;
  /** Resets the solver and solves a whole recording, to a clip with a frame for each of its frames. A solver that has no eye height is first calibrated to that of the recording's upright frames. Play the clip at the status's `scale`. A cancelled call leaves the solver where it had got to. */
  track(recording: Recording | null, desc?: Partial<TrackDesc> | null): Clip;
  /** `size` is `sizeof *out`. Before the first frame only the sizes, `root` and `origin` are set. */
  getStatus(): SolverStatus;
  /** Gives one stage of the last frame, to draw when a pose looks wrong: for each role, its joint in world space and its bone's turn from the T-pose. The hips are between the hip joints, and the chest between the shoulders. Before the first frame no flags are set. `capacity` counts roles. */
  getGuide(guide: number, out: Out<Tracker> | null, capacity: number): void;
  /** Scores a solver: straps trackers to a clip of its skeleton, calibrates it by them, solves, and compares the result with the clip. Fit the avatar to a player first, so that its lengths are metres. */
  evaluate(truth: Clip | null, desc?: Partial<SimulateDesc> | null): [out: MotionErrors, solved: Clip];
}

/** Drives the twist joints of a rig, its own or ours. It remembers the last roll, so each avatar needs its own. */
export interface Twister extends Opaque {
  /** How many twist joints were found, and the skeleton's index of each (VRRIG_NONE past the last). */
  jointCount(): number;
  joint(index: number): number;
  /** Turns each twist joint of a pose by its share of the roll: its place along the bone. The arm itself does not move. Called once a frame, it follows a roll through half a turn and on to 300 degrees; from there to a whole turn, which no arm makes, the joints unwind. Does not allocate. */
  apply(pose: Out<Transform> | null, jointCount: number): void;
  /** Forgets the last roll, as after a cut: the next is taken the short way round. */
  reset(): void;
}
