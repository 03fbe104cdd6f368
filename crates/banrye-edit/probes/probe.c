/* The probe in a copy of a C or C++ solution, compiled in the same language. The protocol is described in
 * src/protocol.rs. It is a file of its own, so that the solution's macros and globals cannot reach it. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

long banrye_at(long step);
extern long banrye_edit;
long banrye_edit;

enum { COUNT = 1, MEASURE = 2, SPENT = 113 };

static long long *totals;
static long long mode, steps, chosen, budget, last, since;

static long long now(void) {
#ifdef _WIN32
    /* This clock ticks once in a millisecond, so it samples the steps. */
    return clock() * (1000000000LL / CLOCKS_PER_SEC);
#else
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return moment.tv_sec * 1000000000LL + moment.tv_nsec;
#endif
}

static void report(long long step) { (void)fprintf(stderr, "\036%lld %lld\n", step, totals[step]); }

static void report_times(void) {
    totals[last] += now() - since;
    for (long long step = 0; step < steps; step++) {
        if (totals[step] > 0) {
            report(step);
        }
    }
}

static void start(void) {
    char line[128];
    FILE *orders = fopen("banrye_probe", "r");
    if (!orders || !fgets(line, sizeof line, orders) || fclose(orders)) {
        abort();
    }
    char *rest = line;
    mode = strtoll(rest, &rest, 10);
    steps = strtoll(rest, &rest, 10);
    chosen = strtoll(rest, &rest, 10);
    banrye_edit = strtol(rest, &rest, 10);
    budget = strtoll(rest, &rest, 10);
    totals = (long long *)calloc((size_t)steps, sizeof *totals);
    if (!totals || (mode == MEASURE && atexit(report_times))) {
        abort();
    }
    if (mode == MEASURE) {
        since = now();
        budget = since + budget * 1000000;
    }
}

/* Tells whether this step is the edited one. */
long banrye_at(long step) {
    if (!totals) {
        start();
    }
    if (mode == MEASURE) {
        long long moment = now();
        totals[last] += moment - since;
        last = step;
        since = moment;
        if (moment > budget) {
            report_times();
            _Exit(SPENT);
        }
        return 0;
    }
    if (mode == COUNT) {
        long long total = ++totals[step];
        if (!(total & (total - 1))) {
            report(step);
        }
    }
    if (--budget < 0) {
        _Exit(SPENT);
    }
    return step == chosen;
}
