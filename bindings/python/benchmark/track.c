// The C side of track.py: solves the recording once for each line of input, and prints the processor time.
#include <vrrig/vrrig.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int count, char **words)
{
    vrrig_error error = {.message = "usage: track AVATAR TRACKERS.csv"};
    vrrig_context *context = NULL;
    vrrig_model *avatar = NULL;
    vrrig_recording *recording = NULL;
    vrrig_solver *solver = NULL;
    int failed = count != 3 || vrrig_context_create(NULL, &context, &error) ||
                 vrrig_model_load(context, words[1], NULL, &avatar, &error) ||
                 vrrig_recording_load(context, words[2], &recording, &error) ||
                 vrrig_solver_create(context, vrrig_model_skeleton(avatar), NULL, &solver, &error);

    while (!failed && getchar() != EOF) {
        const clock_t start = clock();
        vrrig_clip *clip = NULL;
        failed = vrrig_solver_track(solver, recording, NULL, &clip, &error);
        vrrig_clip_destroy(clip);
        printf("%.6f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
        fflush(stdout);
    }
    if (failed)
        fprintf(stderr, "track: %s\n", error.message);

    vrrig_solver_destroy(solver);
    vrrig_recording_destroy(recording);
    vrrig_model_destroy(avatar);
    vrrig_context_destroy(context);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
