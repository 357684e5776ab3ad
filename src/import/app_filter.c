#include "import/app_filter.h"

bool sm_app_filter_admits(struct sm_app_filter *filter, struct sm_text process)
{
    struct sm_text package = process;
    sm_text_cut(process, ":", &package, NULL);
    if (!process.len)
        return true;
    if (filter->wanted && !sm_text_is(package, filter->wanted) &&
        !sm_text_is(process, filter->wanted))
        return false;
    if (!filter->package[0])
        sm_text_copy(package, filter->package, sizeof filter->package);
    else if (!sm_text_is(package, filter->package) && !filter->rival[0])
        sm_text_copy(package, filter->rival, sizeof filter->rival);
    return true;
}
