/* Turns a C, C++ or Rust program into a host, when banrye asks for that. */
#ifndef BANRYE_HOST_H
#include "host.h"
#endif
#ifdef __linux__
#include <stdlib.h>
#include <string.h>

/* The constructor and destructor of std::ios_base::Init, if the program has them. */
extern void banrye_streams_open(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void banrye_streams_close(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

/* Does once what nearly every run would do, in ways that a program cannot tell. */
static void warm_up(void) {
    if (banrye_streams_open && banrye_streams_close) {
        long object = 0;
        banrye_streams_open(&object);
        banrye_streams_close(&object);
    }
    /* Too large for malloc's caches, so that freeing it leaves the heap grown and empty. */
    void *volatile block = malloc(PAGE);
    free(block);
}

static void enter(int argc, char **argv) {
    const char *mode = getenv("BANRYE_HOST");
    if (!mode) {
        return;
    }
    const bool may_restore = strcmp(mode, "restore") == 0;
    unsetenv("BANRYE_HOST");
    warm_up();
    /* banrye starts a host with as many arguments as its runs have. */
    const char *arg = banrye_serve(may_restore)->args;
    for (int index = 1; index < argc; index++) {
        argv[index] = (char *)arg;
        arg += strlen(arg) + 1;
    }
}

/* After the runtime's and the sanitizers' constructors, and before any that a program may have. */
__attribute__((used, section(".init_array.00100"))) static void (*banrye_entry)(int, char **) = enter;
#endif
