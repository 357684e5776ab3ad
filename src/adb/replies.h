#ifndef SM_ADB_REPLIES_H
#define SM_ADB_REPLIES_H

#include "base/buffer.h"

/* Pure parsers of what the adb server and adbd send. They accept any bytes. */

enum { SM_ADB_SERIAL_MAX = 256 };

/* The four hex digits that stand before a message. */
bool sm_adb_length_parse(struct sm_text digits, size_t *out);

struct sm_adb_listing {
    char serial[SM_ADB_SERIAL_MAX];
    char state[32]; /* "device" when it is ready; else "offline", "unauthorized" and so on */
    char model[64]; /* empty if unknown */
};

struct sm_adb_listings {
    struct sm_adb_listing *items;
    size_t count;
    size_t capacity;
};

/* Appends the phones of a reply to host:devices or host:devices-l, skipping other lines. */
void sm_adb_listings_parse(struct sm_text reply, struct sm_adb_listings *out);

bool sm_adb_features_have(struct sm_text reply, const char *feature);

/* What a command printed. Start from all zeros. */
struct sm_shell_result {
    struct sm_buffer output; /* stdout and stderr, with lines ending in a bare LF */
    int status;
};

/* The packets of `shell,v2`. False if they end before the exit status. */
bool sm_adb_shell_v2_parse(struct sm_text packets, struct sm_shell_result *out);

/* An old adbd gives no exit status, so the command is made to print this and the status last. */
#define SM_ADB_STATUS_MARK "~silkmeter-status:"

/* The output of such a command, which came through a terminal. False if it ends too early. */
bool sm_adb_shell_v1_parse(struct sm_text output, struct sm_shell_result *out);

/* Undoes a terminal's LF to CRLF, in place; right for binary data too. */
void sm_adb_undo_terminal(struct sm_buffer *bytes);

#endif
