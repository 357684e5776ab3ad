#include "web/driver.h"

struct sm_driver *sm_web_driver_new(const struct sm_web_options *options)
{
    (void)options;
    return NULL;
}

void sm_web_driver_free(struct sm_driver *driver)
{
    (void)driver;
}
