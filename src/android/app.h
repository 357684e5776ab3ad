#ifndef SM_ANDROID_APP_H
#define SM_ANDROID_APP_H

#include "android/device.h"

enum { SM_PACKAGE_MAX = 256 };

/* An installed app. Plain data. Its package holds nothing that a shell would need quoted. */
struct sm_app {
    char package[SM_PACKAGE_MAX];
    char version[64];   /* empty if unknown */
    char launcher[512]; /* as the package's dump has it; prefer sm_app_launcher() */
};

/* False, with the reason, for what cannot be a package's name. */
bool sm_package_check_name(const char *package, struct sm_error *err);

/* Finds `package`, or with NULL the app in front. A name that is not installed is an error that
 * offers the nearest one. */
bool sm_app_find(struct sm_app *app, const struct sm_device *device, const char *package,
                 struct sm_error *err);

/* The launcher activity, as "package/.Activity"; free() it. NULL on failure. */
char *sm_app_launcher(const struct sm_app *app, const struct sm_device *device,
                      struct sm_error *err);

/* Writes the info `package` and `app_version` of a run that has begun. */
void sm_app_write_info(const struct sm_app *app, struct sm_writer *writer);

#endif
