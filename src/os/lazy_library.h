#ifndef SM_OS_LAZY_LIBRARY_H
#define SM_OS_LAZY_LIBRARY_H

#include "base/alloc.h"

/* Loading FFmpeg, curl and their dependencies takes a tenth of a second, which `mark` must not
 * pay. So code calls them through a table, filled on first use, or by the linker in a static build.
 *
 *   header: #define CURL_FUNCTIONS(X) X(curl_easy_init) X(curl_easy_perform)
 *           SM_LIBRARY_DECLARE(sm_curl, CURL_FUNCTIONS);
 *   source: SM_LIBRARY_DEFINE(sm_curl, CURL_FUNCTIONS, "curl", 4)
 *   use:    if (sm_curl_load(err)) sm_curl.curl_easy_init();
 */

#define SM_LIBRARY_MEMBER(function) __typeof__(function) *(function);
#define SM_LIBRARY_DECLARE(table, FUNCTIONS) \
    bool table##_load(struct sm_error *err); \
    extern struct table##_functions { \
        FUNCTIONS(SM_LIBRARY_MEMBER) \
    }(table)

#if SM_LAZY_LIBRARIES

#define SM_LIBRARY_NAME(function) #function,
#define SM_LIBRARY_DEFINE(table, FUNCTIONS, name, major) \
    struct table##_functions table; \
    bool table##_load(struct sm_error *err) \
    { \
        static const char *const names[] = {FUNCTIONS(SM_LIBRARY_NAME) NULL}; \
        static bool loaded; \
        return sm_library_load(name, major, names, &(table), &loaded, err); \
    }

#else

#define SM_LIBRARY_ADDRESS(function) function,
#define SM_LIBRARY_DEFINE(table, FUNCTIONS, name, major) \
    struct table##_functions table = {FUNCTIONS(SM_LIBRARY_ADDRESS)}; \
    bool table##_load(struct sm_error *err) \
    { \
        (void)err; \
        return true; \
    }

#endif

/* Fills `table` with one pointer a name, once, from any thread. */
bool sm_library_load(const char *name, int major, const char *const *functions, void *table,
                     bool *loaded, struct sm_error *err);

#endif
