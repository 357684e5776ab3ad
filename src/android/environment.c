#include "android/environment.h"

#include "android/marks.h"

void sm_environment_init(struct sm_environment *environment, const struct sm_adb *adb, bool sole)
{
    *environment = (struct sm_environment){0};
    sm_agent_new_id(environment->mark_group);
    char **next = environment->variables;
    *next++ = sm_format(SM_MARK_GROUP_VARIABLE "=%s", environment->mark_group);
    if (sole)
        *next++ = sm_format("ANDROID_SERIAL=%s", adb->serial);
    char *address = sm_adb_server_address(&adb->server);
    *next++ = sm_format("ADB_SERVER_SOCKET=%s", address);
    free(address);
    /* Tools with an adb client of their own read only the older variable. */
    if (adb->server.port)
        *next = sm_format("ANDROID_ADB_SERVER_PORT=%d", adb->server.port);
}

void sm_environment_destroy(struct sm_environment *environment)
{
    for (char **variable = environment->variables; *variable; variable++)
        free(*variable);
}
