#ifndef SM_TESTS_SUPPORT_H
#define SM_TESTS_SUPPORT_H

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/buffer.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance) \
    assert_near_at(actual, expected, tolerance, __FILE__, __LINE__)
void assert_near_at(double actual, double expected, double tolerance, const char *file, int line);

#define assert_contains(string, part) assert_contains_at(string, part, __FILE__, __LINE__)
void assert_contains_at(const char *string, const char *part, const char *file, int line);

/* The path of real data outside the repository, such as "device-output/INDEX.tsv"; it lasts until
 * the next call. Skips the test if the data is not there. */
const char *data_path(const char *name);
/* That file's content, which also lasts until the next call. */
struct sm_text data_file(const char *name);

/* A path in a folder that is removed when the program ends. It lasts as long. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const char *content);

/* Seeded numbers, the same on every system. */
uint64_t random_next(uint64_t *seed);
int64_t random_between(uint64_t *seed, int64_t low, int64_t high); /* both included */
double random_unit(uint64_t *seed);                                /* above 0, below 1 */

#endif
