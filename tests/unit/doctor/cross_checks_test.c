#include <inttypes.h>

#include "doctor/cross_checks.h"
#include "support.h"

/* The app draws `frames` frames; the compositor shows every `stride`th, two vsyncs later. */
static enum sm_check_result compare(int64_t frames, int64_t stride)
{
    enum { PERIOD = 16666666 };
    struct sm_buffer gfxinfo = {0};
    struct sm_buffer latency = {0};
    sm_buffer_puts(&gfxinfo, "Flags,IntendedVsync,\n");
    sm_buffer_printf(&latency, "%d\n", PERIOD);
    for (int64_t i = 1; i <= frames; i++) {
        sm_buffer_printf(&gfxinfo, "0,%" PRId64 ",\n", i * PERIOD);
        if (i % stride == 0)
            sm_buffer_printf(&latency, "1\t%" PRId64 "\t1\n", (i + 2) * PERIOD);
    }
    struct sm_diagnosis diagnosis = {0};
    sm_doctor_compare_frames(&diagnosis, sm_buffer_text(&gfxinfo), sm_buffer_text(&latency));
    enum sm_check_result result = diagnosis.checks.items[0].result;
    sm_diagnosis_destroy(&diagnosis);
    sm_buffer_destroy(&gfxinfo);
    sm_buffer_destroy(&latency);
    return result;
}

TEST(the_same_frames_agree)
{
    assert_int_equal(compare(120, 1), SM_CHECK_OK);
}

TEST(half_the_frames_disagree)
{
    assert_int_equal(compare(120, 2), SM_CHECK_FAILED);
}

TEST(a_few_frames_prove_nothing)
{
    assert_int_equal(compare(10, 2), SM_CHECK_SKIPPED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_frames_agree),
        cmocka_unit_test(half_the_frames_disagree),
        cmocka_unit_test(a_few_frames_prove_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
