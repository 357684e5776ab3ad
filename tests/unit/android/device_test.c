#include "android/device.h"

#include "../support.h"

static struct sm_device describe(const char *properties)
{
    struct sm_device device = {0};
    sm_device_describe(&device, sm_text_of(properties));
    return device;
}

TEST(maker_is_named_once)
{
    struct sm_device pixel =
        describe("[ro.product.manufacturer]: [Google]\n[ro.product.model]: [Pixel 7]\n");
    assert_string_equal(pixel.model, "Google Pixel 7");
    struct sm_device oneplus =
        describe("[ro.product.manufacturer]: [OnePlus]\n[ro.product.model]: [ONEPLUS A6003]\n");
    assert_string_equal(oneplus.model, "ONEPLUS A6003");
}

TEST(phone_from_before_the_abi_list_has_one_abi)
{
    struct sm_device old = describe("[ro.build.version.sdk]: [15]\r\n"
                                    "[ro.product.cpu.abi2]: [armeabi]\r\n"
                                    "[ro.product.cpu.abi]: [armeabi-v7a]\r\n");
    assert_string_equal(old.abis, "armeabi-v7a");
    assert_int_equal(old.api, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maker_is_named_once),
        cmocka_unit_test(phone_from_before_the_abi_list_has_one_abi),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
