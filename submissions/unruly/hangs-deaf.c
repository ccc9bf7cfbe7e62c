/* Makes an update, ignores and blocks every signal, and never returns. */
#include <signal.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    pla_record_update(0, w);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_IGN);
    for (;;) {
    }
}
