#include "web/driver.h"
#include "web/trace_import.h"

bool sm_trace_file_recognized(const char *path)
{
    (void)path;
    return false;
}

bool sm_trace_import(const char *path, struct sm_writer *writer, struct sm_error *err)
{
    (void)writer;
    return sm_fail_input(err, "%s: traces are not read yet.", path);
}

struct sm_driver *sm_web_driver_new(const struct sm_web_options *options)
{
    (void)options;
    return NULL;
}

void sm_web_driver_free(struct sm_driver *driver)
{
    (void)driver;
}
