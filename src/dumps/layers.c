#include "dumps/layers.h"

#include <ctype.h>

/* "RequestedLayerState{NAME#12 parentId=3 z=1}" gives "NAME#12". */
static struct sm_text unwrap(struct sm_text line)
{
    struct sm_text before;
    struct sm_text after;
    if (!sm_text_skip(&line, "RequestedLayerState{"))
        return line;
    if (sm_scan_cut_last(line, '#', &before, &after) && sm_scan_next_count(&after) != SM_ABSENT)
        line.len -= after.len;
    else if (sm_text_ends(line, "}"))
        line.len--;
    return line;
}

bool sm_layers_next(struct sm_text *rest, struct sm_text *name)
{
    /* Not trimmed: a name is matched exactly, spaces and all. */
    while (sm_text_next_line(rest, name)) {
        *name = unwrap(*name);
        if (name->len)
            return true;
    }
    return false;
}

static bool is_name_char(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

/* A title is "package/class", and the class may lie in another app's package. */
static bool names_package(struct sm_text name, const char *package)
{
    struct sm_text before;
    struct sm_text after;
    for (struct sm_text rest = name; sm_text_cut(rest, package, &before, &after); rest = after) {
        const char *start = before.data + before.len;
        bool begins = start == name.data || (!is_name_char(start[-1]) && start[-1] != '/');
        if (begins && (!after.len || !is_name_char(after.data[0])))
            return true;
    }
    return false;
}

static bool skip_hex_prefix(struct sm_text *name)
{
    size_t len = 0;
    while (len < name->len && isxdigit((unsigned char)name->data[len]))
        len++;
    if (!len || len > 8 || len == name->len || name->data[len] != ' ')
        return false;
    *name = sm_text_from(*name, len + 1);
    return true;
}

static enum sm_layer_kind classify_surface(struct sm_text name)
{
    if (sm_text_has(name, "(BLAST)") || sm_text_starts(name, "SurfaceView - "))
        return SM_LAYER_SURFACE;
    return SM_LAYER_UNLIKELY_SURFACE;
}

enum sm_layer_kind sm_layer_classify(struct sm_text name, const char *package)
{
    if (sm_text_is(name, "SurfaceView"))
        return SM_LAYER_UNNAMED_SURFACE;
    if (!names_package(name, package))
        return SM_LAYER_FOREIGN;
    bool has_hex = skip_hex_prefix(&name);
    if (sm_text_starts(name, "SurfaceView"))
        return classify_surface(name);
    if (!sm_text_skip(&name, "VRI-"))
        sm_text_skip(&name, "VRI[");
    /* Every container puts words of its own before the title. */
    if (!sm_text_starts(name, package))
        return SM_LAYER_CONTAINER;
    return has_hex ? SM_LAYER_UNLIKELY_WINDOW : SM_LAYER_WINDOW;
}

int64_t sm_layer_id(struct sm_text name)
{
    struct sm_text id;
    return sm_scan_cut_last(name, '#', &name, &id) ? sm_scan_count(id) : SM_ABSENT;
}

enum sm_layer_kind sm_layers_best(struct sm_text list, const char *package, struct sm_text *name)
{
    enum sm_layer_kind best = SM_LAYER_FOREIGN;
    struct sm_text candidate;
    while (sm_layers_next(&list, &candidate)) {
        enum sm_layer_kind kind = sm_layer_classify(candidate, package);
        if (kind <= SM_LAYER_CONTAINER || kind < best)
            continue;
        if (kind > best || sm_layer_id(candidate) >= sm_layer_id(*name))
            *name = candidate;
        best = kind;
    }
    return best;
}
