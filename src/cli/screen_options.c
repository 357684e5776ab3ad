#include "cli/screen_options.h"

#include "video/view.h"

const struct sm_option sm_screen_option_list[] = {
    {"region", 0, SM_OPTION_TEXT, "X,Y,W,H",
     "Watch only this part, in pixels of the upright screen (default: all but a phone's status "
     "bar)"},
    {"ignore", 0, SM_OPTION_TEXT, "X,Y,W,H",
     "Leave out this part, such as a video or a banner; may be repeated", .repeats = true},
    {"until", 0, SM_OPTION_PATH, "IMAGE",
     "End when the screen looks like this PNG or JPEG, and not when it rests"},
    {"similarity", 0, SM_OPTION_NUMBER, "SHARE",
     "End at the first frame this much like the image (default: the best match, if it reaches 0.9)",
     .min = 0.01, .max = 1},
    {0},
};

static bool read_rect(const char *option, const char *text, struct sm_rect *out,
                      struct sm_error *err)
{
    return sm_rect_parse(sm_text_of(text), out) ||
           sm_fail_input(err, "--%s takes X,Y,W,H in pixels, such as 0,200,1080,600, not \"%s\".",
                         option, text);
}

bool sm_screen_options_read(struct sm_screen_options *options, const struct sm_args *args,
                            struct sm_error *err)
{
    struct sm_words texts = sm_args_all(args, "ignore");
    struct sm_rect *ignored = sm_alloc(texts.count + 1, sizeof *ignored);
    *options = (struct sm_screen_options){
        .ignored = ignored,
        .ignored_count = texts.count,
        .until = sm_args_text(args, "until", NULL),
        .similarity = sm_args_number(args, "similarity", 0),
    };
    for (size_t i = 0; i < texts.count; i++)
        if (!read_rect("ignore", texts.items[i], &ignored[i], err))
            return false;
    if (options->similarity > 0 && !options->until)
        return sm_fail_input(err,
                             "--similarity needs an image to compare with: add --until IMAGE.");
    const char *region = sm_args_text(args, "region", NULL);
    return !region || read_rect("region", region, &options->region, err);
}

void sm_screen_options_destroy(struct sm_screen_options *options)
{
    free((void *)options->ignored);
}
