#ifndef SM_OS_CIVETWEB_H
#define SM_OS_CIVETWEB_H

#include <civetweb.h>

#include "os/lazy_library.h"

/* clang-format off */
#define SM_CIVETWEB_FUNCTIONS(X) \
    X(mg_init_library) X(mg_exit_library) \
    X(mg_start) X(mg_stop) X(mg_get_server_ports) X(mg_set_request_handler) \
    X(mg_get_request_info) X(mg_get_header) X(mg_get_var) X(mg_read) X(mg_write) \
    X(mg_connect_websocket_client) X(mg_websocket_client_write) X(mg_close_connection)
/* clang-format on */

SM_LIBRARY_DECLARE(sm_civetweb, SM_CIVETWEB_FUNCTIONS);

#endif
