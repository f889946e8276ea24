/* A failure and a kill at every step of saving a checkpoint, and a file system without locks. The
 * linker's --wrap sends the calls here. */
#include "support.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static const char PATH[] = "test_saves.checkpoint";

typedef enum { FAIL, KILL } Fault;

static Fault fault;
static long steps_left = -1; /* before the fault, if that is not below 0 */
static bool no_locks;
static bool is_search; /* or a count by colour */
static void (*before_rename)(void);

static bool goes_wrong(void) {
    if (steps_left-- != 0) {
        return false;
    }
    if (fault == KILL) {
        (void)raise(SIGKILL);
    }
    errno = ENOSPC;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
ssize_t __real_write(int descriptor, const void *data, size_t size);
int __real_fsync(int descriptor);
int __real_close(int descriptor);
int __real_rename(const char *from, const char *to);
int __real_flock(int descriptor, int operation);

/* In two parts, so that a fault can come between them. */
ssize_t __wrap_write(int descriptor, const void *data, size_t size) {
    return goes_wrong() ? -1 : __real_write(descriptor, data, size < 30 ? size : 30);
}

int __wrap_fsync(int descriptor) { return goes_wrong() ? -1 : __real_fsync(descriptor); }

int __wrap_close(int descriptor) { return __real_close(descriptor) != 0 || goes_wrong() ? -1 : 0; }

int __wrap_rename(const char *from, const char *to) {
    void (*const hook)(void) = before_rename;
    before_rename = NULL;
    if (hook != NULL) {
        hook();
    }
    return goes_wrong() ? -1 : __real_rename(from, to);
}

int __wrap_flock(int descriptor, int operation) {
    errno = ENOLCK;
    return no_locks ? -1 : __real_flock(descriptor, operation);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static bool stop_at_once(void *context, double done) { return context != NULL && done < 0; }

/* A wrong count is NQ_BAD_INPUT. */
static nq_status run(bool starts) {
    nq_board *const board = is_search ? planted_board(40, 1, 1) : new_board(12);
    const uint64_t expected = is_search ? 1 : published(12, ALL);
    nq_options options = with_threads(1);
    uint64_t count = 0;
    options.checkpoint = PATH;
    options.progress = starts ? stop_at_once : NULL;
    const nq_status status = nq_count(board, &options, &count);
    nq_board_free(board);
    return status == NQ_OK && count != expected ? NQ_BAD_INPUT : status;
}

static bool leaves_no_other_file(void) {
    glob_t found;
    const int result = glob("test_saves.checkpoint?*", 0, NULL, &found);
    globfree(&found);
    return result == GLOB_NOMATCH;
}

static bool is_same(Text a, Text b) {
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

/* Returns how the child ended: 0 if it never came to the step, and otherwise a status plus 1. */
static int run_with_fault(Fault kind, long step) {
    const pid_t child = fork();
    if (child == 0) {
        fault = kind;
        steps_left = step;
        const nq_status status = run(false);
        _exit(steps_left >= 0 ? 0 : (int)status + 1);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static void the_last_good_checkpoint_survives_every_step_of_a_save(void **state) {
    (void)state;
    (void)remove(PATH);
    assert_int_equal(run(true), NQ_STOPPED);
    const Text before = load(PATH);
    assert_int_equal(run(false), NQ_OK);
    const Text after = load(PATH);
    for (Fault kind = FAIL; kind <= KILL; ++kind) {
        long kept = 0;
        long step = 0;
        for (int end = 1; end != 0; ++step) {
            save(PATH, before.bytes, before.size);
            end = run_with_fault(kind, step);
            const Text now = load(PATH);
            const bool old = is_same(now, before);
            assert_true(old || is_same(now, after));
            /* A failure to sync or close the folder loses nothing, so it is no error. */
            assert_true(end == 0 ||
                        (kind == KILL ? end == -SIGKILL : end == 1 + (old ? NQ_IO_ERROR : NQ_OK)));
            assert_true(kind == KILL || leaves_no_other_file());
            assert_int_equal(run(false), NQ_OK);
            assert_true(!old || leaves_no_other_file());
            (void)remove("test_saves.checkpoint.nqueens-lock");
            kept += old;
            free(now.bytes);
        }
        assert_true(kept >= 10 &&
                    step > kept + 2); /* two saves: two writes, sync, close and rename */
    }
    free(before.bytes);
    free(after.bytes);
}

static void so_does_that_of_a_search(void **state) {
    is_search = true;
    the_last_good_checkpoint_survives_every_step_of_a_save(state);
    is_search = false;
}

static nq_status second;

static void run_another(void) { second = run(false); }

static void without_locks_two_runs_only_repeat_work(void **state) {
    (void)state;
    (void)remove(PATH);
    no_locks = true;
    second = NQ_STOPPED;
    before_rename = run_another;
    assert_int_equal(run(false), NQ_OK);
    assert_int_equal(second, NQ_OK);
    assert_true(leaves_no_other_file());
    no_locks = false;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_good_checkpoint_survives_every_step_of_a_save),
        cmocka_unit_test(so_does_that_of_a_search),
        cmocka_unit_test(without_locks_two_runs_only_repeat_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
