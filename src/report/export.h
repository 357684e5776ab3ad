#ifndef SM_REPORT_EXPORT_H
#define SM_REPORT_EXPORT_H

#include "report/story/subject.h"

/* Recordings in other programs' formats; docs/reports.md describes each. A day of frames is
 * hundreds of megabytes, so they are written as they are made: the caller checks ferror(). */

struct sm_export {
    FILE *file;
    const struct sm_summary *summary;
    const struct sm_subjects *subjects;
    enum sm_language language; /* of Markdown; the others use keys */
};

void sm_export_csv_seconds(const struct sm_export *export);
void sm_export_csv_frames(const struct sm_export *export);
void sm_export_csv_scenes(const struct sm_export *export);
void sm_export_json(const struct sm_export *export);
void sm_export_trace(const struct sm_export *export);
void sm_export_markdown(const struct sm_export *export);

#endif
