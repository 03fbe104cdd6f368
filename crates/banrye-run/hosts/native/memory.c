/* Saving a resident's memory, and putting back the pages that a run has changed.
 *
 * A resident is a fork of the server, so it shares every page until it writes to it. The kernel's
 * pagemap says which pages are the resident's alone, and those are all that can differ from the copy. */
#ifndef BANRYE_HOST_H
#include "host.h"
#endif
#ifdef BANRYE_RESTORES
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#define PAGE_PRESENT (1ULL << 63)
#define PAGE_SWAPPED (1ULL << 62)
#define PAGE_OF_FILE (1ULL << 61)
#define PAGE_EXCLUSIVE (1ULL << 56)

enum {
    PAGEMAP_FD = 210,
    DEEPEST_STACK = 64 << 20, /* the kernel keeps other mappings at least twice as far away */
    MOST_PAGES = 1 << 19,     /* beyond 2 GB, looking for dirty pages costs more than a fork */
};

/* Zeroed memory between two inaccessible pages, so that it joins no other mapping and no overrun
 * reaches it. */
void *banrye_fenced(size_t bytes) {
    const size_t size = (bytes + PAGE - 1) / PAGE * PAGE;
    const long start = CALL(SYS_mmap, NULL, size + PAGE + PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
    if (failed(start) || failed(CALL(SYS_mprotect, start + PAGE, size, PROT_READ | PROT_WRITE))) {
        banrye_quit();
    }
    return (void *)(start + PAGE);
}

static size_t pages_between(uintptr_t start, uintptr_t end) { return (end - start) / PAGE; }

static bool read_maps(struct snapshot *snapshot) {
    const long file = CALL(SYS_open, "/proc/self/maps", O_RDONLY);
    size_t length = 0;
    long count = 0;
    while ((count = CALL(SYS_read, file, snapshot->maps + length, sizeof snapshot->maps - 1 - length)) > 0) {
        length += (size_t)count;
    }
    CALL(SYS_close, file);
    return count == 0 && length < sizeof snapshot->maps - 1;
}

static uintptr_t parse_hex(const char **text) {
    uintptr_t value = 0;
    for (; **text != '-' && **text != ' '; ++*text) {
        value = value * 16 + (uintptr_t)(**text <= '9' ? **text - '0' : **text - 'a' + 10);
    }
    ++*text;
    return value;
}

static const char *after(const char *text, char mark) {
    while (*text && *text++ != mark) {
    }
    return text;
}

/* Each line reads "start-end permissions offset device inode name". */
static bool list_regions(struct snapshot *snapshot, uintptr_t on_stack, uintptr_t own_mapping, uintptr_t own_shared_mapping) {
    for (const char *line = snapshot->maps; *line; line = after(line, '\n')) {
        const uintptr_t start = parse_hex(&line);
        const uintptr_t end = parse_hex(&line);
        if (line[1] != 'w' || start == own_mapping || start == own_shared_mapping) {
            continue;
        }
        if (line[0] != 'r' || line[3] != 'p' || snapshot->region_count == MOST_REGIONS) {
            return false;
        }
        const char *inode = after(after(after(line, ' '), ' '), ' ');
        struct region *region = &snapshot->regions[snapshot->region_count++];
        *region = (struct region){.start = start, .end = end, .from_file = *inode != '0'};
        if (start <= on_stack && on_stack < end) {
            snapshot->stack = region;
        }
    }
    return snapshot->stack != NULL;
}

/* Reads the pagemap from `start` into `entries`, and returns how many it got: none after an error. */
static size_t read_entries(struct snapshot *snapshot, uintptr_t start, uintptr_t end) {
    const size_t count = pages_between(start, end) < SCAN_PAGES ? pages_between(start, end) : SCAN_PAGES;
    const size_t bytes = count * sizeof(uint64_t);
    const long got = CALL(SYS_pread64, PAGEMAP_FD, snapshot->entries, bytes, start / PAGE * sizeof(uint64_t));
    return got == (long)bytes ? count : 0;
}

static bool save_region(struct snapshot *snapshot, const struct region *region, char *copies) {
    for (uintptr_t address = region->start; address < region->end;) {
        const size_t count = read_entries(snapshot, address, region->end);
        if (count == 0) {
            return false;
        }
        for (size_t index = 0; index < count; index++, address += PAGE) {
            if (region->from_file || snapshot->entries[index] & (PAGE_PRESENT | PAGE_SWAPPED)) {
                char *copy = copies + snapshot->saved_pages++ * PAGE;
                copy_bytes(copy, (const void *)address, PAGE);
                region->originals[pages_between(region->start, address)] = copy;
            }
        }
    }
    return true;
}

bool banrye_save(struct snapshot *snapshot, uintptr_t on_stack, uintptr_t own_mapping, uintptr_t own_shared_mapping) {
    const long pagemap = CALL(SYS_open, "/proc/self/pagemap", O_RDONLY);
    if (failed(CALL(SYS_dup2, pagemap, PAGEMAP_FD))) {
        return false;
    }
    CALL(SYS_close, pagemap);
    if (!read_maps(snapshot) || !list_regions(snapshot, on_stack, own_mapping, own_shared_mapping)) {
        return false;
    }
    snapshot->stack_floor = snapshot->stack->start;

    size_t pages = 0;
    for (size_t index = 0; index < snapshot->region_count; index++) {
        pages += pages_between(snapshot->regions[index].start, snapshot->regions[index].end);
    }
    if (pages > MOST_PAGES) {
        return false;
    }
    char *copies = banrye_fenced(pages * (PAGE + sizeof(char *)));
    const char **originals = (const char **)(void *)(copies + pages * PAGE);
    for (size_t index = 0; index < snapshot->region_count; index++) {
        struct region *region = &snapshot->regions[index];
        region->originals = originals;
        originals += pages_between(region->start, region->end);
        if (!save_region(snapshot, region, copies)) {
            return false;
        }
    }
    return true;
}

/* Lowers `stack_floor` until the page below it is not mapped. */
static bool follow_stack(struct snapshot *snapshot) {
    unsigned char resident = 0;
    while (CALL(SYS_mincore, snapshot->stack_floor - PAGE, PAGE, &resident) != -ENOMEM) {
        const uintptr_t depth = 2 * (snapshot->stack->end - snapshot->stack_floor);
        if (depth > DEEPEST_STACK) {
            return false;
        }
        snapshot->stack_floor = snapshot->stack->end - depth;
    }
    return true;
}

static bool may_have_changed(uint64_t entry) {
    const uint64_t own = PAGE_PRESENT | PAGE_EXCLUSIVE;
    return entry & PAGE_SWAPPED || (entry & (own | PAGE_OF_FILE)) == own;
}

static bool find_dirty_in(struct snapshot *snapshot, const struct region *region) {
    for (uintptr_t address = region == snapshot->stack ? snapshot->stack_floor : region->start; address < region->end;) {
        const size_t count = read_entries(snapshot, address, region->end);
        if (count == 0) {
            return false;
        }
        for (size_t index = 0; index < count; index++, address += PAGE) {
            if (!may_have_changed(snapshot->entries[index])) {
                continue;
            }
            if (snapshot->dirty_count == MOST_DIRTY_PAGES) {
                return false;
            }
            const char *original = address < region->start ? NULL : region->originals[pages_between(region->start, address)];
            snapshot->dirty[snapshot->dirty_count++] = (struct dirty_page){address, original};
        }
    }
    return true;
}

/* Lists every page written since the fork. Returns false if there are too many to be worth restoring. */
bool banrye_find_dirty(struct snapshot *snapshot) {
    snapshot->dirty_count = 0;
    bool listed = follow_stack(snapshot);
    for (size_t index = 0; listed && index < snapshot->region_count; index++) {
        listed = find_dirty_in(snapshot, &snapshot->regions[index]);
    }
    return listed;
}

bool banrye_is_dirty(const struct snapshot *snapshot, uintptr_t address) {
    for (size_t index = 0; index < snapshot->dirty_count; index++) {
        if (address - snapshot->dirty[index].address < PAGE) {
            return true;
        }
    }
    return false;
}

void banrye_restore(const struct snapshot *snapshot) {
    for (size_t index = 0; index < snapshot->dirty_count; index++) {
        const struct dirty_page page = snapshot->dirty[index];
        if (page.original) {
            copy_bytes((void *)page.address, page.original, PAGE);
        } else {
            zero_bytes((void *)page.address, PAGE);
        }
    }
}
#endif
