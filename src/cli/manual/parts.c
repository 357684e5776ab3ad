#include "cli/manual/parts.h"

const struct sm_manual_term sm_manual_exit_codes[] = {
    {"0", "Fine"},
    {"1", "A budget or comparison failed"},
    {"2", "Bad usage or input"},
    {"3", "Could not measure, or the wrapped command failed"},
    {0},
};

const struct sm_manual_term sm_manual_variables[] = {
    {"ANDROID_SERIAL", "The phone to use when several are attached"},
    {"ANDROID_ADB_SERVER_PORT", "The port of the adb server (default 5037)"},
    {"ADB_SERVER_SOCKET", "An adb server elsewhere, as tcp:HOST:PORT"},
    {"ANDROID_HOME", "The Android SDK, where adb is looked for after PATH"},
    {"GITHUB_SHA, CI_COMMIT_SHA, GIT_COMMIT", "The default of --commit"},
    {"NO_COLOR", "Turns colours off"},
    {"SSL_CERT_FILE", "The authorities to trust for a WebDriver address with https"},
    {0},
};

void sm_manual_escape(struct sm_buffer *out, const char *text, const char *special,
                      const char *escape)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            sm_buffer_puts(out, escape);
        sm_buffer_char(out, *text);
    }
}

void sm_manual_prose(struct sm_buffer *out, const char *text)
{
    sm_manual_escape(out, text, "\\|*<", "\\");
}

void sm_manual_choices(struct sm_buffer *out, const struct sm_option *option, const char *separator)
{
    struct sm_text rest = sm_text_of(option->value);
    struct sm_text choice;
    for (const char *before = ""; sm_text_next_field(&rest, '|', &choice); before = separator)
        sm_buffer_printf(out, "%s%.*s", before, SM_TEXT_ARGS(choice));
}

bool sm_manual_takes_path(const struct sm_option *option)
{
    return option->kind == SM_OPTION_PATH || option->kind == SM_OPTION_PATHS;
}
