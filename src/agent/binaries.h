#ifndef SM_AGENT_BINARIES_H
#define SM_AGENT_BINARIES_H

#include "base/text.h"

/* The agent for an Android ABI: "arm64-v8a", "armeabi-v7a", "x86_64" or "x86". It is empty for
 * any other. */
struct sm_text sm_agent_binary(struct sm_text abi);

#endif
