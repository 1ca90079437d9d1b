// Stops an exception from the system's meshoptimizer, which would end a C program.

extern "C" bool vrrigi_call_catching(void (*call)(void *), void *argument);

bool vrrigi_call_catching(void (*call)(void *), void *argument)
try {
    call(argument);
    return true;
} catch (...) {
    return false;
}
