#include "skeleton/joint_name.h"

#include "core/ascii.h"
#include "skeleton/humanoid.h"

enum {
    MOST_LETTERS = 96,
    MOST_WORDS = 24
};

// Lower-case words with nothing between them, so that neighbours also read as one: "up" "leg" is "upleg".
typedef struct words {
    char letters[MOST_LETTERS];
    int starts[MOST_WORDS + 1];
    int count;
} words;

static const char *const spellings[] = {
    [VRRIGI_PART_UNKNOWN] = "",
    [VRRIGI_PART_HIPS] = "hips hip pelvis",
    [VRRIGI_PART_SPINE] = "spine chest torso abdomen waist back lowerback upperchest",
    [VRRIGI_PART_NECK] = "neck lowerneck upperneck",
    [VRRIGI_PART_HEAD] = "head",
    [VRRIGI_PART_JAW] = "jaw",
    [VRRIGI_PART_EYE] = "eye eyeball",
    [VRRIGI_PART_SHOULDER] = "shoulder shldr clavicle collar collarbone scapula",
    [VRRIGI_PART_ARM] = "arm",
    [VRRIGI_PART_UPPER_ARM] = "upperarm uparm armupper humerus bicep",
    [VRRIGI_PART_LOWER_ARM] = "lowerarm forearm lowarm armlower elbow radius fore",
    [VRRIGI_PART_HAND] = "hand wrist",
    [VRRIGI_PART_LEG] = "leg",
    [VRRIGI_PART_UPPER_LEG] = "upperleg upleg legupper thigh femur",
    [VRRIGI_PART_LOWER_LEG] = "lowerleg lowleg leglower calf shin knee tibia",
    [VRRIGI_PART_FOOT] = "foot ankle",
    [VRRIGI_PART_TOES] = "toe toes toebase ball",
    [VRRIGI_PART_PALM] = "palm carpal fingerbase",
    [VRRIGI_PART_FINGER] = "finger fingers",
    [VRRIGI_PART_THUMB] = "thumb thumbfinger",
    [VRRIGI_PART_INDEX] = "index indexfinger forefinger",
    [VRRIGI_PART_MIDDLE] = "middle mid middlefinger",
    [VRRIGI_PART_RING] = "ring ringfinger",
    [VRRIGI_PART_LITTLE] = "little pinky pinkie littlefinger pinkyfinger",
};

static const char helper_words[] = "ik fk pole target control ctrl ctl mch end leaf tip nub top share sharebone slot "
                                   "prop socket helper blink lid brow";
static const char twist_words[] = "twist roll";

// Before `at` in "leftHand", "LHand", "hand01" and "hand_l".
static bool starts_word(const char *at)
{
    const char before = at[-1];
    if (is_digit(*at))
        return !is_digit(before);
    if (is_upper(*at))
        return !is_upper(before) || is_lower(at[1]);
    return !is_lower(before) && !is_upper(before);
}

static words split(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == ':' || *at == '|')
            name = at + 1; // past a namespace

    words w = {.count = 0};
    int length = 0;
    for (const char *at = name; *at && length < MOST_LETTERS; at++) {
        if (!is_lower(*at) && !is_upper(*at) && !is_digit(*at))
            continue;
        if ((at == name || starts_word(at)) && w.count < MOST_WORDS)
            w.starts[w.count++] = length;
        w.letters[length++] = is_upper(*at) ? (char)(*at - 'A' + 'a') : *at;
    }
    w.starts[w.count] = length;
    return w;
}

static bool is_listed(const char *list, const char *word, int length)
{
    while (*list) {
        const size_t listed = strcspn(list, " ");
        if (listed == (size_t)length && memcmp(list, word, listed) == 0)
            return true;
        list += listed + (list[listed] == ' ');
    }
    return false;
}

static vrrigi_part part_spelled(const char *word, int length)
{
    for (size_t part = 0; part < VRRIGI_COUNT_OF(spellings); part++)
        if (is_listed(spellings[part], word, length))
            return (vrrigi_part)part;
    return VRRIGI_PART_UNKNOWN;
}

// Also reads a side that is written into the word, as in "lefthand" and "rfoot".
static vrrigi_part read_part(const char *word, int length, int *side)
{
    static const char *const marks[] = {"left", "right", "l", "r"};
    vrrigi_part part = part_spelled(word, length);
    for (int i = 0; i < 4 && !part; i++) {
        const int skip = (int)strlen(marks[i]);
        if (skip < length && memcmp(word, marks[i], (size_t)skip) == 0) {
            part = part_spelled(word + skip, length - skip);
            if (part)
                *side = i % 2;
        }
    }
    return part;
}

vrrigi_joint_name vrrigi_joint_name_read(const char *name)
{
    const words w = split(name);
    vrrigi_joint_name read = {.side = VRRIG_NONE, .digit = VRRIG_NONE};
    for (int last = 0; last < w.count; last++) {
        const char *word = w.letters + w.starts[last];
        const int length = w.starts[last + 1] - w.starts[last];
        if (is_listed("left l", word, length))
            read.side = VRRIGI_LEFT;
        if (is_listed("right r", word, length))
            read.side = VRRIGI_RIGHT;
        read.is_twist |= is_listed(twist_words, word, length);
        read.is_helper |= read.is_twist || is_listed(helper_words, word, length);
        if (is_digit(*word) && read.digit == VRRIG_NONE)
            read.digit = *word - '0';

        // Names run from the general to the particular, as in "LeftHandIndex": the last part wins.
        vrrigi_part part = VRRIGI_PART_UNKNOWN;
        for (int first = last > 0 ? last - 1 : 0; first <= last && !part; first++)
            part = read_part(w.letters + w.starts[first], w.starts[last + 1] - w.starts[first], &read.side);
        if (part) {
            read.part = part;
            read.digit = VRRIG_NONE;
        }
    }
    return read;
}
