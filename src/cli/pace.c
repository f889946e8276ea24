#include "cli/pace.h"

static const double LONG_SECONDS = 600; /* of a job that gets a warning, */
static const double SURE_SECONDS = 1;   /* once it has looked so for this long */
static const double FAIR_SHARE = 0.03;  /* of the work, whose time tells more than a forecast */

/* Factors. */
static const double MOST_ERROR = 10;     /* of a figure */
static const double MOST_UNEVENNESS = 3; /* of the recent speed, against that of the whole run */

static bool are_within(double a, double b, double factor) {
    return a <= factor * b && b <= factor * a;
}

/* Shares can be far from even: a search passes a barren part at once, and may then stand still. */
static bool is_steady(const Pace *pace, Moment now) {
    const double recent_gain = now.done - pace->recent.done;
    return recent_gain >= LEAST_SHARE &&
           are_within(recent_gain * now.time,
                      (now.done - pace->first.done) * (now.time - pace->recent.time),
                      MOST_UNEVENNESS);
}

TimeLeft time_left(Pace *pace, Moment now, double forecast) {
    if (now.time >= 2 * pace->next.time) {
        pace->recent = pace->next;
        pace->next = now;
    }
    if (forecast != pace->forecast) {
        pace->forecast = forecast;
        pace->forecast_end = now.time + forecast;
    }
    const double gain = now.done - pace->first.done;
    const double by_speed = gain > 0 ? now.time * (1 - now.done) / gain : 0;
    const bool is_even = is_steady(pace, now);
    if (is_even && gain > FAIR_SHARE) {
        pace->forecast_end = 0;
    }
    return forecast > 0 && now.time <= pace->forecast_end
               ? (TimeLeft){forecast * (1 - now.done), true}
               : (TimeLeft){by_speed, is_even && by_speed > 0};
}

Warning warning_due(Pace *pace, double time, TimeLeft left) {
    if ((left.seconds > 0 ? left.seconds : time) < LONG_SECONDS) {
        pace->long_since = time;
    }
    const double total = time + left.seconds;
    const bool was_wrong =
        pace->announced > 0 && (left.is_sure ? !are_within(total, pace->announced, MOST_ERROR)
                                             : time > MOST_ERROR * pace->announced);
    if (!was_wrong && (pace->has_warned || time < pace->long_since + SURE_SECONDS)) {
        return NO_WARNING;
    }
    pace->has_warned = true;
    pace->announced = left.is_sure ? total : 0;
    return was_wrong ? FIGURE_WAS_WRONG : LOOKS_LONG;
}
