/* Preloaded into a process, this hands its calls on a Pi's device files to kernel.py.
 *
 * The Pi's files are moved under $PARLOUR_KERNEL. Each open, ioctl, write and close of a device is
 * one packet and one reply on that folder's socket. The descriptor itself is a pipe, on which
 * kernel.py writes a line's edges or a reader's keys.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <linux/input.h>
#include <linux/spi/spidev.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define MOVED(path) moved(path, (char[PATH_MAX]){0})
#define MOST_FILES 1024

enum { OPEN, CLOSE, IOCTL, WRITE };

static const char *const DEVICES[] = {"/dev/gpio", "/dev/i2c-", "/dev/spidev", "/dev/input/", 0};
static const char *const FILES[] = {"/dev/tty",        "/dev/serial",   "/proc/device-tree",
                                    "/sys/class/input", "/sys/bus/gpio", 0};
static int handles[MOST_FILES]; /* by descriptor, and 0 for any that is not ours */
static int channel = -1;
static pid_t owner;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int among(const char *path, const char *const *prefixes) {
    for (; *prefixes; prefixes++)
        if (!strncmp(path, *prefixes, strlen(*prefixes))) return 1;
    return 0;
}

static const char *moved(const char *path, char *room) {
    if (strcmp(path, "/dev") && !among(path, DEVICES) && !among(path, FILES)) return path;
    snprintf(room, PATH_MAX, "%s%s", getenv("PARLOUR_KERNEL"), path);
    return room;
}

static int handle_of(int fd) {
    return fd >= 0 && fd < MOST_FILES && handles[fd] && getpid() == owner ? handles[fd] : 0;
}

/* Sends `size` bytes, and takes as many back if there is room. It returns as a system call does. */
static int call(int what, int handle, uint32_t request, uint32_t value, const void *sent,
                void *received, size_t size) {
    uint32_t head[] = {what, handle, request, value};
    int32_t result = -EIO;
    struct iovec out[] = {{head, sizeof head}, {(void *)sent, size}};
    struct iovec in[] = {{&result, sizeof result}, {received, received ? size : 0}};
    int cancel;

    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel);
    pthread_mutex_lock(&lock);
    if (channel < 0) {
        /* The name is abstract, since a test's folder may be too long for a socket's path. */
        struct sockaddr_un address = {AF_UNIX, ""};
        int length = sprintf(address.sun_path + 1, "%.100s", getenv("PARLOUR_KERNEL_SOCKET"));
        channel = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
        connect(channel, (struct sockaddr *)&address, sizeof address.sun_family + 1 + length);
        owner = getpid();
    }
    struct msghdr packet = {.msg_iov = out, .msg_iovlen = 2};
    struct msghdr reply = {.msg_iov = in, .msg_iovlen = 2};
    if (TEMP_FAILURE_RETRY(sendmsg(channel, &packet, MSG_NOSIGNAL)) > 0)
        TEMP_FAILURE_RETRY(recvmsg(channel, &reply, 0));
    pthread_mutex_unlock(&lock);
    pthread_setcancelstate(cancel, NULL);
    if (result < 0) errno = -result;
    return result < 0 ? -1 : result;
}

static int open_pipe(int handle) {
    char path[PATH_MAX];
    if (handle < 0) return -1;
    snprintf(path, sizeof path, "%s/pipes/%d", getenv("PARLOUR_KERNEL"), handle);
    int fd = REAL(open)(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 || fd >= MOST_FILES) abort();
    handles[fd] = handle;
    return fd;
}

#define DEFINE_OPEN(name)                                                          \
    int name(const char *path, int flags, ...) {                                   \
        va_list rest;                                                              \
        va_start(rest, flags);                                                     \
        mode_t mode = va_arg(rest, mode_t);                                        \
        va_end(rest);                                                              \
        if (!among(path, DEVICES)) return REAL(name)(MOVED(path), flags, mode);    \
        return open_pipe(call(OPEN, 0, 0, 0, path, NULL, strlen(path)));           \
    }
DEFINE_OPEN(open)
DEFINE_OPEN(open64)

int stat(const char *path, struct stat *to) { return REAL(stat)(MOVED(path), to); }
int stat64(const char *path, struct stat64 *to) { return REAL(stat64)(MOVED(path), to); }
int lstat64(const char *path, struct stat64 *to) { return REAL(lstat64)(MOVED(path), to); }
int access(const char *path, int mode) { return REAL(access)(MOVED(path), mode); }
DIR *opendir(const char *path) { return REAL(opendir)(MOVED(path)); }

int close(int fd) {
    int handle = handle_of(fd);
    if (handle) {
        handles[fd] = 0;
        call(CLOSE, handle, 0, 0, NULL, NULL, 0);
    }
    return REAL(close)(fd);
}

ssize_t write(int fd, const void *data, size_t size) {
    int handle = handle_of(fd);
    return handle ? call(WRITE, handle, 0, 0, data, NULL, size) : REAL(write)(fd, data, size);
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    int handle = handle_of(fd);
    request &= UINT32_MAX;

    if (!handle || _IOC_TYPE(request) == 'T') return REAL(ioctl)(fd, request, argument);
    if (request == I2C_SLAVE || request == EVIOCGRAB)
        return call(IOCTL, handle, request, (uintptr_t)argument, NULL, NULL, 0);
    if (request == I2C_FUNCS)
        return call(IOCTL, handle, request, 0, argument, argument, sizeof(unsigned long));
    if (request == I2C_SMBUS) {
        struct i2c_smbus_ioctl_data *message = argument;
        uint32_t how = message->read_write | message->command << 8 | message->size << 16;
        size_t size = message->data ? sizeof *message->data : 0;
        return call(IOCTL, handle, request, how, message->data, message->data, size);
    }
    if (request == SPI_IOC_MESSAGE(1)) {
        struct spi_ioc_transfer *transfer = argument;
        return call(IOCTL, handle, request, transfer->speed_hz, (void *)(uintptr_t)transfer->tx_buf,
                    (void *)(uintptr_t)transfer->rx_buf, transfer->len);
    }
    void *answer = _IOC_DIR(request) & _IOC_READ ? argument : NULL;
    int result = call(IOCTL, handle, request, 0, argument, answer, _IOC_SIZE(request));
    if (request != GPIO_V2_GET_LINE_IOCTL || result < 0) return result;
    ((struct gpio_v2_line_request *)argument)->fd = open_pipe(result);
    return 0;
}
