/* Reports a failed check in UBSan's words, for compilers on Windows that add its checks but lack its library.
 * The compiler calls each handler with a record that starts with the place, and with the values involved. */
#include <stdio.h>
#include <stdlib.h>

struct place {
    const char *file;
    unsigned line, column;
};

static void fail(const struct place *place, const char *what) {
    (void)fprintf(stderr, "%s:%u:%u: runtime error: %s\n", place->file, place->line, place->column, what);
    (void)fflush(stderr);
    _Exit(1);
}

void banrye_library_failed(const char *message);
void banrye_library_failed(const char *message) {
    const struct place unknown = {"library", 0, 0};
    fail(&unknown, message);
}

#ifndef BANRYE_HAS_UBSAN
#define HANDLER(name, what)                                                                                  \
    void __ubsan_handle_##name(const struct place *place);                                                   \
    void __ubsan_handle_##name(const struct place *place) { fail(place, what); }

HANDLER(add_overflow, "signed integer overflow in +")
HANDLER(sub_overflow, "signed integer overflow in -")
HANDLER(mul_overflow, "signed integer overflow in *")
HANDLER(negate_overflow, "signed integer overflow in a negation")
HANDLER(divrem_overflow, "division by zero, or its overflow")
HANDLER(shift_out_of_bounds, "shift by a negative or too large amount")
HANDLER(out_of_bounds, "index out of bounds")
HANDLER(missing_return, "execution reached the end of a value-returning function without returning a value")
HANDLER(type_mismatch, "use of a null pointer")
HANDLER(type_mismatch_v1, "use of a null pointer")
#endif
