#include "peer.h"

#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CHARACTERS = 64
};

// The shell takes both names from the environment, so that neither needs quoting.
static const char score_command[] =
    "command -v blender >/dev/null && \"$BENCH_SCORE/score\" bind --only \"$BENCH_CHARACTER\" "
    "--peer \"$BENCH_SCORE/peers/blender-heat\" -- --fill";

static double run_blender(const char *character)
{
    const char *scorer = bench_data_path("score");
    if (!scorer)
        return 0;
    setenv("BENCH_SCORE", scorer, 1);
    setenv("BENCH_CHARACTER", character, 1);
    double seconds = 0;
    fflush(stdout);
    FILE *output = popen(score_command, "r");
    if (output) {
        for (char line[512]; fgets(line, sizeof line, output);) {
            const char *figure = strstr(line, " seconds ");
            if (figure)
                seconds = strtod(figure + strlen(" seconds "), NULL);
        }
        if (pclose(output) != 0)
            seconds = 0;
    }
    if (seconds == 0)
        printf("skipped: Blender is not installed, or did not bind %s\n", character);
    return seconds;
}

double bench_blender_seconds(const char *character)
{
    static struct {
        char name[64];
        double seconds;
    } known[MOST_CHARACTERS];
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(known[i].name, character) == 0)
            return known[i].seconds;
    const double seconds = run_blender(character);
    if (count < MOST_CHARACTERS) {
        snprintf(known[count].name, sizeof known[count].name, "%s", character);
        known[count++].seconds = seconds;
    }
    return seconds;
}
