#include "report/story/ranking.h"

void sm_ranking_offer(struct sm_ranking *ranking, struct sm_ranked offered)
{
    if (!(offered.score > 0))
        return;
    if (ranking->count < ranking->limit)
        ranking->count++;
    else if (offered.score <= ranking->items[ranking->count - 1].score)
        return;
    size_t at = ranking->count - 1;
    for (; at > 0 && ranking->items[at - 1].score < offered.score; at--)
        ranking->items[at] = ranking->items[at - 1];
    ranking->items[at] = offered;
}
