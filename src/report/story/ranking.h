#ifndef SM_REPORT_STORY_RANKING_H
#define SM_REPORT_STORY_RANKING_H

#include <stddef.h>

enum { SM_RANKING_MAX = 12 };

struct sm_ranked {
    double score;
    const void *item; /* borrowed */
    size_t index;     /* for items that are known by a number */
};

/* Keeps the highest scores, best first; of equal ones, the earlier. Start from {.limit = n}. */
struct sm_ranking {
    size_t limit;
    size_t count;
    struct sm_ranked items[SM_RANKING_MAX];
};

/* A score that is not above 0 is left out. */
void sm_ranking_offer(struct sm_ranking *ranking, struct sm_ranked offered);

#endif
