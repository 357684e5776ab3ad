/* Process 1: sets the guest up, keeps adbd running, and gives each test a fresh system_server. */
#include "programs.h"

#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* From linux/mount.h, which clashes with sys/mount.h. */
enum { CLONE_TREE = 1, FROM_EMPTY_PATH = 4 };

static void mount_new(const char *type, const char *path, const char *options)
{
    mkdir(path, 0755);
    must(mount(type, path, type, 0, options), path);
}

static void load_modules(void)
{
    glob_t modules;
    if (glob("/modules/*", 0, NULL, &modules) != 0)
        die("test phone: no kernel modules");
    for (size_t i = 0; i < modules.gl_pathc; i++) {
        int fd = must(open(modules.gl_pathv[i], O_RDONLY), modules.gl_pathv[i]);
        must(syscall(SYS_finit_module, fd, "", 0), modules.gl_pathv[i]);
        close(fd);
    }
    globfree(&modules);
}

/* procfs takes no new files, so /proc/net becomes a link to a folder that can hold xt_qtaguid. */
static void redirect_proc_net(void)
{
    must(symlink("/run/phone/net", "/run/net"), "/run/net");
    int link = must(syscall(SYS_open_tree, AT_FDCWD, "/run/net", CLONE_TREE | AT_SYMLINK_NOFOLLOW),
                    "open_tree");
    must(syscall(SYS_move_mount, link, "", AT_FDCWD, "/proc/net", FROM_EMPTY_PATH), "move_mount");
    close(link);
}

/* A phone has slept, so its two clocks differ. */
static void offset_boot_clock(void)
{
    static const char offset[] = "boottime 5000 123000000\n";
    must(unshare(CLONE_NEWTIME), "time namespace");
    int fd = must(open("/proc/self/timens_offsets", O_WRONLY), "timens_offsets");
    must(write(fd, offset, sizeof offset - 1), "timens_offsets");
    close(fd);
    fd = must(open("/proc/self/ns/time_for_children", O_RDONLY), "time_for_children");
    must(setns(fd, CLONE_NEWTIME), "setns");
    close(fd);
}

static int open_control_port(void)
{
    glob_t ports;
    while (glob("/dev/vport*", 0, NULL, &ports) != 0)
        sleep_until(now_ns() + 5 * MS);
    int fd = must(open(ports.gl_pathv[0], O_RDWR | O_CLOEXEC), "control port");
    globfree(&ports);
    return fd;
}

static int start_adbd(void)
{
    static const gid_t groups[] = {1004, 1007, 1011, 1015, 3003, 3006, 3009};
    int pid = must(fork(), "fork");
    if (pid > 0)
        return pid;
    must(setgroups(COUNT(groups), groups), "setgroups");
    must(setgid(SHELL_UID), "setgid");
    must(setuid(SHELL_UID), "setuid");
    char *const environment[] = {"PATH=/system/bin", "EXTERNAL_STORAGE=/sdcard",
                                 "ADB_EXTERNAL_STORAGE=/sdcard", "TMPDIR=/data/local/tmp", NULL};
    return must(execle("/bin/adbd", "adbd", NULL, environment), "adbd");
}

static int kill_others(int adbd)
{
    int killed = 0;
    DIR *proc = opendir("/proc");
    for (struct dirent *entry; proc && (entry = readdir(proc));) {
        int pid = (int)number(entry->d_name);
        char path[32];
        snprintf(path, sizeof path, "/proc/%d/exe", pid);
        /* Kernel threads and zombies have no executable. */
        if (pid > 1 && pid != adbd && access(path, F_OK) == 0 && kill(pid, SIGKILL) == 0)
            killed++;
    }
    if (proc)
        closedir(proc);
    return killed;
}

static void end_other_processes(int adbd)
{
    for (int killed = 1; killed > 0;) {
        killed = kill_others(adbd);
        sleep_until(now_ns() + 5 * MS);
        while (waitpid(-1, NULL, WNOHANG) > 0)
            continue;
    }
}

static void renew_storage(void)
{
    static const char *const volumes[] = {"/data",   "/sys",        "/run/phone",
                                          "/system", "/dev/socket", "/dev/log"};
    static const char *const shell_folders[] = {"/data/local", "/data/local/tmp", "/data/media"};
    for (size_t i = 0; i < COUNT(volumes); i++) {
        umount2(volumes[i], MNT_DETACH);
        mount_new("tmpfs", volumes[i], "size=64m,mode=755");
    }
    for (size_t i = 0; i < COUNT(shell_folders); i++) {
        must(mkdir(shell_folders[i], 0771), shell_folders[i]);
        must(chown(shell_folders[i], SHELL_UID, SHELL_UID), shell_folders[i]);
    }
    must(mkdir("/system/bin", 0755), "/system/bin");
    must(mkdir("/run/phone/net", 0755), "/run/phone/net");
}

static void set_up_guest(void)
{
    mount_new("proc", "/proc", "hidepid=2,gid=3009");
    mount_new("devtmpfs", "/dev", NULL);
    mount_new("devpts", "/dev/pts", "ptmxmode=666");
    mount_new("sysfs", "/run/sys", NULL);
    load_modules();
    /* The phone's own tools are set-group-id, so they keep binder when a profile denies it. */
    must(chown(PHONE_PROGRAM, 0, 1000), PHONE_PROGRAM);
    must(chmod(PHONE_PROGRAM, 02755), PHONE_PROGRAM);
    must(chown("/dev/binder", 0, 1000), "/dev/binder");
    redirect_proc_net();
    offset_boot_clock();
    start_ethernet();
    setenv("PATH", "/bin:/system/bin", 1);
}

int init_main(struct args args)
{
    (void)args;
    set_up_guest();
    int fds[INHERITED_FD_END] = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
    fds[CONTROL_FD] = open_control_port();
    fds[WLAN_FD] = open_wlan();
    fds[TOUCH_FD] = open_touchscreen();
    int adbd = start_adbd();
    for (;;) {
        renew_storage();
        int server = spawn_self((char *[]){"system_server", NULL}, fds, INHERITED_FD_END);
        for (int ended = 0; ended != server;) {
            ended = wait(NULL);
            if (ended == adbd)
                adbd = start_adbd();
        }
        end_other_processes(adbd);
    }
}
