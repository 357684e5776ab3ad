#include "agent/binaries.h"

#include "base/alloc.h"

/* Made by the build, from the programs. */
extern const char sm_agent_arm64[], sm_agent_armv7[], sm_agent_x86_64[], sm_agent_x86[];
extern const size_t sm_agent_arm64_size, sm_agent_armv7_size, sm_agent_x86_64_size,
    sm_agent_x86_size;

struct sm_text sm_agent_binary(struct sm_text abi)
{
    const struct {
        const char *abi;
        struct sm_text program;
    } agents[] = {
        {"arm64-v8a", {sm_agent_arm64, sm_agent_arm64_size}},
        {"armeabi-v7a", {sm_agent_armv7, sm_agent_armv7_size}},
        {"x86_64", {sm_agent_x86_64, sm_agent_x86_64_size}},
        {"x86", {sm_agent_x86, sm_agent_x86_size}},
    };
    for (size_t i = 0; i < SM_COUNT(agents); i++)
        if (sm_text_is(abi, agents[i].abi))
            return agents[i].program;
    return sm_text_of(NULL);
}
