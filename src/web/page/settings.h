#ifndef SM_WEB_PAGE_SETTINGS_H
#define SM_WEB_PAGE_SETTINGS_H

#include "scenario/scenario.h"
#include "web/page/page.h"

/* Device emulation and throttling. They end with the link. */

/* False for a preset that does not exist. */
bool sm_page_settings_check(const struct sm_page_settings *settings, struct sm_error *err);

/* `chrome_version` goes into a preset's user agent. */
bool sm_page_settings_apply(struct sm_page *page, const struct sm_page_settings *settings,
                            int chrome_version, struct sm_error *err);

/* "phone, 412x823, CPU 4x slower"; appends nothing if nothing is emulated. */
void sm_page_settings_describe(const struct sm_page_settings *settings, struct sm_buffer *out);

#endif
