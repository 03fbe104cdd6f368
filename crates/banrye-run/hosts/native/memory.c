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
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#define PAGE_PRESENT (1ULL << 63)
#define PAGE_SWAPPED (1ULL << 62)
#define PAGE_OF_FILE (1ULL << 61)
#define PAGE_EXCLUSIVE (1ULL << 56)

enum {
    PAGEMAP_FD = 210,
    DEEPEST_STACK = 64 << 20, /* the kernel keeps other mappings at least twice as far away */
    MOST_PAGES = 1 << 19,     /* to look at one by one; beyond 2 GB that costs more than a fork */
};

/* The PAGEMAP_SCAN request of Linux 6.7, which older headers lack. */
struct scan {
    uint64_t size, flags, start, end, walk_end, found, found_length, most_pages;
    uint64_t inverted, all_of, any_of, returned;
};
#define SCAN_PAGEMAP _IOWR('f', 16, struct scan)
enum { SCAN_PRESENT = 1 << 3, SCAN_SWAPPED = 1 << 4 };

/* Zeroed memory between two inaccessible pages, so that it joins no other mapping and no overrun
 * reaches it. */
void *banrye_fenced(size_t bytes) {
    const size_t size = (bytes + PAGE - 1) / PAGE * PAGE;
    const long start =
        CALL(SYS_mmap, NULL, size + PAGE + PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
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
static bool list_regions(struct snapshot *snapshot, uintptr_t on_stack, uintptr_t own_mapping,
                         uintptr_t own_shared_mapping) {
    for (const char *line = snapshot->maps; *line; line = after(line, '\n')) {
        const uintptr_t start = parse_hex(&line);
        const uintptr_t end = parse_hex(&line);
        if (line[0] == '-' && line[1] == '-' && line[2] == '-' && snapshot->reserved_count < MOST_REGIONS) {
            snapshot->reserved[snapshot->reserved_count++] = (struct span){start, end};
        }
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

/* The first page in use at or after `start`; `end` if there is none; or zero if the kernel cannot say. */
static uintptr_t next_in_use(uintptr_t start, uintptr_t end) {
    uint64_t found[3] = {0};
    struct scan scan = {.size = sizeof scan,
                        .start = start,
                        .end = end,
                        .found = (uintptr_t)found,
                        .found_length = 1,
                        .most_pages = 1,
                        .any_of = SCAN_PRESENT | SCAN_SWAPPED};
    const long count = CALL(SYS_ioctl, PAGEMAP_FD, SCAN_PAGEMAP, &scan);
    if (failed(count)) {
        return 0;
    }
    return count ? found[0] : end;
}

typedef bool visitor(struct snapshot *snapshot, const struct region *region, uintptr_t address,
                     uint64_t entry);

/* Visits a region's pages from `address` on, in order, perhaps leaving out some that were never used. */
static bool walk(struct snapshot *snapshot, const struct region *region, uintptr_t address, visitor *visit) {
    while (address < region->end) {
        if (snapshot->can_skip && !region->from_file && pages_between(address, region->end) > SCAN_PAGES) {
            address = next_in_use(address, region->end);
        }
        const size_t left = pages_between(address, region->end);
        const size_t count = left < SCAN_PAGES ? left : SCAN_PAGES;
        const size_t bytes = count * sizeof(uint64_t);
        if (!address || CALL(SYS_pread64, PAGEMAP_FD, snapshot->entries, bytes,
                             address / PAGE * sizeof(uint64_t)) != (long)bytes) {
            return false;
        }
        for (size_t index = 0; index < count; index++, address += PAGE) {
            if (!visit(snapshot, region, address, snapshot->entries[index])) {
                return false;
            }
        }
    }
    return true;
}

static bool save_page(struct snapshot *snapshot, const struct region *region, uintptr_t address,
                      uint64_t entry) {
    if (!region->from_file && !(entry & (PAGE_PRESENT | PAGE_SWAPPED))) {
        return true;
    }
    if (snapshot->saved_pages == MOST_SAVED_PAGES) {
        return false;
    }
    copy_bytes(snapshot->copies + snapshot->saved_pages * PAGE, (const void *)address, PAGE);
    snapshot->saved[snapshot->saved_pages++] = address;
    return true;
}

bool banrye_save(struct snapshot *snapshot, uintptr_t on_stack, uintptr_t own_mapping,
                 uintptr_t own_shared_mapping) {
    const long pagemap = CALL(SYS_open, "/proc/self/pagemap", O_RDONLY);
    if (failed(CALL(SYS_dup2, pagemap, PAGEMAP_FD))) {
        return false;
    }
    CALL(SYS_close, pagemap);
    if (!read_maps(snapshot) || !list_regions(snapshot, on_stack, own_mapping, own_shared_mapping)) {
        return false;
    }
    snapshot->stack_floor = snapshot->stack->start;
    snapshot->run = 1;

    snapshot->can_skip = next_in_use(snapshot->stack->start, snapshot->stack->end) != 0;
    snapshot->copies = banrye_fenced((size_t)MOST_SAVED_PAGES * PAGE);
    size_t pages = 0;
    for (size_t index = 0; index < snapshot->region_count; index++) {
        const struct region *region = &snapshot->regions[index];
        pages += pages_between(region->start, region->end);
        if ((pages > MOST_PAGES && !snapshot->can_skip) ||
            !walk(snapshot, region, region->start, save_page)) {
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

static const char *original_of(const struct snapshot *snapshot, uintptr_t address) {
    size_t low = 0;
    size_t high = snapshot->saved_pages;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (snapshot->saved[middle] < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < snapshot->saved_pages && snapshot->saved[low] == address ? snapshot->copies + low * PAGE
                                                                          : NULL;
}

static bool note_page(struct snapshot *snapshot, const struct region *region, uintptr_t address,
                      uint64_t entry) {
    (void)region;
    if (!may_have_changed(entry)) {
        return true;
    }
    if (snapshot->dirty_count == MOST_DIRTY_PAGES) {
        return false;
    }
    snapshot->dirty[snapshot->dirty_count++] = (struct dirty_page){address, original_of(snapshot, address)};
    return true;
}

/* Lists every page written since the fork. Returns false if there are too many to be worth restoring. */
bool banrye_find_dirty(struct snapshot *snapshot) {
    snapshot->dirty_count = 0;
    bool listed = follow_stack(snapshot);
    for (size_t index = 0; listed && index < snapshot->region_count; index++) {
        const struct region *region = &snapshot->regions[index];
        listed = walk(snapshot, region, region == snapshot->stack ? snapshot->stack_floor : region->start,
                      note_page);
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

/* Makes reserved memory writable, as a sanitizer's allocator does for each size of block. The memory stays
 * mapped and is zeroed like any other, so that a later run gets it with no system call and no fault. */
bool banrye_claim(struct snapshot *snapshot, struct span span) {
    for (size_t index = 0; index < snapshot->region_count; index++) {
        struct region *region = &snapshot->regions[index];
        if (region->start < span.end && span.start < region->end) {
            const bool unused = region->claimed_in != 0 && region->claimed_in != snapshot->run;
            region->claimed_in = snapshot->run;
            return unused && region->start == span.start && region->end == span.end;
        }
    }
    for (size_t index = 0; index < snapshot->reserved_count && snapshot->region_count < MOST_REGIONS;
         index++) {
        if (snapshot->reserved[index].start <= span.start && span.end <= snapshot->reserved[index].end) {
            snapshot->regions[snapshot->region_count++] =
                (struct region){.start = span.start, .end = span.end, .claimed_in = snapshot->run};
            return !failed(
                CALL(SYS_mmap, span.start, span.end - span.start, PROT_READ | PROT_WRITE, CLAIM_FLAGS, -1));
        }
    }
    return false;
}

static bool clear_page(struct snapshot *snapshot, const struct region *region, uintptr_t address,
                       uint64_t entry) {
    (void)snapshot;
    (void)region;
    if (entry & (PAGE_PRESENT | PAGE_SWAPPED)) {
        zero_bytes((void *)address, PAGE);
    }
    return true;
}

/* Has the effect of dropping pages of anonymous memory from before the run, as a sanitizer does to the
 * shadow of a large array; but by writing to them, which restoring undoes. */
bool banrye_clear(struct snapshot *snapshot, struct span span) {
    for (size_t index = 0; index < snapshot->region_count; index++) {
        const struct region *region = &snapshot->regions[index];
        if (region->start <= span.start && span.end <= region->end && !region->from_file &&
            !region->claimed_in) {
            const struct region part = {.start = span.start, .end = span.end};
            return span.start % PAGE == 0 && walk(snapshot, &part, part.start, clear_page);
        }
    }
    return false;
}

void banrye_restore(struct snapshot *snapshot) {
    snapshot->run++;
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
