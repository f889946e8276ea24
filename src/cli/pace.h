/* How long a job has left, and when to say so. Times are in seconds since its start. */
#ifndef NQ_CLI_PACE_H
#define NQ_CLI_PACE_H

#include <stdbool.h>

static const double LEAST_SHARE = 0.0005; /* that does not show as 0.0% */

typedef struct {
    double time;
    double done; /* the share of the work */
} Moment;

typedef struct {
    Moment first;        /* a resumed count does not start from nothing */
    Moment recent;       /* a quarter to a half of the way from there to now */
    Moment next;         /* which takes its place when the time has doubled */
    double forecast;     /* the library's latest, */
    double forecast_end; /* and when it runs out */
    double long_since;   /* the time from which the job has looked long */
    bool has_warned;
    double announced; /* the whole time by the last warning, or 0 */
} Pace;

static inline Pace pace_from(double done) {
    return (Pace){{0, done}, {0, done}, .next = {0, done}};
}

typedef struct {
    double seconds; /* 0 if nothing tells */
    bool is_sure;   /* to a factor of ten; otherwise it only tells whether the job looks long */
} TimeLeft;

/* `forecast` is that of nq_progress. */
TimeLeft time_left(Pace *pace, Moment now, double forecast);

typedef enum { NO_WARNING, LOOKS_LONG, FIGURE_WAS_WRONG } Warning;

Warning warning_due(Pace *pace, double time, TimeLeft left);

#endif
