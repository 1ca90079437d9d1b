// Which iteration to run when. FABRIK goes first, since it is cheap and covers distance in a natural way. When it slows
// down, least squares finishes. When that stalls too, the chain is stuck straight or against a limit, and starts again.
#include "core/random.h"
#include "ik/tree.h"

// An iteration that leaves more than this share of the miss is too slow.
#define FABRIK_PACE 0.7f
#define LEAST_SQUARES_PACE 0.97f
#define OUT_OF_REACH_PACE 0.9999f

// A restart can land far from the caller's pose, so it has to be much better to be worth a jump.
#define RESTART_GAIN 0.5f

typedef struct search {
    const vrrigi_ik_tree *tree;
    uint32_t iterations_left;
    float tolerance;
    float to_beat; // the miss that a pose must be under to become the best
} search;

static float keep_if_best(search *s)
{
    const float miss = vrrigi_ik_tree_miss(s->tree);
    if (miss < s->to_beat) {
        s->to_beat = miss;
        for (vrrigi_ik_node *node = s->tree->nodes; node < s->tree->end; node++)
            node->best_turn = node->turn;
    }
    return miss;
}

// Runs one method until it has been slow `patience` times in a row.
static void descend(search *s, void (*iterate)(const vrrigi_ik_tree *), float pace, int patience)
{
    float least = keep_if_best(s);
    for (int slow = 0; slow < patience && s->iterations_left > 0 && least > s->tolerance; s->iterations_left--) {
        iterate(s->tree);
        const float miss = keep_if_best(s);
        slow = miss < pace * least ? 0 : slow + 1;
        least = f_min(least, miss);
    }
}

// The first restart is from the middle of every range; later ones stray further.
static void scatter(const vrrigi_ik_tree *tree, vrrigi_random *random, float angle)
{
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++) {
        if (vrrigi_ik_node_turns(node))
            node->turn = quat_mul(node->limit ? vrrigi_limit_middle(node->limit) : node->best_turn,
                                  random_rotation(random, angle));
    }
    vrrigi_ik_tree_place(tree);
}

void vrrigi_ik_tree_solve(const vrrigi_ik_tree *tree, uint32_t iterations, float tolerance, vrrigi_ik_search kind)
{
    search s = {tree, iterations, tolerance, INFINITY};
    vrrigi_random random = {0};
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
        node->best_turn = node->turn;

    float best = INFINITY;
    for (int attempt = 0; best > tolerance && s.iterations_left > 0; attempt++) {
        const float bar = s.to_beat = f_max(best * RESTART_GAIN, tolerance);
        if (attempt > 0)
            scatter(tree, &random, attempt == 1 ? 0.3f : 2);
        descend(&s, vrrigi_fabrik_iterate, kind == VRRIGI_IK_OUT_OF_REACH ? OUT_OF_REACH_PACE : FABRIK_PACE, 1);
        descend(&s, vrrigi_least_squares_iterate, LEAST_SQUARES_PACE, 2);
        if (kind != VRRIGI_IK_ANYWHERE)
            break;
        if (s.to_beat < bar)
            best = s.to_beat;
        else if (s.iterations_left > 0)
            s.iterations_left--;
    }
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
        node->turn = node->best_turn;
    vrrigi_ik_tree_place(tree);
}
