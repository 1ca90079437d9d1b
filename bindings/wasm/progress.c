// A JavaScript function has no address, so the module imports one progress callback and gives out its address.
#include <vrrig/core.h>

__attribute__((import_module("host"), import_name("progress"))) int32_t host_progress(void *user, const char *stage,
                                                                                      float fraction);

__attribute__((export_name("progress_callback"))) vrrig_progress_fn progress_callback(void);

vrrig_progress_fn progress_callback(void)
{
    return host_progress;
}
