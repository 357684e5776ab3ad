#include "base/nearest.h"

#include <ctype.h>
#include <string.h>

#include "base/alloc.h"

enum { LONGEST_WORD = 64 };

/* The number of letters outside the longest common subsequence. Unlike Levenshtein's distance it
 * favours "frame_time_p90_ms" over "fps" for "p90_ms". */
static size_t distance(const char *a, const char *b)
{
    size_t a_len = SM_MIN(strlen(a), LONGEST_WORD);
    size_t b_len = SM_MIN(strlen(b), LONGEST_WORD);
    size_t common[LONGEST_WORD + 1] = {0};
    for (size_t i = 0; i < a_len; i++) {
        size_t diagonal = 0;
        for (size_t j = 1; j <= b_len; j++) {
            size_t above = common[j];
            bool same = tolower((unsigned char)a[i]) == tolower((unsigned char)b[j - 1]);
            common[j] = same ? diagonal + 1 : SM_MAX(above, common[j - 1]);
            diagonal = above;
        }
    }
    /* A typed letter that the word lacks weighs more than a letter left out. */
    return 3 * (a_len - common[b_len]) + (b_len - common[b_len]);
}

void sm_nearest_offer(struct sm_nearest *nearest, const char *valid)
{
    size_t found = distance(nearest->typed, valid);
    if (!nearest->best || found < nearest->distance) {
        nearest->best = valid;
        nearest->distance = found;
    }
}
