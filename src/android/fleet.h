#ifndef SM_ANDROID_FLEET_H
#define SM_ANDROID_FLEET_H

#include "android/session.h"

/* Records one phone, or several at once, into one recording. A file holds its runs one after
 * another, so each phone but the first writes RECORDING.phoneN.silk, which joins it at the end. */
struct sm_fleet {
    struct sm_writer *writer;
    struct sm_member *items;
    size_t count;
};

struct sm_member {
    const struct sm_device *device;
    struct sm_writer *writer; /* the fleet's, or `part` */
    struct sm_writer part;
    struct sm_plan plan;
    char *scenario;
    struct sm_session *session; /* NULL unless it is recording */
    bool failed;
    struct sm_error error;
};

/* Prepares the files, replacing old ones only with `replace`. The devices are borrowed. On false
 * there is nothing to finish. */
bool sm_fleet_open(struct sm_fleet *fleet, const struct sm_device *devices, size_t count,
                   struct sm_writer *writer, bool replace, struct sm_error *err);

/* Starts a session like `setup` on every phone, and returns how many began. */
size_t sm_fleet_start(struct sm_fleet *fleet, struct sm_session_setup setup);

bool sm_fleet_is_over(const struct sm_fleet *fleet);

/* Ends every run. */
void sm_fleet_stop(struct sm_fleet *fleet);

/* Stops, joins the files and frees the fleet. False if any phone failed. */
bool sm_fleet_finish(struct sm_fleet *fleet, struct sm_error *err);

#endif
