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

extern void banrye_sanitizer(void) __asm__("__asan_init") __attribute__((weak));

enum { HEAP_AHEAD = 1 << 20 };

static void allocate_and_free(size_t bytes) {
    void *volatile block = malloc(bytes);
    free(block);
}

/* Does once what nearly every run would do. Above all it grows the heap, which takes system calls. */
static void warm_up(void) {
    if (banrye_streams_open && banrye_streams_close) {
        long object = 0;
        banrye_streams_open(&object);
        banrye_streams_close(&object);
    }
    if (!banrye_sanitizer) {
        /* The first teaches malloc to keep blocks of this size, and the second makes room for one. */
        allocate_and_free(HEAP_AHEAD);
        allocate_and_free(HEAP_AHEAD);
    }
}

static void enter(int argc, char **argv) {
    if (!getenv("BANRYE_HOST")) {
        return;
    }
    unsetenv("BANRYE_HOST");
    warm_up();
    /* banrye starts a host with as many arguments as its runs have. */
    const char *arg = banrye_serve()->args;
    for (int index = 1; index < argc; index++) {
        argv[index] = (char *)arg;
        arg += strlen(arg) + 1;
    }
}

/* After the runtime's and the sanitizers' constructors, and before any that a program may have. */
__attribute__((used, section(".init_array.00100"))) static void (*banrye_entry)(int, char **) = enter;
#endif
