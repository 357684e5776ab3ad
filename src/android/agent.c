#include "android/agent.h"

#include "agent/binaries.h"
#include "base/escape.h"
#include "os/interrupt.h"

#define REMOVE_TIME (10 * SM_SECOND)

/* What adbd takes in one request before Android 7, less the wrapping of the command. */
enum { OLD_COMMAND_MAX = 4000 };

void sm_agent_new_id(char id[SM_AGENT_ID_MAX + 1])
{
    uint64_t bits = uv_hrtime();
    uv_random(NULL, NULL, &bits, sizeof bits, 0, NULL);
    snprintf(id, SM_AGENT_ID_MAX + 1, "%012llx", (unsigned long long)(bits & 0xffffffffffff));
}

void sm_agent_init(struct sm_agent *agent, const struct sm_device *device, const char *id)
{
    agent->device = device;
    sm_text_copy(sm_text_of(id), agent->id, sizeof agent->id);
    snprintf(agent->path, sizeof agent->path, SM_AGENT_PATH "%s", id);
}

/* For a system whose properties name no ABI that the agent is built for. */
static struct sm_text binary_for_kernel(const struct sm_device *device)
{
    static const char *const machines[][2] = {
        {"aarch64", "arm64-v8a"}, {"armv7", "armeabi-v7a"}, {"armv8", "armeabi-v7a"},
        {"x86_64", "x86_64"},     {"i686", "x86"},
    };
    struct sm_buffer machine = {0};
    struct sm_text binary = {0};
    struct sm_error ignored;
    sm_device_run(device, "uname -m", sm_after(SM_DEVICE_PATIENCE), &machine, &ignored);
    for (size_t i = 0; i < SM_COUNT(machines); i++)
        if (sm_text_starts(sm_buffer_text(&machine), machines[i][0]))
            binary = sm_agent_binary(sm_text_of(machines[i][1]));
    sm_buffer_destroy(&machine);
    return binary;
}

static struct sm_text binary_for(const struct sm_device *device)
{
    struct sm_text abis = sm_text_of(device->abis);
    struct sm_text binary = {0};
    for (struct sm_text abi; !binary.len && sm_text_next_field(&abis, ',', &abi);)
        binary = sm_agent_binary(abi);
    return binary.len ? binary : binary_for_kernel(device);
}

bool sm_agent_place(struct sm_agent *agent, const struct sm_device *device, struct sm_error *err)
{
    char id[SM_AGENT_ID_MAX + 1];
    sm_agent_new_id(id);
    sm_agent_init(agent, device, id);
    struct sm_text binary = binary_for(device);
    if (!binary.len)
        return sm_fail(err,
                       "The phone gives its processor as '%s'. Use one with arm64-v8a, "
                       "armeabi-v7a, x86_64 or x86.",
                       device->abis);
    if (sm_adb_push(&device->adb, binary, agent->path, 0755, sm_after(SM_DEVICE_PATIENCE), err))
        return true;
    sm_agent_remove(agent);
    return sm_fail(err, "Cannot put the agent on the phone. %s%s", err->text,
                   strstr(err->text, "No space") ? " Free some storage on it." : "");
}

void sm_agent_remove(const struct sm_agent *agent)
{
    char *command = sm_format("rm %s", agent->path);
    struct sm_error ignored;
    sm_cleanup_begin();
    sm_device_run(agent->device, command, sm_after(REMOVE_TIME), NULL, &ignored);
    sm_cleanup_end();
    free(command);
}

/* True if this is an error line. */
static bool take_error(struct sm_text line, struct sm_error *err)
{
    int64_t code;
    if (!sm_text_skip(&line, "error ") || !sm_text_next_int(&line, &code))
        return false;
    sm_error_set(err, code == SM_EXIT_INPUT ? SM_EXIT_INPUT : SM_EXIT_UNMEASURED, "%.*s",
                 SM_TEXT_ARGS(sm_text_trim(line)));
    return true;
}

static bool check_result(const struct sm_shell_result *result, struct sm_error *err)
{
    struct sm_text rest = sm_text_trim(sm_buffer_text(&result->output));
    struct sm_text last = rest;
    for (struct sm_text line; sm_text_next_line(&rest, &line);)
        last = line;
    if (take_error(last, err))
        return false;
    return result->status == 0 ||
           sm_fail(err,
                   "The agent ended with status %d on the phone: %.*s. Check that programs may run "
                   "from /data/local/tmp, and try 'silkmeter doctor'.",
                   result->status, SM_TEXT_ARGS(last));
}

bool sm_agent_run(const struct sm_agent *agent, const char *const *arguments, int64_t deadline,
                  struct sm_buffer *output, struct sm_error *err)
{
    const struct sm_adb *adb = &agent->device->adb;
    struct sm_buffer command = {0};
    sm_buffer_puts(&command, agent->path);
    for (; *arguments; arguments++) {
        sm_buffer_char(&command, ' ');
        sm_escape_shell(&command, sm_text_of(*arguments));
    }
    struct sm_shell_result result = {0};
    bool ok = (adb->shell_v2 || command.len <= OLD_COMMAND_MAX ||
               sm_fail_input(err, "The options are too long for this Android. Shorten them.")) &&
              sm_adb_shell(adb, sm_buffer_str(&command), deadline, &result, err) &&
              check_result(&result, err);
    sm_buffer_append(output, result.output.data, result.output.len);
    sm_buffer_destroy(&result.output);
    sm_buffer_destroy(&command);
    return ok;
}

struct sm_stream *sm_agent_connect(const struct sm_agent *agent, int64_t deadline,
                                   struct sm_error *err)
{
    char *service = sm_format("localabstract:" SM_AGENT_SOCKET "%s", agent->id);
    struct sm_stream *connection = sm_adb_stream(&agent->device->adb, service, deadline, err);
    free(service);
    return connection;
}

bool sm_agent_answer_parse(struct sm_text line, int64_t *now, struct sm_error *err)
{
    if (take_error(line, err))
        return false;
    return (sm_text_skip(&line, "ok ") && sm_text_to_int(line, now) && *now >= 0 &&
            *now < SM_RECORD_TIME_MAX) ||
           sm_fail(err, "The agent gave an answer that makes no sense. Try 'silkmeter doctor'.");
}

bool sm_agent_ask(struct sm_stream *connection, const char *command, int64_t deadline, int64_t *now,
                  struct sm_error *err)
{
    enum sm_io io = sm_stream_write(connection, command, strlen(command), deadline);
    /* Byte by byte, since the stream of records may follow the answer. */
    char line[SM_AGENT_LINE_MAX];
    size_t len = 0;
    while (io == SM_IO_OK && len < sizeof line && (!len || line[len - 1] != '\n'))
        io = sm_stream_read_exact(connection, &line[len++], 1, deadline);
    return io == SM_IO_OK ? sm_agent_answer_parse((struct sm_text){line, len}, now, err)
                          : sm_adb_fail_io(io, err);
}
