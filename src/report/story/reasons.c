#include <ctype.h>

#include "report/story/gaps.h"

/* Recordings give their reasons in English. The common ones are known by how they begin. */
static const struct {
    const char *beginning, *chinese;
} translations[] = {
    {"A SurfaceView draws apart", "SurfaceView 的绘制不经过 UI 线程。"},
    {"CPU use needs two samples", "CPU 占用需要两次采样，这段时间太短。"},
    {"It needs two whole seconds", "需要至少两整秒的绘制。"},
    {"No frames were observed", "没有观测到帧。"},
    {"No page load was painted", "这段时间内没有页面加载的绘制。"},
    {"Nothing was animating", "画面没有在动：没有连续的两帧。"},
    {"Nothing was sampled", "这段时间内没有采样。"},
    {"Only SurfaceFlinger's --latency", "只有 SurfaceFlinger 的 --latency 提供这几列。"},
    {"Only gfxinfo has it",
     "只有 gfxinfo 提供，且仅限窗口。它在应用内运行，所以只在长间隔时查询。"},
    {"The app did not call reportFullyDrawn", "应用没有调用 reportFullyDrawn()。"},
    {"The browser did no scrolling", "浏览器没有发生滚动。"},
    {"The browser rendered in software", "浏览器使用软件渲染而非 GPU，绘制开销与真实用户不同。"},
    {"The cores' clocks were not read", "没有读取各核心的频率。"},
    {"The display's refresh period", "屏幕的刷新周期未知。"},
    {"The log was not read", "没有读取日志。"},
    {"The recording has no end", "录制没有正常结束：可能被中断，或仍在写入。"},
    {"The run failed before", "运行在测到此项之前就失败了。"},
    {"There was no click or key press", "没有点击或按键。"},
    {"a saved trace does not tell the CPU", "保存的 trace 不包含进程的 CPU 时间。"},
    {"no GPU counter that adb may read",
     "这台手机没有 adb 可读的 GPU 计数器；可改用厂商的分析工具。"},
    {"the app is in the background", "应用在后台；请将它切到前台。"},
    {"the app is not running", "应用没有运行；请在手机上打开它。"},
    {"the screen is off", "屏幕已熄灭；请唤醒并解锁手机。"},
    {"this phone does not let adb read its CPU clocks",
     "这台手机不允许 adb 读取 CPU 频率；请看 cpu_pct。"},
    {"this phone does not let adb read that sensor",
     "这台手机不允许 adb 读取该传感器；请看 battery_temp_c。"},
    {"this phone does not tell adb an app's bytes",
     "这台手机不向 adb 提供单个应用的流量；请看整机流量。"},
    {"this phone does not tell adb its battery's current",
     "这台手机不向 adb 提供电池电流；可在长时间运行中比较 battery_level_pct。"},
};

struct sm_phrase sm_describe_reason(const char *reason)
{
    struct sm_phrase phrase = sm_phrase_verbatim(reason);
    char *english = phrase.text[SM_ENGLISH];
    /* Sources word some as clauses. A first word with other signs in it is a name. */
    if (english[strspn(english, "abcdefghijklmnopqrstuvwxyz")] == ' ')
        english[0] = (char)toupper(english[0]);
    const char *chinese = english;
    for (size_t i = 0; i < SM_COUNT(translations); i++)
        if (sm_text_starts(sm_text_of(reason), translations[i].beginning))
            chinese = translations[i].chinese;
    return sm_phrase_of((const char *const[]){english, chinese});
}
