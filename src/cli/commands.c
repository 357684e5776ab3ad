#include "cli/command.h"

/* Each is defined in the file of its name. */
extern const struct sm_command sm_command_record;
extern const struct sm_command sm_command_mark;
extern const struct sm_command sm_command_collect;
extern const struct sm_command sm_command_launch;
extern const struct sm_command sm_command_respond;
extern const struct sm_command sm_command_web;
extern const struct sm_command sm_command_run;
extern const struct sm_command sm_command_video;
extern const struct sm_command sm_command_import;
extern const struct sm_command sm_command_summary;
extern const struct sm_command sm_command_report;
extern const struct sm_command sm_command_export;
extern const struct sm_command sm_command_check;
extern const struct sm_command sm_command_compare;
extern const struct sm_command sm_command_devices;
extern const struct sm_command sm_command_doctor;
extern const struct sm_command sm_command_manual;

const struct sm_command *const sm_commands[] = {
    &sm_command_record,  &sm_command_mark,    &sm_command_collect,
    &sm_command_launch,  &sm_command_respond, &sm_command_web,
    &sm_command_run,     &sm_command_video,   &sm_command_import,
    &sm_command_summary, &sm_command_report,  &sm_command_export,
    &sm_command_check,   &sm_command_compare, &sm_command_devices,
    &sm_command_doctor,  &sm_command_manual,  NULL,
};
