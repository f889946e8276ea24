/* --estimate. */
#include "cli/command.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char count[48];
    char error[24]; /* in per cent */
} Figures;

/* With as many digits as the error calls for, and an error that does not round past `within`. */
static Figures figures_of(nq_approximation estimate, double within) {
    Figures figures = {.error = "0"};
    if (estimate.error <= 0) {
        (void)snprintf(figures.count, sizeof figures.count, "%" PRIu64, estimate.count);
        return figures;
    }
    const double percent = 100 * estimate.error;
    char *const error = figures.error;
    int decimals = 0;
    do {
        (void)snprintf(error, sizeof figures.error, "%.*f", ++decimals, percent);
    } while (decimals < 9 &&
             (strtod(error, NULL) > within || strtod(error, NULL) > 1.15 * percent ||
              strtod(error, NULL) < 0.85 * percent));
    char mantissa[24];
    int digits = 2;
    double step = 1 / estimate.mantissa; /* of the last digit, in per cent */
    for (; step > percent && digits < 12; ++digits) {
        step /= 10;
    }
    (void)snprintf(mantissa, sizeof mantissa, "%.*e", digits, estimate.mantissa);
    char *const power = strchr(mantissa, 'e'); /* 9.999 has become 1.00e+01 */
    (void)snprintf(figures.count, sizeof figures.count, "%.*se%ld", (int)(power - mantissa),
                   mantissa, estimate.exponent + strtol(power + 1, NULL, 10));
    return figures;
}

ExitStatus run_estimate(const Command *command, const nq_board *board) {
    nq_approximation estimate;
    advise(nq_board_size(board) > NQ_MAX_TABLE_SIZE || command->given[OPT_WITHIN] == NULL
               ? "--any looks for one solution"
               : "a larger --within ends sooner, and --any looks for one solution");
    const nq_status status =
        nq_estimate(board, &command->options, command->within / 100, &estimate);
    if (status != NQ_OK) {
        return exit_status_of(status);
    }
    end_progress();
    const Figures figures = figures_of(estimate, command->within);
    if (command->format == NQ_FORMAT_JSON) {
        print("{\"n\":%" PRIu32 ",\"estimate\":\"%s\",\"error_percent\":%s}\n",
              nq_board_size(board), figures.count, figures.error);
    } else {
        print("%s +- %s%%\n", figures.count, figures.error);
    }
    return EXIT_DONE;
}
