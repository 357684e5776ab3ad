/* What logd sends to its readers: this header, a priority byte, the tag and the text. */
#ifndef PHONE_LOG_ENTRY_H
#define PHONE_LOG_ENTRY_H

#include <stdint.h>

#define LOG_LEVELS "??VDIWEFS"
#define LOG_SOCKET "/dev/socket/logdr"
/* Before Android 5 there is no logd, and only logcat knows this path. */
#define OLD_LOG_SOCKET "/run/phone/logdr"

enum { LOG_PAYLOAD_BYTES = 4068 };

struct log_header {
    uint16_t payload_size, header_size;
    int32_t pid;
    uint32_t tid, seconds, nanoseconds, buffer;
    uint32_t uid; /* from Android 7 */
};

#endif
