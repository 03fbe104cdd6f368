/* A resident runs the program again and again in one process.
 *
 * All of it happens in one signal handler, on a stack of its own. The first trap saves the registers
 * and the memory. The program's exit is another trap, which puts both back, so that returning from the
 * handler starts the next run. */
#ifndef BANRYE_HOST_H
#include "host.h"
#endif
#ifdef BANRYE_RESTORES
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>

enum {
    HANDLER_STACK = 1 << 16,
    HAS_RESTORER = 0x04000000,
    /* Pages stay dirty once written, so a resident retires now and then. Starting the next one costs
     * about this much, in pages restored: a fixed part, and a part for each dirty or saved page. */
    START_COST = 4000,
    PAGE_COST = 12,
    STARTS_WORTH = 6, /* of restoring, after which it retires */
};

struct resident {
    char stack[HANDLER_STACK]; /* first, so that the handler finds the rest from its stack */
    struct shared *shared;
    gregset_t registers;
    uint64_t blocked_signals;
    uint64_t cpu_us, pages_restored;
    long faults;
    struct effects effects;
    struct snapshot snapshot;
};

INTERNAL void banrye_sigreturn(void);

static struct rusage usage_so_far(void) {
    struct rusage usage;
    zero_bytes(&usage, sizeof usage);
    CALL(SYS_getrusage, RUSAGE_THREAD, &usage);
    return usage;
}

/* The usage's own times lag by up to a tick of the scheduler, which is longer than most runs. */
static uint64_t cpu_us_so_far(void) {
    struct timespec spent = {0, 0};
    CALL(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &spent);
    return (uint64_t)(spent.tv_sec * 1000000 + spent.tv_nsec / 1000);
}

static long faults_in(const struct rusage *usage) { return usage->ru_minflt + usage->ru_majflt; }

/* Restoring rests on two reports from the kernel, which an emulated one may only pretend to make. */
static bool kernel_reports_writes(struct resident *self) {
    volatile char *untouched = (volatile char *)self->snapshot.stack->start;
    const struct rusage before = usage_so_far();
    *untouched = *untouched;
    const struct rusage later = usage_so_far();
    return faults_in(&later) > faults_in(&before) && banrye_find_dirty(&self->snapshot) &&
           banrye_is_dirty(&self->snapshot, (uintptr_t)untouched);
}

static void save(struct resident *self, const ucontext_t *context) {
    copy_bytes(self->registers, context->uc_mcontext.gregs, sizeof self->registers);
    copy_bytes(&self->blocked_signals, &context->uc_sigmask, sizeof self->blocked_signals);
    const uintptr_t on_stack = (uintptr_t)self->registers[REG_RSP];
    if (!banrye_save(&self->snapshot, on_stack, (uintptr_t)self, (uintptr_t)self->shared) ||
        !kernel_reports_writes(self)) {
        banrye_quit();
    }
    self->cpu_us = cpu_us_so_far();
}

/* Answers for the run that has ended, and leaves the process as it was before that run. */
static void finish_run(struct resident *self, int code) {
    struct snapshot *snapshot = &self->snapshot;
    const struct rusage usage = usage_so_far();
    const uint64_t cpu_us = cpu_us_so_far();
    /* The first write to a page is a fault. With no new faults, the list of dirty pages stands. */
    const bool listed = faults_in(&usage) == self->faults || banrye_find_dirty(snapshot);
    self->faults = faults_in(&usage);
    self->pages_restored += snapshot->dirty_count;
    const uint64_t start_cost = START_COST + PAGE_COST * (snapshot->dirty_count + snapshot->saved_pages);
    const bool stays = listed && self->pages_restored < STARTS_WORTH * start_cost;
    if (stays) {
        banrye_undo_calls(&self->effects);
        banrye_restore(snapshot);
    }
    self->shared->runs++;
    self->shared->phase = stays ? PHASE_WAITING : PHASE_RETIRED;
    const long copies_kb = (long)snapshot->saved_pages * (PAGE / 1024);
    banrye_reply(REPLY_EXITED, code, cpu_us - self->cpu_us,
                 (uint64_t)(usage.ru_maxrss > copies_kb ? usage.ru_maxrss - copies_kb : 0));
    self->cpu_us = cpu_us;
    if (!stays) {
        banrye_quit();
    }
}

static void begin_run(struct resident *self, ucontext_t *context) {
    banrye_receive(&self->shared->request);
    self->shared->phase = PHASE_RUNNING;
    copy_bytes(context->uc_mcontext.gregs, self->registers, sizeof self->registers);
    copy_bytes(&context->uc_sigmask, &self->blocked_signals, sizeof self->blocked_signals);
    context->uc_mcontext.fpregs = NULL; /* asks the kernel for a new process's floating-point state */
}

static void on_trap(int signal, siginfo_t *info, void *raw_context) {
    (void)signal;
    ucontext_t *context = raw_context;
    struct resident *self = context->uc_stack.ss_sp;
    greg_t *registers = context->uc_mcontext.gregs;
    if (self->shared->phase == PHASE_STARTING) {
        save(self, context);
        begin_run(self, context);
    } else if (info->si_syscall == SYS_exit_group) {
        finish_run(self, (int)(registers[REG_RDI] & 0xff));
        begin_run(self, context);
    } else {
        const long args[] = {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                             registers[REG_R10], registers[REG_R8],  registers[REG_R9]};
        registers[REG_RAX] = banrye_make_call(&self->effects, &self->snapshot, info->si_syscall, args);
    }
}

static bool handle(int signal, uintptr_t handler) {
    const struct action action = {handler, SA_SIGINFO | SA_ONSTACK | HAS_RESTORER,
                                  (uintptr_t)banrye_sigreturn, 0};
    return CALL(SYS_rt_sigaction, signal, &action, NULL, sizeof action.mask) == 0;
}

void banrye_reside(struct shared *shared) {
    struct resident *self = banrye_fenced(sizeof *self);
    self->shared = shared;
    const stack_t stack = {.ss_sp = self->stack, .ss_size = sizeof self->stack};
    /* A crash is for a fork to report. Rust also spares itself eight traps when it finds these taken. */
    const bool crashes_quit =
        handle(SIGSEGV, (uintptr_t)banrye_quit) && handle(SIGBUS, (uintptr_t)banrye_quit);
    if (!crashes_quit || failed(CALL(SYS_sigaltstack, &stack)) || !handle(SIGSYS, (uintptr_t)on_trap) ||
        !banrye_watch_calls(&self->effects)) {
        banrye_quit();
    }
    /* The first trap. Every run starts just after it, with no vector register holding anything. */
    long number = SYS_getppid;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     :
                     : "rcx", "r11", "memory", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                       "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
}
#endif
