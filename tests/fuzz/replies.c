/* What the adb server and the screen's recorders send. */
#include "android/input.h"
#include "android/plan.h"
#include "android/visual/images.h"
#include "targets.h"
#include "video/time_track.h"

void fuzz_adb(struct sm_text input)
{
    size_t len;
    sm_adb_length_parse((struct sm_text){input.data, SM_MIN(input.len, 4)}, &len);
    struct sm_adb_listings phones = {0};
    sm_adb_listings_parse(input, &phones);
    SM_EACH (phone, &phones)
        fuzz_require(strlen(phone->serial) < sizeof phone->serial);
    sm_vector_destroy(&phones);
    sm_adb_features_have(input, "shell_v2");

    struct sm_shell_result result = {0};
    sm_adb_shell_v2_parse(input, &result);
    result.output.len = 0;
    sm_adb_shell_v1_parse(input, &result);
    fuzz_require(result.output.len <= input.len);
    sm_buffer_append(&result.output, input.data, input.len);
    sm_adb_undo_terminal(&result.output);
    sm_buffer_destroy(&result.output);

    struct sm_error err;
    sm_device_describe(&(struct sm_device){0}, input);
    sm_recorder_parse(input, &(struct sm_recorder){0});
    sm_agent_answer_parse(input, &(int64_t){0}, &err);
    sm_screen_size_parse(input, &(struct sm_screen_size){0});
}

static void read_pictures(struct sm_text input)
{
    struct sm_minicap minicap = {0};
    for (struct sm_text jpeg, rest = input; sm_minicap_next(&minicap, &rest, &jpeg) == SM_PARSED;)
        free(sm_text_dup(jpeg));
    struct sm_screencap image;
    if (sm_screencap_parse(input, &image))
        fuzz_require((const char *)image.pixels + (size_t)image.row_bytes * (size_t)image.height ==
                     input.data + input.len);
}

void fuzz_capture(struct sm_text input)
{
    read_pictures(input);
    struct sm_packet packet;
    for (struct sm_text rest = input; sm_packet_parse(&rest, &packet) == SM_PARSED;)
        free(sm_text_dup(packet.bytes));
    struct sm_time_track track;
    if (sm_time_track_parse(input, &track)) {
        fuzz_require(track.times.count && track.times.items[0] >= 0);
        sm_time_track_destroy(&track);
    }
}
