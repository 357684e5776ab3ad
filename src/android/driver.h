#ifndef SM_ANDROID_DRIVER_H
#define SM_ANDROID_DRIVER_H

#include "android/device.h"
#include "scenario/driver.h"

/* Drives the scenarios of apps on one phone, which it copies; sm_device_open() also reaches those
 * behind remote servers. Its `command_env` names the
 * phone and its server, and lets `silkmeter mark` in a host command reach the run. */
struct sm_driver *sm_android_driver_new(const struct sm_device *device);
void sm_android_driver_free(struct sm_driver *driver);

#endif
