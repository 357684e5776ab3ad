#include "adb/replies.h"

#include <ctype.h>

#include "base/bytes.h"

enum { PACKET_HEADER = 5, PACKET_STDOUT = 1, PACKET_STDERR = 2, PACKET_EXIT = 3 };

bool sm_adb_length_parse(struct sm_text digits, size_t *out)
{
    char copy[5];
    if (digits.len != 4)
        return false;
    for (size_t i = 0; i < digits.len; i++)
        if (!isxdigit((unsigned char)digits.data[i]))
            return false;
    sm_text_copy(digits, copy, sizeof copy);
    *out = strtoul(copy, NULL, 16);
    return true;
}

static const char *state_at(struct sm_text rest)
{
    static const char *const states[] = {
        "device", "offline",  "unauthorized", "authorizing", "connecting", "bootloader",     "host",
        "rescue", "recovery", "sideload",     "detached",    "unknown",    "no permissions",
    };
    for (size_t i = 0; i < SM_COUNT(states); i++) {
        struct sm_text after = sm_text_trim(rest);
        if (sm_text_skip(&after, states[i]) && (!after.len || !isalnum((uint8_t)after.data[0])) &&
            !sm_text_starts(after, ":"))
            return states[i];
    }
    return NULL;
}

/* A serial may hold spaces, as in "adb-X (2)._adb-tls-connect._tcp", so it ends at the state. */
static bool parse_listing(struct sm_text line, struct sm_adb_listing *out)
{
    struct sm_text rest = line;
    struct sm_text word;
    while (sm_text_next_word(&rest, &word)) {
        size_t serial_len = (size_t)(word.data + word.len - line.data);
        if (serial_len >= sizeof out->serial)
            return false;
        const char *state = state_at(rest);
        if (!state)
            continue;
        sm_text_copy((struct sm_text){line.data, serial_len}, out->serial, sizeof out->serial);
        sm_text_copy(sm_text_of(state), out->state, sizeof out->state);
        if (sm_text_cut(rest, " model:", NULL, &rest) && sm_text_next_word(&rest, &word))
            sm_text_copy(word, out->model, sizeof out->model);
        for (char *gap; (gap = strchr(out->model, '_'));)
            *gap = ' ';
        return true;
    }
    return false;
}

void sm_adb_listings_parse(struct sm_text reply, struct sm_adb_listings *out)
{
    for (struct sm_text line; sm_text_next_line(&reply, &line);) {
        struct sm_adb_listing listing = {0};
        if (parse_listing(sm_text_trim(line), &listing))
            sm_vector_push(out, listing);
    }
}

bool sm_adb_features_have(struct sm_text reply, const char *feature)
{
    for (struct sm_text name; sm_text_next_field(&reply, ',', &name);)
        if (sm_text_is(sm_text_trim(name), feature))
            return true;
    return false;
}

bool sm_adb_shell_v2_parse(struct sm_text packets, struct sm_shell_result *out)
{
    while (packets.len >= PACKET_HEADER) {
        char id = packets.data[0];
        size_t len = (size_t)sm_little_endian(packets.data + 1, 4);
        packets = sm_text_from(packets, PACKET_HEADER);
        if (len > packets.len)
            return false;
        if (id == PACKET_STDOUT || id == PACKET_STDERR)
            sm_buffer_append(&out->output, packets.data, len);
        if (id == PACKET_EXIT && len == 1) {
            out->status = (unsigned char)packets.data[0];
            return true;
        }
        packets = sm_text_from(packets, len);
    }
    return false;
}

bool sm_adb_shell_v1_parse(struct sm_text output, struct sm_shell_result *out)
{
    struct sm_text status = output;
    while (sm_text_cut(status, SM_ADB_STATUS_MARK, NULL, &status))
        continue;
    int64_t number;
    if (status.len == output.len || !sm_text_ends(status, "\n") ||
        !sm_text_to_int(status, &number) || number < 0 || number > UINT8_MAX)
        return false;
    sm_buffer_append(&out->output, output.data,
                     output.len - status.len - strlen(SM_ADB_STATUS_MARK));
    if (sm_text_ends(status, "\r\n"))
        sm_adb_undo_terminal(&out->output);
    out->status = (int)number;
    return true;
}

void sm_adb_undo_terminal(struct sm_buffer *bytes)
{
    size_t kept = 0;
    for (size_t i = 0; i < bytes->len; i++)
        if (bytes->data[i] != '\r' || i + 1 == bytes->len || bytes->data[i + 1] != '\n')
            bytes->data[kept++] = bytes->data[i];
    bytes->len = kept;
}
