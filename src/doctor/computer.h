#ifndef SM_DOCTOR_COMPUTER_H
#define SM_DOCTOR_COMPUTER_H

#include "doctor/diagnosis.h"

/* `server` is as for sm_adb_server_locate(). False, with the cause, if adb cannot be used. */
bool sm_doctor_check_adb(struct sm_diagnosis *diagnosis, const char *server, struct sm_error *err);

void sm_doctor_check_browser(struct sm_diagnosis *diagnosis);

#endif
