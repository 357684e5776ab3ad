#include "adb/adb.h"

#include "adb/choose.h"

/* The largest dumps of real phones have a few megabytes. */
#define OUTPUT_MAX ((size_t)64 << 20)

/* A server from before 2015 knows no features, and refuses the question. */
static bool has_shell_v2(const struct sm_adb *adb)
{
    char *request = sm_format("host-serial:%s:features", adb->serial);
    struct sm_buffer reply = {0};
    struct sm_error ignored;
    bool has = sm_adb_query(&adb->server, request, &reply, &ignored) &&
               sm_adb_features_have(sm_buffer_text(&reply), "shell_v2");
    sm_buffer_destroy(&reply);
    free(request);
    return has;
}

bool sm_adb_open(struct sm_adb *adb, const char *server, const char *serial, struct sm_error *err)
{
    if (!serial)
        serial = getenv("ANDROID_SERIAL");
    struct sm_adb_listings phones = {0};
    const struct sm_adb_listing *phone = NULL;
    if (sm_adb_server_locate(&adb->server, server, err) && sm_adb_list(&adb->server, &phones, err))
        phone = sm_adb_choose(&phones, serial && *serial ? serial : NULL, err);
    bool found = phone != NULL;
    if (found) {
        memcpy(adb->serial, phone->serial, sizeof adb->serial);
        adb->shell_v2 = has_shell_v2(adb);
    }
    sm_vector_destroy(&phones);
    return found;
}

bool sm_adb_rejoin(const struct sm_adb *adb)
{
    const char *colon = strrchr(adb->serial, ':');
    int64_t port;
    if (!colon || !sm_text_to_int(sm_text_of(colon + 1), &port))
        return true;
    char *request = sm_format("host:connect:%s", adb->serial);
    struct sm_buffer reply = {0};
    struct sm_error ignored;
    bool joined = sm_adb_query(&adb->server, request, &reply, &ignored) &&
                  sm_text_has(sm_buffer_text(&reply), "connected to");
    sm_buffer_destroy(&reply);
    free(request);
    return joined;
}

struct sm_stream *sm_adb_stream(const struct sm_adb *adb, const char *service, int64_t deadline,
                                struct sm_error *err)
{
    struct sm_stream *stream = sm_adb_server_connect(&adb->server, deadline, err);
    char *transport = sm_format("host:transport:%s", adb->serial);
    bool open = stream && sm_adb_request(stream, transport, deadline, err) &&
                sm_adb_request(stream, service, deadline, err);
    free(transport);
    if (open)
        return stream;
    sm_stream_close(stream);
    return NULL;
}

bool sm_adb_shell(const struct sm_adb *adb, const char *command, int64_t deadline,
                  struct sm_shell_result *result, struct sm_error *err)
{
    result->output.len = 0;
    result->status = 0;
    const char *format =
        adb->shell_v2 ? "shell,v2,raw:%s" : "shell:(%s\n); echo \"" SM_ADB_STATUS_MARK "$?\"";
    char *service = sm_format(format, command);
    struct sm_stream *stream = sm_adb_stream(adb, service, deadline, err);
    free(service);
    if (!stream)
        return false;
    struct sm_buffer raw = {0};
    enum sm_io io = sm_stream_read_all(stream, &raw, OUTPUT_MAX, deadline);
    sm_stream_close(stream);
    bool whole = adb->shell_v2 ? sm_adb_shell_v2_parse(sm_buffer_text(&raw), result)
                               : sm_adb_shell_v1_parse(sm_buffer_text(&raw), result);
    bool oversized = raw.len > OUTPUT_MAX;
    sm_buffer_destroy(&raw);
    if (whole)
        return true;
    if (oversized)
        return sm_fail(err, "'%.80s' printed more than %zu MB on the phone.", command,
                       OUTPUT_MAX >> 20);
    if (io == SM_IO_TIMEOUT)
        return sm_fail(err, "The phone did not finish '%.80s' in time. Check that it responds.",
                       command);
    return sm_adb_fail_io(io, err);
}
