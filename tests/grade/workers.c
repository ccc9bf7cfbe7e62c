#include "grade/workers.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "tests/support/support.h"

#define JOBS 40

typedef struct {
    size_t fatal_every; /* jobs that are multiples of this kill their worker; 0 for none */
    size_t stop_after;  /* collections; 0 for never */
    size_t collected;
    int replies[JOBS], deaths[JOBS];
} tally;

/* From nothing to far more than a socket holds. */
static GBytes *reply_for(size_t job)
{
    size_t length = job * job * 1000;
    return g_bytes_new_take(g_strnfill(length, (char)('A' + job)), length);
}

static GBytes *work(size_t job, void *context)
{
    const tally *seen = context;
    if (seen->fatal_every && job % seen->fatal_every == 0)
        raise(SIGKILL);
    return reply_for(job);
}

static bool collect(size_t job, GBytes *reply, const char *failure, void *context, GError **error)
{
    tally *seen = context;
    g_autoptr(GBytes) expected = reply_for(job);
    seen->replies[job] += reply && g_bytes_equal(reply, expected);
    seen->deaths[job] += failure && strstr(failure, "Killed");
    return ++seen->collected != seen->stop_after || error_set(error, "enough");
}

static bool run(tally *seen, size_t jobs, size_t workers, GError **error)
{
    workers_plan plan = {jobs, workers, work, collect, seen};
    bool finished = workers_run(&plan, error);
    cr_assert_eq(waitpid(-1, NULL, WNOHANG), -1, "a worker was left");
    return finished;
}

Test(workers, every_job_is_collected_once_whatever_the_pool_size)
{
    const size_t sizes[] = {0, 1, 3, JOBS + 5};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        tally seen = {0};
        cr_assert(run(&seen, JOBS, sizes[i], NULL));
        for (size_t job = 0; job < JOBS; job++)
            cr_assert_eq(seen.replies[job], 1, "job %zu with %zu workers", job, sizes[i]);
    }
}

Test(workers, no_jobs_is_no_work)
{
    tally seen = {0};
    cr_assert(run(&seen, 0, 2, NULL));
    cr_assert_eq(seen.collected, 0);
}

Test(workers, a_dead_worker_fails_only_its_job)
{
    tally seen = {.fatal_every = 3};
    cr_assert(run(&seen, JOBS, 2, NULL));
    for (size_t job = 0; job < JOBS; job++) {
        cr_assert_eq(seen.deaths[job], job % 3 == 0);
        cr_assert_eq(seen.replies[job], job % 3 != 0);
    }
}

Test(workers, the_caller_can_abandon_the_rest)
{
    tally seen = {.stop_after = 4};
    g_autoptr(GError) error = NULL;
    cr_assert_not(run(&seen, JOBS, 2, &error));
    cr_assert_str_eq(error->message, "enough");
    cr_assert_eq(seen.collected, 4);
}

/* Says that it has started, and says so again only if it outlives the caller. */
static GBytes *linger(size_t job, void *context)
{
    const int *pipe_ends = context;
    for (int i = 0; i < 2; i++) {
        if (write(pipe_ends[1], "!", 1) == 1)
            sleep(10);
    }
    return reply_for(job);
}

Test(workers, die_with_the_caller)
{
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    pid_t caller = fork();
    if (caller == 0) {
        workers_run(&(workers_plan){1, 1, linger, collect, ends}, NULL);
        _exit(0);
    }
    close(ends[1]);
    char byte;
    cr_assert_eq(read(ends[0], &byte, 1), 1);
    kill(caller, SIGKILL);
    waitpid(caller, NULL, 0);
    cr_assert_eq(read(ends[0], &byte, 1), 0);
}
