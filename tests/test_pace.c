/* What a job says of its time, on a made-up clock. */
#include "cli/pace.h"
#include "support.h"

static const double DAY = 86400;

typedef struct {
    uint32_t count;
    struct {
        Warning warning;
        double time;
        TimeLeft left;
    } at[8];
    double worst; /* factor of any sure figure, against `length` */
} Said;

/* The job lasts `length` seconds, and `jump` of it is done at once. */
static Said follow(double length, double jump, double forecast) {
    Said said = {.worst = 1};
    Pace pace = pace_from(0);
    Moment now = {0, 0};
    while (now.time < 0.9 * length) {
        now.time += 0.02 + now.time / 100;
        now.done = (now.time > 0.1 ? jump : 0) + (1 - jump) * now.time / length;
        const TimeLeft left = time_left(&pace, now, forecast);
        const Warning warning = warning_due(&pace, now.time, left);
        if (warning != NO_WARNING) {
            assert_true(said.count < COUNT_OF(said.at));
            said.at[said.count].warning = warning;
            said.at[said.count].time = now.time;
            said.at[said.count++].left = left;
        }
        const double ratio = left.is_sure && now.time > 3 ? left.seconds / (length - now.time) : 1;
        said.worst = ratio > said.worst ? ratio : 1 / ratio > said.worst ? 1 / ratio : said.worst;
    }
    return said;
}

static void a_short_job_says_nothing(void **state) {
    (void)state;
    assert_int_equal(follow(500, 0, 0).count, 0);
    assert_int_equal(follow(500, 0, 400).count, 0);
}

static void a_good_forecast_is_said_once(void **state) {
    (void)state;
    const Said said = follow(DAY, 0, DAY / 3);
    assert_int_equal(said.count, 1);
    assert_true(said.at[0].warning == LOOKS_LONG && said.at[0].left.is_sure);
    assert_true(said.at[0].time < 2 && said.worst < 3.1);
}

static void a_wrong_forecast_is_corrected(void **state) {
    (void)state;
    const double forecasts[] = {DAY / 30, DAY * 30};
    for (size_t i = 0; i < COUNT_OF(forecasts); ++i) {
        const Said said = follow(DAY, 0, forecasts[i]);
        assert_int_equal(said.count, 2);
        assert_true(said.at[1].warning == FIGURE_WAS_WRONG && said.at[1].left.is_sure);
        assert_true(said.at[1].left.seconds > 0.9 * DAY && said.at[1].left.seconds < DAY);
    }
}

static void a_job_that_stands_still_takes_its_figure_back(void **state) {
    (void)state;
    const Said said = follow(1e6 * DAY, 0, 1000);
    assert_int_equal(said.count, 2);
    assert_true(said.at[1].warning == FIGURE_WAS_WRONG && !said.at[1].left.is_sure);
    assert_true(said.at[1].time < 11000);
}

static void a_pause_does_not_bring_a_wrong_forecast_back(void **state) {
    (void)state;
    Pace pace = pace_from(0);
    for (uint32_t second = 1; second < 1000; ++second) {
        const Moment now = {second, (second < 100 ? second : 100) / 1000.0};
        const TimeLeft left = time_left(&pace, now, DAY);
        assert_true(second < 50 || !left.is_sure || left.seconds < DAY / 10);
    }
}

/* As a listing does, whose first squares are attacked or barren. */
static void a_jump_at_the_start_gives_no_figure(void **state) {
    (void)state;
    const double jumps[] = {0, 0.002, 0.2};
    for (size_t i = 0; i < COUNT_OF(jumps); ++i) {
        const Said said = follow(1000 * DAY, jumps[i], 0);
        assert_int_equal(said.count, 1);
        assert_true(said.at[0].warning == LOOKS_LONG && !said.at[0].left.is_sure);
        assert_true(said.at[0].time < 200 && said.worst < 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_job_says_nothing),
        cmocka_unit_test(a_good_forecast_is_said_once),
        cmocka_unit_test(a_wrong_forecast_is_corrected),
        cmocka_unit_test(a_job_that_stands_still_takes_its_figure_back),
        cmocka_unit_test(a_pause_does_not_bring_a_wrong_forecast_back),
        cmocka_unit_test(a_jump_at_the_start_gives_no_figure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
