#include "report/story/wording.h"

struct name {
    const char *key;
    const char *label[SM_LANGUAGES];
};

static struct sm_phrase look_up(const struct name *names, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (!strcmp(names[i].key, key))
            return sm_phrase_of(names[i].label);
    return sm_phrase_verbatim(key);
}

struct sm_phrase sm_name_of_kind(const char *run_kind)
{
    static const struct name names[] = {
        {"app", {"Android app", "Android 应用"}}, {"page", {"Web page", "网页"}},
        {"launch", {"App launch", "应用启动"}},   {"respond", {"Touch response", "触摸响应"}},
        {"video", {"Screen recording", "录屏"}},  {"dump", {"Imported dump", "导入的数据"}},
    };
    return look_up(names, SM_COUNT(names), run_kind);
}

struct sm_phrase sm_name_of_mode(const char *launch_mode)
{
    static const struct name names[] = {
        {"cold", {"Cold start", "冷启动"}},
        {"warm", {"Warm start", "温启动"}},
        {"hot", {"Hot start", "热启动"}},
    };
    return look_up(names, SM_COUNT(names), launch_mode);
}

struct sm_phrase sm_name_of_info(const char *key)
{
    static const struct name names[] = {
        {"package", {"Package", "包名"}},
        {"url", {"Address", "网址"}},
        {"file", {"File", "文件"}},
        {"device", {"Device", "设备"}},
        {"android", {"Android", "Android"}},
        {"serial", {"Serial", "序列号"}},
        {"browser", {"Browser", "浏览器"}},
        {"app_version", {"App version", "应用版本"}},
        {"layer", {"Layer", "图层"}},
        {"frame_source", {"Frames from", "帧来源"}},
        {"rendering", {"Rendering", "渲染方式"}},
        {"scenario", {"Scenario", "测试用例"}},
        {"display", {"Display", "屏幕"}},
        {"recording", {"Recording", "录制文件"}},
        {"thermal_source", {"Heat from", "温度来源"}},
        {"timestamps", {"Times from", "时间来源"}},
        {"capture", {"Captured by", "采集方式"}},
        {"label", {"Label", "标签"}},
        {"commit", {"Commit", "提交"}},
    };
    return look_up(names, SM_COUNT(names), key);
}

struct sm_phrase sm_name_of_event(const char *kind)
{
    static const struct name names[] = {
        {"restart", {"Restart", "重启"}},
        {"crash", {"Crash", "崩溃"}},
        {"anr", {"Not responding (ANR)", "无响应 (ANR)"}},
        {"long_task", {"Long task", "长任务"}},
        {"input", {"Input", "输入"}},
        {"scroll_input", {"Scroll input", "滚动输入"}},
        {"layout_shift", {"Layout shift", "布局偏移"}},
        {"navigation", {"Navigation", "页面跳转"}},
        {"gc", {"Garbage collection", "垃圾回收"}},
        {"skipped_frames", {"Skipped frames", "跳帧"}},
        {"dialog", {"Dialog", "对话框"}},
        {"touch", {"Touch", "触摸"}},
    };
    return look_up(names, SM_COUNT(names), kind);
}

struct sm_phrase sm_name_of_clue(const char *kind)
{
    static const struct name names[] = {
        {"stage", {"Slowest stage", "最慢阶段"}},
        {"event", {"Event", "事件"}},
        {"clock", {"Clock", "频率"}},
        {"heat", {"Heat", "温控"}},
        {"device", {"Device", "整机"}},
        {"threads", {"Busiest threads", "最忙线程"}},
    };
    return look_up(names, SM_COUNT(names), kind);
}

struct sm_phrase sm_name_of_picture(const char *label)
{
    static const struct name names[] = {
        {"start", {"Start", "开始"}},
        {"first_change", {"First change", "首次变化"}},
        {"stage", {"On the way", "过程中"}},
        {"last_change", {"Last change", "最后变化"}},
    };
    return look_up(names, SM_COUNT(names), label);
}

struct sm_phrase sm_name_of_pause(enum sm_pause_reason reason)
{
    static const char *const names[][SM_LANGUAGES] = {
        [SM_PAUSE_NO_LAYER] = {"No surface", "无画面"},
        [SM_PAUSE_BACKGROUND] = {"In the background", "在后台"},
        [SM_PAUSE_SCREEN_OFF] = {"Screen off", "熄屏"},
        [SM_PAUSE_RESTART] = {"Restarting", "重启中"},
        [SM_PAUSE_NAVIGATION] = {"Navigating", "跳转中"},
        [SM_PAUSE_LOST] = {"Frames missed by silkmeter", "silkmeter 漏采的帧"},
        [SM_PAUSE_OFFLINE] = {"No data", "无数据"},
    };
    return sm_phrase_of(names[reason]);
}

struct sm_phrase sm_name_of_stage(enum sm_stage stage)
{
    static const char *const names[SM_STAGES][SM_LANGUAGES] = {
        [SM_STAGE_DELAY] = {"Waiting for the UI thread", "等待 UI 线程"},
        [SM_STAGE_INPUT] = {"Input handling", "输入处理"},
        [SM_STAGE_ANIMATION] = {"Animation", "动画"},
        [SM_STAGE_LAYOUT] = {"Measure and layout", "测量与布局"},
        [SM_STAGE_DRAW] = {"Draw", "绘制"},
        [SM_STAGE_SYNC] = {"Sync and upload", "同步与上传"},
        [SM_STAGE_COMMANDS] = {"GPU commands", "GPU 指令"},
        [SM_STAGE_SWAP] = {"Swap and GPU", "交换缓冲与 GPU"},
    };
    return sm_phrase_of(names[stage]);
}
