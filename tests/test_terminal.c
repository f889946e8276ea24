/* The program on a pseudo-terminal: the progress bar, colour, and --watch. */
#include "support.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

typedef struct {
    Text screen; /* all that it wrote */
    int status;
} Session;

/* Runs a command on a terminal, and sends it a signal once `cue` has appeared there. If that is
 * the last line of --watch, a line is typed first. The terminal must be left as it was. */
static Session run(const char *command, const char *cue, int signal_number) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const int inside = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(signal_number, SIG_DFL);
        if (dup2(inside, STDOUT_FILENO) >= 0 && dup2(inside, STDERR_FILENO) >= 0) {
            execlp("sh", "sh", "-c", command, (char *)NULL);
        }
        _exit(127);
    }
    assert_true(child > 0 && close(inside) == 0);
    Session session = {0};
    char block[4096];
    for (ssize_t size = 0; size >= 0;
         size = read(terminal, block, sizeof block), size -= size == 0) {
        assert_true(write_memory(&session.screen, block, (size_t)size));
        if (cue != NULL && strstr(session.screen.bytes, cue) != NULL) {
            assert_true(strcmp(cue, "Ctrl-C") != 0 || write(terminal, "typed\n", 6) == 6);
            assert_int_equal(poll(NULL, 0, 50), 0); /* time for an echo */
            assert_int_equal(kill(child, signal_number), 0);
            cue = NULL;
        }
    }
    assert_int_equal(waitpid(child, &session.status, 0), child);
    struct termios after;
    assert_true(tcgetattr(terminal, &after) == 0 && (after.c_lflag & ECHO) != 0);
    assert_int_equal(close(terminal), 0);
    return session;
}

static void assert_ends_with(Session session, const char *end) {
    assert_true(session.screen.size >= strlen(end));
    assert_string_equal(session.screen.bytes + session.screen.size - strlen(end), end);
    free(session.screen.bytes);
}

static void watch_shows_attacks_and_restores_the_screen(void **state) {
    (void)state;
    const Session session =
        run("TERM=xterm NO_COLOR=1 exec nqueens 4 --watch --delay 0", NULL, SIGINT);
    assert_int_equal(session.status, 0);
    assert_non_null(
        strstr(session.screen.bytes, " Q  *  *  * \033[K\r\n *  *  .  . \033[K\r\n *  .  *  . "));
    assert_non_null(strstr(session.screen.bytes, "solution: (2, 0, 3, 1)"));
    assert_ends_with(session,
                     "\033[?1049l .  .  Q  . \r\n Q  .  .  . \r\n .  .  .  Q \r\n .  Q  .  . \r\n"
                     "60 tried, 16 placed, 2 solutions\r\n");
    assert_ends_with(run("TERM=dumb exec nqueens 4 --watch", NULL, SIGINT),
                     "--trace prints the same steps as lines\r\n");
}

static void watch_restores_the_screen_after_a_signal(void **state) {
    (void)state;
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); ++i) {
        const Session session =
            run("TERM=xterm NO_COLOR=1 exec nqueens 2 --watch --delay 60000", "Ctrl-C", signals[i]);
        assert_true(WIFSIGNALED(session.status) && WTERMSIG(session.status) == signals[i]);
        assert_null(strstr(session.screen.bytes, "typed"));
        assert_ends_with(session, "\033[?25h\033[?1049l Q  * \r\n *  * \r\n");
    }
}

static void an_interrupted_count_wipes_its_bar_and_prints_no_number(void **state) {
    (void)state;
    const Session session = run("exec nqueens 26 -j 1", "left", SIGINT);
    assert_true(WIFSIGNALED(session.status) && WTERMSIG(session.status) == SIGINT);
    assert_non_null(strstr(session.screen.bytes, "--checkpoint"));
    assert_non_null(strstr(session.screen.bytes, "\r[------"));
    assert_ends_with(session, "          \r");
}

static void every_mode_shows_its_work_and_wipes_it(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"exec nqueens 128 -l 2 -j 1", "rows settled", " s, "},
        {"exec nqueens 300 --estimate -j 1", "so far", "placed, error "},
        {"exec nqueens -p hard --any -j 1", "placed", " s, "},
        {"exec nqueens 24 --frequencies -j 1", "left", "[---"}};
    /* About seven free squares in each of 128 rows: on the edge of having a solution. */
    FILE *const file = fopen("hard", "w");
    assert_non_null(file);
    for (uint32_t square = 0; square < 128 * 128; ++square) {
        const bool is_free = mix(square) % 18 == 0;
        assert_true(fprintf(file, "%c%s", is_free ? '.' : '#', square % 128 == 127 ? "\n" : "") >
                    0);
    }
    assert_int_equal(fclose(file), 0);
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        Session session = run(cases[i][0], cases[i][1], SIGINT);
        assert_true(WIFSIGNALED(session.status) && WTERMSIG(session.status) == SIGINT);
        assert_non_null(strstr(session.screen.bytes, cases[i][2]));
        assert_true(i % 2 == 1 || strchr(strstr(session.screen.bytes, cases[i][1]), '%') == NULL);
        const char *const warning = strstr(session.screen.bytes, "nqueens: this ");
        if (warning != NULL && strchr(warning, '\n')[1] == '\0') { /* it came after the last bar */
            session.screen.size = (size_t)(warning - session.screen.bytes);
            session.screen.bytes[session.screen.size] = '\0';
        }
        assert_ends_with(session, "          \r");
    }
}

static void a_first_solution_shows_its_start_and_says_where_it_stopped(void **state) {
    (void)state;
    const Session session = run("exec nqueens 128 -l 1 -j 1 -1", "rows settled", SIGINT);
    assert_true(WIFSIGNALED(session.status) && WTERMSIG(session.status) == SIGINT);
    assert_non_null(
        strstr(session.screen.bytes, "nqueens: trying -1 --from 1,3,5,2,4,9,11,13,15,6,"));
    assert_non_null(
        strstr(session.screen.bytes, " rows settled, while trying -1 --from 1,3,5,2,4,9,"));
    assert_ends_with(session, "; --checkpoint FILE would have kept the work\r\n");
}

static void colour_needs_a_terminal_and_no_objection(void **state) {
    (void)state;
    const char *const commands[] = {"TERM=xterm NO_COLOR= nqueens 4 -f unicode",
                                    "TERM=xterm NO_COLOR=1 nqueens 4 -f unicode",
                                    "TERM=xterm NO_COLOR= nqueens 4 -f unicode | cat"};
    for (size_t i = 0; i < COUNT_OF(commands); ++i) {
        const Session session = run(commands[i], NULL, SIGINT);
        assert_non_null(strstr(session.screen.bytes, "\xE2\x99\x9B"));
        assert_int_equal(strchr(session.screen.bytes, '\033') != NULL, i == 0);
        free(session.screen.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(watch_shows_attacks_and_restores_the_screen),
        cmocka_unit_test(watch_restores_the_screen_after_a_signal),
        cmocka_unit_test(an_interrupted_count_wipes_its_bar_and_prints_no_number),
        cmocka_unit_test(every_mode_shows_its_work_and_wipes_it),
        cmocka_unit_test(a_first_solution_shows_its_start_and_says_where_it_stopped),
        cmocka_unit_test(colour_needs_a_terminal_and_no_objection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
