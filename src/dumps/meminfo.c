#include "dumps/meminfo.h"

#include "base/alloc.h"

enum { COLUMNS_MAX = 16 };

struct words {
    struct sm_text items[COLUMNS_MAX];
    size_t count;
};

/* The two lines above the main table's rule, which together name its columns. */
struct header {
    struct words upper, lower;
};

static struct words words_of(struct sm_text line)
{
    struct words words = {.count = 0};
    while (words.count < COLUMNS_MAX && sm_text_next_word(&line, &words.items[words.count]))
        words.count++;
    return words;
}

/* The upper line is matched from the right, since before Android 4.4 it leaves out "Pss". */
static int64_t cell(const struct header *header, struct sm_text row, const char *upper,
                    const char *lower)
{
    for (size_t i = 0; i < header->lower.count; i++) {
        int64_t value = sm_scan_next_count(&row);
        size_t from_right = header->lower.count - i;
        if (from_right <= header->upper.count && sm_text_is(header->lower.items[i], lower) &&
            sm_text_is(header->upper.items[header->upper.count - from_right], upper))
            return value;
    }
    return SM_ABSENT;
}

static void read_total_row(struct sm_meminfo *out, const struct header *header, struct sm_text row)
{
    out->uss_kb = cell(header, row, "Private", "Dirty");
    sm_scan_add(&out->uss_kb, cell(header, row, "Private", "Clean"));
    out->rss_kb = cell(header, row, "Rss", "Total");
}

/* "VERSION,PID,NAME", then groups of four: native, Dalvik, other and total. */
static bool read_checkin(struct sm_text line, struct sm_meminfo *out)
{
    enum { NATIVE_PSS = 15, DALVIK_PSS, TOTAL_PSS = 18, OLD_DIRTY = 26, DIRTY = 34, CLEAN = 38 };
    int64_t fields[CLEAN + 1];
    struct sm_text name = {0};
    struct sm_text field;
    size_t count = 0;
    if (line.len < 2 || line.data[1] != ',' || line.data[0] < '1' || line.data[0] > '9')
        return false;
    for (; count < SM_COUNT(fields) && sm_text_next_field(&line, ',', &field); count++) {
        fields[count] = sm_scan_count(field);
        if (count == 2)
            name = field;
    }
    if (count <= TOTAL_PSS || fields[1] == SM_ABSENT || fields[2] != SM_ABSENT ||
        fields[TOTAL_PSS] == SM_ABSENT)
        return false;
    out->pid = fields[1];
    out->process = name;
    out->native_pss_kb = fields[NATIVE_PSS];
    out->dalvik_pss_kb = fields[DALVIK_PSS];
    out->pss_kb = fields[TOTAL_PSS];
    if (fields[0] == 1 && count > OLD_DIRTY)
        out->uss_kb = fields[OLD_DIRTY];
    if (fields[0] >= 3 && count > CLEAN) {
        out->uss_kb = fields[DIRTY];
        sm_scan_add(&out->uss_kb, fields[CLEAN]);
    }
    return true;
}

enum row { TOTAL, NATIVE, DALVIK, SUMMARY_TOTAL, JAVA_HEAP, NATIVE_HEAP, GRAPHICS, ROWS };

/* Which row the line is, leaving its numbers in *line; ROWS if it is none of ours. */
static enum row recognize_row(struct sm_text *line)
{
    static const struct {
        const char *label;
        enum row row;
    } labels[] = {
        {"TOTAL", TOTAL},
        {"Native Heap", NATIVE},
        {"Native", NATIVE},
        {"Dalvik Heap", DALVIK},
        {"Dalvik", DALVIK},
        {"TOTAL:", SUMMARY_TOTAL},
        {"TOTAL PSS:", SUMMARY_TOTAL},
        {"Java Heap:", JAVA_HEAP},
        {"Native Heap:", NATIVE_HEAP},
        {"Graphics:", GRAPHICS},
    };
    for (size_t i = 0; i < SM_COUNT(labels); i++) {
        struct sm_text numbers = *line;
        if (sm_text_skip(&numbers, labels[i].label) && sm_scan_count(numbers) != SM_ABSENT) {
            *line = numbers;
            return labels[i].row;
        }
    }
    return ROWS;
}

static void read_row(struct sm_meminfo *out, const struct header *header, enum row row,
                     struct sm_text numbers)
{
    int64_t *const firsts[ROWS] = {
        [TOTAL] = &out->pss_kb,           [NATIVE] = &out->native_pss_kb,
        [DALVIK] = &out->dalvik_pss_kb,   [SUMMARY_TOTAL] = &out->pss_kb,
        [JAVA_HEAP] = &out->java_heap_kb, [NATIVE_HEAP] = &out->native_heap_kb,
        [GRAPHICS] = &out->graphics_kb,
    };
    if (*firsts[row] == SM_ABSENT)
        *firsts[row] = sm_scan_count(numbers);
    if (row == TOTAL)
        read_total_row(out, header, numbers);
    if (row == SUMMARY_TOTAL && out->rss_kb == SM_ABSENT)
        out->rss_kb = sm_scan_count_after(numbers, "TOTAL RSS:");
}

/* A checkin's first line is "time,UPTIME,REALTIME". */
static int64_t uptime_of(struct sm_text line)
{
    return sm_text_skip(&line, "time,") ? sm_scan_milliseconds(line) : sm_scan_uptime(line);
}

bool sm_meminfo_next(struct sm_text *rest, struct sm_meminfo *out)
{
    static const char heading[] = "** MEMINFO in pid";
    *out =
        (struct sm_meminfo){SM_ABSENT, sm_text_of(""), SM_ABSENT, SM_ABSENT, SM_ABSENT, SM_ABSENT,
                            SM_ABSENT, SM_ABSENT,      SM_ABSENT, SM_ABSENT, SM_ABSENT};
    struct header header = {0};
    struct sm_text above[2] = {0};
    unsigned seen = 0;
    struct sm_text line;
    for (struct sm_text ahead = *rest; sm_scan_line(&ahead, &line); *rest = ahead) {
        int64_t uptime = uptime_of(line);
        enum row row = recognize_row(&line);
        bool begins_process = uptime != SM_ABSENT || sm_text_starts(line, heading);
        /* A row that comes twice begins the next sample, as in the output of a loop with grep. */
        if (seen && (begins_process || seen & 1U << row))
            break;
        if (row != ROWS) {
            read_row(out, &header, row, line);
            seen |= 1U << row;
        } else if (uptime != SM_ABSENT) {
            out->uptime = uptime;
        } else if (!seen && sm_text_starts(line, "------")) {
            header = (struct header){words_of(above[0]), words_of(above[1])};
        } else if (!seen && read_checkin(line, out)) {
            *rest = ahead;
            return true;
        } else {
            sm_scan_process_heading(line, heading, &out->pid, &out->process);
        }
        above[0] = above[1];
        above[1] = line;
    }
    return seen != 0;
}
