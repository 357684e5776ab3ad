/* The guest has one executable, which picks its program by name. args.values[0] is that name. */
#ifndef PHONE_PROGRAMS_H
#define PHONE_PROGRAMS_H

#include "util.h"

/* What init opens once and hands to every system_server. */
enum { CONTROL_FD = 3, WLAN_FD, TOUCH_FD, INHERITED_FD_END };

int init_main(struct args args);
int system_server_main(struct args args);
int servicemanager_main(struct args args);
int zygote_main(struct args args);
int dumpsys_main(struct args args);
int service_main(struct args args);
int getprop_main(struct args args);
int getevent_main(struct args args);
int logcat_main(struct args args);
int screenrecord_main(struct args args);
int screencap_main(struct args args);
int minicap_main(struct args args);
/* am, pm, input and the like: system_server does their work. */
int forward_main(struct args args);

/* The API level of the loaded profile. */
int api_level(void);

int open_wlan(void);
int open_touchscreen(void);
void start_ethernet(void);

#endif
