/* Times commands side by side: each round runs every command once, so that all meet the same noise.
 *
 *     bench ROUNDS ANSWER COMMAND...
 *
 * A command must succeed, and its output must hold ANSWER as a whole word. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_COMMANDS = 16, MOST_ROUNDS = 1000 };

typedef struct {
    double seconds[MOST_ROUNDS];
    long peak; /* kB */
} Result;

static double now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool holds_word(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at != NULL; at = strstr(at + 1, word)) {
        if ((at == text || !isalnum((unsigned char)at[-1])) &&
            !isalnum((unsigned char)at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

static bool run(const char *command, const char *answer, double *seconds, long *peak) {
    FILE *const output = tmpfile();
    if (output == NULL) {
        return false;
    }
    const double start = now();
    const pid_t child = fork();
    if (child == 0) {
        dup2(fileno(output), STDOUT_FILENO);
        execlp("sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = -1;
    struct rusage usage = {0};
    const bool ran = child > 0 && wait4(child, &status, 0, &usage) == child && status == 0;
    *seconds = now() - start;
    *peak = usage.ru_maxrss > *peak ? usage.ru_maxrss : *peak;
    char text[4096];
    rewind(output);
    text[fread(text, 1, sizeof text - 1, output)] = '\0';
    return fclose(output) == 0 && ran && holds_word(text, answer);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
    static Result results[MOST_COMMANDS];
    const long rounds = argc > 3 ? strtol(argv[1], NULL, 10) : 0;
    const int count = argc - 3;
    if (rounds < 1 || rounds > MOST_ROUNDS || count > MOST_COMMANDS || *argv[2] == '\0') {
        (void)fputs("usage: bench ROUNDS ANSWER COMMAND...\n", stderr);
        return 2;
    }
    for (long round = 0; round < rounds; ++round) {
        for (int i = 0; i < count; ++i) {
            if (!run(argv[3 + i], argv[2], &results[i].seconds[round], &results[i].peak)) {
                (void)fprintf(stderr, "failed, or did not print %s: %s\n", argv[2], argv[3 + i]);
                return 1;
            }
        }
    }
    printf("%10s %10s %12s %8s  %s\n", "best s", "median s", "best / first", "peak MB", "command");
    for (int i = 0; i < count; ++i) {
        double *const seconds = results[i].seconds;
        qsort(seconds, (size_t)rounds, sizeof *seconds, ascending);
        printf("%10.4f %10.4f %12.2f %8.1f  %s\n", seconds[0], seconds[rounds / 2],
               seconds[0] / results[0].seconds[0], (double)results[i].peak / 1024, argv[3 + i]);
    }
    return fflush(stdout) == 0 ? 0 : 2;
}
