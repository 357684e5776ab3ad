#include "os/interrupt.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/error.h"
#include "os/platform.h"

static atomic_int signals;
static atomic_bool requested;
static _Thread_local int cleanup_depth;

static void on_signal(void)
{
    requested = true;
    /* Not the second: wrappers such as `timeout` and npm pass one Ctrl-C on twice. */
    if (++signals >= 3)
        _Exit(SM_EXIT_UNMEASURED);
}

void sm_interrupt_catch(void)
{
    sm_platform_catch_signals(on_signal);
}

void sm_interrupt_request(void)
{
    requested = true;
}

bool sm_interrupted(void)
{
    return requested && !cleanup_depth;
}

void sm_cleanup_begin(void)
{
    cleanup_depth++;
}

void sm_cleanup_end(void)
{
    cleanup_depth--;
}
