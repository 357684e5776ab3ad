#ifndef SM_AGENT_SERVICES_H
#define SM_AGENT_SERVICES_H

#include "agent/binder/client.h"
#include "base/time.h"

/* One thread's way to Android's system services. All zeros is ready to use. */

enum sm_route { SM_ROUTE_ANY, SM_ROUTE_BINDER, SM_ROUTE_DUMPSYS };

struct sm_services {
    enum sm_route route; /* the caller may set these two */
    int64_t timeout;     /* 0 means five seconds */

    struct sm_buffer output; /* of the last dump */
    const char *failure;     /* why it failed, to follow the service's name: "is not running" */
    bool spawned;            /* it came from dumpsys */

    enum { SM_BINDER_UNTRIED, SM_BINDER_OPEN, SM_BINDER_DENIED } state;
    bool lacks_dumpsys;
    struct sm_binder binder;
    SM_VECTOR(struct sm_service {
        const char *name;
        uint32_t handle; /* 0 until it is found */
    }) known;
};

void sm_services_destroy(struct sm_services *services);

/* What `dumpsys SERVICE ARG...` prints, until the next call. `words` holds the service's name,
 * which must last, then the arguments, then NULL. */
bool sm_services_dump(struct sm_services *services, const char *const *words, struct sm_text *out);

#define SM_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct sm_method {
    const char *service, *interface;
    uint32_t code;
};

/* Calls a method whose arguments are integers, over binder. False if it throws; otherwise *out is
 * the rest of its reply, until the next call. */
bool sm_services_call(struct sm_services *services, const struct sm_method *method,
                      const int32_t *args, size_t count, struct sm_text *out);

#endif
