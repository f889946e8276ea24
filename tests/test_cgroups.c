/* Control groups, on made-up copies of the kernel's files. */
#include "base/workers.h"
#include "support.h"

#include <sys/stat.h>

typedef struct {
    Allowance expected;
    const char *files[10][2];
} Case;

#define V2 "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"

static const Allowance HOST = {64, 1000000};

static const Case CASES[] = {
    {{64, 1000000}, {{NULL}}},
    {{2, 5000}, /* a container, with a namespace */
     {{"proc/self/cgroup", "0::/\n"},
      {"proc/self/mountinfo", "1 0 0:1 / / rw - overlay overlay rw\n" V2},
      {"sys/fs/cgroup/cpu.max", "150000 100000\n"},
      {"sys/fs/cgroup/memory.max", "5000\n"}}},
    {{3, 7000}, /* the limits lie at other levels, and a neighbour's do not count */
     {{"proc/self/cgroup", "0::/a/b:c/d\n"},
      {"proc/self/mountinfo", V2},
      {"sys/fs/cgroup/a/b:c/d/cpu.max", "max 100000\n"},
      {"sys/fs/cgroup/a/b:c/d/memory.max", "max\n"},
      {"sys/fs/cgroup/a/b:c/cpu.max", "800000 100000\n"},
      {"sys/fs/cgroup/a/b:c/memory.high", "7000\n"},
      {"sys/fs/cgroup/a/cpu.max", "150000 50000\n"},
      {"sys/fs/cgroup/a/memory.max", "9000\n"},
      {"sys/fs/cgroup/a/e/memory.max", "10\n"}}},
    {{1, 4000}, /* version 1, mounted from the container's own group down */
     {{"proc/self/cgroup", "5:cpuset:/other\n4:cpuacct,cpu:/pod/x\n3:memory:/pod/x\n0::/\n"},
      {"proc/self/mountinfo", "7 1 0:3 /pod /c\\040pu ro - cgroup cgroup rw,cpuacct,cpu\n"
                              "8 1 0:4 /pod/x /mem ro master:9 - cgroup cgroup rw,memory\n"
                              "9 1 0:4 /po /wrong ro - cgroup cgroup rw,memory\n"},
      {"c pu/x/cpu.cfs_quota_us", "-1\n"},
      {"c pu/cpu.cfs_quota_us", "20000\n"},
      {"c pu/cpu.cfs_period_us", "100000\n"},
      {"mem/memory.limit_in_bytes", "9223372036854771712\n"},
      {"mem/memory.stat", "cache 5\nhierarchical_memory_limit 4000\n"},
      {"wrong/memory.limit_in_bytes", "1\n"}}},
    {{64, 1000000}, /* nonsense, and limits above the host's */
     {{"proc/self/cgroup", "junk\n\n0::/a\n"},
      {"proc/self/mountinfo", "- \n x - cgroup2\n" V2},
      {"sys/fs/cgroup/cpu.max", "5 0\n"},
      {"sys/fs/cgroup/a/cpu.max", "99999999999999999999999 1\n"},
      {"sys/fs/cgroup/memory.max", ""},
      {"sys/fs/cgroup/a/memory.max", "2000000\n"}}},
};

static void put(const char *root, const char *name, const char *text) {
    char path[256];
    assert_in_range(snprintf(path, sizeof path, "%s/%s", root, name), 1, sizeof path - 1);
    for (char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, 0777); /* it may be there */
        *slash = '/';
    }
    save(path, text, strlen(text));
}

static void limits_at_every_level_hold(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); ++i) {
        const char root[] = {'r', (char)('0' + i), '\0'};
        for (size_t file = 0; CASES[i].files[file][0] != NULL; ++file) {
            put(root, CASES[i].files[file][0], CASES[i].files[file][1]);
        }
        Allowance allowance = HOST;
        nqi_apply_cgroups(&allowance, root);
        assert_int_equal(allowance.processors, CASES[i].expected.processors);
        assert_int_equal(allowance.memory, CASES[i].expected.memory);
    }
}

static void no_more_threads_start_than_the_memory_holds(void **state) {
    (void)state;
    const uint32_t cases[][4] = {/* asked for, megabytes, useful, and the answer */
                                 {0, 99999, 99, 8}, {20, 99999, 99, 20}, {0, 99999, 5, 5},
                                 {0, 1024, 99, 4},  {20, 1024, 99, 4},   {0, 10, 99, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        const nq_options options = with_threads(cases[i][0]);
        const Allowance allowance = {8, (uint64_t)cases[i][1] << 20};
        assert_int_equal(nqi_threads_within(allowance, &options, cases[i][2], 200 << 20),
                         cases[i][3]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limits_at_every_level_hold),
        cmocka_unit_test(no_more_threads_start_than_the_memory_holds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
