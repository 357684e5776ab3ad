#include "os/civetweb.h"

SM_LIBRARY_DEFINE(sm_civetweb, SM_CIVETWEB_FUNCTIONS, "civetweb", 1)
