#include "doctor/computer.h"

#include "adb/server.h"
#include "os/files.h"
#include "os/process.h"

bool sm_doctor_check_adb(struct sm_diagnosis *diagnosis, const char *server, struct sm_error *err)
{
    struct sm_adb_server located;
    struct sm_adb_listings phones = {0};
    struct sm_buffer reply = {0};
    bool ok = sm_adb_server_locate(&located, server, err) && sm_adb_list(&located, &phones, err) &&
              sm_adb_query(&located, "host:version", &reply, err);
    if (ok) {
        char *address = sm_adb_server_address(&located);
        sm_diagnosis_add(diagnosis, SM_SECTION_COMPUTER, "adb", SM_CHECK_OK,
                         "server 1.0.%ld at %s, with %zu phone%s",
                         strtol(sm_buffer_str(&reply), NULL, 16), address, phones.count,
                         phones.count == 1 ? "" : "s");
        free(address);
    } else {
        sm_diagnosis_add(diagnosis, SM_SECTION_COMPUTER, "adb", SM_CHECK_FAILED, "%s", err->text);
    }
    sm_buffer_destroy(&reply);
    sm_vector_destroy(&phones);
    return ok;
}

void sm_doctor_check_browser(struct sm_diagnosis *diagnosis)
{
    char *path = sm_program_find(SM_PROGRAM_BROWSER);
    struct sm_buffer version = {0};
    struct sm_error err;
    if (!path) {
        sm_diagnosis_add(diagnosis, SM_SECTION_COMPUTER, "browser", SM_CHECK_FAILED,
                         "No Chrome, Chromium or Edge was found; only `web` needs one. Install "
                         "one, or give `web` its path with --browser.");
    } else if (sm_text_ends(sm_text_of(path), ".exe")) {
        /* On Windows, --version opens a window and prints nothing. */
        sm_diagnosis_add(diagnosis, SM_SECTION_COMPUTER, "browser", SM_CHECK_OK, "%s", path);
    } else if (sm_process_output((const char *[]){path, "--version", NULL}, &version,
                                 sm_after(20 * SM_SECOND), &err)) {
        sm_diagnosis_add(diagnosis, SM_SECTION_COMPUTER, "browser", SM_CHECK_OK, "%s: %.*s", path,
                         SM_TEXT_ARGS(sm_text_trim(sm_buffer_text(&version))));
    } else {
        sm_diagnosis_add(diagnosis, SM_SECTION_COMPUTER, "browser", SM_CHECK_FAILED,
                         "%s does not start: %s", path, err.text);
    }
    sm_buffer_destroy(&version);
    free(path);
}
